//! The Data tab's card for a file: its kind, its spellings and the roles of its columns.

use milepost_model::{DateOrder, DecimalMark, Form, Kind, Role};

use super::format;
use crate::en::{counted, list, terms};

pub const QUESTION: &str = "Which column is which?";
pub const KIND: &str = "Kind";
pub const UNUSED: &str = "Not used: it names no order, product or customer.";
pub const DATES: &str = "Dates";
pub const DECIMAL_MARK: &str = "Decimal mark";
pub const WILL_BE_READ_AGAIN: &str = "The file will be read again.";

pub fn date_order(order: DateOrder) -> &'static str {
    match order {
        DateOrder::Dmy => "Day first",
        DateOrder::Mdy => "Month first",
        DateOrder::Ymd => "Year first",
    }
}

pub fn proven_date_order(order: DateOrder) -> &'static str {
    match order {
        DateOrder::Dmy => "Dates: day first, as its rows show",
        DateOrder::Mdy => "Dates: month first, as its rows show",
        DateOrder::Ymd => "Dates: year first, as its rows show",
    }
}

pub fn decimal_mark(mark: DecimalMark) -> &'static str {
    match mark {
        DecimalMark::Point => "Point",
        DecimalMark::Comma => "Comma",
    }
}

pub fn proven_decimal_mark(mark: DecimalMark) -> &'static str {
    match mark {
        DecimalMark::Point => "Decimal mark: point, as its rows show",
        DecimalMark::Comma => "Decimal mark: comma, as its rows show",
    }
}

pub fn file_facts(file_format: &str, bytes: u64, rows: Option<u64>, columns: u64) -> String {
    let mut facts = vec![file_format.to_owned(), format::file_size(bytes)];
    facts.extend(rows.map(|rows| counted(rows, "row")));
    facts.push(counted(columns, "column"));
    format::side_by_side(facts)
}

pub fn several_files(first: &str, others: u64) -> String {
    format!("{first} and {}", counted(others, "more file"))
}

pub fn listed_file(bytes: u64, rows: Option<u64>) -> String {
    let rows = rows.map(|rows| counted(rows, "row"));
    format::side_by_side([format::file_size(bytes)].into_iter().chain(rows).collect::<Vec<_>>())
}

pub fn show_all_files(files: u64) -> String {
    format!("Show all {}", counted(files, "file"))
}

pub fn what_a_row_is(kind: Kind) -> &'static str {
    match kind {
        Kind::Events => "Each row is a change of status.",
        Kind::MilestoneColumns => "Each row is an order or a line, with its dates.",
        Kind::OrderLines => "Each row is a line of an order in another file.",
        Kind::Lookup => "Each row is what a code or key stands for.",
        Kind::MonthlySales => "Each row is a product's sales in a month.",
    }
}

pub fn still_needs(missing: &[milepost_model::Need]) -> String {
    let missing: Vec<String> = missing.iter().copied().map(crate::en::terms::need).collect();
    format!("This kind of file still needs {}.", list(&missing))
}

// The table of columns.

pub const COLUMN: &str = "Column";
pub const ROLE: &str = "Role";
pub const FIRST_VALUES: &str = "First values";
pub const SHOW_MAIN: &str = "Show only the main columns";
pub const NEW_MILESTONE_DATE: &str = "Date of a new milestone";

pub fn columns_of(file: &str) -> String {
    format!("Columns of {file}")
}

pub fn show_all(columns: usize) -> String {
    format!("Show all {columns} columns")
}

pub fn spare_columns(attributes: u64, measures: u64, ignored: u64) -> String {
    format!(
        "{}, {}, {ignored} ignored",
        counted(attributes, "attribute"),
        counted(measures, "measure")
    )
}

pub fn role_of(column: &str) -> String {
    format!("Role of {column}")
}

pub fn form_of(column: &str) -> String {
    format!("Form of {column}")
}

pub fn role(role: &Role) -> String {
    format::title(&terms::role(role))
}

pub fn milestone_date(milestone: &str) -> String {
    format!("{} date", format::title(milestone))
}

pub fn milestone_quantity(milestone: &str) -> String {
    format!("{} quantity", format::title(milestone))
}

pub fn form(form: Form) -> &'static str {
    match form {
        Form::Value => "as written",
        Form::Key => "lookup key",
        Form::Year => "its year",
        Form::Month => "its month",
        Form::Day => "its day",
        Form::Time => "its time",
    }
}
