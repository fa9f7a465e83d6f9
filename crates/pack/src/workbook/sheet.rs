//! A sheet that is filled from the top down.

use milepost_words::page::format::sentences;
use rust_xlsxwriter::{Format, Url, Worksheet, XlsxError};

use super::formats;
use crate::{
    font,
    table::{Column, Table},
};

/// In pixels.
const LINE_HEIGHT: f64 = 20.0;
const TALLEST_ROW: f64 = 540.0;
const WIDEST_COLUMN: f64 = 340.0;
/// A spreadsheet's 11 points are this much wider than the pack's 9, with some to spare.
const ENLARGED: f64 = 1.25;

pub struct Sheet {
    pub cells: Worksheet,
    /// The next free row.
    pub row: u32,
    /// Of each column, in pixels.
    widths: Vec<f64>,
}

/// Wide enough that no figure turns into `####`.
pub fn width_of(column: &Column) -> f64 {
    let cells = column.cells.iter().map(|cell| font::width(&cell.shown()));
    let heading = font::width(&column.heading.shown()).min(110.0);
    (cells.fold(heading, f64::max) * ENLARGED + 28.0).clamp(84.0, WIDEST_COLUMN)
}

/// Spreadsheets don't all fit a row to its text, and none does for merged cells.
fn lines_for(text: &str, width: f64) -> f64 {
    let lines =
        text.lines().map(|line| (font::width(line) * ENLARGED / (width - 8.0)).ceil().max(1.0));
    lines.sum::<f64>().max(1.0)
}

impl Sheet {
    pub fn new(name: &str, widths: Vec<f64>) -> Result<Sheet, XlsxError> {
        let mut cells = Worksheet::new();
        cells.set_name(name)?.set_screen_gridlines(false).set_print_fit_to_pages(1, 0);
        cells.set_footer("&L&A&R&P / &N");
        for (column, width) in (0..).zip(&widths) {
            cells.set_column_width_pixels(column, *width as u32)?;
        }
        Ok(Sheet { cells, row: 0, widths })
    }

    pub fn width(&self) -> f64 {
        self.widths.iter().sum()
    }

    pub fn skip_row(&mut self) {
        self.row += 1;
    }

    fn end_row(&mut self, lines: f64) -> Result<(), XlsxError> {
        if lines > 1.0 {
            self.cells
                .set_row_height_pixels(self.row, (lines * LINE_HEIGHT).min(TALLEST_ROW) as u32)?;
        }
        self.row += 1;
        Ok(())
    }

    /// One line, which runs on over the empty cells beside it.
    pub fn line(&mut self, text: &str, format: &Format) -> Result<(), XlsxError> {
        self.cells.write_string_with_format(self.row, 0, formats::fitted(text), format)?;
        self.end_row(1.0)
    }

    /// Wrapped across all the columns. With no text, it writes nothing.
    pub fn paragraph(&mut self, text: &str, format: Format) -> Result<(), XlsxError> {
        if text.is_empty() {
            return Ok(());
        }
        let (last, format) = (self.widths.len() as u16 - 1, formats::wrapped(format));
        self.cells.merge_range(self.row, 0, self.row, last, &formats::fitted(text), &format)?;
        self.end_row(lines_for(text, self.width()))
    }

    pub fn link(&mut self, text: &str, sheet: &str) -> Result<(), XlsxError> {
        let target = Url::new(format!("internal:'{sheet}'!A1"));
        self.cells.write_url_with_text(
            self.row,
            0,
            target,
            text.chars().take(255).collect::<String>(),
        )?;
        self.end_row(1.0)
    }

    /// Its headings and rows.
    pub fn table(&mut self, table: &Table) -> Result<(), XlsxError> {
        for row in [None].into_iter().chain((0..table.rows()).map(Some)) {
            let mut lines = 1.0_f64;
            for (at, column) in table.columns.iter().enumerate() {
                let is_text = at == 0 || column.is_text();
                let (cell, format) = match row {
                    None => (&column.heading, formats::heading(is_text)),
                    Some(row) => (
                        &column.cells[row],
                        formats::body(is_text, row == table.rows_before_total()),
                    ),
                };
                // Text would otherwise touch the figure to its left.
                let format = if is_text && at > 0 { format.set_indent(1) } else { format };
                formats::write(&mut self.cells, (self.row, at as u16), cell, format)?;
                lines = lines.max(lines_for(&cell.shown(), self.widths[at]));
            }
            self.end_row(lines)?;
        }
        Ok(())
    }

    pub fn notes(&mut self, table: &Table) -> Result<(), XlsxError> {
        self.skip_row();
        self.paragraph(&sentences(table.notes.iter().cloned()), formats::muted())
    }
}
