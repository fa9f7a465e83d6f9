//! The Open orders tab: what will be late, what is stuck now, and how the order book moved.

mod book;
mod chase;
mod forecast;
mod selections;
mod stuck;

use leptos::prelude::*;
use milepost_model::report::open::OpenOrders;
use milepost_words::{self as words, page::format};

pub use self::selections::{STALE, open, open_lines};
use super::tiles::{Tile, from_report, tiles};
use crate::{
    charts::Card,
    controls::{div, query, when},
    state::{Shown, app},
};

/// Lets a card count lines or add up their value, where there are amounts.
fn lines_or_value(by_value: RwSignal<bool>) -> AnyView {
    when(
        || app().inventory.read().amount_rule.is_some(),
        move || {
            query::either(
                words::page::open_orders::MEASURE,
                [words::page::open_orders::LINES, words::page::open_orders::VALUE],
                by_value,
            )
        },
    )
}

pub fn tab() -> AnyView {
    let [backlog_value, book_value] = [false; 2].map(RwSignal::new);
    let valued = |shown: &Shown, chosen: RwSignal<bool>| chosen.get() && shown.has_amounts();
    div(
        "cards",
        vec![
            forecast::cards(),
            from_report(|shown| Some(headline(shown, open(shown)?))),
            Card::new("ageing", |shown| Some(stuck::ageing(shown, open(shown)?))).wide().view(),
            chase::card(),
            Card::new("backlog", move |shown| {
                Some(book::backlog(shown, open(shown)?, valued(shown, backlog_value)))
            })
            .control(lines_or_value(backlog_value))
            .view(),
            Card::new("order-book", move |shown| {
                Some(book::roll_forward(open(shown)?, valued(shown, book_value)))
            })
            .control(lines_or_value(book_value))
            .view(),
        ],
    )
}

fn headline(shown: &Shown, open: &OpenOrders) -> AnyView {
    let OpenOrders { open: all, stale, .. } = open;
    let value = match shown.has_amounts() {
        true => Tile::new(
            words::page::open_orders::OPEN_VALUE,
            &format::money(all.amount),
            open_lines(None, None),
        )
        .note(&words::page::common::as_of(shown.report.as_of)),
        false => {
            Tile::absent(words::page::open_orders::OPEN_VALUE, words::page::common::NEEDS_AMOUNTS)
        }
    };
    let mut long_stale = Tile::new(
        words::page::open_orders::LONG_STALE,
        &words::count(stale.lines),
        open_lines(None, Some(STALE)),
    );
    if shown.has_amounts() {
        long_stale = long_stale.note(&words::page::open_orders::worth(&shown.money(stale.amount)));
    }
    tiles(
        vec![
            Tile::new(
                words::page::open_orders::OPEN_LINES,
                &words::count(all.lines),
                open_lines(None, None),
            )
            .note(words::page::open_orders::OPEN_LINES_NOTE),
            value,
            long_stale.note(&words::page::open_orders::long_stale_note()),
        ],
        Vec::new(),
    )
}
