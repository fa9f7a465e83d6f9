//! The Overview tab.

use milepost_model::{Decimal, query::LagUnit, report::lags::Estimate};

use super::format;
use crate::en::count;

// The headline figures.

pub const SALES: &str = "Sales";
pub const NO_SALES_DATES: &str = "No line has a date to book a sale on.";
pub const ORDERS: &str = "Orders";
pub const AVERAGE_ORDER: &str = "Average order";
pub const NO_ORDERS: &str = "No order stands.";
pub const NEEDS_ORDERS: &str = "Needs a file of orders.";
pub const NO_YEAR_BEFORE: &str = "No year before to compare with";
pub const NONE_DUE: &str = "No line is due in this period.";
pub const LAG: &str = "Lag";
pub const NONE_BEGUN: &str = "No line has finished or is waiting.";

pub fn sales_in(period: &str) -> String {
    format!("Sales, {period}")
}

pub fn quantity_in(period: &str) -> String {
    format!("Quantity, {period}")
}

pub fn orders_in(period: &str) -> String {
    format!("Orders, {period}")
}

pub fn booked_in(period: &str) -> String {
    format!("Booked in {period}")
}

pub fn open_now(lines: u64) -> String {
    format!("{} open at the as-of date", count(lines))
}

pub fn last_year(figure: &str) -> String {
    format!("vs last year {figure}")
}

pub fn median_lag(step: &str) -> String {
    format!("{step}, median")
}

pub fn p90(estimate: Estimate, unit: LagUnit) -> String {
    match estimate {
        Estimate::Reached(lag) => format!("9 in 10 within {}", format::lag(lag, unit)),
        Estimate::TOO_EARLY => "Too early to tell for 9 in 10".to_owned(),
        Estimate::AtLeast(lag) => format!("1 in 10 takes {} or more", format::lag(lag, unit)),
    }
}

// The pipeline and the charts.

pub const PIPELINE: &str = "Pipeline";
pub const STEP_NOT_BEGUN: &str = "not begun";

pub fn pipeline_note(cohort: &str) -> String {
    format!("{cohort}. Each step shows its median first.")
}

/// `cohort` says when the lines were ordered.
pub fn groups_listed(cohort: &str, groups: usize) -> String {
    if groups > 1 { format!("{cohort}, most lines first.") } else { format!("{cohort}.") }
}

pub fn cancelled(tally: &str) -> String {
    format!("Cancelled: {tally}")
}

pub fn open_at_stage(lines: u64, value: Option<Decimal>) -> String {
    match value {
        Some(value) => format!("{} open · {}", count(lines), format::fixed(value, 0)),
        None => format!("{} open", count(lines)),
    }
}

/// `median` has the unit, which the other figure shares.
pub fn step_lags(median: &str, p90: Estimate) -> String {
    match p90 {
        Estimate::Reached(lag) => format!("{median} · 9 in 10 within {}", count(lag.into())),
        Estimate::TOO_EARLY => median.to_owned(),
        Estimate::AtLeast(lag) => format!("{median} · 1 in 10 takes {}+", count(lag.into())),
    }
}

/// Stands in its own colour before the figure that it is measured from.
pub fn leading_change(change: &str) -> String {
    format!("{change} ")
}
