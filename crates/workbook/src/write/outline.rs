//! An export's workbook without its data rows: the headers, the formats and the About sheet.

use std::io::{Cursor, Read};

use milepost_ingest::writer::{TableHead, WriteError};
use milepost_model::report::lines::ValueKind;
use quick_xml::{Reader, events::Event};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use zip::ZipArchive;

use super::{output::Output, values::fitted};
use crate::ods_styles::attribute;

/// Excel's limit.
const SHEET_COLUMNS: u32 = 1 << 14;

pub type Outline = ZipArchive<Cursor<Vec<u8>>>;

/// Sheets are numbered from 1.
pub fn sheet_path(number: usize) -> String {
    format!("xl/worksheets/sheet{number}.xml")
}

/// With this many sheets for rows.
pub fn outline(head: &TableHead, sheets: usize) -> Result<Outline, WriteError> {
    let bytes = written(head, sheets).map_err(|error| match error {
        // Rows go on in a new sheet, so only columns can run out.
        XlsxError::RowColumnLimitError => WriteError::TooManyColumns { most: SHEET_COLUMNS.into() },
        other => WriteError::library(other),
    })?;
    ZipArchive::new(Cursor::new(bytes)).map_err(WriteError::library)
}

/// A sheet's XML, cut where its data rows belong.
pub struct SheetOutline {
    pub before_rows: String,
    pub after_rows: String,
}

impl SheetOutline {
    pub fn new(head: &TableHead, number: usize) -> Result<SheetOutline, WriteError> {
        let (mut outline, mut xml) = (outline(head, number)?, String::new());
        let mut part = outline.by_name(&sheet_path(number)).map_err(WriteError::library)?;
        part.read_to_string(&mut xml).map_err(WriteError::library)?;
        let after_rows = xml.split_off(xml.find("</sheetData>").expect("it has a header row"));
        Ok(SheetOutline { before_rows: xml, after_rows })
    }

    /// The index that the library gave to each column's format.
    pub fn column_styles(&self) -> quick_xml::Result<Vec<usize>> {
        let (mut xml, mut styles) = (Reader::from_str(&self.before_rows), Vec::new());
        loop {
            match xml.read_event()? {
                // Each stands for a run of like columns, up to its `max`.
                Event::Empty(element) if element.local_name().as_ref() == "col" => {
                    let number = |name| attribute(&element, name)?.parse().ok();
                    styles.resize(number("max").unwrap_or(0), number("style").unwrap_or(0));
                }
                Event::Start(element) if element.local_name().as_ref() == "sheetData" => {
                    return Ok(styles);
                }
                Event::Eof => return Ok(styles),
                _ => {}
            }
        }
    }
}

fn written(head: &TableHead, sheets: usize) -> Result<Vec<u8>, XlsxError> {
    let (mut book, output) = (Workbook::new(), Output::default());
    // The time of writing would make every export's bytes differ.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    book.set_properties(&DocProperties::new().set_creation_datetime(&created));
    // A streamed sheet doesn't state its size, so it stays valid when rows are added.
    book.save_to_writer_start(output.clone())?;
    for number in 1..=sheets {
        let sheet = book.add_worksheet_with_streaming()?;
        sheet.set_name(match number {
            1 => head.name.clone(),
            _ => format!("{} {number}", head.name),
        })?;
        write_header(sheet, head)?;
    }
    if !head.about.is_empty() {
        let sheet = book.add_worksheet().set_name("About")?;
        for (row, (label, value)) in (0..).zip(&head.about) {
            sheet.write_string_with_format(row, 0, fitted(label), &Format::new().set_bold())?;
            sheet.write_string(row, 1, fitted(value))?;
        }
        sheet.autofit();
    }
    book.save_to_writer_finish()?;
    Ok(output.take())
}

fn write_header(sheet: &mut Worksheet, head: &TableHead) -> Result<(), XlsxError> {
    sheet.set_freeze_panes(1, 0)?;
    for (column, heading) in (0..).zip(&head.headings) {
        let (width, code) = match heading.kind {
            ValueKind::Text => (16, "@"),
            ValueKind::Integer => (8, "0"),
            ValueKind::Decimal => (16, "General"),
            ValueKind::Date => (11, "yyyy-mm-dd"),
            ValueKind::DateTime => (19, "yyyy-mm-dd hh:mm:ss"),
        };
        sheet
            .set_column_width(column, (heading.name.chars().count() + 2).clamp(width, 40) as u32)?;
        sheet.set_column_format(column, &Format::new().set_num_format(code))?;
    }
    let names = head.headings.iter().map(|heading| fitted(&heading.name));
    sheet.write_row_with_format(0, 0, names, &Format::new().set_bold())?;
    Ok(())
}
