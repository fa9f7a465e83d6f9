//! The row of figures at the top of the Overview.

use std::cmp::Ordering;

use leptos::prelude::*;
use milepost_model::{
    Decimal,
    report::{
        lags::Step,
        overview::{Overview, Sales, SalesHeadline},
    },
    selection::{LagLines, LineSet, Selection},
};

use crate::{
    controls::{div, span},
    format,
    state::Shown,
    views::{
        balances,
        lags::readings::{self, NEEDS_TWO_MILESTONES},
        open,
        tiles::{Tile, tiles},
    },
};

pub fn headline(shown: &Shown, overview: &Overview) -> AnyView {
    let mut all = match &overview.sales {
        Some(sales) => sales_tiles(shown, sales),
        None => vec![Tile::absent("Sales", "No line has a date to book a sale on.")],
    };
    all.push(lag_tile(shown, overview));
    all.push(open::open_tile(shown, overview.open, overview.stale));
    all.push(open::on_time_tile(shown, overview.delivery));
    let spans = Vec::from_iter(overview.sales.as_ref().map(|sales| sales.span));
    tiles(all, balances::footnote(shown, &spans, overview.balances.undated))
}

fn sales_tiles(shown: &Shown, SalesHeadline { span, now, last_year }: &SalesHeadline) -> Vec<Tile> {
    let lines = || Selection::from(LineSet::Moved { first: span.first, last: span.last });
    let months = format::months(span.first, span.last);
    let tile = |name: &str, figure: fn(&Sales) -> Option<Decimal>, spell: fn(Decimal) -> String| {
        let Some(value) = figure(now) else { return Tile::absent(name, "No order stands.") };
        let tile = Tile::new(name, &spell(value), lines());
        match last_year.as_ref().and_then(figure) {
            Some(before) => tile.with(against(value, before, &spell(before))),
            None => tile.note("No year before to compare with"),
        }
    };
    let count = |sales: &Sales| Some(Decimal(sales.orders as i64 * Decimal::SCALE));
    let has_orders = !shown.inventory.milestones.is_empty();
    vec![
        if shown.has_amounts() {
            tile(&format!("Sales, {months}"), |sales| Some(sales.amount), format::money)
        } else {
            tile(&format!("Quantity, {months}"), |sales| Some(sales.quantity), format::exact)
        },
        if has_orders {
            tile(&format!("Orders, {months}"), count, format::exact)
        } else {
            Tile::absent("Orders", "Needs a file of orders.")
        },
        match (has_orders, shown.has_amounts()) {
            (true, true) => tile("Average order", |sales| sales.average_order, format::money),
            (true, false) => Tile::absent("Average order", "Needs an amount or unit price column."),
            _ => Tile::absent("Average order", "Needs a file of orders."),
        },
    ]
}

fn against(now: Decimal, before: Decimal, spelt: &str) -> AnyView {
    let tone = match now.cmp(&before) {
        Ordering::Less => "change bad",
        Ordering::Equal => "change",
        Ordering::Greater => "change good",
    };
    let change = format::change(now, before).map(|change| span(tone, &(change + " · ")));
    div("", change.into_iter().chain([span("", &format!("last year {spelt}"))]).collect())
}

fn lag_tile(shown: &Shown, overview: &Overview) -> Tile {
    let Some(figures) = &overview.lag else { return Tile::absent("Lag", NEEDS_TWO_MILESTONES) };
    let step = Step { from: 0, to: overview.pipeline.len().saturating_sub(1) };
    let name = format!("{}, p50", shown.step(step));
    let tile = match figures.spread {
        Some(spread) => {
            Tile::new(&name, &shown.lag(spread.p50), readings::set(step, LagLines::Finished).into())
                .note(&format!("p90: {}", shown.lag(spread.p90)))
        }
        None => Tile::absent(&name, "No line has finished yet."),
    };
    readings::caveats(step, figures).into_iter().fold(tile, Tile::with)
}
