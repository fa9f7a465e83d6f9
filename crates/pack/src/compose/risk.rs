//! The open orders that are overdue or likely to be late.

use milepost_model::report::{
    UNKNOWN,
    forecast::{Forecast, ForecastRow},
};
use milepost_words::{self as words, pack as said};

use super::context::Context;
use crate::{cell::Cell, document::Brief, table::Table};

const MOST_ON_FIRST_PAGE: usize = 3;

pub fn brief(context: Context) -> Option<Brief> {
    let forecast = context.figures.forecast.as_ref()?;
    let Forecast { at_risk, overdue, likely_late, on_track, unrated, .. } = *forecast;
    let as_of = context.figures.as_of;
    let message = match (at_risk.lines, on_track.lines, unrated.lines) {
        (0, 0, 0) => said::nothing_awaited(as_of),
        (0, 0, _) => said::risk_unknown(as_of, &context.tally(unrated)),
        (0, ..) => said::nothing_at_risk(as_of),
        _ => said::at_risk(as_of, &context.tally(at_risk), overdue.lines, likely_late.lines),
    };
    Some(Brief {
        title: said::ORDERS_AT_RISK.to_owned(),
        points: vec![(None, message)],
        table: orders(context, MOST_ON_FIRST_PAGE),
    })
}

/// `None` unless it would have more than the first page does.
pub fn whole_list(context: Context) -> Option<Table> {
    let mut table = orders(context, usize::MAX).filter(|it| it.rows() > MOST_ON_FIRST_PAGE)?;
    table.notes.push(said::RISK_NOTE.to_owned());
    table.notes.push(words::page::forecast::backtest(context.figures.forecast.as_ref()?.backtest));
    Some(table)
}

fn orders(context: Context, most: usize) -> Option<Table> {
    let rows = context.figures.forecast.as_ref()?.rows.iter();
    let rows = rows.filter(|row| row.at_risk.lines > 0).take(most);
    let customer = |row: &&ForecastRow| match row.customer.label() {
        "" | UNKNOWN => Cell::Empty,
        name => Cell::text(name),
    };
    Table::of(said::MOST_AT_RISK, said::ORDER, rows.map(|it| (Cell::text(&it.order), it)).collect())
        .subtitle(context.with_currency(words::page::common::as_of(context.figures.as_of)))
        .column(said::CUSTOMER, customer)
        .column(said::DUE, |row| row.due.map_or(Cell::Empty, Cell::Day))
        .column(said::EXPECTED, |row| row.arrival.map_or(Cell::Empty, |it| Cell::Day(it.expected)))
        .column(said::CHANCE_LATE, |row| row.miss_probability.map_or(Cell::Empty, Cell::Chance))
        .column(said::LINES, |row| Cell::Count(row.at_risk.lines))
        .column(said::VALUE_AT_RISK, |row| context.value(row.at_risk.amount))
        .finish()
}
