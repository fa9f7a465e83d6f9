//! Counted things, lists and months as Chinese writes them.

use milepost_model::Month;

pub use crate::figures::count;

pub const MONTH_NAMES: [&str; 12] =
    ["1月", "2月", "3月", "4月", "5月", "6月", "7月", "8月", "9月", "10月", "11月", "12月"];

/// `1,204 行`, `3 个文件`. The noun brings its own measure word.
pub(in crate::zh) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}", count(number))
}

/// `甲、乙、丙`
pub fn list<T: AsRef<str>>(items: &[T]) -> String {
    items.iter().map(AsRef::as_ref).collect::<Vec<_>>().join("、")
}

pub fn month_name(month: Month) -> &'static str {
    MONTH_NAMES[month.number() as usize - 1]
}

/// `2025年6月`
pub fn month(month: Month) -> String {
    format!("{}年{}", month.year(), month_name(month))
}

/// `2025年6月`, `2025年1–6月`, `2024年4月–2025年3月`
pub fn months(first: Month, last: Month) -> String {
    match (first == last, first.year() == last.year()) {
        (true, _) => month(last),
        (_, true) => format!("{}年{}–{}", first.year(), first.number(), month_name(last)),
        _ => format!("{}–{}", month(first), month(last)),
    }
}
