//! The pack's terms, and what each means.

use milepost_model::{Day, query::LagUnit};

use crate::en::{MONTH_NAMES, page::format};

pub const PERIOD: &str = "Period";
pub const AS_OF_DATE: &str = "As-of date";
pub const AMOUNT: &str = "Amount";
pub const SALES: &str = "Sales";
pub const SALES_AT_EARLIEST: &str = "A line counts in the month of its earliest milestone. A cancellation or refund is a negative sale in its own month.";
pub const BALANCE: &str = "Month-end balance";
pub const MILESTONES: &str = "Milestones";
pub const LAG: &str = "Time taken";
pub const PERCENTILES: &str = "Median, 9 in 10 within";
pub const PERCENTILES_MEANING: &str = "The time within which half of the lines, or 9 in 10, finish a step. Both are Kaplan–Meier estimates, which allow for the lines that still wait. ≥ marks a lower bound, where too few have finished.";
pub const CAUSE: &str = "Cause of delay";
pub const CAUSE_MEANING: &str = "A set of lines that is slower, or has slowed, by more than chance would explain. It goes with the delay, and may not be what made it.";
pub const OPEN_LINE: &str = "Open line";
pub const OPEN_LINE_MEANING: &str = "A line of an order that isn't cancelled or closed, and hasn't wholly reached the last milestone. Its value is the part still to come.";
pub const ON_TIME_MEANING: &str = "Of the lines that were due and not cancelled, the share that was wholly delivered by the requested date. An overdue open line is a miss. A whole order is on time if all its lines are.";
pub const AT_RISK: &str = "At risk";
pub const AT_RISK_MEANING: &str = "An undelivered line that is past its requested date, or that is forecast as more likely than not to miss it. Risk is judged on the as-of date, whatever the period.";
pub const PATH_MEANING: &str = "The statuses that a line has had, in order of time, whether or not they are milestones. Its days are calendar days, from the first status to the last.";

pub fn period(from: Day, to: Day) -> String {
    format!("From {} to {}.", format::day(from), format::day(to))
}

pub fn as_of_date(as_of: Day) -> String {
    format!("{}. No later event counts in any figure.", format::day(as_of))
}

pub fn filter(values: &[String]) -> String {
    format!("Only the lines with one of these are counted: {}.", values.join(", "))
}

pub fn amount(rule: &str) -> String {
    format!("The value ordered, net of discount, without tax and freight. It comes from {rule}.")
}

/// `booked_at` names a milestone. Without one, sales are booked at the order date.
pub fn sales(booked_at: Option<&str>) -> String {
    format!(
        "A line counts in the month of its {} date. A cancellation or refund is a negative sale in its own month.",
        booked_at.unwrap_or("order")
    )
}

/// `resets_in` is the month, from 1 to 12, in which balances start afresh.
pub fn balance(resets_in: Option<u8>) -> String {
    match resets_in {
        Some(month) => format!(
            "Year-to-date sales: the sum of sales from the start of the year, in {}, to the end of a month.",
            MONTH_NAMES[usize::from(month.clamp(1, 12)) - 1]
        ),
        None => "The sum of sales from the start of the data to the end of a month.".to_owned(),
    }
}

pub fn milestones(names: &[String]) -> String {
    format!("{}. A line reaches one on the date of its first such event.", names.join(" → "))
}

pub fn lag(unit: LagUnit) -> String {
    let unit = match unit {
        LagUnit::Days => "Calendar days",
        LagUnit::WorkingDays => "Working days",
        LagUnit::Hours => "Elapsed hours, rounded up,",
    };
    format!("{unit} from one milestone to another. A line that ends before it begins is left out.")
}
