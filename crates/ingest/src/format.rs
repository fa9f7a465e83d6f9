use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{ReadError, sample::Sample, sink::Sink, source::SharedSource, text::Dialect};

/// A way of storing a table: Arrow, Parquet or a workbook. Text needs no host's help.
pub trait Format {
    /// Finds the columns, the first rows and the slices, reading as little as it can.
    fn probe(&self, source: &SharedSource) -> Result<Layout, ReadError>;

    /// The bytes that a slice is read from, where that is known.
    fn extent(&self, _source: &SharedSource, _slice: Slice) -> Option<Range<u64>> {
        None
    }

    /// Pushes the slice's data rows into `sink`, some tens of thousands at most at a time.
    /// Returns how many rows it spans, blank ones included. Neighbouring slices may have been
    /// joined into one, and the layout's sample has lost its rows.
    fn read(
        &self,
        source: &SharedSource,
        layout: &Layout,
        slice: Slice,
        sink: &mut Sink,
    ) -> Result<u64, ReadError>;
}

/// What a probe found. Plain data, so that any reader can take any slice.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// For people: `Parquet`, `Workbook, sheet Orders`.
    pub description: String,
    pub sample: Sample,
    /// In file order, each worth some 10 to 100 ms of reading. One, if the file can't be split.
    pub slices: Vec<Slice>,
    /// For text only.
    pub dialect: Dialect,
    /// The file's other tables, such as a sheet of lines beside one of orders, each with its name.
    pub companions: Vec<(String, Layout)>,
}

/// A part of a file in the format's own unit: bytes, batches, row groups or sheets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    pub start: u64,
    pub end: u64,
}
