//! What formats and merges add to cells. `formats.xlsx`, `formats.xls` and `formats.ods` hold
//! the same made-up sheets, as openpyxl, xlwt and odfpy write them.

use std::sync::Arc;

use milepost_infer::read_plan;
use milepost_ingest::{format::Format, sink::Sink, source::SharedSource};
use milepost_model::{Column, Form, Kind, Mapping, Role, report::quality::Cause};
use milepost_store::{packed::NONE, segment::Segment};
use milepost_workbook::Workbook;

use crate::{files::*, sheets::sheet_named};

const BOOKS: [&[u8]; 3] =
    [include_bytes!("formats.xlsx"), include_bytes!("formats.xls"), include_bytes!("formats.ods")];

/// Reads the sheet at `index` with these roles, one to a column.
fn segment(book: &[u8], index: usize, roles: &[Role]) -> Segment {
    let source: SharedSource = Arc::new(book.to_vec());
    let layout = Workbook.probe(&source).unwrap().tables.remove(index);
    let column = |(name, role): (&String, &Role)| Column {
        name: name.clone(),
        role: role.clone(),
        form: Form::Value,
    };
    let columns = layout.sample.names.iter().zip(roles).map(column).collect();
    let plan = read_plan(&Mapping::new(Kind::OrderLines, columns));
    let mut segments = Vec::new();
    let mut keep = |segment| segments.push(segment);
    let mut sink = Sink::new(&plan, &mut keep);
    Workbook.read(&source, &layout, layout.slices[0], &mut sink).unwrap();
    sink.finish();
    segments.remove(0)
}

fn numbers(segment: &Segment, column: usize, unit: i64) -> Vec<Option<i64>> {
    let values = (0..segment.rows).map(|row| segment.columns[column].values.get(row));
    values.map(|value| (value != NONE).then_some(value / unit)).collect()
}

fn texts(segment: &Segment, column: usize) -> Vec<&str> {
    let column = &segment.columns[column];
    (0..segment.rows).map(|row| column.texts.get(column.values.get(row) as usize)).collect()
}

#[test]
fn a_code_keeps_its_zeros_as_text_or_through_a_format() {
    for book in BOOKS {
        assert_eq!(sheet_named("Formats", book.to_vec()).column(1), ["007", "007", "7", "0042"]);
    }
}

#[test]
fn a_formats_currency_reaches_the_signs() {
    for book in BOOKS {
        let segment = segment(book, 0, &[Role::Order, Role::Product, Role::Amount]);
        assert_eq!(numbers(&segment, 2, 10_000), [Some(100), Some(20_000), Some(5), Some(7)]);
        assert_eq!(texts(&segment, 3), ["EUR", "¥", "$", ""]);
    }
}

#[test]
fn a_merged_cell_holds_for_its_rows_and_money_counts_once() {
    use Role::*;
    for book in BOOKS {
        let segment =
            segment(book, 1, &[Order, Customer, Product, Quantity, UnitPrice, OrderTotal]);
        assert_eq!(numbers(&segment, 0, 1), [Some(1), Some(1), Some(2), Some(2), Some(3)]);
        assert_eq!(texts(&segment, 1), ["Ada", "Ada", "Ada", "Ada", ""]);
        assert_eq!(numbers(&segment, 3, 10_000), [Some(1), Some(2), Some(4), None, Some(1)]);
        assert_eq!(numbers(&segment, 4, 1_000_000), [Some(10), Some(10), Some(5), None, Some(9)]);
        assert_eq!(numbers(&segment, 5, 10_000), [Some(30), None, Some(20), None, Some(9)]);
    }
}

#[test]
fn a_row_that_is_only_taller_is_one_row() {
    let mut sheet = sheet("Orders", "order_number,product_code");
    for (column, text) in [(0, "A1"), (1, "tea")] {
        sheet.merge_range(1, column, 3, column, text, &Default::default()).unwrap();
    }
    assert_eq!(sheet_named("Orders", xlsx([sheet])).column(0), ["A1"]);
}

#[test]
fn error_cells_are_problems() {
    for book in BOOKS {
        let segment = segment(book, 2, &[Role::Order, Role::Product, Role::Amount]);
        assert_eq!(texts(&segment, 1), ["A", "", "B"]);
        let problems = segment.problems.entries.iter().zip(segment.problems.values.iter());
        let found: Vec<_> =
            problems.map(|(it, text)| (it.position, it.cause, it.cost_row, text)).collect();
        let error = |position, cost_row, text| (position, Cause::ErrorCell, cost_row, text);
        assert_eq!(
            found,
            [error(0, true, "#REF!"), error(1, false, "#N/A"), error(2, false, "#DIV/0!")]
        );
    }
}
