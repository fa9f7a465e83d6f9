//! What went wrong, and how far a load or an export has come.

use leptos::prelude::*;
use milepost_words as words;

use crate::{
    controls::{Icon, button, icon_button, live, when},
    state::{Notice, app},
};

pub fn notices() -> AnyView {
    let notice = |(index, Notice { title, text }): (usize, Notice)| {
        let dismiss = move || drop(app().notices.write().remove(index));
        view! {
            <div class="notice" role="alert">
                {Icon::Warning.view()}
                <p><strong>{title}</strong>" "{text}</p>
                {icon_button(Icon::Close, words::page::common::DISMISS, dismiss)}
            </div>
        }
    };
    live(move || app().notices.get().into_iter().enumerate().map(notice).collect_view().into_any())
}

pub fn progress() -> AnyView {
    let now = || app().progress.get().unwrap_or_default();
    let cancel = || button("button", words::page::common::CANCEL, || app().cancel_load());
    when(
        || app().progress.read().is_some(),
        move || {
            view! {
                <div class="progress">
                    <span class="clip" role="status">{move || now().label}</span>
                    <progress aria-label=words::page::layout::PROGRESS.as_str() max="1000" value=move || (now().done * 1e3) as u32 />
                    {when(move || now().cancellable, cancel)}
                </div>
            }
            .into_any()
        },
    )
}
