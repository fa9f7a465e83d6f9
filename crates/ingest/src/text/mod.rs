//! Delimited text.

pub(crate) mod encoding;
mod fields;
mod lines;
mod probe;
mod read;
mod scan;
pub(crate) mod utf8;

pub(crate) use self::{lines::Input, read::Outcome};
