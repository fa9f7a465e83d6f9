//! The On time tab: how much was delivered in full by its requested date.

mod delivery;

use leptos::prelude::*;
use milepost_words::page::open_orders::{COUNTED_PER, LINES, ORDERS};

pub use self::delivery::on_time_tile;
use super::{
    open::open,
    tiles::{from_report, more_groups, tiles},
};
use crate::{
    charts::Card,
    controls::{div, query, when},
    state::{Shown, app},
};

/// It draws the same report as Open orders.
pub fn tab() -> AnyView {
    let by_order = RwSignal::new(false);
    let is_delivered = || {
        app().shown.get().is_some_and(|shown| open(&shown).is_some_and(|it| it.delivery.is_some()))
    };
    let unit = move || query::either(COUNTED_PER, [LINES, ORDERS], by_order);
    div(
        "cards",
        vec![
            from_report(headline),
            Card::new("on-time", |shown| Some(delivery::by_month(shown, open(shown)?)))
                .control(delivery::definition())
                .view(),
            Card::new("on-time-by-group", move |shown| {
                Some(delivery::by_group(shown, open(shown)?, by_order.get()))
            })
            .control(when(is_delivered, unit))
            .footer(more_groups(|shown| {
                open(shown)?.delivery.as_ref().map(|it| it.group_count > it.groups.len() as u64)
            }))
            .view(),
        ],
    )
}

fn headline(shown: &Shown) -> Option<AnyView> {
    let overall = open(shown)?.delivery.as_ref().map(|delivery| delivery.overall);
    let both = vec![on_time_tile(shown, overall), delivery::orders_tile(shown, overall)];
    Some(tiles(both, Vec::new()))
}
