//! What surrounds the tabs: the top bar, and what stands in for a tab with nothing to draw.

use milepost_model::Day;

use super::format;
use crate::en::counted;

pub const BRAND: &str = "Milepost";
pub const LATEST: &str = "Latest";
pub const ADD_FILES: &str = "Add files";
pub const AS_OF: &str = "As of";
pub const AS_OF_SLIDER: &str = "Slide the as-of date";
pub const PROGRESS: &str = "Progress";
pub const LANGUAGE: &str = "Language";
pub const TABS: &str = "Views";

pub fn rows_set_aside(rows: u64) -> String {
    format!("{} set aside", counted(rows, "row"))
}

// In place of a tab.

pub const VIEW_FAILED: &str = "This view couldn't be built";
pub const RESET_VIEW: &str = "Reset the view";
pub const NOTHING_MATCHES: &str = "Nothing matches";
pub const CLEAR_FILTERS: &str = "Clear the filters";
pub const GO_TO_LATEST: &str = "Go to the latest date";
pub const NO_LINES: &str = "No order lines are loaded";
pub const NO_LINES_ADVICE: &str =
    "This view needs a file with an order number, and a status or date for each line.";
pub const NEEDS_MILESTONES: &str = "This view needs two milestones";
pub const NEEDS_MILESTONES_ADVICE: &str = "It takes a second date column, such as a ship or delivery date, or events with a \
    later status. If the files have one, give it its role.";
pub const CHECK_COLUMNS: &str = "Check the columns";

pub fn no_line_as_of(as_of: Day, is_filtered: bool) -> String {
    let day = format::day(as_of);
    match is_filtered {
        true => format!("As of {day} there is no line that passes these filters."),
        false => format!("As of {day} there is no line."),
    }
}
