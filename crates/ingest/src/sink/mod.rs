//! Builds segments from the rows of any format, and accounts for every row.

mod buffer;
mod builder;
mod column;
mod constant;
mod convert;
mod instants;
mod parts;
mod preview;
mod quick;
mod triage;

pub use self::{builder::Sink, preview::preview};
