//! One way through the rows of a sheet, whatever the kind of workbook.

use std::{io, ops::ControlFlow};

use calamine::{
    Data, DataRef, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Xls, XlsError,
    XlsOptions, Xlsx, XlsxError,
};
use milepost_ingest::{
    ReadError, format::BookSummary, limits::MAX_HELD_BYTES, source::SharedSource,
};
use milepost_model::reading::{Damage, Sheet, Unsupported};

use crate::{
    cells::{self, Row, Value},
    error::{damaged, rejected, too_large},
    package::{self, Input},
};

const SHEET_COLUMNS: usize = 16_384;

/// An xlsx sheet is streamed. The library reads the other two kinds whole.
pub enum Book {
    Xlsx(Box<Xlsx<Input>>),
    Xls(Box<Xls<io::Cursor<Vec<u8>>>>),
    Ods(Box<Ods<Input>>),
}

pub type TakeRow<'a> = &'a mut dyn FnMut(&Row) -> ControlFlow<()>;

fn locked() -> ReadError {
    ReadError::Unsupported(Unsupported::LockedWorkbook)
}

impl Book {
    pub fn open(source: &SharedSource, _: BookSummary) -> Result<Book, ReadError> {
        let Some(zip) = package::open(source)? else { return open_xls(source) };
        let has = |part| zip.index_for_name(part).is_some();
        if has("xl/workbook.bin") {
            Err(ReadError::Unsupported(Unsupported::Xlsb))
        } else if has("content.xml") {
            match Ods::new(package::input(source)) {
                Ok(book) => Ok(Book::Ods(Box::new(book))),
                Err(OdsError::Password) => Err(locked()),
                Err(OdsError::InvalidMime(_)) => Err(ReadError::Unsupported(Unsupported::Document)),
                Err(OdsError::CellLimitExceeded { .. }) => Err(too_large()),
                Err(error) => Err(rejected(error)),
            }
        } else {
            Ok(Book::Xlsx(Box::new(Xlsx::new(package::input(source)).map_err(rejected)?)))
        }
    }

    /// The sheets of cells, in order.
    pub fn sheets(&self) -> Vec<Sheet> {
        let sheets = match self {
            Book::Xlsx(book) => book.sheets_metadata(),
            Book::Xls(book) => book.sheets_metadata(),
            Book::Ods(book) => book.sheets_metadata(),
        };
        (sheets.iter())
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| Sheet {
                name: sheet.name.clone(),
                is_hidden: sheet.visible != SheetVisible::Visible,
            })
            .collect()
    }

    /// Gives `take` each row that holds anything, from the top, until it breaks.
    pub fn each_row(&mut self, sheet: &str, take: TakeRow) -> Result<(), ReadError> {
        match self {
            Book::Xlsx(book) => stream_rows(book, sheet, take),
            Book::Xls(book) => held_rows(
                &book.worksheet_range(sheet).map_err(rejected)?,
                book.has_1904_epoch(),
                take,
            ),
            Book::Ods(book) => {
                held_rows(&book.worksheet_range(sheet).map_err(rejected)?, false, take)
            }
        }
    }
}

fn open_xls(source: &SharedSource) -> Result<Book, ReadError> {
    if source.size() > MAX_HELD_BYTES {
        return Err(too_large());
    }
    // The format is read a sector at a time, in any order.
    let mut bytes = vec![0; source.size() as usize];
    source.read_at(0, &mut bytes)?;
    // An xlsx with a password is wrapped in the same container as an xls.
    if matches!(Xlsx::new(io::Cursor::new(&bytes)), Err(XlsxError::Password)) {
        return Err(locked());
    }
    let mut options = XlsOptions::default();
    // A sheet is copied as it is read, so it may take half the room.
    options.max_cells = MAX_HELD_BYTES as usize / 64;
    match Xls::new_with_options(io::Cursor::new(bytes), options) {
        Ok(book) => Ok(Book::Xls(Box::new(book))),
        Err(XlsError::Password) => Err(locked()),
        Err(XlsError::CellLimitExceeded { .. }) => Err(too_large()),
        Err(error) => Err(rejected(error)),
    }
}

fn stream_rows(book: &mut Xlsx<Input>, sheet: &str, take: TakeRow) -> Result<(), ReadError> {
    let is_1904 = book.has_1904_epoch();
    let mut reader = book.worksheet_cells_reader(sheet).map_err(rejected)?;
    let paddings: Vec<usize> = reader.styles().iter().map(cells::zero_padding).collect();
    let cells = std::iter::from_fn(|| reader.next_cell_with_style_id().transpose()).map(|next| {
        let (cell, style) = next.map_err(rejected)?;
        let padding = paddings.get(style).copied().unwrap_or(0);
        Ok((cell.get_position(), cell.get_value().clone(), padding))
    });
    gather_rows(cells, is_1904, take)
}

fn held_rows(range: &Range<Data>, is_1904: bool, take: TakeRow) -> Result<(), ReadError> {
    let (top, left) = range.start().unwrap_or_default();
    let cells = range.used_cells().map(|(row, column, data)| {
        Ok(((top + row as u32, left + column as u32), cells::borrow(data), 0))
    });
    gather_rows(cells, is_1904, take)
}

/// Each of `cells` is a position, a value, and the width to which its format pads it with zeros.
fn gather_rows<'a>(
    cells: impl Iterator<Item = Result<((u32, u32), DataRef<'a>, usize), ReadError>>,
    is_1904: bool,
    take: TakeRow,
) -> Result<(), ReadError> {
    let mut row = Row::default();
    for cell in cells {
        let ((index, column), data, padding) = cell?;
        let Some(value) = Value::of(data, padding, is_1904) else { continue };
        if index != row.index {
            if index < row.index {
                return Err(damaged(Damage::RowsOutOfOrder));
            }
            if !row.cells.is_empty() && take(&row).is_break() {
                return Ok(());
            }
            row.cells.clear();
            row.index = index;
        }
        if row.cells.len() > SHEET_COLUMNS {
            return Err(damaged(Damage::TooManyCells));
        }
        row.cells.push((column as usize, value));
    }
    if !row.cells.is_empty() {
        let _ = take(&row);
    }
    Ok(())
}
