//! How figures and dates are spelt on the screen.

use milepost_model::{
    Day, Decimal, Month,
    query::{LagUnit, Period},
};

use super::nouns::counted_unit;
pub use crate::figures::{exact, fixed, money, percent, side_by_side};
use crate::{
    figures,
    zh::{counted, month, month_name, months},
};

/// For axes: `1.25亿`, `40万`, `5,000`.
pub fn compact(value: f64) -> String {
    figures::scaled(value, &[(1e12, "万亿"), (1e8, "亿"), (1e4, "万")])
}

pub fn period_parts(month: Month, period: Period, year_start: u8) -> (String, String) {
    let start = month.period_start(12, year_start);
    let year = match year_start {
        1 => format!("{}年", start.year()),
        _ => format!("{}/{:02}财年", start.year(), (start.year() + 1) % 100),
    };
    match period {
        Period::Month => (month_name(month).to_owned(), format!("{}年", month.year())),
        Period::Quarter => (format!("{}季度", (month.0 - start.0) / 3 + 1), year),
        Period::Year => (year, String::new()),
    }
}

/// `2025年6月`, `2024/25财年1季度`, `2025年`
pub fn period(month: Month, period: Period, year_start: u8) -> String {
    let (name, year) = period_parts(month, period, year_start);
    year + &name
}

/// `2025年6月30日`
pub fn day(day: Day) -> String {
    format!("{}{}日", month(day.month()), day.ymd().2)
}

pub fn days(from: Option<Day>, to: Option<Day>) -> String {
    match (from, to) {
        (Some(a), Some(b)) if a == a.month().first_day() && b == b.month().last_day() => {
            months(a.month(), b.month())
        }
        (Some(from), Some(to)) => format!("{}–{}", day(from), day(to)),
        (Some(from), None) => format!("{}起", day(from)),
        (None, Some(to)) => format!("{}及以前", day(to)),
        (None, None) => String::new(),
    }
}

pub fn lag(lag: u32, unit: LagUnit) -> String {
    counted(lag.into(), counted_unit(unit))
}

pub fn mean_lag(mean: Decimal, unit: LagUnit) -> String {
    format!("{} {}", fixed(mean, 2), counted_unit(unit))
}

pub fn file_size(bytes: u64) -> String {
    figures::large_size(bytes).unwrap_or_else(|| counted(bytes, "字节"))
}

/// A full stop has its own space.
pub fn sentences(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_count_in_ten_thousands() {
        let ticks = [5000.0, 10_000.0, -1_250_000.0, 2.5e8, 3e12].map(compact);
        assert_eq!(ticks, ["5,000", "1万", "−125万", "2.5亿", "3万亿"]);
    }

    #[test]
    fn the_year_comes_first() {
        let february = Month::new(2025, 2);
        assert_eq!(period(february, Period::Quarter, 4), "2024/25财年4季度");
        assert_eq!(period(february, Period::Year, 1), "2025年");
        assert_eq!(day(february.last_day()), "2025年2月28日");
        assert_eq!(months(february, february.plus(4)), "2025年2–6月");
    }
}
