//! How figures and dates are spelt on the screen.

use milepost_model::{
    DateOrder, Day, Decimal, Month,
    query::{LagUnit, Period},
};

use super::nouns::{lag_unit, lag_units};
use crate::en::{counted, month, month_name, months};
use crate::{figures, locale::Locale};
pub use crate::{
    figures::{
        NONE, change, compact_percent, exact, fixed, money, money_in, percent, side_by_side,
    },
    names::title,
};

/// For axes: `1.25M`, `40k`, `0.5`.
pub fn compact(value: f64) -> String {
    figures::scaled(value, &[(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")])
}

/// The period that holds a month, as its own name and its year's: `Q1` and `2024/25`.
pub fn period_parts(month: Month, period: Period, year_start: u8) -> (String, String) {
    let start = month.period_start(12, year_start);
    let year = match year_start {
        1 => start.year().to_string(),
        _ => format!("{}/{:02}", start.year(), (start.year() + 1) % 100),
    };
    match period {
        Period::Month => (month_name(month).to_owned(), month.year().to_string()),
        Period::Quarter => (format!("Q{}", (month.0 - start.0) / 3 + 1), year),
        Period::Year => (year, String::new()),
    }
}

/// `Jun 2025`, `Q1 2024/25`, `2025`
pub fn period(month: Month, period: Period, year_start: u8) -> String {
    let (name, year) = period_parts(month, period, year_start);
    format!("{name} {year}").trim_end().to_owned()
}

/// `30 Jun 2025`, `Jun 30, 2025` or `2025-06-30`, as the region orders them.
pub fn day(day: Day) -> String {
    match Locale::current().date_order {
        DateOrder::Dmy => format!("{} {}", day.ymd().2, month(day.month())),
        DateOrder::Mdy => format!("{}, {}", day_of_year(day), day.month().year()),
        DateOrder::Ymd => day.to_string(),
    }
}

/// `30 Jun` or `Jun 30`
pub(super) fn day_of_year(day: Day) -> String {
    let (number, month) = (day.ymd().2, month_name(day.month()));
    if is_day_first() { format!("{number} {month}") } else { format!("{month} {number}") }
}

/// `3–9 Jun 2025`, for two days of one month.
pub(super) fn days_of_month(from: Day, to: Day) -> String {
    match Locale::current().date_order {
        DateOrder::Dmy => format!("{}–{}", from.ymd().2, day(to)),
        DateOrder::Mdy => format!("{}–{}, {}", day_of_year(from), to.ymd().2, to.month().year()),
        DateOrder::Ymd => days(Some(from), Some(to)),
    }
}

pub(super) fn is_day_first() -> bool {
    Locale::current().date_order == DateOrder::Dmy
}

/// A range with either end open, in whole months where it is made of them.
pub fn days(from: Option<Day>, to: Option<Day>) -> String {
    match (from, to) {
        (Some(a), Some(b)) if a == a.month().first_day() && b == b.month().last_day() => {
            months(a.month(), b.month())
        }
        (Some(from), Some(to)) => format!("{} – {}", day(from), day(to)),
        (Some(from), None) => format!("from {}", day(from)),
        (None, Some(to)) => format!("up to {}", day(to)),
        (None, None) => String::new(),
    }
}

/// `3 days`
pub fn lag(lag: u32, unit: LagUnit) -> String {
    counted(lag.into(), lag_unit(unit))
}

/// `3.25 days`
pub fn mean_lag(mean: Decimal, unit: LagUnit) -> String {
    format!("{} {}", fixed(mean, 2), lag_units(unit))
}

/// `2.4 MB`, `12 bytes`
pub fn file_size(bytes: u64) -> String {
    figures::large_size(bytes).unwrap_or_else(|| counted(bytes, "byte"))
}

/// Whole sentences, as one paragraph.
pub fn sentences(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fiscal_periods_are_named_after_both_years() {
        let february = Month::new(2025, 2);
        assert_eq!(period(february, Period::Quarter, 4), "Q4 2024/25");
        assert_eq!(period(february, Period::Year, 1), "2025");
        assert_eq!(period(february, Period::Month, 4), "Feb 2025");
    }

    #[test]
    fn axes_count_in_thousands() {
        assert_eq!([1_250_000.0, -40_000.0, 0.5].map(compact), ["1.25M", "−40k", "0.5"]);
    }

    #[test]
    fn dates_are_in_the_order_of_the_region() {
        let (from, to) = ("2025-06-03".parse().unwrap(), "2025-06-09".parse().unwrap());
        let spelt = |date_order| {
            Locale { date_order, ..Locale::DEFAULT }.make_current();
            [day(to), days_of_month(from, to)]
        };
        assert_eq!(spelt(DateOrder::Mdy), ["Jun 9, 2025", "Jun 3–9, 2025"]);
        assert_eq!(spelt(DateOrder::Ymd), ["2025-06-09", "2025-06-03 – 2025-06-09"]);
        assert_eq!(spelt(DateOrder::Dmy), ["9 Jun 2025", "3–9 Jun 2025"]);
    }
}
