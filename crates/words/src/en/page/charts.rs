//! What every chart says: its controls, its hints and the actions of its tooltips.

use milepost_model::{Day, Month, query::LagUnit};

use super::{format, nouns};
use crate::en::{count, counted, months};

pub const TABLE_VIEW: &str = "Table view";
pub const ROLE_DESCRIPTION: &str = "chart";
pub const KEYBOARD_HELP: &str =
    "Arrow keys move between marks. Enter offers filters and the lines behind one.";
pub const CLICK_HINT: &str = "Click to filter or see lines";
pub const CLICK_OR_DRAG_HINT: &str = "Click to filter or see lines; drag for a range";
pub const NOT_REACHED: &str = "not reached";
pub const CSV: &str = "CSV";
pub const SVG: &str = "SVG";
pub const PNG: &str = "PNG";

/// Over the place where a time axis skips months in which next to nothing happened.
pub fn not_drawn(first: Month, last: Month) -> String {
    format!("{} not drawn", months(first, last))
}

/// Beside a point that lies above the top of its chart.
pub fn above_scale(value: f64) -> String {
    format!("↑ {}", count(value.round() as u64))
}

pub fn lag_or_longer(lag: u32, unit: LagUnit) -> String {
    format!("{} {} or more", format::compact(lag.into()), nouns::lag_units(unit))
}

/// The far end of a heat map's scale.
pub fn longest_lag(lag: u32, unit: LagUnit) -> String {
    format!("{} {}", format::compact(lag.into()), nouns::lag_units(unit))
}

/// The two columns that a CSV file has for a cell that shows lines above their value.
pub fn lines_and_value_headings(heading: &str) -> [String; 2] {
    [format!("{heading}: lines"), format!("{heading}: value")]
}

pub fn filter_to(name: &str) -> String {
    format!("Filter to {name}")
}

pub fn filter_to_months(first: Month, last: Month) -> String {
    format!("Filter to {}", months(first, last))
}

pub fn view_as_of(day: Day) -> String {
    format!("View as of {}", format::day(day))
}

pub fn show_lines(lines: u64) -> String {
    format!("Show {}", counted(lines, "line"))
}
