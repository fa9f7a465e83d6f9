//! The workspace that is kept in the browser, and what newly added files changed in it.

use milepost_model::{Day, Month, contents::Contents, keeping::Changes};

use super::{common::file_names, format};
use crate::en::{count, counted, month};

pub const WORKSPACE_NAME: &str = "The kept workspace";
pub const KEEP: &str = "Keep in this browser";
pub const KEEPING: &str = "Keeping…";
pub const KEPT: &str = "Kept in this browser";
pub const KEPT_BEFORE_QUESTION: &str = "Kept until before the open question";
pub const ERASE: &str = "Erase";
pub const DO_NOT_KEEP: &str = "Don't keep";
pub const TRY_AGAIN: &str = "Try again";
pub const OPEN_KEPT: &str = "Open the kept one";
pub const KEEP_INSTEAD: &str = "Keep this instead";
pub const INSECURE_SITE: &str = "This site is on plain HTTP, where browsers allow no offline use and no copy button, \
    and may clear a kept workspace when space is short. Everything else works.";
pub const EARLIER_STATE_REMAINS: &str = "What was kept before is still there.";
pub const NOT_BEING_KEPT: &str = "What you see here isn't being kept.";
pub const NOT_ERASED: &str = "The kept workspace couldn't be erased:";

pub fn not_kept(cause: &str) -> String {
    format!("This couldn't be kept in the browser: {cause}.")
}

// Why this tab's changes aren't being kept.

pub const NOT_OPEN: &str = "A workspace is kept in this browser, and isn't open.";
pub const CHANGED_BY_ANOTHER_TAB: &str =
    "Another tab has changed the workspace that is kept in this browser.";
pub const ENGINE_STOPPED: &str =
    "The workspace in this browser is as it was before the engine stopped.";
pub const LINK_HAS_OTHER_SETTINGS: &str =
    "The link has other settings than the workspace kept in this browser.";

pub const ERASED_ELSEWHERE: &str = "The workspace that was kept in this browser has been erased, in \
    another tab or by the browser. What you see here is gone once you close this tab.";
pub const KEEP_AGAIN: &str = "Keep it again";

// Before something is destroyed.

pub const NOT_READ: &str = "What is kept in this browser couldn't be read:";
pub const DOWNLOAD_COPY: &str = "Download a copy first";
pub const ERASURE_TITLE: &str = "Erase this from the browser?";
pub const ERASURE_IS_FINAL: &str = "This can't be undone. Your own files aren't touched.";
pub const UNREADABLE_WORKSPACE: &str = "The kept workspace, which can't be read just now.";
pub const REMEMBERED_CHOICES: &str =
    "Your remembered choices: column names, statuses, the calendar and targets.";
pub const REPLACEMENT_TITLE: &str = "Replace what is kept?";
pub const REPLACEMENT_IS_FINAL: &str =
    "It is erased, and what you see in this tab is kept in its place. This can't be undone.";
pub const REPLACE: &str = "Replace";
pub const REMOVAL_TITLE: &str = "Remove this file?";
pub const REMOVAL_FROM_KEPT: &str = "It is also erased from the workspace that is kept in this browser. \
    To get its rows back, you would need the file or a copy of the workspace.";
pub const REMOVAL_OF_STORED: &str = "Its rows came from a workspace. To get them back, you would need \
    the file or a copy of that workspace.";
pub const REMOVE: &str = "Remove";
pub const CLOSING_TITLE: &str = "Close these files?";
pub const CLOSING_MAY_BE_FINAL: &str =
    "The kept workspace doesn't list them, so this tab may have the only copy of their rows.";

pub fn file_with_rows(name: &str, rows: u64) -> String {
    format!("{name}, with {}.", counted(rows, "row"))
}

/// `contents` is unknown where an earlier version kept it.
pub fn kept_workspace(contents: Option<&Contents>, changed: Option<Day>, bytes: u64) -> String {
    let size = format::file_size(bytes);
    let what = match contents {
        Some(it) => {
            format!(
                "The kept workspace: {} from {} ({size}).",
                counted(it.lines, "line"),
                file_names(it)
            )
        }
        None => format!("The kept workspace ({size})."),
    };
    let when = changed.map(|day| format!("It was last changed on {}.", format::day(day)));
    format::sentences([what].into_iter().chain(when))
}

// What changed.

pub const CHANGES_TITLE: &str = "What changed";
pub const RESTATED_MONTHS: &str = "Restated months";
pub const MONTH: &str = "Month";
pub const SALES_BEFORE: &str = "Sales before";
pub const SALES_NOW: &str = "Sales now";
pub const CHANGE: &str = "Change";
pub const QUANTITY_CHANGE: &str = "Change in quantity";

pub fn changes_summary(changes: &Changes) -> String {
    let restated = match changes.restated.chunk_by(|a, b| a.month == b.month).count() {
        0 => "no closed month restated".to_owned(),
        months => format!("{} restated", counted(months as u64, "closed month")),
    };
    let removed = match changes.removed_lines {
        0 => String::new(),
        lines => format!(" · {} removed", count(lines)),
    };
    let differences = changes
        .differences
        .as_ref()
        .map_or(String::new(), |found| format!(" · {}", counted(found.count, "difference")));
    format!(
        "{} · {} advanced · {} cancelled{removed} · {restated}{differences}",
        counted(changes.new_lines, "new line"),
        counted(changes.advanced_lines, "line"),
        count(changes.cancelled_lines)
    )
}

/// `currency` is empty where the files name none.
pub fn restated_month(restated: Month, currency: &str) -> String {
    format!("{} {currency}", month(restated)).trim_end().to_owned()
}
