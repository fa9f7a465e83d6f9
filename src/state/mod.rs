//! Everything that the page knows, and every change that a view can ask for.
//!
//! `app` holds the signals. The other files each add one group of methods to [`App`], and call only
//! downwards: `recovery`, `settings_files` → `files` → `navigation` → `reports` → `names`.

mod app;
mod exports;
mod files;
mod loads;
mod names;
mod navigation;
mod queries;
mod recovery;
mod reports;
mod settings_files;
mod shown;
mod subscription;
pub mod waiting;

use leptos::prelude::*;

pub use self::{
    app::{App, Notice, Progress, app},
    shown::Shown,
    subscription::subscribe,
};
use crate::browser::worker;

/// Must run under the page's root, which then owns the state for good. `on_engine_stop` is called
/// when the engine dies, before anything is loaded again.
pub fn start(on_engine_stop: fn()) {
    let app = app();
    let on_stop = move |stopped| {
        on_engine_stop();
        recovery::engine_stopped(stopped);
    };
    worker::start(on_stop, files::revert_workspace);
    navigation::follow_history();
    Effect::new(move || {
        if let Some(body) = document().body() {
            drop(body.set_attribute("data-state", app.phase()));
        }
    });
}
