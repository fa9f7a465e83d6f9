//! What Milepost asks when the files can be read in more than one way, or in none.

use serde::{Deserialize, Serialize};

use crate::{ids::FileId, mapping::Need, notes::DatasetError, report::quality::Cause};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Answered by the file's [`crate::Mapping::date_order`].
    DateOrder(Ambiguity),
    /// Answered by the file's [`crate::Mapping::decimal_mark`].
    DecimalMark(Ambiguity),
    /// Answered by [`crate::Settings::encodings`]. Numbers or dates are unreadable under the guess.
    Encoding { cell: CellAt, guessed: String },
    /// Answered by [`crate::Settings::time_zone`]. Every time in the file is midnight this many
    /// minutes east of UTC, which is the next day.
    TimeZone { file: FileId, name: String, minutes_east: u32 },
    /// Answered by giving the file's columns their roles.
    Columns { file: FileId, name: String, missing: Vec<Need> },
    /// Answered by [`crate::Settings::process`]. The inventory holds a proposal.
    Process(ProcessDoubt),
    /// Answered by adding or removing a file.
    Files(FilesFault),
}

/// A cell of a loaded file, with its row as a spreadsheet shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellAt {
    pub file: FileId,
    pub name: String,
    pub row: u64,
    /// Empty where the row as a whole is meant.
    pub column: String,
    pub value: String,
}

/// A cell that can be read two ways.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ambiguity {
    pub cell: CellAt,
    /// Other rows prove both readings, so either answer leaves some cells unread.
    pub mixed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ProcessDoubt {
    /// The commonest with their rows, and how many more there are.
    UnknownStatuses {
        listed: Vec<(String, u64)>,
        more: u64,
    },
    NoFirstMilestone {
        earliest: String,
    },
    NotUsuallyFirst {
        milestone: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum FilesFault {
    NoUsableRow { first: CellAt, cause: Cause },
    UnexplainedDateKeys { name: String, column: String },
    LinesWithoutDates,
    Dataset(DatasetError),
}
