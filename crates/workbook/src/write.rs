//! Exports as xlsx, streamed a row at a time.

use std::{
    borrow::Cow,
    io::{self, Write},
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use milepost_ingest::writer::{Batch, ColumnValues, TableHead, TableWriter, WriteError};
use milepost_model::{Decimal, Stamp, report::lines::ValueKind};
use milepost_words::en::reports;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

/// Excel's limit, less the header.
const SHEET_ROWS: u32 = 1_048_575;
/// Excel keeps this many digits of a number.
const EXACT_DIGITS: usize = 15;
/// The most UTF-16 units that one of its cells holds.
const CELL_UNITS: usize = 32_767;

pub fn xlsx_writer(head: &TableHead) -> Result<Box<dyn TableWriter>, WriteError> {
    Ok(Box::new(XlsxOutput::new(head, SHEET_ROWS).map_err(failed)?))
}

fn failed(error: XlsxError) -> WriteError {
    match error {
        // Rows go on in a new sheet, so only columns can run out.
        XlsxError::RowColumnLimitError => WriteError::TooManyColumns { most: 16_384 },
        other => WriteError::library(other),
    }
}

/// The bytes written so far. The library owns its writer, so they are shared.
#[derive(Clone, Default)]
struct Ready(Arc<Mutex<Vec<u8>>>);

impl Ready {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Ready {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct XlsxOutput {
    head: TableHead,
    book: Workbook,
    ready: Ready,
    sheet_rows: u32,
    sheets: usize,
    /// Data rows on the last sheet.
    rows: u32,
    /// How many texts were too long for a cell.
    shortened: u64,
}

impl XlsxOutput {
    fn new(head: &TableHead, sheet_rows: u32) -> Result<XlsxOutput, XlsxError> {
        let (mut book, ready) = (Workbook::new(), Ready::default());
        // The time of writing would make every export's bytes differ.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        book.set_properties(&DocProperties::new().set_creation_datetime(&created));
        // The default level takes far longer, for a slightly smaller file.
        book.set_zip_compression_level(2);
        book.save_to_writer_start(ready.clone())?;
        let mut output = XlsxOutput {
            head: head.clone(),
            book,
            ready,
            sheet_rows,
            sheets: 0,
            rows: 0,
            shortened: 0,
        };
        output.add_sheet()?;
        Ok(output)
    }

    fn add_sheet(&mut self) -> Result<(), XlsxError> {
        (self.sheets, self.rows) = (self.sheets + 1, 0);
        let sheet = self.book.add_worksheet_with_streaming()?;
        sheet.set_name(match self.sheets {
            1 => self.head.name.clone(),
            number => format!("{} {number}", self.head.name),
        })?;
        sheet.set_freeze_panes(1, 0)?;
        for (column, heading) in (0..).zip(&self.head.headings) {
            let (width, code) = match heading.kind {
                ValueKind::Text => (16, "@"),
                ValueKind::Integer => (8, "0"),
                ValueKind::Decimal => (16, "General"),
                ValueKind::Date => (11, "yyyy-mm-dd"),
                ValueKind::DateTime => (19, "yyyy-mm-dd hh:mm:ss"),
            };
            sheet.set_column_width(
                column,
                (heading.name.chars().count() + 2).clamp(width, 40) as u32,
            )?;
            // Cells with no format of their own take their column's.
            sheet.set_column_format(column, &Format::new().set_num_format(code))?;
        }
        let names = self.head.headings.iter().map(|heading| fitted(&heading.name));
        sheet.write_row_with_format(0, 0, names, &Format::new().set_bold())?;
        Ok(())
    }

    fn add_rows(&mut self, batch: &Batch) -> Result<(), XlsxError> {
        for row in 0..batch.first().map_or(0, ColumnValues::count) {
            if self.rows == self.sheet_rows {
                self.add_sheet()?;
            }
            self.rows += 1;
            let sheet = self.book.worksheet_from_index(self.sheets - 1)?;
            for ((column, heading), values) in (0..).zip(&self.head.headings).zip(batch) {
                match values {
                    _ if values.is_missing(row) => {}
                    ColumnValues::Text(texts) => {
                        let text = fitted(texts.get(row));
                        self.shortened += u64::from(matches!(text, Cow::Owned(_)));
                        sheet.write_string(self.rows, column, text)?;
                    }
                    ColumnValues::Numbers(numbers) => {
                        write_number(sheet, self.rows, column, heading.kind, numbers[row])?
                    }
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), XlsxError> {
        if self.shortened > 0 {
            self.head.about.push(reports::shortened_texts(self.shortened, CELL_UNITS as u64));
        }
        if !self.head.about.is_empty() {
            let sheet = self.book.add_worksheet().set_name("About")?;
            for (row, (label, value)) in (0..).zip(&self.head.about) {
                sheet.write_string_with_format(row, 0, fitted(label), &Format::new().set_bold())?;
                sheet.write_string(row, 1, fitted(value))?;
            }
            sheet.autofit();
        }
        self.book.save_to_writer_finish()
    }
}

impl TableWriter for XlsxOutput {
    fn write(&mut self, batch: &Batch) -> Result<Vec<u8>, WriteError> {
        self.add_rows(batch).map_err(failed)?;
        Ok(mem::take(&mut self.ready.bytes()))
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<u8>, WriteError> {
        self.close().map_err(failed)?;
        Ok(mem::take(&mut self.ready.bytes()))
    }
}

/// A text that is too long for a cell ends in an ellipsis, rather than costing the whole file.
fn fitted(text: &str) -> Cow<'_, str> {
    if text.len() <= CELL_UNITS || text.encode_utf16().count() <= CELL_UNITS {
        return text.into();
    }
    let mut units = 0;
    let start = text.chars().take_while(|c| {
        units += c.len_utf16();
        units < CELL_UNITS
    });
    start.chain(['…']).collect()
}

fn write_number(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    kind: ValueKind,
    value: i64,
) -> Result<(), XlsxError> {
    use Figure::{Number, Text};
    let number = match kind {
        ValueKind::Date => Number(serial(Stamp(value)).floor()),
        ValueKind::DateTime => Number(serial(Stamp(value))),
        ValueKind::Decimal if value.unsigned_abs() < 10_u64.pow(EXACT_DIGITS as u32) => {
            Number(Decimal(value).to_f64())
        }
        ValueKind::Decimal => exactly(Decimal(value).to_string()),
        ValueKind::Integer | ValueKind::Text => exactly(value.to_string()),
    };
    match number {
        Number(number) => sheet.write_number(row, column, number)?,
        Text(text) => sheet.write_string(row, column, text)?,
    };
    Ok(())
}

enum Figure {
    Number(f64),
    /// One that Excel would round.
    Text(String),
}

fn exactly(text: String) -> Figure {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    text.parse().ok().filter(|_| digits <= EXACT_DIGITS).map_or(Figure::Text(text), Figure::Number)
}

/// Excel counts a 29 February 1900, which never was.
fn serial(stamp: Stamp) -> f64 {
    let days = stamp.day().0 + 25_569;
    f64::from(days - i32::from(days < 61)) + f64::from(stamp.second_of_day()) / 86_400.0
}

#[cfg(test)]
mod tests {
    use calamine::{Data, Reader, Xlsx};
    use milepost_model::report::lines::Heading;

    use super::*;

    #[test]
    fn rows_past_a_sheets_limit_go_on_under_the_same_header() {
        let headings = vec![Heading { name: "lines".into(), kind: ValueKind::Integer }];
        let head = TableHead { name: "lags".into(), headings, about: Vec::new() };
        let mut writer = Box::new(XlsxOutput::new(&head, 2).unwrap());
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
