//! Exports as xlsx, streamed some rows at a time.
//!
//! The library writes all but the data rows. It keeps every cell in a map before it spells it,
//! which for millions of cells takes longer than compressing them.

mod outline;
mod output;
mod rows;
mod values;
mod xstring;

use std::io::{self, Write};

use milepost_ingest::writer::{Batch, ColumnValues, TableHead, TableWriter, WriteError};
use milepost_words::en::reports;
use zip::{
    CompressionMethod, DateTime, ZipWriter,
    write::{SimpleFileOptions, StreamWriter},
};

use self::{
    outline::{SheetOutline, outline, sheet_path},
    output::Output,
    rows::RowWriter,
    values::CELL_UNITS,
};

/// Excel's limit.
const SHEET_ROWS: u32 = 1 << 20;
/// The XML is compressed in pieces that fit in the processor's cache.
const PIECE_BYTES: usize = 128 << 10;
/// The next level takes half as long again, for a file that is a quarter smaller.
const COMPRESSION_LEVEL: i64 = 1;

pub fn xlsx_writer(head: &TableHead) -> Result<Box<dyn TableWriter>, WriteError> {
    // The header takes a row.
    Ok(Box::new(XlsxWriter::new(head, SHEET_ROWS - 1)?))
}

struct XlsxWriter {
    head: TableHead,
    zip: ZipWriter<StreamWriter<Output>>,
    output: Output,
    row_writer: RowWriter,
    /// What is still to be compressed of the open sheet.
    xml: Vec<u8>,
    /// What follows its rows.
    after_rows: String,
    sheet_rows: u32,
    sheets: usize,
    /// Data rows on the open sheet.
    rows: u32,
}

impl XlsxWriter {
    fn new(head: &TableHead, sheet_rows: u32) -> Result<XlsxWriter, WriteError> {
        let (first, output) = (SheetOutline::new(head, 1)?, Output::default());
        let styles = first.column_styles().map_err(WriteError::library)?;
        let mut writer = XlsxWriter {
            head: head.clone(),
            zip: ZipWriter::new_stream(output.clone()),
            output,
            row_writer: RowWriter::new(&head.headings, &styles),
            xml: Vec::new(),
            after_rows: String::new(),
            sheet_rows,
            sheets: 0,
            rows: 0,
        };
        writer.open_sheet(first)?;
        Ok(writer)
    }

    fn open_sheet(&mut self, sheet: SheetOutline) -> Result<(), WriteError> {
        (self.sheets, self.rows) = (self.sheets + 1, 0);
        (self.xml, self.after_rows) = (sheet.before_rows.into(), sheet.after_rows);
        self.zip.start_file(sheet_path(self.sheets), part_options()).map_err(WriteError::library)
    }

    fn close_sheet(&mut self) -> Result<(), WriteError> {
        self.xml.extend_from_slice(self.after_rows.as_bytes());
        self.compress()
    }

    fn compress(&mut self) -> Result<(), WriteError> {
        self.zip.write_all(&self.xml).map_err(WriteError::library)?;
        self.xml.clear();
        Ok(())
    }
}

fn part_options() -> SimpleFileOptions {
    SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(COMPRESSION_LEVEL))
        .last_modified_time(DateTime::default())
        .unix_permissions(0o600)
}

impl TableWriter for XlsxWriter {
    fn write(&mut self, batch: &Batch) -> Result<Vec<u8>, WriteError> {
        for row in 0..batch.first().map_or(0, ColumnValues::count) {
            if self.rows == self.sheet_rows {
                self.close_sheet()?;
                self.open_sheet(SheetOutline::new(&self.head, self.sheets + 1)?)?;
            }
            self.rows += 1;
            self.row_writer.push(&mut self.xml, self.rows + 1, batch, row);
            if self.xml.len() >= PIECE_BYTES {
                self.compress()?;
            }
        }
        Ok(self.output.take())
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<u8>, WriteError> {
        self.close_sheet()?;
        let XlsxWriter { mut head, mut zip, output, row_writer, sheets, .. } = *self;
        if row_writer.shortened > 0 {
            head.about.push(reports::shortened_texts(row_writer.shortened, CELL_UNITS as u64));
        }
        let mut outline = outline(&head, sheets)?;
        // The streamed sheets are the outline's first parts.
        let copy_the_rest = || {
            for index in sheets..outline.len() {
                let mut part = outline.by_index(index)?;
                zip.start_file(part.name()?, part_options())?;
                io::copy(&mut part, &mut zip)?;
            }
            zip.finish()
        };
        copy_the_rest().map_err(WriteError::library)?;
        Ok(output.take())
    }
}

#[cfg(test)]
mod tests {
    use calamine::{Data, Reader, Xlsx};
    use milepost_model::report::lines::{Heading, ValueKind};

    use super::*;

    #[test]
    fn rows_past_a_sheets_limit_go_on_under_the_same_header() {
        let headings = vec![Heading { name: "lines".into(), kind: ValueKind::Integer }];
        let head = TableHead { name: "lags".into(), headings, about: Vec::new() };
        let mut writer = Box::new(XlsxWriter::new(&head, 2).unwrap());
        let mut bytes = writer.write(&vec![ColumnValues::Numbers(vec![1, 2, 3])]).unwrap();
        bytes.extend(writer.write(&vec![ColumnValues::Numbers(vec![4])]).unwrap());
        bytes.extend(writer.finish().unwrap());

        let mut book = Xlsx::new(io::Cursor::new(bytes)).unwrap();
        assert_eq!(book.sheet_names(), ["lags", "lags 2"]);
        let second: Vec<Data> =
            book.worksheet_range("lags 2").unwrap().rows().map(|row| row[0].clone()).collect();
        assert_eq!(second, [Data::String("lines".into()), Data::Float(3.0), Data::Float(4.0)]);
    }

    #[test]
    fn a_text_too_long_for_a_cell_is_shortened_and_counted() {
        let headings = vec![Heading { name: "note".into(), kind: ValueKind::Text }];
        let about = vec![("Filter".into(), "y".repeat(40_000))];
        let mut writer = xlsx_writer(&TableHead { name: "lines".into(), headings, about }).unwrap();
        let mut texts = milepost_store::texts::Texts::default();
        for text in ["x".repeat(32_767), "x".repeat(32_768), "😀".repeat(16_384)] {
            texts.push(text.as_bytes());
        }
        let mut bytes = writer.write(&vec![ColumnValues::Text(texts)]).unwrap();
        bytes.extend(writer.finish().unwrap());

        let mut book = Xlsx::new(io::Cursor::new(bytes)).unwrap();
        let cells = book.worksheet_range("lines").unwrap();
        let written: Vec<String> = cells.rows().skip(1).map(|row| row[0].to_string()).collect();
        assert!(
            written == ["x".repeat(32_767), "x".repeat(32_766) + "…", "😀".repeat(16_383) + "…"]
        );
        let about = book.worksheet_range("About").unwrap();
        assert!(about[(1, 1)].to_string().starts_with("2 texts"), "{}", about[(1, 1)]);
    }
}
