//! On time in full.

use milepost_model::{Month, query::Dimension};

use super::{format, nouns};
use crate::en::{count, counted, month};

pub const ON_TIME_IN_FULL: &str = "On time in full";
pub const EXPLAIN: &str = "What on time in full means";
pub const NEEDS_DELIVERY: &str =
    "Needs a milestone that means delivered. Choose one on the Data tab.";
pub const NONE_DUE: &str = "No line is due yet.";
pub const NEEDS_REQUESTED_DATES: &str = "Needs a requested date column.";
pub const ORDERS_TILE: &str = "Whole orders on time";
pub const ORDERS_TILE_NOTE: &str = "All its lines must be on time";
pub const LINES: &str = "Lines";
pub const ORDERS: &str = "Orders";
pub const WHOLE_ORDERS: &str = "Whole orders";
pub const LINES_DUE: &str = "Lines due";
pub const MISSED: &str = "Missed";
pub const LINES_ON_TIME: &str = "Lines on time";
pub const ORDERS_DUE: &str = "Orders due";
pub const ORDERS_ON_TIME: &str = "Orders on time";
pub const REQUESTED_MONTH: &str = "Requested month";
pub const BY_MONTH_NOTE: &str = "An order counts in the month of its last line that is due.";
pub const BY_GROUP_NOTE: &str =
    "The dashed line is all of them together. The numbers due are in brackets.";
pub const BY_MONTH_TITLE: &str = "On time in full by requested month";
pub const SHARE_OF_LINES_DUE: &str = "Share of lines due";
pub const SHARE_OF_ORDERS_DUE: &str = "Share of orders due";

/// `delivered` names the milestone that has to be on time.
pub fn definition(delivered: Option<&str>) -> String {
    format!(
        "Of the lines that aren't cancelled and were requested for the as-of date or earlier, the share \
        whose full quantity reached {} by the requested date. An overdue open line is a miss. \
        An order passes if all its lines do. The process on the Data tab says which milestone counts.",
        delivered.unwrap_or("the milestone that means delivered")
    )
}

pub fn by_group_title(group: &Dimension) -> String {
    format!("On time in full per {}", nouns::group(group))
}

pub fn share_of(on_time: u64, due: u64) -> String {
    format!("{} of {}", format::percent(on_time, due), count(due))
}

pub fn show_missed(lines: u64) -> String {
    format!("Show {}", counted(lines, "missed line"))
}

pub fn show_on_time(lines: u64) -> String {
    format!("Show {}", counted(lines, "on-time line"))
}

pub fn of_lines_due(lines: u64) -> String {
    format!("Of {} due", counted(lines, "line"))
}

pub fn of_orders_due(orders: u64) -> String {
    format!("Of {} due", counted(orders, "order"))
}

pub fn missed(lines: u64) -> String {
    format!("{} missed", count(lines))
}

pub fn due_in(requested: Month) -> String {
    format!("Due in {}", month(requested))
}

pub fn overall_rule(share: &str) -> String {
    format!("all: {share}")
}

pub fn first_groups(listed: usize, all: u64) -> String {
    format!("{listed} of {}, by lines due.", count(all))
}
