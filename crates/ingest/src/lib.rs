//! Turns the bytes of a file into typed segments. It knows nothing of browsers, paths or clocks.
//!
//! Reading is probe → plan → slices: see [`task`].

pub mod cell;
pub mod checksum;
mod container;
pub mod dates;
mod error;
pub mod evidence;
pub mod format;
pub mod header;
pub mod limits;
pub mod numbers;
pub mod plan;
pub mod sample;
pub mod sink;
mod sniff;
pub mod source;
pub mod task;
pub mod text;
pub mod writer;
mod zipped;

pub use error::ReadError;
