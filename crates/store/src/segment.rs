use milepost_model::report::quality::Cause;
use serde::{Deserialize, Serialize};

use crate::{packed::Packed, texts::Texts};

/// What the reader made of a row. Rows that aren't used stay in place, so that they tie out.
pub const USED: u8 = 0;
pub const SKIPPED: u8 = 1;
pub const SET_ASIDE: u8 = 2;

/// The whole numbers that a column of text can hold as numbers.
pub const KEY_NUMBERS: std::ops::Range<i64> = 0..1 << 44;

/// An immutable run of one file's rows, as read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub rows: usize,
    /// [`USED`], [`SKIPPED`] or [`SET_ASIDE`].
    pub states: Packed,
    /// A row's position in its slice, less its index here.
    pub gaps: Packed,
    /// One for each column of the mapping, then one of the currency signs found in amounts.
    pub columns: Vec<SegmentColumn>,
    /// Blank, title and totals rows of the wrong width, which have no place in the columns.
    pub skipped_outside: u64,
    pub problems: Problems,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SegmentColumn {
    /// Codes into `texts`, ten-thousandths or millionths, stamps, or identities.
    pub values: Packed,
    /// A column of text with none holds [`KEY_NUMBERS`], each for its plain spelling.
    pub texts: Texts,
    /// Whether it is known that none of `texts` recurs.
    pub are_distinct: bool,
}

impl SegmentColumn {
    pub fn of_numbers(values: Packed) -> SegmentColumn {
        SegmentColumn { values, texts: Texts::default(), are_distinct: true }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Problems {
    pub entries: Vec<Problem>,
    /// What was written, one for each entry.
    pub values: Texts,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// Within the slice.
    pub position: u32,
    /// `None` where the row as a whole is at fault.
    pub column: Option<u16>,
    pub cause: Cause,
    /// Otherwise it cost only the cell.
    pub cost_row: bool,
}

impl Problems {
    /// Enough to find the cell again, and little enough that a bad file can't fill memory.
    const SHOWN_BYTES: usize = 200;

    pub fn push(&mut self, problem: Problem, value: &str) {
        let end = (0..=value.len().min(Self::SHOWN_BYTES)).rfind(|&at| value.is_char_boundary(at));
        self.entries.push(problem);
        self.values.push(&value.as_bytes()[..end.unwrap_or(0)]);
    }
}
