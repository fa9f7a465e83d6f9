//! The two halves of the scorecard: operations, and the backlog rolled forward.

use milepost_charts::tones::ACCENT;
use milepost_model::{
    query::Dimension,
    report::scorecard::{Score, Scorecard},
    scorecard::ScoreColumn,
};
use milepost_words::{pack as said, page::scorecard};

use super::context::{Context, heading};
use crate::{
    cell::{Better, Cell, Scale},
    table::{Builder, Table},
};

pub fn operations(
    context: Context,
    group: &Dimension,
    card: &Scorecard,
) -> (String, Vec<Option<Table>>) {
    let grace_days = context.query.scorecard.grace_days;
    let mut table = table(context, &said::scorecard_by(group), group, card)
        .note_if(!context.query.dates.is_set(), scorecard::OWN_DATES)
        .note_if(grace_days > 0, &scorecard::grace_note(grace_days));
    if let Some(step) = card.step {
        table = table.note(&said::lags_are_of(&context.step(step), context.query.lag.unit));
    }
    let message =
        said::ordered_message(&context.period_name(), &context.tally(card.total.now.ordered));
    (message, vec![table.finish()])
}

pub fn backlog(
    context: Context,
    group: &Dimension,
    card: &Scorecard,
) -> (String, Vec<Option<Table>>) {
    let (money, period) = (card.total.finance, context.period_name());
    let table = table(context, &said::backlog_by(group), group, card)
        .note_if(card.period.last_year.is_some(), said::VARIANCE_IS_TO_LAST_YEAR);
    let [opening, booked, closing] =
        [money.opening, money.booked, money.closing].map(|it| context.money(it));
    match card.shipped {
        Some(shipped) => (
            said::backlog_message(&period, &booked, &opening, &closing),
            vec![table.note(&scorecard::roll_forward_note(&context.milestone(shipped))).finish()],
        ),
        None => (said::booked_message(&period, &booked), vec![table.finish()]),
    }
}

fn table<'c>(
    context: Context,
    title: &str,
    group: &Dimension,
    card: &'c Scorecard,
) -> Builder<&'c Score> {
    let rows = context.group_rows(group, &card.groups, card.other.as_ref(), &card.total);
    let start = Table::of(title, &heading(group), rows)
        .subtitle(context.with_currency(context.period_name()))
        .total_if(true);
    card.columns.iter().fold(start, |table, column| {
        let cell = |score: &&Score| cell(card, score, column);
        match column {
            ScoreColumn::Lines => table.bars(said::LINES, ACCENT, cell),
            ScoreColumn::Booked => table.bars(&scorecard::column(column, group), ACCENT, cell),
            ScoreColumn::P50 => table.column(said::MEDIAN, cell),
            ScoreColumn::P90 => table.column(said::NINE_IN_TEN, cell),
            _ => table.column(&scorecard::column(column, group), cell),
        }
    })
}

fn cell(card: &Scorecard, score: &Score, column: &ScoreColumn) -> Cell {
    let fixed = |places| {
        score.figure(column, &card.measures).map_or(Cell::Empty, |it| Cell::Fixed(it, places))
    };
    match column {
        ScoreColumn::Lines => Cell::Count(score.now.ordered.lines),
        ScoreColumn::P50 | ScoreColumn::P90 => Cell::lag(score.now.lag(column)),
        ScoreColumn::OnTime => Cell::share(score.now.on_time, score.now.due),
        ScoreColumn::CancelledShare => Cell::share(score.now.cancelled, score.now.ordered.lines),
        ScoreColumn::DaysLate => fixed(1),
        ScoreColumn::Variance => Cell::change(
            Some(score.finance.booked),
            score.last_year,
            Scale::Difference(2),
            Better::Higher,
        ),
        _ => fixed(2),
    }
}
