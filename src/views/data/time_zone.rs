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
        div(
            "card stack",
            vec![card_top(words::page::reading::TIME_ZONE, live(about), Vec::new()), choice()],
        )
    })
}

/// A menu of all zones, and a short cut to the computer's own.
pub fn choice() -> AnyView {
    let chosen = || app().inventory.read().settings.time_zone.clone();
    let options = move || {
        let mut zones = time_zones::all();
        zones.extend(chosen().filter(|zone| !zones.contains(zone)));
        let named = zones.into_iter().map(|zone| (Some(zone.clone()), zone));
        (
            [(None, words::page::reading::AS_WRITTEN.to_owned())]
                .into_iter()
                .chain(named)
                .collect(),
            chosen(),
        )
    };
    let local =
        move || match Some(time_zones::local()).filter(|zone| chosen().as_ref() != Some(zone)) {
            Some(zone) => button("button", &words::page::reading::use_zone(&zone), move || {
                choose(Some(zone.clone()))
            }),
            None => nothing(),
        };
    div("row", vec![menu(words::page::reading::BOOK_ON, false, options, choose), live(local)])
}
