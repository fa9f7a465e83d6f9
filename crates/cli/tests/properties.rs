//! Spreading a table's rows over the sheets of a workbook changes no export. The engine's tests
//! check the other ways to spread them, but can't read workbooks.

#[expect(dead_code, reason = "the engine's tests use the rest")]
#[path = "../../engine/tests/engine/shapes/mod.rs"]
mod shapes;
mod support;

use std::fs;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};
use shapes::{Dice, Table, rearrange::Cut};
use support::{Scratch, stderr};

/// Dates and numbers are typed, as they are in a workbook that Excel made.
fn write_cell(sheet: &mut Worksheet, row: u32, column: u16, cell: &str) {
    let is_date = cell.starts_with("20") && cell.contains('-');
    if is_date {
        let code = if cell.contains(':') { "yyyy-mm-dd hh:mm:ss" } else { "yyyy-mm-dd" };
        let date = ExcelDateTime::parse_from_str(cell).unwrap();
        sheet.write_with_format(row, column, &date, &Format::new().set_num_format(code)).unwrap();
    } else if let Ok(number) = cell.parse::<f64>() {
        sheet.write(row, column, number).unwrap();
    } else {
        sheet.write(row, column, cell).unwrap();
    }
}

fn workbook(sheets: &[Table]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (table, number) in sheets.iter().zip(1..) {
        let sheet = workbook.add_worksheet().set_name(format!("{} {number}", table.name)).unwrap();
        sheet.write_row(0, 0, table.header.iter().copied()).unwrap();
        for (values, row) in table.rows.iter().zip(1..) {
            values.cells.iter().zip(0..).for_each(|(cell, at)| write_cell(sheet, row, at, cell));
        }
    }
    workbook.save_to_buffer().unwrap()
}

/// The tool's exports for some files, or else what it complained of.
fn exports(files: Vec<(String, Vec<u8>)>) -> Result<[String; 3], String> {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("in")).unwrap();
    for (name, bytes) in files {
        fs::write(scratch.path("in").join(name), bytes).unwrap();
    }
    let output = scratch.command("build in --out out").output().unwrap();
    let read = |name| fs::read_to_string(scratch.path(&format!("out/{name}.csv"))).unwrap();
    match output.status.success() {
        true => Ok(["snapshot", "balances", "lags"].map(read)),
        false => Err(stderr(&output)),
    }
}

/// Fails with every shape whose workbooks give other exports than its tables, a CSV file each.
fn assert_no_export_changes(workbooks: impl Fn(&[Table], &mut Dice) -> Vec<Vec<Table>>) {
    let mut faults = Vec::new();
    for (book, mut dice) in shapes::books() {
        let tables = book.tables();
        let texts = tables.iter().map(Table::file).map(|(name, text)| (name, text.into_bytes()));
        let expected = exports(texts.collect()).unwrap();
        let file = |sheets: Vec<Table>| (format!("{}.xlsx", sheets[0].name), workbook(&sheets));
        let fault = match exports(workbooks(&tables, &mut dice).into_iter().map(file).collect()) {
            Ok(found) => shapes::first_difference(&expected, &found),
            Err(complaint) => Some(complaint),
        };
        faults.extend(fault.map(|fault| format!("{}: {fault}", book.title())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn splitting_each_table_among_the_sheets_of_its_own_workbook_changes_no_export() {
    assert_no_export_changes(|tables, dice| {
        tables.iter().map(|table| table.extracts(Cut::Contiguous, dice)).collect()
    });
}

#[test]
fn splitting_all_tables_among_the_sheets_of_one_workbook_changes_no_export() {
    assert_no_export_changes(|tables, dice| {
        vec![tables.iter().flat_map(|table| table.extracts(Cut::Random, dice)).collect()]
    });
}

#[test]
fn reordering_the_columns_of_one_sheet_changes_no_export() {
    assert_no_export_changes(|tables, dice| {
        let sheets = |table: &Table| {
            let mut sheets = table.extracts(Cut::Random, dice);
            let at = dice.below(sheets.len());
            sheets[at] = sheets[at].with_shuffled_columns(dice);
            sheets
        };
        tables.iter().map(sheets).collect()
    });
}

#[test]
fn a_sheet_with_a_copy_of_some_rows_changes_no_export() {
    assert_no_export_changes(|tables, dice| {
        let sheets =
            |table: &Table| vec![table.clone(), table.extracts(Cut::Random, dice).remove(0)];
        tables.iter().map(sheets).collect()
    });
}
