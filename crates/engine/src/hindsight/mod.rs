//! Tells the columns that were filled in from what became of a line, such as "late" or "delivered
//! by". They would explain any delay perfectly and say nothing, and a forecast that went by them
//! would be reading the answer.
//!
//! A file shows such a column as it ended up, with no date. Telling therefore takes the whole
//! files, whatever the as-of date, but it can only ever rule a column out.

mod labels;
mod progress;
mod witnesses;

pub use self::{
    labels::{Labels, Verdict},
    progress::{Progress, Stages},
};
