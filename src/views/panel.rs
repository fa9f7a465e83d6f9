//! What stands under the tabs: a tab's charts, a question, or why there is nothing to draw.

use leptos::prelude::*;
use milepost_model::{
    Query,
    inventory::CurrencyCount,
    query::Tab,
    report::{View, balances::Balances},
};
use milepost_words as words;

use super::{
    balances,
    data::{DataTab, Questions},
    filters, lags, on_time, open, orders, overview, paths, scorecard,
    tiles::from_report,
};
use crate::{
    controls::{blank, button, live, nothing, switch, when},
    state::{Shown, app},
};

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Data,
    Questions,
    Currency,
    Nothing,
    Failure,
    NoLines,
    NeedsMilestones,
    Overview,
    Scorecard,
    Lags,
    Paths,
    NoPaths,
    Balances,
    OpenOrders,
    OnTime,
    Orders,
}

type Draw = fn() -> AnyView;

const VIEWS: [(Content, Draw); 16] = [
    (Content::Data, || DataTab().into_any()),
    (Content::Questions, || Questions().into_any()),
    (Content::Currency, || live(currency_question)),
    (Content::Nothing, nothing),
    (Content::Failure, || live(failure)),
    (Content::NoLines, || from_report(|shown| Some(no_lines(shown)))),
    (Content::NeedsMilestones, needs_milestones),
    (Content::Overview, overview::tab),
    (Content::Scorecard, scorecard::tab),
    (Content::Lags, lags::tab),
    (Content::Paths, paths::tab),
    (Content::NoPaths, || from_report(no_paths)),
    (Content::Balances, balances::tab),
    (Content::OpenOrders, open::tab),
    (Content::OnTime, on_time::tab),
    (Content::Orders, orders::tab),
];

pub fn panel() -> AnyView {
    let filtered = || app().can_report() && app().query.read().tab != Tab::Data;
    let case = || {
        let content = content();
        VIEWS.iter().position(|(listed, _)| *listed == content).unwrap_or(0)
    };
    vec![
        when(filtered, filters::filter_bar),
        switch(case, |case| VIEWS[case].1()),
        orders::timeline(),
    ]
    .into_any()
}

/// Decided from the report on screen, so the previous tab stays up until the next has its figures.
fn content() -> Content {
    let app = app();
    if app.query.read().tab == Tab::Data {
        return Content::Data;
    } else if app.has_questions() {
        return Content::Questions;
    } else if app.needs_currency() {
        return Content::Currency;
    } else if app.report_error.read().is_some() {
        return Content::Failure;
    }
    let Some(shown) = app.shown.get() else { return Content::Nothing };
    let (no_lines, staged) = (shown.report.lines == 0, shown.inventory.milestones.len() > 1);
    let has_series = |balances: &Balances| !balances.groups.is_empty() || balances.other.is_some();
    // Monthly sales, and balances or a backlog under a date filter, need no line that passes.
    match &shown.report.view {
        View::Quality(_) => Content::Data,
        View::NoLags => Content::NeedsMilestones,
        View::NoPaths { .. } => Content::NoPaths,
        View::OpenOrders(_) if !staged => Content::NeedsMilestones,
        View::Overview(o) if !no_lines || has_series(&o.balances) => Content::Overview,
        View::Scorecard(_) if !no_lines => Content::Scorecard,
        View::Lags(_) if !no_lines => Content::Lags,
        View::Paths(_) if !no_lines => Content::Paths,
        View::Balances(b) if !no_lines || has_series(b) => Content::Balances,
        View::OpenOrders(_) if shown.query.tab == Tab::OnTime => {
            if no_lines {
                Content::NoLines
            } else {
                Content::OnTime
            }
        }
        View::OpenOrders(o) if !no_lines || o.months.iter().any(|m| m.opening.lines > 0) => {
            Content::OpenOrders
        }
        View::Orders if shown.has_grid() => Content::Orders,
        _ => Content::NoLines,
    }
}

fn currency_question() -> AnyView {
    let choice = |CurrencyCount { currency, lines }: &CurrencyCount| {
        let (label, currency) =
            (words::page::questions::currency_answer(currency, *lines), currency.clone());
        button("button", &label, move || {
            app().edit_query(|query| query.currency = Some(currency.clone()))
        })
    };
    blank(
        words::page::questions::CURRENCY,
        words::page::questions::CURRENCY_CAUSE,
        app().inventory.read().currencies.iter().map(choice).collect(),
    )
}

fn failure() -> AnyView {
    let reset = || {
        app().edit_query(|query| {
            *query = Query { currency: query.currency.take(), ..Default::default() };
        });
    };
    let cause = app().report_error.get().unwrap_or_default();
    blank(
        words::page::layout::VIEW_FAILED,
        &cause,
        vec![button("button", words::page::layout::RESET_VIEW, reset)],
    )
}

fn no_lines(shown: &Shown) -> AnyView {
    let mut ways_out = Vec::new();
    if shown.query.is_filtered() {
        ways_out.push(button("button primary", words::page::layout::CLEAR_FILTERS, || {
            app().edit_query(filters::clear)
        }));
    }
    if shown.query.as_of.is_some() {
        let latest = || app().edit_query(|query| query.as_of = None);
        ways_out.push(button("button", words::page::layout::GO_TO_LATEST, latest));
    }
    if ways_out.is_empty() {
        let text = words::page::layout::NO_LINES_ADVICE;
        return blank(words::page::layout::NO_LINES, text, vec![open_data_tab()]);
    }
    let text = words::page::layout::no_line_as_of(shown.report.as_of, shown.query.is_filtered());
    blank(words::page::layout::NOTHING_MATCHES, &text, ways_out)
}

fn needs_milestones() -> AnyView {
    let text = words::page::layout::NEEDS_MILESTONES_ADVICE;
    blank(words::page::layout::NEEDS_MILESTONES, text, vec![open_data_tab()])
}

fn no_paths(shown: &Shown) -> Option<AnyView> {
    use words::page::paths::{NO_PATHS, NO_PATHS_ADVICE, WITHHELD};
    let View::NoPaths { are_withheld } = shown.report.view else { return None };
    Some(match are_withheld {
        true => blank(NO_PATHS, WITHHELD, Vec::new()),
        false => blank(NO_PATHS, NO_PATHS_ADVICE, vec![open_data_tab()]),
    })
}

fn open_data_tab() -> AnyView {
    button("button", words::page::layout::CHECK_COLUMNS, || app().open_tab(Tab::Data))
}
