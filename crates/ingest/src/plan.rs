//! What a reader is told about a table. It speaks of columns and cells, and not of orders.

use milepost_model::{DateOrder, DecimalMark};
use serde::{Deserialize, Serialize};

/// How cells become values. Evidence against it means a second read under a new plan.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReadPlan {
    /// The file's columns, then one for each of `constants`.
    pub columns: Vec<ColumnPlan>,
    pub split_dates: Vec<SplitDate>,
    pub row_rules: RowRules,
    pub date_order: DateOrder,
    pub decimal_mark: DecimalMark,
    /// The values of the last columns, which aren't in the file but come from `key=value` folders.
    /// Every row gets them as text cells.
    pub constants: Vec<String>,
    /// An IANA name or an offset such as `+08:00`. Instants are converted to its wall time.
    pub time_zone: Option<String>,
}

impl ReadPlan {
    /// How many of the columns are the file's own.
    pub fn file_width(&self) -> usize {
        self.columns.len().saturating_sub(self.constants.len())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ColumnPlan {
    /// As in the header, by which a repeated header is known.
    pub name: String,
    /// `None` for a column that isn't read.
    pub conversion: Option<Conversion>,
}

/// How one column's cells become the integers that a segment holds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Conversion {
    /// A key is refused if a spreadsheet has rounded it.
    Text {
        is_key: bool,
    },
    Number(Figure),
    /// A month may be written without its day.
    Time {
        is_month: bool,
    },
    Part(DatePart),
    /// A value that is only compared with others, so its hash is enough.
    Identity,
}

/// Prices and discounts are multiplied before they are rounded, so they keep two more places.
pub const FINE_PLACES: i32 = 6;

/// What a column's numbers measure.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Figure {
    Quantity,
    Money,
    UnitPrice,
    Percentage,
    /// A discount, which only all its values together show to be the one or the other.
    FractionOrMoney,
    /// Any other number, such as a weight. It may be spelled unlike the rest of its file, so it says
    /// nothing of the file's decimal mark or currency.
    Incidental,
}

impl Figure {
    /// How many decimal places are kept.
    pub fn places(self) -> i32 {
        match self {
            Figure::Quantity | Figure::Money | Figure::Incidental => 4,
            Figure::UnitPrice | Figure::Percentage | Figure::FractionOrMoney => FINE_PLACES,
        }
    }

    pub fn may_have_currency(self) -> bool {
        !matches!(self, Figure::Quantity | Figure::Incidental)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum DatePart {
    Year,
    Month,
    Day,
    Time,
}

/// A date that is spread over several columns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SplitDate {
    /// The column of the date or of its year, in which the whole is stored.
    pub anchor: usize,
    pub anchor_is_year: bool,
    pub month: Option<usize>,
    pub day: Option<usize>,
    pub time: Option<usize>,
}

/// The columns, by index, that tell data from titles, totals and broken rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RowRules {
    /// A row without a value in one of these is set aside.
    pub required: Vec<usize>,
    /// A row without a value in one of these might be a title or a total.
    pub watched: Vec<usize>,
    /// Also watched where one of `watched` is a constant, and so never empty.
    pub reserve: Option<usize>,
    /// A short row that stops before one of these is damaged.
    pub essential: Vec<usize>,
    /// Those of numbers, dates and ids, in which a word without digits is a unit.
    pub typed: Vec<usize>,
    /// The columns of quantities and money.
    pub figures: Vec<usize>,
    pub continuation: Option<Continuation>,
    /// Set where a subtotal lacks nothing, and differs from data only by its label in this column.
    pub subtotal_labels: Option<usize>,
    /// Whether a row of one cell, or one that says `Total`, is data, as it is in a list of names.
    pub is_list: bool,
}

/// A row that has a `detail`, and neither a `key` nor `dates`, goes on with the row above.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Continuation {
    pub key: usize,
    pub detail: usize,
    pub dates: Vec<usize>,
    /// A row that has this date and the detail is a line in its own right, though it has no key.
    pub own_date: Option<usize>,
}
