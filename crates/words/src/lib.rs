//! What Milepost says, for the page and the tool alike, in the [`Language`] in force.
//!
//! Everything below this crate passes messages as types. Each entry here is a whole label or
//! sentence, since other languages put the parts in another order.
//!
//! A language is one folder, its catalogue. To add an entry, write it in `en` and in every other
//! catalogue; `build.rs` then makes the one that callers use, such as [`page::common::CLOSE`]. To
//! add a language, copy `zh` to a folder named by its ISO 639 code, and declare it below.

/// Exports call this directly. They are the same in every language, and so the workers that write
/// them link no other.
pub mod en;
mod zh;

mod backtest_parts;
mod cause_parts;
pub mod choices;
pub mod figures;
pub mod labels;
mod language;
pub mod locale;
pub mod names;
mod text;

pub use self::{language::Language, text::Text};

include!(concat!(env!("OUT_DIR"), "/entries.rs"));
