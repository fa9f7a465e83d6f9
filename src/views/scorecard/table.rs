//! The scorecard's rows, and the note that says how to read them.

use milepost_model::{
    report::{
        Member,
        scorecard::{Score, Scorecard},
    },
    scorecard::ScoreColumn,
    selection::{LineSet, Selection},
};
use milepost_words::{self as words, page::format};

use super::cells;
use crate::{
    charts::{Cell, Figure, Sorting, Table},
    state::Shown,
    views::actions::{within, without},
};

pub fn figure<'a>(shown: &'a Shown, card: &'a Scorecard) -> Figure<'a> {
    let query = &shown.query;
    let title =
        words::page::scorecard::title(query.scorecard.finance, &query.group, &shown.period_name());
    if card.columns.is_empty() {
        return Figure::absent(title, words::page::common::NEEDS_AMOUNTS);
    } else if card.period.from > shown.report.as_of {
        return Figure::absent(title, words::page::period::NOT_BEGUN);
    }
    let mut notes = if query.scorecard.finance {
        finance_notes(shown, card)
    } else {
        operations_notes(shown, card)
    };
    notes.extend(card.is_much_undated.then(|| words::page::scorecard::TOO_MUCH_UNDATED.to_owned()));
    let runs_to = Some(card.period.runs_to).filter(|&day| day < card.period.to);
    notes.extend(runs_to.map(words::page::balances::last_period_unfinished));
    Figure::tabular(title, format::sentences(notes), move || table(shown, card))
}

fn operations_notes(shown: &Shown, card: &Scorecard) -> Vec<String> {
    let has_own_dates = card.period.now.only_ordered.is_none();
    let dates = if has_own_dates {
        words::page::scorecard::OWN_DATES
    } else {
        words::page::scorecard::BY_ORDER_DATE
    };
    let grace_days = shown.query.scorecard.grace_days;
    let notes = [
        card.period
            .before
            .map(|before| words::page::scorecard::changes_from(&shown.earlier_name(before))),
        Some(dates.to_owned()),
        card.step.map(|step| words::page::scorecard::lags_of(&shown.step(step), shown.lag_unit())),
        (grace_days > 0).then(|| words::page::scorecard::grace_note(grace_days)),
        (card.least_lines > 1).then(|| words::page::scorecard::minimum_note(card.least_lines)),
    ];
    notes.into_iter().flatten().collect()
}

fn finance_notes(shown: &Shown, card: &Scorecard) -> Vec<String> {
    let notes = [
        card.shipped.map(|at| words::page::scorecard::roll_forward_note(&shown.milestone(at))),
        Some(words::page::scorecard::BOOKED_NOTE.to_owned()),
        card.period
            .last_year
            .map(|then| words::page::scorecard::last_year_is(&shown.earlier_name(then))),
    ];
    notes.into_iter().flatten().collect()
}

fn table(shown: &Shown, card: &Scorecard) -> Table {
    // `of_row` narrows a set of lines to the row's own.
    let row = |name: &str, score: &Score, of_row: &dyn Fn(LineSet) -> Selection| {
        let figures =
            card.columns.iter().map(|column| cells::cell(shown, card, score, column, of_row));
        [Cell::text(name)].into_iter().chain(figures).collect()
    };
    let explained = |cells: Vec<Cell>, member: Option<&Member>| {
        let changes = card.headings().map(|column| cells::explained(shown, card, column, member));
        cells.into_iter().zip(changes).map(|(cell, change)| cell.explaining(change)).collect()
    };
    let of_group = |(member, score): &(Member, Score)| {
        explained(row(&shown.member(member), score, &|set| within(set, Some(member))), Some(member))
    };
    let mut rows: Vec<Vec<Cell>> = card.groups.iter().map(of_group).collect();
    if let Some((count, score)) = &card.other {
        let listed = || card.groups.iter().map(|group| &group.0);
        rows.push(row(&words::page::balances::others(*count), score, &|set| {
            without(set, listed())
        }));
    }
    rows.push(explained(row(words::page::balances::TOTAL, &card.total, &Selection::from), None));

    let chosen = &shown.query.scorecard;
    let sorted_by = |column: &ScoreColumn| {
        let mut query = shown.query.clone();
        query.scorecard.ascending ^= true;
        query.scorecard.sort_by(column);
        query
    };
    let sorting = Sorting {
        column: card
            .headings()
            .position(|column| *column == chosen.sorted_by())
            .unwrap_or(usize::MAX),
        ascending: chosen.ascending,
        queries: card.headings().map(sorted_by).collect(),
    };
    let heading = |column| words::page::scorecard::column(column, &shown.query.group);
    Table {
        headings: card.headings().map(heading).collect(),
        rows,
        has_total: true,
        sorting: Some(sorting),
    }
}
