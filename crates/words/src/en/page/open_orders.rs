//! The Open orders tab: what is stuck, and how the order book moved.

use milepost_model::{Day, report::open::STALE_AFTER_DAYS};

use super::{format, selection::idle_days};
use crate::en::{count, counted};

// The headline figures.

pub const OPEN_LINES: &str = "Open lines";
pub const OPEN_LINES_NOTE: &str = "Not cancelled, closed or complete";
pub const OPEN_VALUE: &str = "Open value";
pub const LONG_STALE: &str = "Long stale";
pub const MEASURE: &str = "Measure";
pub const LINES: &str = "Lines";
pub const VALUE: &str = "Value";
pub const COUNTED_PER: &str = "Counted per";
pub const ORDERS: &str = "Orders";

pub fn worth(value: &str) -> String {
    format!("Worth {value}")
}

pub fn long_stale_note() -> String {
    format!("No event for over {STALE_AFTER_DAYS} days")
}

pub fn long_stale_lines(lines: u64) -> String {
    format!("{} long stale", count(lines))
}

// Ageing.

pub const AGEING_TITLE: &str = "Ageing by stage";
pub const NONE_OPEN: &str = "No line is open.";
pub const IDLE_FOR: &str = "Idle for";
pub const ALL_STAGES: &str = "All stages";
pub const ALL_OPEN: &str = "All open";

pub fn age_band(days: (u32, u32)) -> String {
    format::title(&idle_days(days))
}

pub fn ageing_note(has_amounts: bool) -> &'static str {
    match has_amounts {
        true => {
            "Open lines and their value, by the last milestone reached and the days since anything happened."
        }
        false => "Open lines, by the last milestone reached and the days since anything happened.",
    }
}

// The lines to chase.

pub const SORT_ORDER: &str = "Sort by";
pub const CHASE_TITLE: &str = "Lines to chase";
pub const OLDEST: &str = "Longest idle";
pub const HIGHEST_VALUE: &str = "Highest value";
pub const ROWS: &str = "Rows";
pub const CUSTOMER: &str = "Customer";
pub const DUE: &str = "Due";
pub const NONE_SO_IDLE: &str = "No open line has been idle for that many days.";
pub const ORDER: &str = "Order";
pub const PRODUCT: &str = "Product";
pub const STAGE: &str = "Stage";
pub const IDLE_DAYS: &str = "Idle days";
pub const OUTSTANDING: &str = "Outstanding";

pub fn idle_limit(idle: (u32, u32)) -> String {
    if idle == (0, u32::MAX) { "Any time".to_owned() } else { age_band(idle) }
}

pub fn chase_note(tally: &str, orders: u64, by_order: bool) -> String {
    let orders = counted(orders, "order");
    match by_order {
        true => format!(
            "{tally}, in {orders}. An order shows its earliest due date and opens its longest idle line."
        ),
        false => format!("{tally}, in {orders}. A line opens its timeline."),
    }
}

// The backlog.

pub const BACKLOG_TITLE: &str = "Backlog at each month end";
pub const NO_BACKLOG: &str = "No line was open at the end of any of these months.";
pub const LINES_AT_ALL_STAGES: &str = "Lines at all stages";
pub const MONTH_END: &str = "Month end";

pub fn on_day(day: Day) -> String {
    format!("On {}", format::day(day))
}

pub fn backlog_note(by_value: bool) -> &'static str {
    match by_value {
        true => "The value open on that day, by the last milestone reached.",
        false => "Lines open on that day, by the last milestone reached.",
    }
}

// The order book.

pub const BOOK_TITLE: &str = "Order book, rolled forward";
pub const BOOK_NOTE: &str = "Opening + ordered − cancelled − completed = closing. A part delivery completes its share of the value. Latest month first.";
pub const BOOK_IS_EMPTY: &str = "No line entered the order book in these months.";
pub const MONTH: &str = "Month";
pub const OPENING: &str = "Opening";
pub const ORDERED: &str = "Ordered";
pub const CANCELLED: &str = "Cancelled";
pub const COMPLETED: &str = "Completed";
pub const CLOSING: &str = "Closing";
