//! Figures that every language spells alike, with the marks of the [`Locale`] in force.

use std::cmp::Ordering;

use milepost_model::Decimal;

use crate::locale::Locale;

/// Stands where there is no figure.
pub const NONE: &str = "–";

/// `1204311` → `1,204,311`.
pub fn count(number: u64) -> String {
    let Locale { group_mark, group_size, .. } = Locale::current();
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        let before_last_three = (digits.len() - index).checked_sub(3);
        if index > 0 && before_last_three.is_some_and(|it| it.is_multiple_of(group_size)) {
            grouped.push(group_mark);
        }
        grouped.push(digit);
    }
    grouped
}

/// In the first of these units that it fills: `1.25M`. Each is its size and its sign.
pub(crate) fn scaled(value: f64, units: &[(f64, &str)]) -> String {
    let (size, sign) = units.iter().find(|unit| value.abs() >= unit.0).unwrap_or(&(1.0, ""));
    exact(Decimal((value / size * 1e4).round() as i64)) + sign
}

/// For an axis of percentages: `40%`.
pub fn compact_percent(value: f64) -> String {
    scaled(value, &[]) + "%"
}

/// `2.4 MB`. There is none for under a kilobyte.
pub(crate) fn large_size(bytes: u64) -> Option<String> {
    let units = [(1_000_000_000, "GB"), (1_000_000, "MB"), (1_000, "kB")];
    let (size, unit) = units.into_iter().find(|(size, _)| bytes >= *size)?;
    Some(format!("{} {unit}", fixed(Decimal((bytes as f64 / size as f64 * 1e4) as i64), 1)))
}

/// Never less than `0.1 MB`, for a file that has just been saved.
pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", fixed(Decimal(bytes.div_ceil(100_000) as i64 * 1000), 1))
}

/// Grouped, and rounded half away from zero to `places`, from 0 to 4.
pub fn fixed(value: Decimal, places: u32) -> String {
    let step = 10_u64.pow(4 - places);
    let units = (value.0.unsigned_abs() + step / 2) / step;
    let sign = if value.0 < 0 && units > 0 { "−" } else { "" };
    let one = 10_u64.pow(places);
    let whole = count(units / one);
    match places as usize {
        0 => format!("{sign}{whole}"),
        width => format!("{sign}{whole}{}{:0width$}", Locale::current().decimal_mark, units % one),
    }
}

/// `1,234.50`
pub fn money(value: Decimal) -> String {
    fixed(value, 2)
}

/// Grouped, with every decimal that it has.
pub fn exact(value: Decimal) -> String {
    fixed(value, 4)
        .trim_end_matches('0')
        .trim_end_matches(Locale::current().decimal_mark)
        .to_owned()
}

/// `93.4%`. Only all or none reads as 100% or 0%.
pub fn percent(part: u64, whole: u64) -> String {
    if whole == 0 {
        return NONE.to_owned();
    }
    let tenths = (part * 2000 + whole) / (whole * 2);
    let tenths = if part > 0 && part < whole { tenths.clamp(1, 999) } else { tenths };
    format!("{}{}{}%", count(tenths / 10), Locale::current().decimal_mark, tenths % 10)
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

/// `1,234.50 EUR`
pub fn money_in(amount: Decimal, currency: Option<&str>) -> String {
    match currency {
        Some(currency) => format!("{} {currency}", money(amount)),
        None => money(amount),
    }
}

/// Labels that each stand alone, side by side: `2 files · 500 lines`.
pub fn side_by_side(labels: impl IntoIterator<Item = String>) -> String {
    labels.into_iter().collect::<Vec<_>>().join(" · ")
}

/// `+1.5`, to some places. The sign survives rounding to zero.
pub fn difference(now: Decimal, before: Decimal, places: u32) -> String {
    let sign = match now.cmp(&before) {
        Ordering::Less => "−",
        Ordering::Equal => "±",
        Ordering::Greater => "+",
    };
    format!("{sign}{}", fixed(Decimal(now.0.saturating_sub(before.0).saturating_abs()), places))
}

/// A whole percentage, for a chance from 0 to 1. Only a certainty reads as 0% or 100%.
pub fn chance(chance: Decimal) -> String {
    let percent = (chance.0 + 50) / 100;
    match percent {
        0 if chance > Decimal::ZERO => "<1%".to_owned(),
        100 if chance < Decimal::whole(1) => ">99%".to_owned(),
        _ => format!("{percent}%"),
    }
}

#[cfg(test)]
mod tests {
    use milepost_model::DateOrder;

    use super::*;

    #[test]
    fn figures_take_the_marks_of_the_region() {
        let spelt = |example| {
            Locale::from_example(example, DateOrder::Dmy).make_current();
            [money(Decimal::whole(12_345_678)), exact(Decimal::whole(1000)), percent(1, 8)]
        };
        assert_eq!(spelt("1.234.567,5"), ["12.345.678,00", "1.000", "12,5%"]);
        assert_eq!(spelt("12,34,567.5"), ["1,23,45,678.00", "1,000", "12.5%"]);
        assert_eq!(spelt("1234567.5"), ["12,345,678.00", "1,000", "12.5%"]);
    }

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
