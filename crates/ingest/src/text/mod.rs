//! Delimited text.

pub(crate) mod encoding;
mod escapes;
mod fields;
mod lines;
mod probe;
mod read;
mod scan;
mod stray_quotes;
pub(crate) mod utf8;

pub(crate) use self::{lines::Input, read::Outcome};
