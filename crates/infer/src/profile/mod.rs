//! Counts taken over the rows of all files. They are evidence, and decide nothing.

pub mod precedence;
mod reused_ids;
pub mod sampling;
pub mod shared_orders;
