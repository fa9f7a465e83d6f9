//! The main button of a sharing dialog.

use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;

use crate::{
    browser::error_text,
    controls::{button, div, live, span},
    state::app,
};

type Job = std::pin::Pin<Box<dyn Future<Output = Result<String, JsValue>>>>;

/// A dialog's main button, with what its job has to say beside it.
pub fn action(label: &'static str, start: impl Fn() -> Job + 'static) -> AnyView {
    fn erased(label: &'static str, start: Box<dyn Fn() -> Job>) -> AnyView {
        const WORKING: &str = "Working…";
        let said = RwSignal::new(("muted", String::new()));
        let run = move || {
            if said.read_untracked().1 == WORKING {
                return;
            }
            said.set(("muted", WORKING.to_owned()));
            let job = start();
            spawn_local(async move {
                let failed = |error| ("bad", format!("That didn't work: {}.", error_text(&error)));
                said.try_set(job.await.map_or_else(failed, |words| ("muted", words)));
            });
        };
        let words = live(move || said.with(|(class, words)| span(class, words)));
        let status = view! { <div role="status">{words}</div> }.into_any();
        div("share-action", vec![status, button("button primary", label, run)])
    }
    erased(label, Box::new(start))
}

/// `Downloaded orders.milepost (2.4 MB).`
pub fn download(file_name: &str, blob: web_sys::Blob) -> String {
    let tenths = (blob.size() / 1e5).ceil() as u64;
    app().save(file_name, Ok(blob));
    format!("Downloaded {file_name} ({}.{} MB).", tenths / 10, tenths % 10)
}
