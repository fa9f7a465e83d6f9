//! The card that says which order, product, amount and process the figures rest on.

use leptos::prelude::*;
use milepost_words::how_read as words;

use super::parts::{card_top, note, only_if};
use crate::{
    controls::{div, live},
    state::app,
};

pub fn card() -> AnyView {
    live(|| {
        let choices = words::choices(&app().inventory.read());
        only_if(!choices.is_empty(), || {
            let entry =
                |(label, text): (&'static str, String)| view! { <dt>{label}</dt><dd>{text}</dd> };
            let entries = choices.into_iter().map(entry).collect_view();
            let list = view! { <dl class="how-read">{entries}</dl> }.into_any();
            div("card stack", vec![card_top(words::TITLE, note(words::ABOUT), Vec::new()), list])
        })
    })
}
