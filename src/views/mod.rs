//! The screens.

mod actions;
mod balances;
mod banners;
mod change;
mod confirmation;
mod data;
mod explain;
mod export_menu;
mod filters;
mod header;
mod intake;
mod lags;
pub mod language;
mod messages;
mod on_time;
mod open;
mod orders;
mod overview;
mod panel;
mod paths;
mod period;
mod scorecard;
mod spark;
mod tabs;
mod tiles;
mod welcome;

use leptos::prelude::*;
use milepost_words::Language;

use crate::{
    controls::{div, switch, when},
    dashboard, keep,
    state::app,
};

#[component]
pub fn Page() -> AnyView {
    data::remember_choices();
    // A reload would lose the files, so a change of language draws everything again in place.
    let language = RwSignal::new(Language::current());
    let screen = switch(move || language.get().index(), move |_| screen(language));
    vec![screen, intake::intake(language.into())].into_any()
}

fn screen(language: RwSignal<Language>) -> AnyView {
    let app = app();
    let body = switch(
        || usize::from(app.has_files()),
        |loaded| if loaded == 1 { tabs::tab_panel(panel::panel()) } else { welcome::welcome() },
    );
    let parts = vec![
        messages::notices(),
        dashboard::banner(),
        banners::banners(),
        keep::banner(),
        keep::changes(),
        body,
        keep::missing_features(),
        messages::progress(),
        explain::dialog(),
        confirmation::dialog(),
    ];
    let tabs =
        div("tab-row", vec![when(|| app.has_files(), tabs::tab_list), language::menu(language)]);
    view! {
        <header class="masthead">{vec![header::top_bar(), tabs]}</header>
        <main class="stack" aria-busy=move || (app.stale.get() || app.is_changing()).to_string()>
            {parts}
        </main>
    }
    .into_any()
}
