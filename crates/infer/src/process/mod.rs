//! Works out the process from the settings and the data, or what to propose when it can't.

mod evidence;
mod harmless;
mod proposal;
mod resolved;
mod sequence;
mod statuses;

pub use self::{evidence::Evidence, proposal::propose, resolved::Resolved, sequence::resolve};
