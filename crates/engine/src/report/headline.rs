//! The year's sales so far, beside last year's.

use milepost_model::{
    Day,
    query::Period,
    report::{
        balances::Span,
        overview::{Sales, SalesHeadline},
    },
};

use super::periods;
use crate::aggregate::{Scope, sales::SalesAccumulator};

/// `months` are those that the balances show. The headline's year ends with the last of them.
pub fn report(scope: &Scope, months: &[Span]) -> Option<SalesHeadline> {
    let last = months.last()?.last;
    let first = last.period_start(12, scope.year_start());
    let assumed_dates = months.iter().any(|span| span.assumed_dates && span.first >= first);
    let span = Span { assumed_dates, ..periods::span(scope, first, last, Period::Month) };

    let (year, month, day) = span.runs_to.ymd();
    let same_day_last_year = Day::from_ymd(year - 1, month, day).filter(|_| span.unfinished);
    let this_year = first.first_day()..=last.last_day().min(scope.as_of);
    let last_year =
        first.plus(-12).first_day()..=same_day_last_year.unwrap_or(last.plus(-12).last_day());
    let sales =
        scope.aggregate(SalesAccumulator::new(scope.booking_date(), [this_year, last_year]));
    let [now, before] = sales.map(|sales| Sales {
        average_order: sales.average_order.filter(|_| scope.data.has_amounts()),
        ..sales
    });
    let last_year = (first.plus(-12) >= scope.data.first_sales_month).then_some(before);
    Some(SalesHeadline { span, now, last_year })
}
