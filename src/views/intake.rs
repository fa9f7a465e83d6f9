//! The ways in for files: the file input, and a drop anywhere.

use leptos::{ev, prelude::*, task::spawn_local};
use milepost_words::{self as words, Language};
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent, HtmlElement, HtmlInputElement};

use crate::{browser::dropped, state::app};

const INPUT_ID: &str = "files";

pub fn pick_files() {
    if let Some(input) = document().get_element_by_id(INPUT_ID) {
        input.unchecked_into::<HtmlElement>().click();
    }
}

fn dragged_files(event: &DragEvent) -> Option<DataTransfer> {
    event.data_transfer().filter(|transfer| transfer.types().includes(&"Files".into(), 0))
}

pub fn intake(language: Signal<Language>) -> AnyView {
    // Entering a child fires before leaving its parent, so the two are counted.
    let depth = RwSignal::new(0_u32);
    window_event_listener(ev::dragenter, move |event| {
        *depth.write() += u32::from(dragged_files(&event).is_some());
    });
    window_event_listener(ev::dragleave, move |_| depth.update(|d| *d = d.saturating_sub(1)));
    window_event_listener(ev::dragover, |event| {
        if dragged_files(&event).is_some() {
            event.prevent_default();
        }
    });
    window_event_listener(ev::drop, move |event| {
        depth.set(0);
        let Some(transfer) = dragged_files(&event) else { return };
        event.prevent_default();
        let files = dropped::dropped(&transfer);
        spawn_local(async move {
            match files.await {
                Ok(files) if files.is_empty() => app().notify(
                    words::page::loading::NOTHING_LOADED,
                    words::page::loading::EMPTY_FOLDER,
                ),
                Ok(files) => app().load_files(files),
                Err(error) => app().notify(words::page::loading::UNREADABLE_FOLDER, &error.cause()),
            }
        });
    });
    let on_pick = |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        let files = input.files().map(|list| dropped::picked(&list)).unwrap_or_default();
        // Picking the same file again must count as a change.
        input.set_value("");
        app().load_files(files);
    };
    let hint = move || words::page::loading::DROP_TO_LOAD.in_language(language.get());
    view! {
        <input id=INPUT_ID type="file" multiple hidden on:change=on_pick />
        <div class="drop-veil" hidden=move || depth.get() == 0>{hint}</div>
    }
    .into_any()
}
