//! What is loaded, how it was understood, and what still needs an answer.

use serde::{Deserialize, Serialize};

use crate::{
    Day, Mapping, Meaning, Milestone, Process, Settings, keeping::Arrival, query::Dimension, words,
};

pub type FileId = u32;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub files: Vec<FileSummary>,
    /// The settings in force. To answer a question, edit and apply them.
    pub settings: Settings,
    /// While there is one, no report can be drawn.
    pub questions: Vec<Question>,
    /// The process in force or, under a [`Question::Process`], proposed. The editor starts here.
    pub process: Process,
    /// The milestones of that process that some file has. Reports index into this.
    pub milestones: Vec<Milestone>,
    /// Most frequent first.
    pub statuses: Vec<StatusCount>,
    pub dimensions: Vec<Dimension>,
    /// Most lines first. With more than one, a query must name its currency.
    pub currencies: Vec<CurrencyCount>,
    pub lines: u64,
    pub rows_set_aside: u64,
    /// The first event, and the default as-of date.
    pub span: Option<(Day, Day)>,
    /// Where amounts come from, such as `unitPrice × quantity less discount`. `None` without any.
    pub amount_rule: Option<String>,
    /// Whether some orders of several products have a total but no prices.
    pub has_unallocated: bool,
    pub has_times: bool,
    pub has_requested_dates: bool,
    /// The dimensions that name products, without which nothing is published.
    pub label_dimensions: Vec<Dimension>,
    /// What the change that gave this inventory brought.
    pub arrival: Arrival,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FileSummary {
    pub id: FileId,
    pub name: String,
    pub bytes: u64,
    /// Such as `CSV, semicolons, GBK` or `Workbook, sheet Orders`.
    pub format: String,
    /// The mapping in force, with the date order and decimal mark that were used, if any was.
    /// It names the file if the columns could list anything.
    pub mapping: Mapping,
    /// One for each column of the mapping.
    pub previews: Vec<ColumnPreview>,
    /// `None` while the file waits for an answer.
    pub rows: Option<RowTally>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnPreview {
    /// The first rows, the same ones in every column.
    pub cells: Vec<CellPreview>,
    /// Why the column isn't used, such as an unusable type or too many distinct values.
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellPreview {
    pub written: String,
    /// The value in plain spelling, or why it can't be read.
    pub read: Result<String, String>,
}

/// `read = used + repeats + skipped + set_aside`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowTally {
    /// Every row but the header.
    pub read: u64,
    pub used: u64,
    pub repeats: u64,
    /// Titles, blanks, repeated headers, totals and ignored statuses.
    pub skipped: u64,
    pub set_aside: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StatusCount {
    /// As written; the key in [`Process::statuses`]. May be empty.
    pub status: String,
    /// Its name in a lookup.
    pub name: Option<String>,
    pub rows: u64,
    /// `None` is unknown.
    pub meaning: Option<Meaning>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CurrencyCount {
    pub currency: String,
    pub lines: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Answered by the file's [`Mapping::date_order`].
    DateOrder(Ambiguity),
    /// Answered by the file's [`Mapping::decimal_mark`].
    DecimalMark(Ambiguity),
    /// Answered by giving the file's columns their roles.
    Columns { file: FileId, name: String, missing: Vec<String> },
    /// Answered by [`Settings::process`]; [`Inventory::process`] is the proposal.
    Process { cause: String },
    /// Answered by adding or removing a file.
    Files { cause: String },
}

/// A cell that can be read two ways.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ambiguity {
    pub file: FileId,
    pub name: String,
    pub row: u64,
    pub column: String,
    pub value: String,
    /// Other rows prove both readings, so either answer leaves some cells unread.
    pub mixed: bool,
}

impl Question {
    /// Why it is asked, in one sentence.
    pub fn cause(&self) -> String {
        let ambiguous = |cell: &Ambiguity, what: &str| {
            let Ambiguity { name, row, column, value, mixed, .. } = cell;
            let why = if *mixed { "its rows disagree on" } else { "no row settles" };
            format!("{name}: {why} {what}, as in \"{value}\" (row {row}, column {column}).")
        };
        match self {
            Question::DateOrder(cell) => ambiguous(cell, "whether the day or the month is first"),
            Question::DecimalMark(cell) => {
                ambiguous(cell, "whether a point or a comma marks decimals")
            }
            Question::Columns { name, missing, .. } => {
                format!("{name}: no column was recognised as {}.", words::list(missing))
            }
            Question::Process { cause } | Question::Files { cause } => cause.clone(),
        }
    }
}

/// A file that couldn't be read. Nothing of it is loaded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub name: String,
    pub cause: String,
}
