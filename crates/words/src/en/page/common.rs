//! Labels that mean the same wherever they stand.

use milepost_model::{
    Day,
    contents::Contents,
    query::{DateRange, Dimension, Tab},
};

use super::format;
use crate::en::{count, counted, terms};
use crate::names;

pub const CLOSE: &str = "Close";
pub const DISMISS: &str = "Dismiss";
pub const CANCEL: &str = "Cancel";
pub const SHOW_FEWER: &str = "Show fewer";
pub const SHOW_MORE: &str = "Show more";
pub const DOWNLOAD: &str = "Download";
pub const APPLY: &str = "Apply";
pub const DISCARD: &str = "Discard";
pub const NEEDS_TWO_MILESTONES: &str = "Needs a second milestone, such as a ship date column.";
pub const NEEDS_AMOUNTS: &str = "Needs an amount or unit price column.";

pub fn tab(tab: Tab) -> &'static str {
    match tab {
        Tab::Overview => "Overview",
        Tab::Scorecard => "Scorecard",
        Tab::Lags => "Lags",
        Tab::Paths => "Paths",
        Tab::Balances => "Balances",
        Tab::OpenOrders => "Open orders",
        Tab::OnTime => "On time",
        Tab::Orders => "Orders",
        Tab::Data => "Data",
    }
}

/// As a label, with a column's name in words.
pub fn dimension(dimension: &Dimension) -> String {
    match dimension {
        Dimension::Attribute(name) => names::column(name),
        _ => terms::dimension(dimension).to_owned(),
    }
}

/// For the button that removes a file, a milestone or a filter.
pub fn remove(name: &str) -> String {
    format!("Remove {name}")
}

pub fn files(files: u64) -> String {
    counted(files, "file")
}

/// `a.csv, b.csv and 3 more files`
pub(super) fn file_names(contents: &Contents) -> String {
    let more = contents.files.saturating_sub(contents.names.len() as u64);
    let more = (more > 0).then(|| counted(more, "more file"));
    crate::en::list(&contents.names.iter().cloned().chain(more).collect::<Vec<_>>())
}

pub fn lines(lines: u64) -> String {
    counted(lines, "line")
}

pub fn lines_and_value(lines: u64, value: &str) -> String {
    format!("{} · {value}", counted(lines, "line"))
}

pub fn step(from: &str, to: &str) -> String {
    format!("{from} → {to}")
}

/// A product's name with its key, which tells apart products of one name.
pub fn name_and_key(name: &str, key: &str) -> String {
    format!("{name} ({key})")
}

pub fn as_of(day: Day) -> String {
    format!("As of {}", format::day(day))
}

pub fn show_all(lines: u64) -> String {
    format!("Show all {}", count(lines))
}

/// A bar's figure, with the number of lines or orders that it rests on.
pub fn figure_and_count(figure: &str, things: u64) -> String {
    format!("{figure} ({})", count(things))
}

/// Says which lines a figure is of, beside figures of another period.
pub fn order_dates_covered(dates: DateRange) -> String {
    match dates.is_set() {
        true => format!("Ordered {}", format::days(dates.from, dates.to)),
        false => "All order dates".to_owned(),
    }
}
