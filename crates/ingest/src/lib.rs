//! Turns the bytes of a file into typed segments. It knows nothing of browsers, paths or clocks.
//!
//! Reading is probe → plan → slices: see [`task`].

pub mod cell;
pub mod checksum;
mod container;
pub mod dates;
pub mod dialect;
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
mod text;
pub mod writer;
mod zipped;
mod zone;

pub use milepost_model::reading::ReadError;

pub use crate::{text::encoding::is_known_encoding, zone::is_known_time_zone};
