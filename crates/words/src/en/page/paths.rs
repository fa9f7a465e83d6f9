//! The Paths tab.

use milepost_model::{query::LagUnit, report::paths::Days, selection::Passage};

use super::{common, format};
use crate::en::{count, counted};

pub const NO_PATHS: &str = "No paths to show";
pub const NO_PATHS_ADVICE: &str =
    "A path needs a status column or a second milestone, such as a ship date column.";
pub const WITHHELD: &str = "This data was published without its statuses.";

pub const COMMONEST: &str = "On the commonest path";
pub const REPEATING: &str = "Repeat a status";
pub const EVER_HELD: &str = "Put on hold";
pub const TIME_ON_HOLD: &str = "Time on hold";
pub const NO_HOLD_STATUS: &str = "No status means a hold";
pub const NONE_HELD: &str = "No line was on hold";
pub const HOLDS_UNDATED: &str = "The holds have no dates";

pub fn of_paths(paths: u64) -> String {
    format!("{} in all", counted(paths, "path"))
}

pub fn still_held(lines: u64) -> String {
    format!("{} still on hold", count(lines))
}

pub fn median_and_total(days: u64) -> String {
    format!("Median per line; {} in all", counted(days, "day"))
}

pub const RANKED_TITLE: &str = "Paths, by share of lines";
pub const MAP_TITLE: &str = "Map of the steps";
pub const STATUSES_TITLE: &str = "Time at each status";

pub fn ranked_note(listed: usize, all: u64) -> String {
    let days = "Days are the median from a path's first date to its last.";
    match all > listed as u64 {
        true => format!("The {listed} commonest of {}. {days}", count(all)),
        false => days.to_owned(),
    }
}

/// `omitted` is the number of moves that only the table has.
pub fn map_note(statuses: usize, all: u64, omitted: usize) -> String {
    let about = "Each arrow has its lines and median days. Dashed ones go back or repeat.";
    let rare = (omitted > 0)
        .then(|| format!("Only the table has the {}.", counted(omitted as u64, "rarest move")));
    format::sentences(
        [about.to_owned()].into_iter().chain(some_statuses(statuses, all)).chain(rare),
    )
}

pub fn statuses_note(statuses: usize, all: u64) -> String {
    let about =
        "A stay lasts until the line's next status. Its median allows for the lines still there.";
    format::sentences([about.to_owned()].into_iter().chain(some_statuses(statuses, all)))
}

fn some_statuses(shown: usize, all: u64) -> Option<String> {
    (all > shown as u64)
        .then(|| format!("These are the {shown} commonest of {} statuses.", count(all)))
}

pub const PATH: &str = "Path";
pub const STATUS: &str = "Status";
pub const FROM: &str = "From";
pub const TO: &str = "To";
pub const LINES: &str = "Lines";
pub const SHARE: &str = "Share";
pub const P50: &str = "Median days";
pub const P90: &str = "9 in 10 within";
pub const CANCELLED: &str = "Cancelled";
pub const OPEN: &str = "Still open";
pub const STILL_THERE: &str = "Still there";
pub const MEDIAN_STAY: &str = "Median stay";
pub const FILTER_TO_PATH: &str = "Filter to this path";

/// `486 lines · 22 days · all cancelled`
pub fn path_figures(lines: u64, days: Option<Days>, cancelled: u64, open: u64) -> String {
    let share = |part: u64, state: &str| match part {
        0 => None,
        _ if part == lines => Some(format!("all {state}")),
        _ => Some(format!("{} {state}", format::percent(part, lines))),
    };
    let days = days.map(|days| format::lag(days.p50, LagUnit::Days));
    let parts =
        [Some(common::lines(lines)), days, share(cancelled, "cancelled"), share(open, "open")];
    format::side_by_side(parts.into_iter().flatten())
}

/// `486 · 3 d`, beside an arrow.
pub fn move_figures(lines: u64, days: Option<Days>) -> String {
    let days = days.map(|days| format!("{} d", count(days.p50.into())));
    format::side_by_side([count(lines)].into_iter().chain(days))
}

pub fn show_lines(lines: u64) -> String {
    format!("Show {}", common::lines(lines))
}

/// The chip of the lines that a figure opened.
pub fn passage(passage: &Passage) -> String {
    match passage {
        Passage::Took(path) => format!("{PATH}: {path}"),
        Passage::Had(status) => format!("Had the status “{status}”"),
        Passage::WaitsAt(status) => format!("Open, and still at “{status}”"),
        Passage::Moved(from, to) => format!("Went from “{from}” straight to “{to}”"),
        Passage::Repeated => "Had some status more than once".to_owned(),
        Passage::Held => "Put on hold".to_owned(),
        Passage::StillHeld => "Still on hold".to_owned(),
    }
}
