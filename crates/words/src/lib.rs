//! The one catalogue of what Milepost says, for the page and the tool alike.
//!
//! Everything below it passes messages as types. Each function here returns a whole label or
//! sentence, since other languages put the parts in another order. A language is one folder.

mod en;

pub use en::*;
