//! Reads and writes Arrow IPC and Parquet, with Apache's crates.
//!
//! Both formats decode to record batches; everything after that is shared.

mod column;
mod fetch;
mod ipc;
mod parquet_file;
mod table;
mod time;
mod write;

use std::ops::Range;

use milepost_ingest::{
    ReadError,
    format::{Format, Layout, Slice},
    sink::Sink,
    source::SharedSource,
};

pub use crate::write::{arrow_writer, parquet_writer};
use crate::{ipc::IpcTable, parquet_file::ParquetTable};

/// Arrow IPC, as a file (Feather) or a stream.
pub struct Arrow;

pub struct Parquet;

impl Format for Arrow {
    fn probe(&self, source: &SharedSource) -> Result<Layout, ReadError> {
        table::probe(&IpcTable::open(source)?)
    }

    fn extent(&self, source: &SharedSource, slice: Slice) -> Option<Range<u64>> {
        table::extent(&IpcTable::open(source).ok()?, slice)
    }

    fn read(
        &self,
        source: &SharedSource,
        _: &Layout,
        slice: Slice,
        sink: &mut Sink,
    ) -> Result<u64, ReadError> {
        table::read(&IpcTable::open(source)?, slice, sink)
    }
}

impl Format for Parquet {
    fn probe(&self, source: &SharedSource) -> Result<Layout, ReadError> {
        table::probe(&ParquetTable::open(source)?)
    }

    fn extent(&self, source: &SharedSource, slice: Slice) -> Option<Range<u64>> {
        table::extent(&ParquetTable::open(source).ok()?, slice)
    }

    fn read(
        &self,
        source: &SharedSource,
        _: &Layout,
        slice: Slice,
        sink: &mut Sink,
    ) -> Result<u64, ReadError> {
        table::read(&ParquetTable::open(source)?, slice, sink)
    }
}
