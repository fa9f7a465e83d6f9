//! The Share menu and its dialogs.

use milepost_model::keeping::PUBLISHED_WORKSPACE;

use crate::en::{counted, list};

pub const SHARE: &str = "Share";
pub const LINK: &str = "Link to this view";
pub const LINK_SUMMARY: &str = "The filters and settings, and no rows";
pub const WORKSPACE: &str = "Workspace file";
pub const WORKSPACE_SUMMARY: &str = "All the data, to open again or pass on";
pub const PUBLISH: &str = "Publish a dashboard";
pub const PUBLISH_SUMMARY: &str = "This site with its data, for any web server";
pub const WORKING: &str = "Working…";

pub fn downloaded(file: &str, bytes: u64) -> String {
    format!("Downloaded {file} ({}).", crate::figures::megabytes(bytes))
}

// Failures, and their causes.

pub fn failed(cause: &str) -> String {
    format!("That didn't work: {cause}.")
}

pub const NO_MANIFEST: &str = "this build has no site.json";
pub const SITE_UPDATED: &str = "the site has been updated; save the workspace and reload the page";

pub fn wrong_file(path: &str) -> String {
    format!("the server sent something else for {path}")
}

// A link.

pub const LINK_ABOUT: &str = "Whoever opens it sees this view of the data that they have: a published \
    dashboard's, their kept workspace, or the files that they drop.";
pub const LINK_WARNING: &str = "It holds no rows, but it does spell out what you filter on or search for, your \
    files' names and number of lines, and the column names and statuses in your settings.";
pub const LINK_FIELD: &str = "Link";
pub const COPY_LINK: &str = "Copy link";
pub const COPIED: &str = "Copied.";
pub const COPY_BY_HAND: &str =
    "The browser allows no copy button here. The link is selected: press Ctrl+C.";

// A workspace file.

pub const WORKSPACE_ABOUT: &str = "One file with every row that is loaded, the settings and this view. Drop it on \
    Milepost, alone or with new extracts, or give it to the command line.";
pub const WORKSPACE_WARNING: &str =
    "It holds customers and rows set aside too, so treat it as you do the extracts.";
pub const SAVE_WORKSPACE: &str = "Save workspace";

// A published dashboard.

/// `tab` is the name of the tab that it opens on.
pub fn publish_about(tab: &str) -> String {
    format!(
        "Unzip it on any static web server, and it opens on the {tab} tab with these filters. \
         Anyone who can open it can download its order lines."
    )
}

pub const INCLUDED: &str = "In the zip";
pub const LEFT_OUT: &str = "Left out";
pub const OPTIONAL: &str = "Left out unless ticked";
pub const OPTIONAL_NOTE: &str = "One that a figure depends on, such as the customer behind a region, is \
    replaced by numbered stand-ins instead.";
pub const DOWNLOAD_SITE: &str = "Download site";

pub fn includes_site(page: &str) -> String {
    format!("Milepost itself: {page} and its files.")
}

pub fn includes_lines(lines: u64, dimensions: &[String]) -> String {
    format!(
        "{PUBLISHED_WORKSPACE}: all {}, whatever the filters and the as-of date, with their \
         order numbers, dates, quantities, amounts and currencies. Also {}.",
        counted(lines, "line"),
        list(dimensions)
    )
}

pub const INCLUDES_SETTINGS: &str = "The headings of those columns, the milestones, the calendar, the targets and this view. \
    Earlier versions of a row go in only if a figure depends on them.";

/// What the choice of every status as written is called.
pub const STATUSES: &str = "Statuses and paths";

pub fn omissions(rows_set_aside: u64, has_statuses: bool) -> String {
    let rows = match rows_set_aside {
        0 => "Rows".to_owned(),
        rows => format!("The {}", counted(rows, "row")),
    };
    let statuses = match has_statuses {
        true => {
            "Statuses go in as written, with the events whose status is unknown. Reasons for cancelling become “yes”."
        }
        false => {
            "Statuses and reasons for cancelling become plain words such as “shipped” and “yes”."
        }
    };
    format!(
        "Everything else. {rows} set aside, the rows of lists that no line uses, other columns, the \
         files' names and anything typed in a search box all stay here. {statuses}"
    )
}

pub fn masked(columns: &[String]) -> String {
    format!("Replaced by numbered stand-ins: {}.", list(columns))
}
