//! The Balances tab: running month-end balances, the sales behind them, and their table.

mod bridge;
mod budget;
mod charts;
mod ledger;
mod table;

use leptos::prelude::*;
use milepost_model::{
    Month, Role,
    query::{Booking, Measure, Period},
    report::{
        Tally, View,
        balances::{Balances, Span},
    },
    selection::LineSet,
};
use milepost_words::{self as words, page::format};

use self::{charts::ChartOptions, ledger::Ledger};
use super::tiles::{Tile, from_report, more_groups, tiles};
use crate::{
    charts::{Card, Figure},
    controls::{checkbox, div, drill, nothing, query, span, when},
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
        from_report(|shown| headline(ledger(shown)?)),
        Card::new("balance", |shown| {
            Some(charts::balance(ledger(shown)?, ChartOptions::of(shown)))
        })
        .view(),
        Card::new("sales", |shown| Some(charts::sales(ledger(shown)?, ChartOptions::of(shown))))
            .view(),
        when(
            || is_given(&Role::Budget),
            || {
                let chart = Card::new("budget", |shown| Some(budget::chart(ledger(shown)?)));
                let variances =
                    Card::new("variance", |shown| Some(budget::variances(ledger(shown)?)));
                vec![chart.view(), variances.view()].into_any()
            },
        ),
        when(
            || is_given(&Role::Ledger),
            || Card::new("ledger", |shown| Some(bridge::figure(ledger(shown)?))).wide().view(),
        ),
        Card::new("balance-table", move |shown| {
            Some(table::figure(ledger(shown)?, of_sales.get()))
        })
        .control(query::either(
            words::page::balances::FIGURES,
            [words::page::balances::BALANCES, words::page::balances::SALES],
            of_sales,
        ))
        .footer(more_groups(|shown| Some(ledger(shown)?.balances.other.is_some())))
        .wide()
        .view(),
    ];
    vec![toolbar(), div("cards", cards)].into_any()
}

fn is_given(role: &Role) -> bool {
    app().inventory.read().files.iter().any(|file| file.mapping.has(role))
}

/// The Overview's chart, which is always by month.
pub fn summary_chart<'a>(shown: &'a Shown, balances: &'a Balances) -> Figure<'a> {
    charts::balance(Ledger { shown, balances, period: Period::Month }, ChartOptions::default())
}

fn toolbar() -> AnyView {
    let measure = || {
        query::segmented(words::page::balances::MEASURE, |options| {
            options.add(words::page::balances::AMOUNT, &|query| {
                query.balance.measure = Measure::Amount
            });
            options.add(words::page::balances::QUANTITY, &|query| {
                query.balance.measure = Measure::Quantity
            });
        })
    };
    div(
        "row toolbar",
        vec![
            when(|| app().inventory.read().amount_rule.is_some(), measure),
            query::segmented(words::page::balances::PERIOD, |options| {
                options.add(words::page::balances::MONTH, &|query| {
                    query.balance.period = Period::Month
                });
                options.add(words::page::balances::QUARTER, &|query| {
                    query.balance.period = Period::Quarter
                });
                options
                    .add(words::page::balances::YEAR, &|query| query.balance.period = Period::Year);
            }),
            query::segmented(words::page::balances::CHART, |options| {
                options
                    .add(words::page::balances::AS_LINES, &|query| query.balance.stacked = false);
                options.add(words::page::balances::STACKED, &|query| query.balance.stacked = true);
            }),
            checkbox(
                words::page::balances::OVERLAY_LAST_YEAR,
                || app().query.read().balance.last_year,
                |on| {
                    app().edit_query(|query| query.balance.last_year = on);
                },
            ),
            query::select(words::page::balances::RESET, |options| {
                options.add(words::page::balances::RESET_YEARLY, &|query| {
                    query.balance.never_reset = false
                });
                options.add(words::page::balances::RESET_NEVER, &|query| {
                    query.balance.never_reset = true
                });
            }),
            when(|| app().inventory.read().milestones.len() > 1, booking),
            query::search(words::page::balances::FIND_SERIES, |query| &mut query.balance.search),
        ],
    )
}

fn booking() -> AnyView {
    query::select(words::page::balances::BOOKED_AT, |options| {
        let inventory = app().inventory.get();
        for (index, milestone) in inventory.milestones.iter().enumerate() {
            let booking =
                if index == 0 { Booking::Order } else { Booking::Milestone(milestone.key.clone()) };
            options.add(&words::labels::milestone(&inventory, milestone), &|query| {
                query.balance.booking = booking.clone()
            });
        }
        options.add(words::page::balances::EARLIEST_KNOWN, &|query| {
            query.balance.booking = Booking::Earliest
        });
    })
}

