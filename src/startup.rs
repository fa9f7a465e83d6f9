//! What the page opens by itself: the published workspace or else the kept one, then the settings
//! that a link carries.

use gloo_events::EventListener;
use leptos::{prelude::*, task::spawn_local};
use milepost_words as words;
use wasm_bindgen::JsCast;
use web_sys::HashChangeEvent;

use crate::{browser::site, keep, share::link, state::app};

pub fn start() {
    let address = window().location().href().unwrap_or_default();
    spawn_local(async move {
        if let Some(path) = site::published_workspace() {
            open_published(&path).await;
        }
        // A browser that forbids storage has nothing kept.
        drop(keep::open_kept().await);
        link::apply_settings(&address).await;
    });
    let on_link = |event: &web_sys::Event| {
        let address = event.unchecked_ref::<HashChangeEvent>().new_url();
        spawn_local(async move { link::apply_settings(&address).await });
    };
    EventListener::new(&window(), "hashchange", on_link).forget();
}

async fn open_published(path: &str) {
    match app().while_fetching(words::page::loading::FETCHING, site::fetch(path)).await {
        Ok(file) => app().load_files(vec![file.into()]),
        Err(error) => app().notify(words::page::loading::NOT_FETCHED, &error.cause()),
    }
}
