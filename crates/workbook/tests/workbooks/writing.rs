use std::io::Cursor;

use calamine::{Data, DataType, Reader, Xlsx};
use milepost_ingest::writer::{ColumnValues, TableHead};
use milepost_model::report::lines::{Heading, ValueKind};
use milepost_store::texts::Texts;
use milepost_workbook::{Workbook, xlsx_writer};
use proptest::prelude::*;

use crate::{
    export::{ROWS, written},
    table::Table,
};

#[test]
fn an_export_reads_back_exactly() {
    let table = Table::read(&Workbook, written(xlsx_writer)).unwrap();
    assert_eq!(table.rows.into_iter().map(|(_, cells)| cells).collect::<Vec<_>>(), ROWS);
}

#[test]
fn text_is_no_formula_and_figures_and_dates_are_real() {
    let mut book = Xlsx::new(Cursor::new(written(xlsx_writer))).unwrap();
    assert!(book.worksheet_formula("snapshot").unwrap().is_empty());
    let cells = book.worksheet_range("snapshot").unwrap();
    assert_eq!(cells[(1, 2)], Data::Float(1234.5));
    assert!(cells[(1, 3)].is_datetime() && cells[(1, 4)].is_datetime());
    assert_eq!(book.worksheet_range("About").unwrap()[(0, 1)], Data::String("2017-01-31".into()));
}

proptest! {
    #[test]
    fn any_text_reads_back_as_that_text(
        text in "(=|1|é|😀| |\t|\r|\n|\x01|\u{ffff}|&|<|\\]\\]>|_|_x0041|_x005F_){1,6}",
    ) {
        let headings = vec![Heading { name: "note".into(), kind: ValueKind::Text }];
        let head = TableHead { name: "lines".into(), headings, about: Vec::new() };
        let mut writer = xlsx_writer(&head).unwrap();
        let mut texts = Texts::default();
        texts.push(text.as_bytes());
        let mut bytes = writer.write(&vec![ColumnValues::Text(texts)]).unwrap();
        bytes.extend(writer.finish().unwrap());
        let cells = Xlsx::new(Cursor::new(bytes)).unwrap().worksheet_range("lines").unwrap();
        prop_assert_eq!(&cells[(1, 0)], &Data::String(text));
    }
}

#[test]
fn each_cell_has_its_columns_format() {
    let mut book = Xlsx::new(Cursor::new(written(xlsx_writer))).unwrap();
    let (mut reader, mut codes) = (book.worksheet_cells_reader("snapshot").unwrap(), Vec::new());
    while let Some((cell, style)) = reader.next_cell_with_style_id().unwrap() {
        if cell.get_position().0 == 1 {
            codes.push(reader.styles()[style].number_format.clone().unwrap().format_code);
        }
    }
    assert_eq!(codes, ["@", "0", "General", "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"]);
}
