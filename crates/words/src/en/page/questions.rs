//! The questions that block a build, and their answers.

use milepost_model::{DateOrder, DecimalMark};

use crate::en::counted;

pub const DATE_ORDER: &str = "Which comes first, the day or the month?";
pub const DECIMAL_MARK: &str = "Which mark comes before the decimals?";
pub const MIXED_CELLS: &str =
    "Cells that don't fit your answer will be listed in the quality report.";
pub const FILES: &str = "Is a file missing, or one too many?";
pub const AMOUNT: &str = "Which is the amount?";
pub const ADD_UP: &str = "Do these files' sales add up?";
pub const KEEP_ROLES: &str = "Keep these roles";
pub const OR_BY_HAND: &str = "Or give the columns their roles yourself:";
pub const ADD_FILE: &str = "Add a file";
pub const CURRENCY: &str = "Which currency should be shown?";
pub const CURRENCY_CAUSE: &str = "These files have several, and different currencies are never added. You can switch at any time.";

pub fn date_example(order: DateOrder) -> &'static str {
    match order {
        DateOrder::Dmy => "04/03 is 4 March",
        DateOrder::Mdy => "04/03 is 3 April",
        DateOrder::Ymd => "24/04/03 is 3 April 2024",
    }
}

pub fn number_example(mark: DecimalMark) -> &'static str {
    match mark {
        DecimalMark::Point => "1,234.50",
        DecimalMark::Comma => "1.234,50",
    }
}

pub fn currency_answer(currency: &str, lines: u64) -> String {
    format!("{currency} · {}", counted(lines, "line"))
}
