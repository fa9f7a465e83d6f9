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
    /// Answered by giving the file's columns their roles. Either some are `missing`, or the `amount`
    /// is in doubt, which any roles that the user chooses for the file settle.
    Columns { file: FileId, name: String, missing: Vec<Need>, amount: Option<AmountDoubt> },
    /// Answered by [`crate::Settings::process`]. The inventory holds a proposal.
    Process(ProcessDoubt),
    /// Answered by adding or removing a file.
    Files(FilesFault),
}

impl Question {
    pub fn is_about_amount(&self) -> bool {
        matches!(self, Question::Columns { amount: Some(_), .. })
    }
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
pub struct AmountDoubt {
    pub fault: AmountFault,
    /// The columns that could be the amount or the price.
    pub candidates: Vec<String>,
    /// Where no line has an amount, what money there is all the same.
    pub out_of_reach: Option<OutOfReach>,
    /// For [`AmountFault::AddedToOthers`], a file of the other table.
    pub added_to: Option<String>,
    /// For [`AmountFault::OneLineOutweighs`], that line's largest figure.
    pub largest: Option<CellAt>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum OutOfReach {
    /// This file has prices, none of which any line could be matched to.
    Prices { file: String },
    /// This column's cells are JSON or the like, with money inside.
    Nested { column: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum AmountFault {
    /// No line is worth anything, though the file has columns of money.
    NoSales,
    /// Of the `orders` that have a total, `far` have one that is over twice or under half their lines.
    FarFromTotals { far: u64, orders: u64 },
    /// The orders' totals agree with the lines' prices, and not with their amounts.
    TotalsFollowPrices,
    /// The amount has nothing to do with the price and the quantity beside it.
    UnrelatedToPrices,
    /// The only figure is the same on all the rows of a sale, and nothing says whether it is the sale's or each row's.
    RepeatedOnRows,
    /// Neither the names nor the arithmetic say which of several columns it is.
    Unproven,
    /// The amount's column is empty on most rows, where another column of money is filled.
    MostlyEmpty,
    /// One line is worth over ten times all the others together, as when a barcode is typed as a quantity.
    OneLineOutweighs,
    /// Negative amounts undo most of the others, as in a statement of an account.
    LargelyNegative,
    /// Most of the rows that have an amount have no order date, and so would be in no month.
    MostlyUndated,
    /// A table with other columns has other orders on the same days. They may be two channels of
    /// one business, or the same sales told twice, or sales and purchases.
    AddedToOthers,
}

impl AmountFault {
    /// Whether choosing another column as the amount could settle it.
    pub fn has_rivals(self) -> bool {
        !matches!(self, AmountFault::MostlyUndated | AmountFault::AddedToOthers)
    }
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
