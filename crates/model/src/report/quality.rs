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
    /// Values and rows that overlapping extracts disagree about.
    Difference,
    /// Lines that were kept and flagged.
    Line(Oddity),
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
    /// A fee, a payout, a tip or a quotation.
    NoSale,
    /// A part of a bundle whose own row holds the value.
    PartOfLine,
    /// The start of an activity whose end is the event.
    ActivityBegun,
    /// Decades before the column's other dates.
    StrayDate,
    /// An order with no lines and no value.
    NoLines,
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
}
