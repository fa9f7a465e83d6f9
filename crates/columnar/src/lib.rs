//! Reads and writes Arrow IPC and Parquet, with Apache's crates.
//!
//! Both formats decode to record batches; everything after that is shared.

mod column;
mod fetch;
mod ipc;
mod leaf;
mod parquet_file;
mod period;
mod primitive;
mod table;
mod time;
mod write;

use std::ops::Range;

use milepost_ingest::{
    ReadError,
    format::{Contents, Format, Layout, Slice},
    sink::Sink,
    source::SharedSource,
};

pub use crate::write::{arrow_writer, parquet_writer};
use crate::{ipc::IpcTable, parquet_file::ParquetTable, table::Table};

/// A format, by how one of its files is opened.
pub struct Columnar(fn(&SharedSource) -> Result<Box<dyn Table>, ReadError>);

/// Arrow IPC, as a file (Feather) or a stream.
pub static ARROW: Columnar = Columnar(|source| Ok(Box::new(IpcTable::open(source)?)));
pub static PARQUET: Columnar = Columnar(|source| Ok(Box::new(ParquetTable::open(source)?)));

impl Format for Columnar {
    fn probe(&self, source: &SharedSource) -> Result<Contents, ReadError> {
        table::probe(&*self.0(source)?).map(Contents::from)
    }

    fn extent(&self, source: &SharedSource, slice: Slice) -> Option<Range<u64>> {
        table::extent(&*self.0(source).ok()?, slice)
    }

    fn read(
        &self,
        source: &SharedSource,
        _: &Layout,
        slice: Slice,
        sink: &mut Sink,
    ) -> Result<u64, ReadError> {
        table::read(&*self.0(source)?, slice, sink)
    }
}
