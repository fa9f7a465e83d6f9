//! The ways that lines went, and the time that they spent at each status.
//!
//! Reading a trail costs more than counting it, so these accumulators take a line at a time, and
//! several can share one [`walk`].

mod holds;
mod ranking;
mod selection;
mod statuses;
mod visits;

pub use self::{
    holds::HoldAccumulator,
    ranking::{PathAccumulator, PathTally},
    selection::select,
    statuses::{MoveAccumulator, StatusAccumulator, StatusTally},
    visits::walk,
};
