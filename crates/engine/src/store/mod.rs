//! The one store: each file's segments, as read. Everything else is derived from it.

mod coder;
mod field;
pub mod packing;
mod staging;
mod table;

pub use self::{
    coder::Coder,
    field::{Field, Lane},
    staging::Staging,
    table::{Part, Table, holds_text},
};
