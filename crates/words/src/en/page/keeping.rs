//! The workspace that is kept in the browser, and what newly added files changed in it.

use milepost_model::{Month, keeping::Changes};

use crate::{count, counted, month};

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
