//! The card that says which order, product, amount and process the figures rest on.

use leptos::prelude::*;
use milepost_model::query::Tab;
use milepost_words::{choices, how_read as words};

use super::{
    parts::{card_top, note, only_if},
    rival_amounts,
};
use crate::{
    controls::{button, div, live, nothing, span},
    state::app,
};

pub fn card() -> AnyView {
    live(|| {
        let choices = choices::all(&app().inventory.read());
        only_if(!choices.is_empty(), || {
            let entries = choices.into_iter().map(|(label, text)| entry(label, span("", &text)));
            let entries: Vec<_> = entries.chain([live(amounts)]).collect();
            let list = view! { <dl class="how-read">{entries}</dl> }.into_any();
            div("card stack", vec![card_top(words::TITLE, note(words::ABOUT), Vec::new()), list])
        })
    })
}

/// The way to the card from the figures.
pub fn pointer() -> AnyView {
    live(|| {
        let unused =
            choices::unused_files_warning(&app().inventory.read()).map(|it| span("muted", &it));
        let open = button("link", words::SEE_HOW, || app().open_tab(Tab::Data));
        div("wide how-read-pointer", unused.into_iter().chain([open]).collect())
    })
}

fn entry(label: &'static str, content: AnyView) -> AnyView {
    view! { <dt>{label}</dt><dd>{content}</dd> }.into_any()
}

fn amounts() -> AnyView {
    let mut readings = match rival_amounts::readings() {
        Ok(readings) => readings.into_iter(),
        Err(meanwhile) => return entry(words::RIVALS, meanwhile),
    };
    let Some(in_force) = readings.next().filter(|it| it.rule.is_some()) else { return nothing() };
    let rivals: Vec<_> = readings.collect();
    let rivals =
        if rivals.is_empty() { note(words::NO_RIVALS) } else { rival_amounts::buttons(rivals) };
    vec![
        entry(words::NET_SALES, span("", &words::net_sales(&in_force))),
        entry(words::RIVALS, rivals),
    ]
    .into_any()
}
