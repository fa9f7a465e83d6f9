use serde::{Deserialize, Serialize};

use crate::Decimal;

/// About all loaded data at the as-of date, whatever the filters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Quality {
    pub money: MoneyTally,
    /// Only topics that occur: problems first, then oddities.
    pub findings: Vec<Finding>,
}

/// `ordered` equals the sum of all the others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoneyTally {
    pub ordered: Decimal,
    pub booked: Decimal,
    pub cancelled: Decimal,
    pub refunded: Decimal,
    pub undated: Decimal,
    pub after_as_of: Decimal,
    pub other_currencies: Decimal,
    pub repeats: Decimal,
    pub set_aside: Decimal,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub topic: Topic,
    pub count: u64,
    /// A few instances, each a row of cells under `headings`.
    pub headings: Vec<String>,
    pub examples: Vec<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Topic {
    /// Rows that were set aside.
    Row(Cause),
    /// Cells that were left empty, in rows that were used.
    Cell(Cause),
    /// Lines that were kept and flagged.
    Line(Oddity),
}

impl Topic {
    pub fn title(self) -> String {
        match self {
            Topic::Row(cause) => format!("Row set aside: {}", cause.words()),
            Topic::Cell(cause) => format!("Cell left empty: {}", cause.words()),
            Topic::Line(oddity) => format!("Line kept: {}", oddity.words()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cause {
    Empty,
    NotADate,
    NotANumber,
    TooLarge,
    TooManyFields,
    TooFewFields,
    RoundedKey,
    UnknownStatus,
    UnknownDateKey,
    /// Such as `#REF!`.
    ErrorCell,
    /// A quote would have swallowed the rows after it, and was read as text. Nothing was lost.
    StrayQuote,
    /// A quoted cell holds lines that look like rows. It was read as one cell.
    RowsInQuotes,
}

impl Cause {
    pub fn words(self) -> &'static str {
        match self {
            Cause::Empty => "a needed value is empty",
            Cause::NotADate => "not a date",
            Cause::NotANumber => "not a number",
            Cause::TooLarge => "the value is too large",
            Cause::TooManyFields => "more fields than the header, as from an unquoted separator",
            Cause::TooFewFields => "fewer fields than the header, as in a row that was cut off",
            Cause::RoundedKey => "a spreadsheet has rounded this key",
            Cause::UnknownStatus => "unknown status",
            Cause::UnknownDateKey => "the lookup has no such date key",
            Cause::ErrorCell => "a spreadsheet's error value",
            Cause::StrayQuote => "a stray quote was read as text, so the rows after it count",
            Cause::RowsInQuotes => {
                "a quoted cell holds lines that look like rows, as from a stray quote"
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Oddity {
    NoOrderDate,
    SkippedMilestone,
    OutOfSequence,
    MoreThanOrdered,
    AfterToday,
    UndatedReversal,
    NoAmount,
    TotalDiffers,
    NotInLookup,
}

impl Oddity {
    pub const ALL: [Oddity; 9] = [
        Oddity::NoOrderDate,
        Oddity::SkippedMilestone,
        Oddity::OutOfSequence,
        Oddity::MoreThanOrdered,
        Oddity::AfterToday,
        Oddity::UndatedReversal,
        Oddity::NoAmount,
        Oddity::TotalDiffers,
        Oddity::NotInLookup,
    ];

    pub fn words(self) -> &'static str {
        match self {
            Oddity::NoOrderDate => "no order date",
            Oddity::SkippedMilestone => "skipped a milestone",
            Oddity::OutOfSequence => "milestones out of sequence",
            Oddity::MoreThanOrdered => "more moved than ordered",
            Oddity::AfterToday => "an event after today",
            Oddity::UndatedReversal => "cancelled or refunded with no date",
            Oddity::NoAmount => "no amount",
            Oddity::TotalDiffers => "the order's lines differ from its total",
            Oddity::NotInLookup => "key not in the lookup",
        }
    }
}
