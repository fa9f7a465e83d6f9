//! The Balances tab: running month-end balances, the sales behind them, and their table.

mod charts;
mod ledger;
mod table;

use leptos::prelude::*;
use milepost_model::{
    query::{Booking, Measure, Period},
    report::{
        Tally, View,
        balances::{Balances, Span},
    },
    selection::LineSet,
};

use self::{charts::Look, ledger::Ledger};
use super::tiles::{Tile, more_groups, reported, tiles};
use crate::{
    charts::{Card, Figure},
    controls::{checkbox, div, drill, query, span, when},
    format,
    state::{Shown, app},
};

fn ledger(shown: &Shown) -> Option<Ledger<'_>> {
    match &shown.report.view {
        View::Balances(balances) => {
            Some(Ledger { shown, balances, period: shown.query.balance.period })
        }
        _ => None,
    }
}

pub fn tab() -> AnyView {
    let of_sales = RwSignal::new(false);
    let cards = vec![
        reported(|shown| headline(ledger(shown)?)),
        Card::new("balance", |shown| Some(charts::balance(ledger(shown)?, Look::of(shown)))).view(),
        Card::new("sales", |shown| Some(charts::sales(ledger(shown)?, Look::of(shown)))).view(),
        Card::new("balance-table", move |shown| {
            Some(table::figure(ledger(shown)?, of_sales.get()))
        })
        .control(query::either("Figures", ["Balances", "Sales"], of_sales))
        .footer(more_groups(|shown| Some(ledger(shown)?.balances.other.is_some())))
        .wide()
        .view(),
    ];
    vec![toolbar(), div("cards", cards)].into_any()
}

/// The Overview's chart, which is always by month.
pub fn summary_chart<'a>(shown: &'a Shown, balances: &'a Balances) -> Figure<'a> {
    charts::balance(Ledger { shown, balances, period: Period::Month }, Look::default())
}

fn toolbar() -> AnyView {
    let measure = || {
        query::segmented("Measure", |options| {
            options.add("Amount", &|query| query.balance.measure = Measure::Amount);
            options.add("Quantity", &|query| query.balance.measure = Measure::Quantity);
        })
    };
    div(
        "row toolbar",
        vec![
            when(|| app().inventory.read().amount_rule.is_some(), measure),
            query::segmented("Period", |options| {
                options.add("Month", &|query| query.balance.period = Period::Month);
                options.add("Quarter", &|query| query.balance.period = Period::Quarter);
                options.add("Year", &|query| query.balance.period = Period::Year);
            }),
            query::segmented("Chart", |options| {
                options.add("Lines", &|query| query.balance.stacked = false);
                options.add("Stacked", &|query| query.balance.stacked = true);
            }),
            checkbox(
                "Overlay last year",
                || app().query.read().balance.last_year,
                |on| {
                    app().edit_query(|query| query.balance.last_year = on);
                },
            ),
            query::select("Reset", |options| {
                options.add("each year", &|query| query.balance.never_reset = false);
                options.add("never", &|query| query.balance.never_reset = true);
            }),
            when(|| app().inventory.read().milestones.len() > 1, booking),
            query::search("Find a series", |query| &mut query.balance.search),
        ],
    )
}

fn booking() -> AnyView {
    query::select("Booked at", |options| {
        for (index, milestone) in app().inventory.read().milestones.iter().enumerate() {
            let booking =
                if index == 0 { Booking::Order } else { Booking::Milestone(milestone.key.clone()) };
            options.add(&format::title(&milestone.name), &|query| {
                query.balance.booking = booking.clone()
            });
        }
        options.add("Earliest known", &|query| query.balance.booking = Booking::Earliest);
    })
}

fn headline(ledger: Ledger) -> Option<AnyView> {
    let Ledger { shown, balances, .. } = ledger;
    let Balances { periods, total, undated, .. } = balances;
    let mut all = Vec::new();
    if let (Some(first), Some(last)) = (periods.first(), periods.last()) {
        let end = periods.len() - 1;
        let closing = total.balances[end].unwrap_or_default().figure();
        let name = format!("Closing balance, {}", format::month(last.last));
        all.push(
            Tile::new(&name, &ledger.spell(closing), ledger.in_balance(end).into())
                .note(ledger.since()),
        );

        let earlier = last.last.plus(-12);
        let name = format!("A year earlier, {}", format::month(earlier));
        all.push(match total.balances_last_year[end].map(|balance| balance.figure()) {
            Some(before) => {
                let change =
                    format::change(closing, before).map(|change| format!("{change} since then"));
                let note =
                    if last.unfinished { Some("To that month's end".to_owned()) } else { change };
                Tile::new(&name, &ledger.spell(before), ledger.moved_up_to(earlier).into())
                    .note(&note.unwrap_or_default())
            }
            None => Tile::absent(&name, "The data has no balance then."),
        });
        if end > 0 {
            let name = format!("{}, {}", ledger.flow_name(), ledger.period_name(last));
            let note = if last.unfinished {
                format!("To {}", format::day(last.runs_to))
            } else {
                format!(
                    "The {} before: {}",
                    ledger.period_noun(),
                    ledger.spell(total.sales[end - 1])
                )
            };
            all.push(
                Tile::new(&name, &ledger.spell(total.sales[end]), ledger.in_period(end).into())
                    .note(&note),
            );
        }
        let name = format!("{}, {}", ledger.flow_name(), format::months(first.first, last.last));
        let lines = LineSet::Moved { first: first.first, last: last.last };
        all.push(
            Tile::new(&name, &ledger.spell(total.total_sales), lines.into())
                .note("Net of cancellations and refunds"),
        );
    } else {
        all.push(Tile::absent("Closing balance", ledger::NO_SALES));
    }
    Some(tiles(all, footnote(shown, periods, *undated)))
}

/// What stands beside every sales total: where amounts come from, and what they leave out.
pub fn footnote(shown: &Shown, periods: &[Span], undated: Tally) -> Vec<AnyView> {
    let currency = shown.currency().map(|currency| format!(", in {currency}")).unwrap_or_default();
    let rule = match &shown.inventory.amount_rule {
        Some(rule) => format!("Amounts come from {rule}{currency}."),
        None => "These are quantities: an amount or unit price column would give sales.".to_owned(),
    };
    let mut notes = vec![span("", &rule)];
    if undated.lines > 0 {
        let text = format!("Undated, and so in no month: {}", shown.tally(undated));
        notes.push(div("warn", vec![drill(&text, LineSet::Undated.into())]));
    }
    if shown.inventory.has_unallocated {
        notes.push(span("", "Orders of several products with no prices count under the product (unknown). A price list would split them."));
    }
    if let Some(span) = periods.iter().find(|span| span.unfinished) {
        let day = format::day(span.runs_to);
        notes.push(self::span("", &format!("The last period is unfinished: it runs to {day}.")));
    }
    if let Some(partial) = periods.iter().find(|span| span.partial_year) {
        let year = format::period(partial.last, Period::Year, shown.query.year_start);
        notes.push(span("", &format!("The data starts within {year}.")));
    }
    if periods.iter().any(|span| span.assumed_dates) {
        notes.push(span("", "Cancellations and refunds with no date are in their order's month."));
    }
    notes
}
