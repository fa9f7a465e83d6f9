//! Derives the snapshot, lags and balances from files. It knows nothing of browsers, disks or
//! clocks, so every host gives the same bytes. Hosts use it through a [`Session`].

mod aggregate;
mod block;
mod build;
mod causes;
mod dataset;
mod derive;
pub mod export;
mod forecast;
mod hindsight;
mod line;
mod load;
mod pause;
mod report;
mod sample;
mod session;
mod side_by_side;
mod trail;
pub mod workspace;

pub use milepost_model::report::QueryError;

pub use self::{
    build::BuildOptions,
    load::{Input, ProbedFiles, Readers},
    report::Viewer,
    session::{Additions, Preview, Session},
};
