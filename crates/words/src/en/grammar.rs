//! Counted things, lists and months as English writes them.

use milepost_model::Month;

pub use crate::figures::count;

pub const MONTH_NAMES: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// `1 row`, `1,204 rows`.
pub(in crate::en) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn list<T: AsRef<str>>(items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `Jun`
pub fn month_name(month: Month) -> &'static str {
    &MONTH_NAMES[month.number() as usize - 1][..3]
}

/// `Jun 2025`
pub fn month(month: Month) -> String {
    format!("{} {}", month_name(month), month.year())
}

/// `Jun 2025`, `Jan – Jun 2025`, `Apr 2024 – Mar 2025`
pub fn months(first: Month, last: Month) -> String {
    match (first == last, first.year() == last.year()) {
        (true, _) => month(last),
        (_, true) => format!("{} – {}", month_name(first), month(last)),
        _ => format!("{} – {}", month(first), month(last)),
    }
}
