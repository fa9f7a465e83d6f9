//! The filter bar and its pickers.

use crate::en::count;

pub const FILTERS: &str = "Filters";
pub const ORDER_DATE: &str = "Order date";
pub const MORE_FILTERS: &str = "More filters";
pub const CLEAR_ALL: &str = "Clear all";
pub const CURRENCY: &str = "Currency";
pub const GROUP_BY: &str = "Group by";
pub const YEAR_STARTS: &str = "Year starts";
pub const FROM: &str = "From";
pub const TO: &str = "To";
pub const ANY_DATE: &str = "Any date";
pub const FROM_AFTER_TO: &str = "From is after To, so no order date is between them.";
pub const SEARCH: &str = "Search";
pub const NOTHING_MATCHES: &str = "Nothing matches.";

pub fn last_months(months: i32) -> String {
    format!("Last {months} months")
}

pub fn largest_listed(listed: usize, matching: u64) -> String {
    format!("The {listed} with the most lines, of {}. Search for others.", count(matching))
}
