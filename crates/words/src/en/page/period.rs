//! The period, the fiscal year, and changes from one period to another.

use milepost_model::{
    Day, Decimal, FiscalCalendar, Month, WeekPattern, Weeks,
    period::{Comparison, PeriodKind},
    query::Period,
    report::period::ReportPeriod,
};

use super::format;
use crate::en::{months, terms};
pub use crate::figures::difference;

pub const PERIOD: &str = "Period";
pub const WHICH: &str = "Which period";
pub const EARLIER: &str = "Earlier period";
pub const LATER: &str = "Later period";
pub const ORDER_DATE_FILTER: &str = "Order date filter";
pub const COMPARE_WITH: &str = "Compare with";
pub const NOTHING_TO_COMPARE: &str = "Nothing earlier to compare with";
pub const NOT_BEGUN: &str = "The period begins after the as-of date.";

pub fn kind(kind: PeriodKind) -> &'static str {
    match kind {
        PeriodKind::Latest => "Latest",
        PeriodKind::Month => "Month",
        PeriodKind::Quarter => "Quarter",
        PeriodKind::Year => "Year",
        PeriodKind::YearToDate => "Year to date",
        PeriodKind::Range => "Range of days",
        PeriodKind::All => "All time",
    }
}

pub fn comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::PeriodBefore => "The period before",
        Comparison::YearEarlier => "A year earlier",
    }
}

/// Some days, by their months where they are whole months of the calendar.
pub fn days(from: Day, to: Day, calendar: FiscalCalendar) -> String {
    let (first, last) = (calendar.month_of(from), calendar.month_of(to));
    if (from, to) == (calendar.first_day(first), calendar.last_day(last)) {
        months(first, last)
    } else if from.month() == to.month() && from < to {
        format::days_of_month(from, to)
    } else {
        format::days(Some(from), Some(to))
    }
}

/// The period of this kind that holds a month, or that ends with it: `Q1 2025`, `Jan – Mar 2025`.
pub fn holding(kind: PeriodKind, month: Month, year_start: u8) -> String {
    match kind {
        PeriodKind::Quarter => format::period(month, Period::Quarter, year_start),
        PeriodKind::Year => format::period(month, Period::Year, year_start),
        PeriodKind::YearToDate => months(month.period_start(12, year_start), month),
        _ => crate::en::month(month),
    }
}

/// A period of this kind with these days, which may be only part of a quarter or a year.
pub fn name(kind: PeriodKind, from: Day, to: Day, calendar: FiscalCalendar) -> String {
    let first = calendar.month_of(from);
    match kind.months().filter(|months| to == calendar.last_day(first.plus(months - 1))) {
        Some(_) => holding(kind, first, calendar.year_start),
        None => days(from, to, calendar),
    }
}

pub fn own_name(period: &ReportPeriod, calendar: FiscalCalendar) -> String {
    name(period.kind, period.from, period.to, calendar)
}

pub fn ordered_in(period: &str) -> String {
    format!("Ordered in {period}")
}

pub fn due_in(period: &str) -> String {
    format!("Due in {period}")
}

pub fn open_on(day: Day) -> String {
    format!("Open on {}", format::day(day))
}

/// What a change is measured from.
pub fn figure_in(period: &str, figure: &str) -> String {
    format!("vs {period}: {figure}")
}

pub fn by_month(first: Month, last: Month) -> String {
    format!("By month, {}", months(first, last))
}

/// The difference of two percentages.
pub fn points(now: Decimal, before: Decimal) -> String {
    format!("{} pts", difference(now, before, 1))
}

// The fiscal year.

pub const FISCAL_YEAR: &str = "Fiscal year";
pub const MONTHS: &str = "Months";
pub const CALENDAR_MONTHS: &str = "Calendar months";
pub const WEEKS_END_ON: &str = "Weeks end on";
pub const YEAR_ENDS: &str = "Year ends";
pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub fn weeks(pattern: WeekPattern) -> String {
    format!("{} weeks", terms::week_pattern(pattern))
}

pub fn year_end(nearest: bool) -> &'static str {
    if nearest { "Nearest the month's end" } else { "Last in the month" }
}

pub fn weeks_in_force(chosen: Weeks) -> String {
    let Some(pattern) = chosen.pattern else { return CALENDAR_MONTHS.to_owned() };
    let day = WEEKDAYS[(usize::from(chosen.end_on) + 6) % 7];
    match chosen.nearest {
        true => format!("{}, to the {day} nearest the year's end", weeks(pattern)),
        false => format!("{}, to the year's last {day}", weeks(pattern)),
    }
}
