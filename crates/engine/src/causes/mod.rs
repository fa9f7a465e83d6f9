//! Finds what made each step slower, and what always made it slow.
//!
//! A step's lag is modelled as a sum of effects: the order month's, and those of the few
//! dimensions that matter (`standing`). A segment whose lines pull away from the rest although
//! those effects are allowed for has got slower (`rate`). A slow segment whose share rose has
//! grown (`mix`). Both are a rise in a monthly series, which `shift` finds and tests.
//! Of the statuses and paths, only those that could have led to the delay are tried (`statuses`).
//!
//! The search runs on a `sample` of whole orders, and `evidence` then measures what it found on
//! every line.

mod evidence;
mod factor;
mod mix;
mod observations;
mod rate;
pub mod sample;
mod search;
mod shift;
mod standing;
mod statuses;
mod stopwatch;

pub use self::search::find;