fn headline(ledger: Ledger) -> Option<AnyView> {
    let Ledger { shown, balances, .. } = ledger;
    let Balances { periods, total, undated, .. } = balances;
    let mut all = Vec::new();
    if let (Some(first), Some(last)) = (periods.first(), periods.last()) {
        let end = periods.len() - 1;
        let closing = total.balances[end].unwrap_or_default().figure();
        let name = words::page::balances::closing_balance_of(last.last);
        all.push(
            Tile::new(&name, &ledger.format_value(closing), ledger.in_balance(end).into())
                .note(words::page::balances::since(shown.query.balance.never_reset)),
        );

        let earlier = last.last.plus(-12);
        let name = words::page::balances::year_earlier_in(earlier);
        all.push(match total.balances_last_year[end].map(|balance| balance.figure()) {
            Some(before) => {
                let change = format::change(closing, before)
                    .map(|change| words::page::balances::change_since(&change));
                let year = |last: Month| (last.period_start(12, shown.query.year_start), last);
                // A balance that never resets is more than the sales of its year.
                let explain = (!shown.query.balance.never_reset && !last.unfinished)
                    .then(|| ledger.explain(year(last.last), year(earlier)));
                let note = if balances.is_much_undated {
                    Some(words::page::balances::TOO_MUCH_UNDATED.to_owned())
                } else if last.unfinished {
                    Some(words::page::balances::TO_MONTH_END.to_owned())
                } else {
                    change
                };
                Tile::new(&name, &ledger.format_value(before), ledger.moved_up_to(earlier).into())
                    .note(&note.unwrap_or_default())
                    .with(explain.unwrap_or_else(nothing))
            }
            None => Tile::absent(&name, words::page::balances::NO_BALANCE_THEN),
        });
        if end > 0 {
            let name = words::page::balances::sales_in(balances.measure, &ledger.period_name(last));
            let before = &periods[end - 1];
            let explain = (!last.unfinished && !last.is_part && !before.is_part)
                .then(|| ledger.explain((last.first, last.last), (before.first, before.last)));
            let note = if last.unfinished {
                words::page::balances::runs_to(last.runs_to)
            } else if last.is_part || periods[end - 1].is_part {
                let before = ledger.format_value(total.sales[end - 1]);
                words::page::balances::sales_of_part(
                    &ledger.period_name(&periods[end - 1]),
                    &before,
                )
            } else {
                words::page::balances::period_before(
                    ledger.period,
                    &ledger.format_value(total.sales[end - 1]),
                )
            };
            all.push(
                Tile::new(
                    &name,
                    &ledger.format_value(total.sales[end]),
                    ledger.in_period(end).into(),
                )
                .note(&note)
                .with(explain.unwrap_or_else(nothing)),
            );
        }
        let name = words::page::balances::sales_in(
            balances.measure,
            &words::months(first.first, last.last),
        );
        let lines = LineSet::Moved { first: first.first, last: last.last };
        all.push(
            Tile::new(&name, &ledger.format_value(total.total_sales), lines.into())
                .note(words::page::balances::NET_OF_REVERSALS),
        );
    } else {
        all.push(Tile::absent(
            words::page::balances::CLOSING_BALANCE,
            words::page::balances::NO_SALES,
        ));
    }
    let mut notes = footnote(shown, periods, *undated);
    notes.extend(balances.opening.iter().map(|it| span("", &words::page::statements::opening(it))));
    Some(tiles(all, notes))
}

/// What stands beside every sales total: where amounts come from, and what they leave out.
pub fn footnote(shown: &Shown, periods: &[Span], undated: Tally) -> Vec<AnyView> {
    let rule = match &shown.inventory.amount_rule {
        Some(rule) => {
            words::page::balances::amount_source(&words::terms::amount_rule(rule), shown.currency())
        }
        None => words::page::balances::QUANTITIES_ONLY.to_owned(),
    };
    let mut notes = vec![span("", &rule)];
    if undated.lines > 0 {
        let text = words::page::balances::undated(&shown.tally(undated));
        notes.push(div("warn", vec![drill(&text, LineSet::Undated.into())]));
    }
    if shown.inventory.has_unallocated {
        notes.push(span("", words::page::balances::UNALLOCATED));
    }
    if let Some(last) = periods.iter().find(|span| span.unfinished) {
        notes.push(span("", &words::page::balances::last_period_unfinished(last.runs_to)));
    }
    if let Some(partial) = periods.iter().find(|span| span.partial_year) {
        let year = format::period(partial.last, Period::Year, shown.query.year_start);
        notes.push(span("", &words::page::balances::starts_within(&year)));
    }
    if periods.iter().any(|span| span.assumed_dates) {
        notes.push(span("", words::page::balances::ASSUMED_DATES));
    }
    notes
}
