//! The printable report: its headings, its scope and its definitions.

use milepost_model::{Day, query::LagUnit};

use super::format;
use crate::en::{MONTH_NAMES, counted};

pub const FIGURES: &str = "Figures";
pub const HEADING: &str = "Order report";
pub const DEFINITIONS: &str = "Definitions";

pub fn title(as_of: Day) -> String {
    format!("Order report as of {}", format::day(as_of))
}

// What the figures are of.

pub const AS_OF: &str = "As of";
pub const CURRENCY: &str = "Currency";
pub const ORDER_DATE: &str = "Order date";
pub const FILTERS: &str = "Filters";
pub const NO_FILTERS: &str = "None";
pub const BALANCE_SERIES: &str = "Balance series";
pub const DATA: &str = "Data";

pub fn filter_values(names: &[String]) -> String {
    names.join(", ")
}

pub fn series_search(search: &str) -> String {
    format!("Those with \"{search}\"")
}

pub fn data(lines: u64, files: u64, rows_set_aside: u64) -> String {
    format!(
        "{} from {}; {} set aside",
        counted(lines, "line"),
        counted(files, "file"),
        counted(rows_set_aside, "row")
    )
}

// Each term, and what it means.

pub const AS_OF_DATE: &str = "As-of date";
pub const AS_OF_DATE_MEANING: &str = "Later events don't exist for any figure.";
pub const PERCENTILES: &str = "p50, p90";
pub const PERCENTILES_MEANING: &str = "The lag that half, or nine tenths, of the lines don't exceed, counting those that still wait. ≥ marks a lower bound, where too few have finished.";
pub const TRENDS: &str = "Trends";
pub const TRENDS_MEANING: &str =
    "Kaplan–Meier estimates, in which a line that still waits counts with its age.";
pub const OPEN_LINE: &str = "Open line";
pub const OPEN_LINE_MEANING: &str = "Not cancelled or closed, and its quantity hasn't all reached the last milestone. Its stage is its furthest milestone, and its value is the part still to come.";
pub const ON_TIME: &str = "On time in full";
pub const ON_TIME_MEANING: &str = "Of the lines due by the as-of date and not cancelled, the share that was wholly delivered by their requested date.";
pub const MILESTONES: &str = "Milestones";
pub const LAG: &str = "Lag";
pub const AMOUNT: &str = "Amount";
pub const SALES: &str = "Sales";
pub const PATH_MEANING: &str = "The statuses that a line has had, in order of time, milestones or not. A hold lasts until the line's next status. Times are in calendar days.";
pub const BALANCE: &str = "Balance";
pub const SALES_AT_EARLIEST_MEANING: &str = "A line counts in the month of its earliest milestone's date. A cancellation or refund is a negative sale in its own month.";

pub fn milestones_meaning(milestones: &[String]) -> String {
    format!("{}. A line reaches one on the date of its first such event.", milestones.join(" → "))
}

pub fn lag_meaning(unit: LagUnit) -> String {
    let unit = match unit {
        LagUnit::Days => "Calendar days",
        LagUnit::WorkingDays => "Working days",
        LagUnit::Hours => "Elapsed hours, rounded up,",
    };
    format!("{unit} between two milestones. Negative lags are left out.")
}

pub fn amount_meaning(amount_rule: Option<&str>) -> String {
    let source = amount_rule.unwrap_or("nowhere, as the files have none");
    format!("The value ordered, net of discount, without tax and freight. It comes from {source}.")
}

/// `booked_at` names a milestone. Without one, sales are booked at the order date.
pub fn sales_meaning(booked_at: Option<&str>) -> String {
    format!(
        "A line counts in the month of its {} date. A cancellation or refund is a negative sale in its own month.",
        booked_at.unwrap_or("order")
    )
}

/// `resets_in` is the month, from 1 to 12, in which balances start afresh.
pub fn balance_meaning(resets_in: Option<u8>) -> String {
    let start = match resets_in {
        Some(month) => format!("the year began in {}", MONTH_NAMES[usize::from(month) - 1]),
        None => "the data began".to_owned(),
    };
    format!(
        "The running sum of sales at a month end, since {start}. Balances add across products, never across time."
    )
}
