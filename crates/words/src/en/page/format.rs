//! How figures and dates are spelt on the screen.

use std::cmp::Ordering;

use milepost_model::{
    Day, Decimal, Month,
    query::{LagUnit, Period},
};

use super::nouns::{lag_unit, lag_units};
use crate::{count, counted, month, month_name, months};

/// Stands where there is no figure.
pub const NONE: &str = "–";

/// Grouped, and rounded half away from zero to `places`, from 0 to 4.
pub fn fixed(value: Decimal, places: u32) -> String {
    let step = 10_u64.pow(4 - places);
    let units = (value.0.unsigned_abs() + step / 2) / step;
    let sign = if value.0 < 0 && units > 0 { "−" } else { "" };
    let one = 10_u64.pow(places);
    let whole = count(units / one);
    match places as usize {
        0 => format!("{sign}{whole}"),
        width => format!("{sign}{whole}.{:0width$}", units % one),
    }
}

/// `1,234.50`
pub fn money(value: Decimal) -> String {
    fixed(value, 2)
}

/// Grouped, with every decimal that it has.
pub fn exact(value: Decimal) -> String {
    fixed(value, 4).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// For axes: `1.25M`, `40k`, `0.5`.
pub fn compact(value: f64) -> String {
    let scales = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (scale, suffix) = scales.into_iter().find(|s| value.abs() >= s.0).unwrap_or((1.0, ""));
    exact(Decimal((value / scale * 1e4).round() as i64)) + suffix
}

/// For an axis of percentages: `40%`.
pub fn compact_percent(value: f64) -> String {
    compact(value) + "%"
}

/// `93.4%`. Only all or none reads as 100% or 0%.
pub fn percent(part: u64, whole: u64) -> String {
    if whole == 0 {
        return NONE.to_owned();
    }
    let tenths = (part * 2000 + whole) / (whole * 2);
    let tenths = if part > 0 && part < whole { tenths.clamp(1, 999) } else { tenths };
    format!("{}.{}%", count(tenths / 10), tenths % 10)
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

/// `+12.5%`, where there is something to compare with. The sign survives rounding to zero.
pub fn change(now: Decimal, before: Decimal) -> Option<String> {
    let (difference, base) = (i128::from(now.0) - i128::from(before.0), i128::from(before.0));
    let tenths = Decimal::rounded(difference.abs() * 1000, base).ok().filter(|_| base > 0)?;
    let sign = match now.cmp(&before) {
        Ordering::Less => "−",
        Ordering::Equal => "",
        Ordering::Greater => "+",
    };
    Some(format!("{sign}{}%", fixed(Decimal(tenths.0.checked_mul(1000)?), 1)))
}

/// `30 Jun 2025`
pub fn day(day: Day) -> String {
    format!("{} {}", day.ymd().2, month(day.month()))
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

/// `1,234.50 EUR`
pub fn money_in(amount: Decimal, currency: Option<&str>) -> String {
    match currency {
        Some(currency) => format!("{} {currency}", money(amount)),
        None => money(amount),
    }
}

/// `2.4 MB`, `12 bytes`
pub fn file_size(bytes: u64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.into_iter().find(|(scale, _)| bytes as f64 >= *scale) {
        Some((scale, unit)) => format!("{:.1} {unit}", bytes as f64 / scale),
        None => counted(bytes, "byte"),
    }
}

/// Whole sentences, as one paragraph.
pub fn sentences(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().collect::<Vec<_>>().join(" ")
}

/// Labels that each stand alone, side by side: `2 files · 500 lines`.
pub fn side_by_side(labels: impl IntoIterator<Item = String>) -> String {
    labels.into_iter().collect::<Vec<_>>().join(" · ")
}

/// A name from the user's files, as a label: `send_invoice` → `Send invoice`
pub fn title(name: &str) -> String {
    let name = name.replace('_', " ");
    let mut letters = name.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_rounds_half_away_from_zero() {
        for (plain, shown) in [
            ("733215.2552", "733,215.26"),
            ("-0.005", "−0.01"),
            ("-0.0049", "0.00"),
            ("999.995", "1,000.00"),
        ] {
            assert_eq!(money(plain.parse().unwrap()), shown);
        }
    }

    #[test]
    fn exact_figures_keep_their_whole_zeros() {
        assert_eq!(exact("1200".parse().unwrap()), "1,200");
        assert_eq!(exact(Decimal::ZERO), "0");
        assert_eq!(compact(1_250_000.0), "1.25M");
    }

    #[test]
    fn fiscal_periods_are_named_after_both_years() {
        let february = Month::new(2025, 2);
        assert_eq!(period(february, Period::Quarter, 4), "Q4 2024/25");
        assert_eq!(period(february, Period::Year, 1), "2025");
        assert_eq!(period(february, Period::Month, 4), "Feb 2025");
    }

    #[test]
    fn a_change_needs_a_positive_base() {
        let of = |now: &str, before: &str| change(now.parse().unwrap(), before.parse().unwrap());
        assert_eq!(of("112.45", "100").as_deref(), Some("+12.5%"));
        assert_eq!(of("50", "150").as_deref(), Some("−66.7%"));
        assert_eq!((of("5", "0"), of("5", "-5")), (None, None));
    }

    #[test]
    fn a_slight_change_keeps_its_direction() {
        let from_many = |now: &str| change(now.parse().unwrap(), "289553".parse().unwrap());
        assert_eq!(from_many("289414").as_deref(), Some("−0.0%"));
        assert_eq!(from_many("289553").as_deref(), Some("0.0%"));
        assert_eq!(from_many("289554").as_deref(), Some("+0.0%"));
    }

    #[test]
    fn one_miss_is_never_rounded_to_a_perfect_score() {
        assert_eq!(percent(99_999, 100_000), "99.9%");
        assert_eq!(percent(2, 3), "66.7%");
        assert_eq!(percent(3, 3), "100.0%");
        assert_eq!(percent(0, 0), NONE);
    }
}
