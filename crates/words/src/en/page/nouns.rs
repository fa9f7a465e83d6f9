//! Nouns that several areas put into their sentences. The page itself never sees them.

use milepost_model::query::{Dimension, LagUnit, Period};

use crate::en::terms;
use crate::names;

pub fn lag_unit(unit: LagUnit) -> &'static str {
    match unit {
        LagUnit::Days => "day",
        LagUnit::WorkingDays => "working day",
        LagUnit::Hours => "hour",
    }
}

pub fn lag_units(unit: LagUnit) -> String {
    format!("{}s", lag_unit(unit))
}

pub fn period(period: Period) -> &'static str {
    match period {
        Period::Month => "month",
        Period::Quarter => "quarter",
        Period::Year => "year",
    }
}

/// What lines are grouped by. An attribute keeps the capitals of its column.
pub fn group(group: &Dimension) -> String {
    match group {
        Dimension::Attribute(name) => names::spaced(name),
        Dimension::Status(name) => format!("times at “{name}”"),
        fixed => terms::dimension(fixed).to_lowercase(),
    }
}
