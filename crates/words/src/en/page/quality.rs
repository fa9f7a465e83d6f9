//! The quality report.

use crate::en::count;

// Where the rows went.

pub const ROWS: &str = "Rows";
pub const ROWS_NOTE: &str = "Every row read is used, a repeat, skipped (titles, blanks, totals, ignored statuses, unused lists) or set aside.";
pub const FILE: &str = "File";
pub const READ: &str = "Read";
pub const USED: &str = "Used";
pub const REPEATS: &str = "Repeats";
pub const SKIPPED: &str = "Skipped";
pub const SET_ASIDE: &str = "Set aside";
pub const ALL_FILES: &str = "All files";

// Where the money went.

pub const MONEY: &str = "Money";
pub const DESTINATION: &str = "Where it went";
pub const AMOUNT: &str = "Amount";
pub const BOOKED: &str = "Booked as sales";
pub const CANCELLED: &str = "Cancelled";
pub const REFUNDED: &str = "Refunded";
pub const UNDATED: &str = "With no date";
pub const AFTER_AS_OF: &str = "After the as-of date";
pub const OTHER_CURRENCIES: &str = "In other currencies";
pub const IN_REPEATS: &str = "In repeats";
pub const ORDERED: &str = "Ordered";

pub fn money_note(amount_rule: &str) -> String {
    format!("Amounts come from {amount_rule}. No filter applies here.")
}

// What was odd.

pub const FINDINGS: &str = "Problems and oddities";
pub const NO_FINDINGS: &str = "No row was set aside, no cell was unreadable and no line is odd.";
pub const DOWNLOAD_ALL: &str = "Download all";
pub const SHOW_LINES: &str = "Show these lines";

pub fn first_examples(shown: usize, all: u64) -> String {
    format!("The first {shown} of {}", count(all))
}

/// In place of a column's name, where the newer extract lacks the whole row.
pub const ROW_GONE: &str = "(row removed)";

// What was left out.

pub const LEFT_OUT: &str = "Left out: sheets, columns and milestones that no figure uses";
