//! Drives a host's readers: probe the files, find their tables, read each table one way.
//! Nothing here touches what is loaded.

mod collect;
mod delta;
mod encodings;
mod file;
mod glances;
mod meter;
mod pass;
mod probe;
mod questions;
mod readers;
mod spelling;
mod stray_dates;
mod summary;
mod tables;

pub use self::{
    file::{Content, FilePlan, LoadedFile, Rows, sort_by_name},
    meter::{Meter, Progress},
    probe::{Archive, Probe, ProbedFiles},
    questions::questions,
    readers::{Input, Readers, no_answer},
    summary::left_out,
    tables::{Loader, assign_tables},
};
