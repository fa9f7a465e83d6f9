//! Goes through the rows again for every status of every line. That is done when a query first asks
//! for them, so that loading pays nothing for it.

pub mod history;
mod names;
mod path_tree;
mod short_cut;
mod timeline;
mod tracer;

pub use self::{
    names::{StatusCatalog, StatusNames},
    tracer::Traced,
};
