//! What the page says, with one module for each of its areas.
//!
//! An entry is a whole label or sentence. Its arguments are counts, the model's types, names from
//! the user's files, and figures that [`format`](mod@format) has spelt.
//!
//! `unsupported.json` is for a browser that can't run the page, and so can't run this crate.

pub mod balances;
pub mod calendar;
pub mod causes;
pub mod charts;
pub mod columns;
pub mod common;
pub mod dashboard;
pub mod delivery;
pub mod explain;
pub mod exports;
pub mod failures;
pub mod filters;
pub mod forecast;
pub mod format;
pub mod keeping;
pub mod lags;
pub mod layout;
pub mod links;
pub mod loading;
pub(super) mod nouns;
pub mod open_orders;
pub mod orders;
pub mod overview;
pub mod paths;
pub mod period;
pub mod process;
pub mod quality;
pub mod questions;
pub mod reading;
pub mod report;
pub mod sample;
pub mod scorecard;
pub mod selection;
pub mod settings;
pub mod sharing;
pub mod statements;
pub mod welcome;

/// The `lang` attribute of a document in these words.
pub const LANGUAGE: &str = "en";
/// What its own readers call the language.
pub const LANGUAGE_NAME: &str = "English";
