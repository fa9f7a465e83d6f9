//! Nouns that several areas put into their sentences. The page itself never sees them.

use milepost_model::query::{Dimension, LagUnit, Period};

use crate::{names, zh::terms};

/// Standing alone.
pub fn lag_unit(unit: LagUnit) -> &'static str {
    match unit {
        LagUnit::Days => "天",
        LagUnit::WorkingDays => "工作日",
        LagUnit::Hours => "小时",
    }
}

/// After a number, where working days need a measure word.
pub fn counted_unit(unit: LagUnit) -> &'static str {
    if unit == LagUnit::WorkingDays { "个工作日" } else { lag_unit(unit) }
}

pub fn period(period: Period) -> &'static str {
    match period {
        Period::Month => "月",
        Period::Quarter => "季度",
        Period::Year => "年",
    }
}

pub fn group(group: &Dimension) -> String {
    match group {
        Dimension::Attribute(name) => names::column(name),
        Dimension::Status(name) => format!("“{name}”次数"),
        fixed => terms::dimension(fixed).to_owned(),
    }
}
