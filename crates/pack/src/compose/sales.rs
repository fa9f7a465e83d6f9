//! The period's sales, and the month-end balances that they add up to.

use std::{cmp::Reverse, ops::Range};

use milepost_charts::tones::{ACCENT, INK};
use milepost_model::{
    Balance, Decimal,
    query::Dimension,
    report::balances::{Balances, Series, Span},
};
use milepost_words::{self as words, pack as said, page::format};

use super::context::{Context, heading};
use crate::{
    cell::Cell,
    table::{Builder, Table},
};

/// Balances that never start afresh are listed for this many months.
const MOST_MONTHS: usize = 12;

pub fn sales(
    context: Context,
    group: &Dimension,
    balances: &Balances,
) -> Option<(String, Vec<Option<Table>>)> {
    let (measure, total) = (balances.measure, &balances.total);
    let chart = chart(context, balances, &said::sales_by_month(measure))
        .subtitle(context.with_currency(said::NET_OF_REVERSALS.to_owned()))
        .bars(said::sales(measure), ACCENT, |&(at, _)| context.sold(Some(total.sales[at])))
        .dashed(said::YEAR_EARLIER, INK, |&(at, _)| context.sold(total.sales_last_year[at]));
    let first = balances.periods.partition_point(|span| span.last < *context.months().start());
    let own = first..balances.periods.len();
    let spans = &balances.periods[own.clone()];
    let months = words::months(spans.first()?.first, spans.last()?.last);

    let sold = |series: &Series| Decimal(series.sales[own.clone()].iter().map(|it| it.0).sum());
    let is_comparable = !balances.is_much_undated && !spans.iter().any(|span| span.unfinished);
    let year_earlier =
        |series: &Series| sum(&series.sales_last_year, &own).filter(|_| is_comparable);
    let mut groups: Vec<_> = balances.groups.iter().collect();
    groups.sort_by_key(|(_, series)| Reverse(sold(series)));
    let rows = context.group_rows(group, groups, balances.other.as_ref(), total);
    let by_group = Table::of(&said::sales_by(measure, group), &heading(group), rows)
        .subtitle(context.with_currency(months.clone()))
        .bars(said::sales(measure), ACCENT, |it| context.sold(Some(sold(it))))
        .column(said::SHARE, |it| share(sold(it), sold(total)))
        .column(said::YEAR_EARLIER, |it| context.sold(year_earlier(it)))
        .column(said::CHANGE, |it| Cell::growth(Some(sold(it)), year_earlier(it)))
        .note_if(balances.other.is_some(), said::LISTED_BY_BALANCE)
        .total_if(true);
    let change = year_earlier(total).and_then(|before| format::change(sold(total), before));
    let message = said::sales_message(
        measure,
        &months,
        &context.sold_in_words(sold(total)),
        change.as_deref(),
    );
    Some((message, vec![chart.finish(), by_group.finish()]))
}

pub fn balances(
    context: Context,
    group: &Dimension,
    balances: &Balances,
) -> Option<(String, Vec<Option<Table>>)> {
    let (periods, total, never_reset) =
        (&balances.periods, &balances.total, context.query.balance.never_reset);
    let (last, name) = (periods.last()?, said::running_total(balances.measure, never_reset));
    let cell = |balance: Option<Balance>| context.sold(balance.map(Balance::figure));
    let chart = chart(context, balances, said::BALANCE_BY_MONTH)
        .subtitle(context.with_currency(name.to_owned()))
        .bars(said::BALANCE, ACCENT, |&(at, _)| cell(total.balances[at]))
        .dashed(said::YEAR_EARLIER, INK, |&(at, _)| cell(total.balances_last_year[at]))
        .breaks(|(_, span)| span.resets);

    let year_began = periods.iter().rposition(|span| span.resets).unwrap_or(0);
    let listed = year_began.max(periods.len().saturating_sub(MOST_MONTHS))..periods.len();
    let rows = context.group_rows(group, &balances.groups, balances.other.as_ref(), total);
    let mut by_group = Table::of(&said::balances_by(group), &heading(group), rows)
        .subtitle(context.with_currency(name.to_owned()))
        .note(said::BALANCES_NOTE)
        .total_if(true);
    for at in listed {
        by_group = by_group.column_of_month(periods[at].last, |it| cell(it.balances[at]));
    }
    if let Some(opening) = &balances.opening {
        by_group = by_group.note(&words::page::statements::opening(opening));
    }
    let now = total.balances.last()?.map_or(Decimal::ZERO, Balance::figure);
    let before =
        total.balances_last_year.last()?.filter(|_| !last.unfinished && !balances.is_much_undated);
    let change = before.and_then(|before| format::change(now, before.figure()));
    let message =
        said::balance_message(name, last.runs_to, &context.sold_in_words(now), change.as_deref());
    Some((message, vec![chart.finish(), by_group.finish()]))
}

/// Each row has its month's place among the periods.
fn chart<'b>(context: Context, balances: &'b Balances, title: &str) -> Builder<(usize, &'b Span)> {
    let rows = balances.periods.iter().enumerate().map(|(at, span)| (span.last, (at, span)));
    Table::over_months(title, said::MONTH, context.charted(rows))
        .stressing(context.months())
        .shaded(said::SHADED_UNFINISHED, |(_, span)| span.unfinished)
}

/// `None` if any of these months has no figure.
fn sum(by_month: &[Option<Decimal>], months: &Range<usize>) -> Option<Decimal> {
    by_month[months.clone()].iter().try_fold(Decimal::ZERO, |sum, it| sum.plus((*it)?).ok())
}

/// Refunds can outweigh sales, and what is left is then no share of anything.
fn share(part: Decimal, whole: Decimal) -> Cell {
    // Large sums lose their last digits, which keeps the arithmetic of a percentage in range.
    let scale = (part.0.max(whole.0) >> 40).max(0) + 1;
    match (u64::try_from(part.0), u64::try_from(whole.0)) {
        (Ok(part), Ok(whole)) => Cell::share(part / scale as u64, whole / scale as u64),
        _ => Cell::Empty,
    }
}
