//! The Orders tab, and a line's timeline.

use milepost_model::Decimal;

use super::format;
use crate::en::{count, counted};

pub const SEARCH: &str = "Search lines";
pub const GRID: &str = "Order lines";
pub const NO_MATCH: &str = "No line matches this search and selection.";
pub const NO_DATE: &str = "no date";

/// The heading of a column that every snapshot or list of problems may have, by its export name.
pub fn heading(column: &str) -> Option<&'static str> {
    Some(match column {
        "order_number" => "Order number",
        "product_code" => "Product code",
        "line_number" => "Line number",
        "customer_number" => "Customer number",
        "order_amount" => "Order amount",
        "currency" => "Currency",
        "cancel_date" => "Cancel date",
        "request_delivery_date" => "Requested date",
        "refund_amount" => "Refund amount",
        "state" => "State",
        "stage" => "Stage",
        "idle_days" => "Idle days",
        "flags" => "Oddities",
        "counted_amount" => "Counted amount",
        "counted_quantity" => "Counted quantity",
        "lag_days" => "Lag days",
        "lag_working_days" => "Lag working days",
        "lag_hours" => "Lag hours",
        "lag_state" => "Lag state",
        "early_date" => "Early date",
        "expected_date" => "Expected date",
        "late_date" => "Late date",
        "miss_probability" => "Chance late",
        "file" => "File",
        "row" => "Row",
        "column" => "Column",
        "value" => "Value",
        "problem" => "Problem",
        "used_value" => "Now",
        "dropped_value" => "Was",
        "used_file" => "Now in",
        "dropped_file" => "Was in",
        _ => return None,
    })
}

/// The heading of the last day on which a line reached a milestone.
pub fn last_date(milestone: &str) -> String {
    format!("{milestone} last date")
}

/// One of the fixed words that exports have for the state of a line or a lag, for the end of a
/// path, or for how often a line had a status.
pub fn state(exported: &str) -> &str {
    exported
}

pub fn timeline_title(order: &str, product: &str) -> String {
    format!("Order {order} · {product}")
}

pub fn days_later(days: u32) -> String {
    format!("+{}", counted(days.into(), "day"))
}

pub fn quantity(quantity: Decimal) -> String {
    format!("quantity {}", format::exact(quantity))
}

pub fn source(file: &str, row: u64) -> String {
    format!("{file}, row {}", count(row))
}

pub const CANCELLED_EVENT: &str = "Cancelled";
pub const CLOSED_EVENT: &str = "Closed";
pub const DESCRIBING_ROW: &str = "Line";

/// `money` is part of the figure that the lines were opened from.
pub fn total_and_rest(tally: &str, money: &str) -> String {
    format!("{tally}, and {money} that belongs to no line")
}
