//! Tables on their way out, in the form that every export format is written from.

pub use milepost_model::reading::WriteError;
use milepost_model::report::lines::Heading;
use serde::{Deserialize, Serialize};

use milepost_store::{packed::NONE, texts::Texts};

/// An export's name and columns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableHead {
    pub name: String,
    pub headings: Vec<Heading>,
    /// The as-of date, filters and so on, for the formats that have a place for them.
    pub about: Vec<(String, String)>,
}

/// One column of some rows. Empty text and [`NONE`] are missing values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ColumnValues {
    Text(Texts),
    /// By the heading's kind: an integer, a `Decimal`'s ten-thousandths, or a `Stamp`.
    Numbers(Vec<i64>),
}

impl ColumnValues {
    pub fn count(&self) -> usize {
        match self {
            ColumnValues::Text(texts) => texts.len(),
            ColumnValues::Numbers(numbers) => numbers.len(),
        }
    }

    pub fn is_missing(&self, row: usize) -> bool {
        match self {
            ColumnValues::Text(texts) => texts.bytes(row).is_empty(),
            ColumnValues::Numbers(numbers) => numbers[row] == NONE,
        }
    }
}

/// A column for each heading, all of one length.
pub type Batch = Vec<ColumnValues>;

/// Writes one export. Each call returns the bytes that are ready, so the file is never held whole
/// unless its format needs that. The same batches always give the same bytes, on any host.
pub trait TableWriter {
    fn write(&mut self, batch: &Batch) -> Result<Vec<u8>, WriteError>;

    fn finish(self: Box<Self>) -> Result<Vec<u8>, WriteError>;
}
