//! The Data tab's card for the settings file and the remembered choices.

use milepost_model::SettingsError;

use crate::en::counted;

pub const TITLE: &str = "Settings";
pub const ABOUT: &str = "A settings file holds the columns, process, calendar, targets and view, and none of \
    your rows. The command line reads it with --settings.";
pub const SAVE: &str = "Save settings";
pub const OPEN: &str = "Open settings";
pub const NOTHING_REMEMBERED: &str =
    "Choices that you make are remembered in this browser, for files with the same columns.";
pub const FORGET: &str = "Forget them";
pub const RECOGNISE_AFRESH: &str = "Recognise these files afresh";
pub const TOO_LARGE: &str = "it is too large to be a settings file";

pub fn remembered(layouts: u64) -> String {
    format!("This browser remembers your choices for {}.", counted(layouts, "file layout"))
}

pub const NOW_DROP_FILES: &str = "It applies to the files that you drop next.";

pub fn opened(file: &str) -> String {
    format!("{file} is open.")
}

pub fn not_opened(file: &str) -> String {
    format!("{file} wasn't opened:")
}

pub fn invalid(error: &SettingsError) -> String {
    crate::en::messages::settings_error(error)
}
