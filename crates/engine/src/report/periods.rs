//! The months, quarters and years that reports show.

use std::ops::Range;

use milepost_model::{
    Month,
    query::{DateRange, Period},
    report::balances::Span,
};

use crate::aggregate::{Scope, sales::MonthActivity};

/// Whether the date filter covers any of a month.
pub fn is_shown(dates: DateRange, month: Month) -> bool {
    dates.from.is_none_or(|from| from.month() <= month)
        && dates.to.is_none_or(|to| month <= to.month())
}

/// The indexes of the months from the first sale to the last, or of those that the date filter
/// covers from the first sale on.
pub fn sales_months(scope: &Scope, months: &[MonthActivity]) -> Range<usize> {
    // Nothing is reversed before it is sold, so the first sale is the first movement.
    let Some(first) = months.iter().position(|month| month.has_sale) else { return 0..0 };
    let last = months.iter().rposition(|month| month.has_sale).unwrap_or(first);
    let (dates, index) = (scope.query.dates, &scope.data.months);
    let start = dates.from.and_then(|from| index.of_month(from.month())).unwrap_or(0).max(first);
    let end = dates.to.map_or(last + 1, |to| index.count_through(to).min(months.len()));
    start.min(end)..end
}

/// Divides the months with the indexes in `shown` into calendar periods.
pub fn spans(
    scope: &Scope,
    period: Period,
    shown: Range<usize>,
    months: &[MonthActivity],
) -> Vec<Span> {
    let month = |index: usize| scope.data.month_at(index);
    let start_of = |index| month(index).period_start(period.months(), scope.year_start());
    let of_indexes = |indexes: &[usize]| {
        let plain = span(scope, month(indexes[0]), month(indexes[indexes.len() - 1]), period);
        Span {
            resets: scope.balances_reset_in().is_some() && (plain.resets || period == Period::Year),
            assumed_dates: indexes.iter().any(|&index| months[index].has_assumed_date),
            ..plain
        }
    };
    let shown: Vec<usize> = shown.collect();
    shown.chunk_by(|&a, &b| start_of(a) == start_of(b)).map(of_indexes).collect()
}

/// From `first` to `last`. It is unfinished if the data ends before the `period` that holds `last`.
pub fn span(scope: &Scope, first: Month, last: Month, period: Period) -> Span {
    let year_began = last.period_start(12, scope.year_start());
    let period_end =
        last.period_start(period.months(), scope.year_start()).plus(period.months() - 1);
    // Sales that are booked at a later milestone go on after the orders were cut off.
    let cut_off = scope.data.orders_end.filter(|_| scope.booking_date().milestone() == 0);
    let known_to =
        cut_off.filter(|end| end.month() == last).map_or(scope.as_of, |end| end.min(scope.as_of));
    Span {
        first,
        last,
        resets: first == year_began,
        runs_to: known_to.min(last.last_day()),
        unfinished: known_to < period_end.last_day(),
        partial_year: year_began < scope.data.first_sales_month,
        assumed_dates: false,
    }
}
