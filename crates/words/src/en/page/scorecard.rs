//! The Scorecard tab.

use milepost_model::{
    query::{Dimension, LagUnit},
    scorecard::ScoreColumn,
};

use super::{common, nouns};
use crate::en::{count, counted};
use crate::names;

pub const FIGURES: &str = "Figures";
pub const OPERATIONS: &str = "Operations";
pub const FINANCE: &str = "Finance";
pub const SORT_BY: &str = "Sort by";
pub const ASCENDING: &str = "Lowest first";
pub const MINIMUM: &str = "Minimum lines";
pub const AUTOMATIC: &str = "Automatic";
pub const GRACE: &str = "Grace";
pub const NONE: &str = "None";
pub const OWN_DATES: &str =
    "Lines count by order date, on time by due date, and open value at the period's end.";
pub const BY_ORDER_DATE: &str =
    "Every figure is of the lines ordered then, as they stand at the as-of date.";
pub const TOO_MUCH_UNDATED: &str = "Too many lines have no order date to give changes in volume.";
pub const BOOKED_NOTE: &str =
    "Lines are booked on their order date. Variance is booked less last year.";

pub fn title(finance: bool, group: &Dimension, period: &str) -> String {
    format!("{} per {}, {period}", if finance { FINANCE } else { OPERATIONS }, nouns::group(group))
}

pub fn column(column: &ScoreColumn, group: &Dimension) -> String {
    let heading = match column {
        ScoreColumn::Name => return common::dimension(group),
        ScoreColumn::Lines => "Lines",
        ScoreColumn::Value => "Value",
        ScoreColumn::P50 => "Median",
        ScoreColumn::P90 => "9 in 10 within",
        ScoreColumn::OnTime => "On time",
        ScoreColumn::DaysLate => "Days late",
        ScoreColumn::CancelledShare | ScoreColumn::Cancelled => "Cancelled",
        ScoreColumn::OpenValue => "Open value",
        ScoreColumn::Measure(name) => return names::column(name),
        ScoreColumn::OpeningBacklog => "Opening backlog",
        ScoreColumn::Booked => "Booked",
        ScoreColumn::Shipped => "Shipped",
        ScoreColumn::ClosingBacklog => "Closing backlog",
        ScoreColumn::BookToBill => "Book-to-bill",
        ScoreColumn::LastYear => "Last year",
        ScoreColumn::Variance => "Variance",
    };
    heading.to_owned()
}

pub fn grace(days: u8) -> String {
    counted(days.into(), "day")
}

pub fn changes_from(period: &str) -> String {
    format!("Changes are from {period}.")
}

pub fn lags_of(step: &str, unit: LagUnit) -> String {
    format!("Median and “9 in 10 within” are the {} that {step} takes.", nouns::lag_units(unit))
}

pub fn grace_note(days: u8) -> String {
    format!("A line is on time up to {} after its requested date.", grace(days))
}

pub fn minimum_note(lines: u32) -> String {
    format!("A row needs {} lines ordered or due.", count(lines.into()))
}

pub fn roll_forward_note(shipped: &str) -> String {
    format!(
        "Opening + booked − cancelled − shipped = closing. Backlog is what has yet to reach {shipped}."
    )
}

pub fn last_year_is(period: &str) -> String {
    format!("Last year is what was booked in {period}.")
}

pub fn undated(tally: &str) -> String {
    format!("With no order date, so booked in no period: {tally}")
}
