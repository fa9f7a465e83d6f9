//! Arranges finished aggregates into the model's reports: which groups and periods are shown, and
//! in what order. The figures themselves are defined in [`crate::aggregate`].

mod attribution;
mod balances;
mod budget;
mod cache;
mod causes;
pub mod column;
pub mod differences;
mod explanation;
mod forecast;
mod groups;
mod headline;
mod lags;
mod ledger;
mod members;
mod notes;
mod open;
mod overview;
mod pack;
pub mod paths;
mod period;
mod periods;
pub mod quality;
pub mod scorecard;
mod status_order;
pub mod steps;
mod viewer;

pub use self::{
    cache::{Listing, QueryCache, SortKey},
    periods::is_shown,
    viewer::Viewer,
};
