use std::ops::Range;

use milepost_model::reading::{Description, Sheet};
use serde::{Deserialize, Serialize};

use crate::{ReadError, dialect::Dialect, sample::Sample, sink::Sink, source::SharedSource};

/// A way of storing tables: Arrow, Parquet or a workbook. Text needs no host's help.
pub trait Format {
    /// Finds each table's columns, first rows and slices, reading as little as it can.
    fn probe(&self, source: &SharedSource) -> Result<Contents, ReadError>;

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

/// Every table of a file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contents {
    pub tables: Vec<Layout>,
    /// The sheets that have cells and give no table, each with the reason.
    pub unread: Vec<(Sheet, ReadError)>,
}

impl From<Layout> for Contents {
    fn from(table: Layout) -> Contents {
        Contents { tables: vec![table], unread: Vec::new() }
    }
}

/// One table as a probe found it. Plain data, so that any reader can take any slice.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub description: Description,
    pub sample: Sample,
    /// In file order, each worth some 10 to 100 ms of reading. One, if the file can't be split.
    pub slices: Vec<Slice>,
    /// For text only.
    pub dialect: Dialect,
    /// For a workbook only.
    pub sheet: Option<Sheet>,
    /// For a workbook only.
    pub book: BookSummary,
}

/// What a probe learnt from going through a whole workbook, so that no read has to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookSummary {
    /// A hash of its bytes, by which a reader knows a workbook that it has open already.
    pub fingerprint: u64,
    pub may_have_merges: bool,
}

/// A part of a file in the format's own unit: bytes, batches or row groups.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    pub start: u64,
    pub end: u64,
}
