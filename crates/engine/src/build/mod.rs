//! Carries out a plan: staged rows in, lines out. It decides nothing, and nothing here depends on
//! a query, not even on its as-of date.

mod amounts;
mod assemble;
mod catalog;
mod classify;
mod describe;
mod fast_path;
mod fetch;
mod keyed_row;
mod largest;
mod line;
mod lineage;
mod lookups;
mod marks;
mod measures;
mod order_money;
mod overlaps;
mod partition;
mod repeats;
mod rules;
mod shared;
mod side_steps;
mod snapshot;
mod sources;
pub mod statements;
mod summary;
mod tie_out;
pub mod trails;
mod unallocated;
mod usage;

mod write;

pub use self::{
    catalog::Catalog,
    largest::largest_cell,
    lineage::{DifferenceRow, Lineage},
    order_money::flag_totals,
    snapshot::{BuildOptions, Built, build},
    summary::Summary,
    usage::RowsBySource,
};
