//! What the receiver of a link is told.

use milepost_model::{contents::Contents, deferred::Missing, link::LinkError};

use super::common::{self, file_names};
use crate::en::counted;

pub const UNREADABLE: &str = "The link couldn't be opened.";
pub const BORROWED: &str = "The link's settings are in force in this tab. Your own are unchanged, \
    and choices that you make here aren't remembered.";
pub const NOT_IN_FORCE: &str =
    "The link's settings couldn't be applied, so the figures may differ from the sender's.";
pub const USE_OWN: &str = "Use my own settings";
pub const STOP_WAITING: &str = "Stop waiting";

pub fn why_unreadable(error: LinkError) -> &'static str {
    match error {
        LinkError::Damaged => {
            "It was cut off or changed on its way, so its view and settings aren't shown. Ask for the whole link."
        }
        LinkError::Newer => {
            "It comes from a newer Milepost, so its view and settings aren't shown."
        }
    }
}

/// `sent` is what the sender had loaded, if the link says.
pub fn waiting(sent: Option<&Contents>) -> String {
    match sent {
        Some(sent) => format!(
            "A view is waiting for {}. A link holds no orders, so drop your copy here to see it.",
            file_names(sent)
        ),
        None => {
            "A view is waiting for its files. A link holds no orders, so drop the files that it \
                 was made from here to see it."
                .to_owned()
        }
    }
}

pub fn other_data(sent: &Contents, own_lines: u64) -> String {
    let (files, lines) = (file_names(sent), counted(sent.lines, "line"));
    match sent.lines == own_lines {
        true => format!(
            "The link was made from {files}. Your files have other columns or are read differently, \
             so the figures may differ from the sender's."
        ),
        false => format!(
            "The link was made from {lines} in {files}. You have {}, so the figures may differ from \
             the sender's.",
            counted(own_lines, "line")
        ),
    }
}

pub fn missing(missing: &Missing) -> String {
    match missing {
        Missing::Filter(dimension) => format!(
            "The filter on “{}” is waiting for a file with that column, so these figures aren't filtered by it.",
            common::dimension(dimension)
        ),
        Missing::Group(dimension) => format!(
            "The grouping by “{}” is waiting for a file with that column.",
            common::dimension(dimension)
        ),
        Missing::Currency(currency) => {
            format!("The view is waiting for a file with orders in {currency}.")
        }
        Missing::Milestone(key) => {
            format!("The view is waiting for a file with the milestone “{}”.", key.as_str())
        }
        Missing::TimesOfDay => "Lags in hours are waiting for a file with times of day.".to_owned(),
    }
}
