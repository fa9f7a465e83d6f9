//! English.

pub mod grammar;
pub mod how_read;
pub mod messages;
pub mod pack;
pub mod page;
pub mod reading;
pub mod reports;
pub mod script;
pub mod terms;
pub mod tool;

pub use grammar::*;
