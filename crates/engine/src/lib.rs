//! Derives the snapshot, lags and balances from segments. It knows nothing of browsers, paths or
//! clocks, so every host gives the same bytes. Hosts use it through a [`Session`].

mod aggregate;
mod block;
mod dataset;
mod derive;
pub mod export;
mod hot;
mod line;
mod load;
mod report;
mod session;
mod store;
pub mod workspace;

pub use milepost_model::report::QueryError;

pub use self::{
    derive::BuildOptions,
    load::{Input, Readers},
    report::Viewer,
    session::{Additions, Handed, Preview, Session},
};
