//! Finds each sheet's header and first rows.

use std::ops::ControlFlow;

use milepost_ingest::{
    ReadError,
    format::{BookSummary, Contents, Layout, Slice},
    header::{self, TITLE_ROWS},
    limits::{MAX_COLUMNS, SAMPLE_ROWS},
    sample::Sample,
};
use milepost_model::reading::{Description, Limit};

use crate::{book::Book, cells::Spelling};

pub fn probe(book: &mut Book, summary: BookSummary) -> Result<Contents, ReadError> {
    let mut contents = Contents::default();
    for sheet in book.sheets() {
        match sample_of(book, &sheet.name) {
            Ok(None) => {}
            Ok(Some(sample)) => contents.tables.push(Layout {
                description: Description::Workbook { sheet: sheet.name.clone() },
                sample,
                slices: vec![Slice { start: 0, end: 1 }],
                sheet: Some(sheet),
                book: summary,
                ..Layout::default()
            }),
            Err(reason @ (ReadError::Empty | ReadError::Limit(Limit::Columns { .. }))) => {
                contents.unread.push((sheet, reason));
            }
            Err(error) => return Err(error),
        }
    }
    if contents.tables.is_empty() && contents.unread.is_empty() {
        return Err(ReadError::Empty);
    }
    Ok(contents)
}

/// `None` if the sheet has no cells.
fn sample_of(book: &mut Book, sheet: &str) -> Result<Option<Sample>, ReadError> {
    let (mut top, mut spellings) = (None, Vec::<Spelling>::new());
    book.each_row(sheet, &mut |row| {
        let at = (row.index - *top.get_or_insert(row.index)) as usize;
        if at >= TITLE_ROWS + SAMPLE_ROWS {
            return ControlFlow::Break(());
        }
        spellings.resize(at, Spelling::new());
        spellings.push(row.spelling());
        if row.cells.len() > MAX_COLUMNS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    let Some(top) = top else { return Ok(None) };
    if spellings.iter().any(|row| row.len() > MAX_COLUMNS) {
        return Err(header::too_many_columns());
    }
    // A stray note in a far column doesn't make the table that wide.
    let near = |(column, _): &&(usize, String)| *column < MAX_COLUMNS;
    let width = spellings.iter().flatten().filter(near).map(|(column, _)| column + 1).max();
    let spread = |spelling: &Spelling| {
        let mut row = vec![String::new(); width.unwrap_or(0)];
        spelling.iter().filter(near).for_each(|(column, text)| row[*column].clone_from(text));
        row
    };
    let mut sample = header::sample_from_rows(spellings.iter().map(spread).collect())?;
    sample.rows_above += u64::from(top);
    Ok(Some(sample))
}
