//! The choice of the time zone whose days instants are booked on.

use leptos::prelude::*;
use milepost_words as words;

use super::parts::{card_top, menu, note};
use crate::{
    browser::time_zones,
    controls::{button, div, live, nothing, when},
    state::app,
};

fn choose(zone: Option<String>) {
    app().edit_settings(|settings| settings.time_zone = zone);
}

/// Only where some file has instants.
pub fn card() -> AnyView {
    let is_wanted = || {
        let inventory = app().inventory.read();
        inventory.questions.is_empty() && inventory.files.iter().any(|file| file.has_instants)
    };
    let about = || match app().inventory.read().assumes_utc {
        true => note(words::page::reading::UTC_ASSUMED),
        false => note(words::page::reading::TIME_ZONE_ABOUT),
    };
    when(is_wanted, move || {
        let zones = zones(words::page::reading::BOOK_ON, words::page::reading::AS_WRITTEN);
        let choice = div("row", vec![zones, use_local("button")]);
        div(
            "card stack",
            vec![card_top(words::page::reading::TIME_ZONE, live(about), Vec::new()), choice],
        )
    })
}

/// The computer's own zone first, as the likeliest answer.
pub fn answers() -> Vec<AnyView> {
    vec![
        use_local("button primary"),
        zones(words::page::reading::OTHER_ZONE, words::page::reading::CHOOSE),
    ]
}

fn chosen() -> Option<String> {
    app().inventory.read().settings.time_zone.clone()
}

/// A menu of all zones. `unset` stands for no choice.
fn zones(label: &str, unset: &'static str) -> AnyView {
    let options = move || {
        let mut zones = time_zones::all();
        zones.extend(chosen().filter(|zone| !zones.contains(zone)));
        let named = zones.into_iter().map(|zone| (Some(zone.clone()), zone));
        ([(None, unset.to_owned())].into_iter().chain(named).collect(), chosen())
    };
    div("row wide-menu", vec![menu(label, false, options, choose)])
}

/// A short cut to the computer's own zone, unless that is chosen.
fn use_local(class: &'static str) -> AnyView {
    live(move || match Some(time_zones::local()).filter(|zone| chosen().as_ref() != Some(zone)) {
        Some(zone) => button(class, &words::page::reading::use_zone(&zone), move || {
            choose(Some(zone.clone()))
        }),
        None => nothing(),
    })
}
