//! Which files were exported together, which export is newer, and how two of them overlap.

mod identify;
mod overlaps;
mod recency;

pub use self::{identify::identify, overlaps::overlaps, recency::rank};
