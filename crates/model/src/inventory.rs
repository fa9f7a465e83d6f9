//! What is loaded, how it was understood, and what still needs an answer.

use serde::{Deserialize, Serialize};

use crate::{
    Day, FileId, Mapping, Meaning, Milestone, Process, Settings,
    keeping::Arrival,
    left_out::{LeftOut, Unused},
    plan::AmountRule,
    query::Dimension,
    question::Question,
    reading::{Description, Sheet},
    report::quality::Cause,
};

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
    /// The most useful first.
    pub dimensions: Vec<Dimension>,
    /// What to group by until a link or the user says otherwise.
    pub first_group: Dimension,
    /// Most lines first. With more than one, a query must name its currency.
    pub currencies: Vec<CurrencyCount>,
    pub lines: u64,
    pub rows_set_aside: u64,
    pub left_out: Vec<LeftOut>,
    /// Whether some times are in UTC, and no reporting time zone says which day they are on.
    pub assumes_utc: bool,
    /// The first event, and the default as-of date.
    pub span: Option<(Day, Day)>,
    /// Where amounts come from. `None` without any.
    pub amount_rule: Option<AmountRule>,
    pub agreement: Option<Agreement>,
    /// Whether some orders of several products have a total but no prices.
    pub has_unallocated: bool,
    pub has_times: bool,
    pub has_requested_dates: bool,
    /// The dimensions that name products, without which nothing is published.
    pub label_dimensions: Vec<Dimension>,
    /// What the change that gave this inventory brought.
    pub arrival: Arrival,
}

impl Inventory {
    pub fn has_sample(&self) -> bool {
        self.files.iter().any(|file| file.is_sample)
    }

    pub fn file_ids(&self) -> Vec<FileId> {
        self.files.iter().map(|file| file.id).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FileSummary {
    pub id: FileId,
    pub name: String,
    pub bytes: u64,
    pub format: Storage,
    /// Whether it has times that depend on the reporting time zone.
    pub has_instants: bool,
    /// One from a workspace can't.
    pub can_be_read_again: bool,
    /// Whether it is the invented sample.
    pub is_sample: bool,
    /// The mapping in force, with the date order and decimal mark that were used, if any was.
    /// It names the file if the columns could list anything.
    pub mapping: Mapping,
    /// One for each column of the mapping, or none if an earlier file [reads like](Self::reads_like)
    /// this one and no question is about it.
    pub previews: Vec<ColumnPreview>,
    /// `None` while the file waits for an answer.
    pub rows: Option<RowTally>,
}

impl FileSummary {
    /// Whether one description serves for both, as it does for the files of most tables.
    pub fn reads_like(&self, other: &FileSummary) -> bool {
        fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
            a.zip(b).is_none_or(|(a, b)| a == b)
        }
        let (own, theirs) = (&self.mapping, &other.mapping);
        (own.kind, &own.file, &own.columns) == (theirs.kind, &theirs.file, &theirs.columns)
            && agree(own.date_order, theirs.date_order)
            && agree(own.decimal_mark, theirs.decimal_mark)
            && self.format.encoding == other.format.encoding
            && self.can_be_read_again == other.can_be_read_again
    }
}

/// The files in groups that [read alike](FileSummary::reads_like), as indexes.
pub fn alike(files: &[FileSummary]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, file) in files.iter().enumerate() {
        match groups.iter_mut().find(|group| files[group[0]].reads_like(file)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

/// In what share of some sampled rows these columns' quantity × price is their amount.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub quantity: String,
    pub price: String,
    pub amount: String,
    pub percent: u8,
    pub rows: u64,
}

/// How a file is written. Workspaces store it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Storage {
    pub description: Description,
    /// For text, its WHATWG name.
    pub encoding: Option<String>,
    pub sheet: Option<Sheet>,
    pub lacks_header: bool,
    pub is_gzipped: bool,
    pub is_zipped: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnPreview {
    /// The first rows, the same ones in every column.
    pub cells: Vec<CellPreview>,
    /// Why the column can't be used, if it can't.
    pub note: Option<Unused>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellPreview {
    pub written: String,
    /// The value in plain spelling, or why it can't be read.
    pub read: Result<String, Cause>,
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
