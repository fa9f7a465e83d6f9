//! Delimited text.

pub(crate) mod encoding;
mod fields;
mod lines;
mod probe;
mod read;
mod scan;
pub(crate) mod utf8;

use serde::{Deserialize, Serialize};

pub(crate) use self::{lines::Input, read::Outcome};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Dialect {
    pub encoding: String,
    /// The file starts as plain ASCII, so a later row may show another encoding.
    pub encoding_unproved: bool,
    delimiter: u8,
    quoting: bool,
    /// The writer spells out empty cells at a row's end, so a short row is a damaged one.
    writes_last_empty: bool,
    often_short: bool,
    trailing_delimiter: bool,
}
