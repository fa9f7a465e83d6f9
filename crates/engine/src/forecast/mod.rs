//! When each open line will be delivered.
//!
//! This module turns lines into the histories that [`milepost_forecast`] learns from, and asks it
//! about the open ones. It learns from all lines whatever the filters, so that a filter never
//! changes a line's date.

mod model;
mod predictors;
mod route;

pub use self::{model::Model, predictors::Candidates};
