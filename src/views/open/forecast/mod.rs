//! The forecast that the tab leads with. It is asked for after the report, so no chart waits for it.

mod headline;
mod list;

use std::sync::Arc;

use leptos::prelude::*;
use milepost_model::{
    protocol::{Request, Response},
    report::forecast::{Forecast, RowsOf},
};

use super::selections::open;
use crate::{
    browser::timing::Span,
    controls::{live, nothing, when},
    state::{app, subscribe},
};

const LISTED: usize = 8;

pub fn cards() -> AnyView {
    let rows_of = RwSignal::new(RowsOf::Lines);
    let is_any_open =
        || app().shown.get().is_some_and(|shown| open(&shown).is_some_and(|it| it.open.lines > 0));
    when(is_any_open, move || {
        let forecast = RwSignal::new(None::<Arc<Forecast>>);
        let is_pending = RwSignal::new(true);
        let request = move || {
            let shown = app().shown.get().filter(|shown| open(shown).is_some())?;
            is_pending.set(true);
            if app().stale.get() {
                return None;
            }
            Span::Forecast.begin();
            Some(Request::Forecast {
                query: shown.query.clone(),
                rows_of: rows_of.get(),
                count: LISTED,
            })
        };
        subscribe(request, move |response, latest| {
            if let Response::Forecast(found) = response {
                forecast.set(Some(Arc::from(found)));
            }
            if latest && !app().stale.get_untracked() {
                is_pending.set(false);
                Span::Forecast.end();
            }
        });
        let tiles = live(move || {
            let shown = app().shown.get();
            shown.map_or_else(nothing, |shown| headline::view(&shown, forecast.get().as_deref()))
        });
        view! {
            <div class="forecast" aria-busy=move || is_pending.get().to_string()>
                {vec![tiles, list::card(forecast, rows_of)]}
            </div>
        }
        .into_any()
    })
}
