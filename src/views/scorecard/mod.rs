//! The Scorecard tab: one table of every group's operations or finance in the period.

mod cells;
mod table;

use leptos::prelude::*;
use milepost_model::{
    query::Booking,
    report::{View, quality::Oddity, scorecard::Scorecard},
    scorecard::{ScoreColumn, ScorecardQuery},
    selection::LineSet,
};
use milepost_words as words;

use super::{
    period,
    tiles::{from_report, more_groups},
};
use crate::{
    charts::Card,
    controls::{checkbox, div, drill, paragraph, query, when},
    state::{Shown, app},
};

const MINIMUMS: [u32; 6] = [0, 5, 10, 30, 100, 1000];
const GRACE_DAYS: [u8; 8] = [0, 1, 2, 3, 5, 7, 14, 30];

fn scorecard(shown: &Shown) -> Option<&Scorecard> {
    match &shown.report.view {
        View::Scorecard(scorecard) => Some(scorecard),
        _ => None,
    }
}

pub fn tab() -> AnyView {
    let has = |column: ScoreColumn| {
        move || {
            app()
                .shown
                .get()
                .is_some_and(|it| scorecard(&it).is_some_and(|it| it.columns.contains(&column)))
        }
    };
    let mut controls = vec![half()];
    controls.extend(period::controls());
    let ascending = checkbox(
        words::page::scorecard::ASCENDING,
        || app().query.read().scorecard.ascending,
        |on| app().edit_query(|query| query.scorecard.ascending = on),
    );
    let card = Card::new("scorecard", |shown| Some(table::figure(shown, scorecard(shown)?)))
        .control(when(has(ScoreColumn::Lines), minimum))
        .control(when(has(ScoreColumn::OnTime), grace))
        .control(sort())
        .control(ascending)
        .footer(more_groups(|shown| Some(scorecard(shown)?.has_more)))
        .footer(from_report(undated))
        .footer(paragraph("chart-note hint", words::page::explain::IN_TABLES))
        .wide();
    vec![div("row toolbar", controls), div("cards", vec![card.view()])].into_any()
}

fn half() -> AnyView {
    query::segmented(words::page::scorecard::FIGURES, |options| {
        for (finance, name) in
            [(false, words::page::scorecard::OPERATIONS), (true, words::page::scorecard::FINANCE)]
        {
            options.add(name, &|query| {
                if query.scorecard.finance != finance {
                    query.scorecard =
                        ScorecardQuery { finance, sort: None, ascending: false, ..query.scorecard };
                }
            });
        }
    })
}

/// The headings sort too, but only for a pointer, and a phone shows few of them.
fn sort() -> AnyView {
    query::select(words::page::scorecard::SORT_BY, |options| {
        let Some(shown) = app().shown.get() else { return };
        for column in scorecard(&shown).into_iter().flat_map(Scorecard::headings) {
            options.add(&words::page::scorecard::column(column, &shown.query.group), &|query| {
                query.scorecard.sort_by(column)
            });
        }
    })
}

fn minimum() -> AnyView {
    query::select(words::page::scorecard::MINIMUM, |options| {
        options.add(words::page::scorecard::AUTOMATIC, &|query| query.scorecard.least_lines = None);
        // A link or a settings file may hold a number that the list lacks.
        let own =
            app().query.read().scorecard.least_lines.filter(|lines| !MINIMUMS.contains(lines));
        for lines in MINIMUMS.into_iter().chain(own) {
            let name = if lines == 0 {
                words::page::scorecard::NONE.into()
            } else {
                words::count(lines.into())
            };
            options.add(&name, &|query| query.scorecard.least_lines = Some(lines));
        }
    })
}

fn grace() -> AnyView {
    query::select(words::page::scorecard::GRACE, |options| {
        let own =
            Some(app().query.read().scorecard.grace_days).filter(|days| !GRACE_DAYS.contains(days));
        for days in GRACE_DAYS.into_iter().chain(own) {
            let name = if days == 0 {
                words::page::scorecard::NONE.into()
            } else {
                words::page::scorecard::grace(days)
            };
            options.add(&name, &|query| query.scorecard.grace_days = days);
        }
    })
}

fn undated(shown: &Shown) -> Option<AnyView> {
    let undated = Some(scorecard(shown)?.undated).filter(|undated| undated.lines > 0)?;
    let text = words::page::scorecard::undated(&shown.tally(undated));
    // The scorecard books at the order date, whatever is chosen for sales.
    let is_booked_alike = shown.query.balance.booking == Booking::Order;
    let lines = if is_booked_alike { LineSet::Undated } else { LineSet::Odd(Oddity::NoOrderDate) };
    Some(div("warn chart-note", vec![drill(&text, lines.into())]))
}
