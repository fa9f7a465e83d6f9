//! Decides which rows are sales, and what columns beside the status say of them.
//!
//! These columns remain attributes. One that the user has set to be ignored says nothing.

mod activities;
mod columns;
mod credit_notes;
mod decide;
mod empty_orders;
mod fan_out;
mod parents;
mod refunds;
mod return_dates;
mod row_types;
mod side_statuses;
mod snapshots;
mod tips;

pub use self::{decide::decide, parents::names_parent};
