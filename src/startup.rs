//! What the page opens by itself: the published workspace or else the kept one, then the settings
//! that a link carries.

use leptos::{ev, prelude::*, task::spawn_local};

use crate::{
    browser::{error_text, site},
    keep,
    share::link,
    state::app,
};

pub fn start() {
    let address = window().location().href().unwrap_or_default();
    spawn_local(async move {
        if let Some(path) = site::published_workspace() {
            open_published(&path).await;
        }
        // A browser that forbids storage has nothing kept.
        drop(keep::open_kept().await);
        link::follow(&address).await;
    });
    window_event_listener(ev::hashchange, |event| {
        spawn_local(async move { link::follow(&event.new_url()).await });
    });
}

async fn open_published(path: &str) {
    match app().awaiting("Fetching the data…", site::fetch(path)).await {
        Ok(file) => app().load_files(vec![file.into()]),
        Err(error) => app().notify("This site's data couldn't be fetched:", &error_text(&error)),
    }
}
