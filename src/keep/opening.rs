//! What the page opens by itself: the published workspace, or else the kept one, then a link's settings.

use leptos::{ev, prelude::*, task::spawn_local};
use milepost_model::{Query, fragment};
use wasm_bindgen::JsValue;

use super::{SEEN, Status, UNOPENED, status, store};
use crate::{
    browser::{error_text, site},
    share::link,
    state::app,
};

const KEPT_NAME: &str = "The kept workspace";

/// The path of the site's own workspace, if it has one.
pub fn published() -> Option<String> {
    Some(site::meta("milepost-workspace")).filter(|path| !path.is_empty())
}

pub fn start() {
    let address = window().location().href().unwrap_or_default();
    spawn_local(async move {
        if let Some(path) = published() {
            open_published(&path).await;
        }
        // A browser that forbids storage has nothing kept.
        drop(open_kept().await);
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

async fn open_kept() -> Result<(), JsValue> {
    let Some(kept) = store::read().await? else { return Ok(()) };
    let app = app();
    if published().is_none() {
        let file = site::file(&kept.workspace, KEPT_NAME)?;
        if *app.query.read_untracked() == Query::default() {
            app.query.set(fragment::parse(&kept.view).unwrap_or_default());
        }
        SEEN.set(Some(kept.revision));
        status().set(Status::Opening);
        app.load_files(vec![file.into()]);
        app.at_rest().await;
    }
    if matches!(status().get_untracked(), Status::Off | Status::Opening) {
        status().set(Status::Apart(UNOPENED));
    }
    Ok(())
}

/// Starts the page afresh, which opens what is kept and nothing else.
pub fn restart() {
    let location = window().location();
    let bare =
        |path: String| window().history()?.replace_state_with_url(&JsValue::NULL, "", Some(&path));
    drop(location.pathname().and_then(bare).and_then(|()| location.reload()));
}
