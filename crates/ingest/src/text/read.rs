use std::borrow::Cow;

use super::{
    escapes::{self, Syntax},
    fields::unquote,
    lines::{Input, Lines},
    scan::{Row, Scanner},
    stray_quotes,
};
use crate::{
    ReadError,
    cell::{Cell, Rows, Window},
    dialect::{Dialect, Escaping},
    format::{Layout, Slice},
    limits::{MAX_COLUMNS, MAX_ROW_BYTES},
    sink::Sink,
};

/// Small enough that a block stays in the cache while each column is taken from it.
const BLOCK_BYTES: u64 = 32 << 10;

pub enum Outcome {
    /// `overran` is where the slice really ended, if that was past its end, within a row.
    Read { rows: u64, overran: Option<u64> },
    /// The slice contradicts the dialect that the head showed. This is the corrected one.
    ReadAgain(Dialect),
    /// The head was plain ASCII, this slice isn't UTF-8, and the reader knows no other encoding.
    NotUtf8,
}

/// Decodes a block, or fails with the name of the encoding that it seems to be in, if one is known.
type Decode<'d> = &'d dyn Fn(&[u8]) -> Result<Cow<'_, str>, Option<&'static str>>;

/// Reads the rows that start within the slice. The stream is one byte before it, or at 0.
pub async fn rows(
    input: Input<'_>,
    layout: &Layout,
    slice: Slice,
    sink: &mut Sink<'_>,
    decode: Decode<'_>,
) -> Result<Outcome, ReadError> {
    let mut lines = Lines::new(input, slice.start.saturating_sub(1), slice.end);
    if slice.start > 0 {
        lines.take(1).await?;
    }
    let mut table = Table::new(layout, if slice.start == 0 { layout.sample.rows_above } else { 0 });
    // The start of a row that runs on into the next block, inside quotes or after a backslash.
    let mut open: Vec<u8> = Vec::new();
    let mut overran = None;
    while lines.offset < slice.end || !open.is_empty() {
        let left = slice.end.saturating_sub(lines.offset).min(BLOCK_BYTES) as usize;
        let is_first = lines.offset == 0;
        let block = lines.take(if left == 0 { open.len() } else { left }).await?;
        let is_last = block.is_empty();
        let text = match decode(block) {
            Ok(text) => text,
            Err(None) => return Ok(Outcome::NotUtf8),
            Err(Some(encoding)) => {
                let (encoding, dialect) = (encoding.into(), layout.dialect.clone());
                return Ok(Outcome::ReadAgain(Dialect {
                    encoding,
                    encoding_unproved: false,
                    ..dialect
                }));
            }
        };
        let text = if is_first { text.trim_start_matches('\u{feff}') } else { &text };
        let taken = if open.is_empty() {
            let taken = table.take(text.as_bytes(), is_last, sink);
            taken.map(|consumed| open.extend_from_slice(&text.as_bytes()[consumed..]))
        } else {
            open.extend_from_slice(text.as_bytes());
            table.take(&open, is_last, sink).map(|consumed| drop(open.drain(..consumed)))
        };
        if let Err(escaping) = taken {
            return Ok(Outcome::ReadAgain(Dialect { escaping, ..layout.dialect.clone() }));
        }
        if !open.is_empty() && (is_last || open.len() > MAX_ROW_BYTES) {
            return Err(ReadError::OpenQuote { row: table.position });
        } else if is_last {
            break;
        }
        overran = (left == 0).then_some(lines.offset);
    }
    Ok(Outcome::Read { rows: table.position, overran })
}

/// Sorts each block's rows into those that fit the header and those that don't.
struct Table<'d> {
    dialect: &'d Dialect,
    width: usize,
    escaping: Escaping,
    /// Whether the last block was put off, to be weighed together with the next.
    has_waited: bool,
    titles_left: u64,
    position: u64,
    scanner: Scanner,
    fitting: Vec<(Row, u32)>,
}

impl<'d> Table<'d> {
    fn new(layout: &'d Layout, titles_left: u64) -> Table<'d> {
        let (dialect, width) = (&layout.dialect, layout.sample.names.len());
        Table {
            dialect,
            width,
            escaping: dialect.escaping,
            has_waited: false,
            titles_left,
            position: 0,
            scanner: Scanner::default(),
            fitting: Vec::new(),
        }
    }

    /// Returns how much of the text was complete rows, or fails with what it shows about escapes
    /// if that isn't the dialect's style. `is_last` says that the file ends with it.
    fn take(&mut self, text: &[u8], is_last: bool, sink: &mut Sink) -> Result<usize, Escaping> {
        let Dialect { delimiter, quoting, .. } = *self.dialect;
        let syntax = Syntax { delimiter, quoting, escapes: self.escaping.style };
        if self.escaping.could_change(text, delimiter) {
            self.has_waited = !self.has_waited && !is_last && escapes::ends_in_backslash(text);
            if self.has_waited {
                return Ok(0);
            }
            self.escaping = escapes::weigh(self.escaping, text, syntax, Some(self.width));
            if self.escaping.style != syntax.escapes {
                return Err(self.escaping);
            }
        }
        Ok(match escapes::rewrite(text, syntax, is_last) {
            Some((rewritten, consumed)) => {
                self.take_unescaped(&rewritten, true, sink);
                consumed
            }
            None => self.take_unescaped(text, quoting, sink),
        })
    }

    /// Returns how much of the text was complete rows.
    fn take_unescaped(&mut self, text: &[u8], quoting: bool, sink: &mut Sink) -> usize {
        let delimiter = self.dialect.delimiter;
        let consumed = self.scanner.scan(text, delimiter, quoting);
        let (widths, titles) = (self.dialect.row_widths(self.width), self.titles_left as usize);
        let review =
            stray_quotes::Block { text, scanner: &self.scanner, delimiter, widths, titles }
                .review();
        for finding in &review.findings {
            let position = self.position + finding.row as u64;
            sink.report_quote(position, finding.column, finding.cause, &finding.written);
        }
        if let Some(repaired) = &review.repaired {
            self.scanner.scan(repaired, delimiter, quoting);
        }
        self.push_scanned(review.repaired.as_deref().unwrap_or(text), quoting, sink);
        consumed
    }

    #[inline(never)]
    fn push_scanned(&mut self, text: &[u8], quoting: bool, sink: &mut Sink) {
        let base = self.position;
        self.fitting.clear();
        for row in self.scanner.rows() {
            if self.titles_left > 0 {
                self.titles_left -= 1;
                continue;
            }
            if row.width() == self.width || self.fits_anyway(text, row, sink) {
                self.fitting.push((row, (self.position - base) as u32));
            } else if self.scanner.written(text, row).is_empty() {
                sink.skip_blank(1);
            } else {
                let cell = |column| cell_text(&self.scanner, text, row, column).trim().to_owned();
                let cells: Vec<String> = (0..row.width().min(MAX_COLUMNS + 1)).map(cell).collect();
                let written = String::from_utf8_lossy(self.scanner.written(text, row));
                sink.push_ragged(self.position, &cells, &written);
            }
            self.position += 1;
        }
        let mut rows = self.fitting.iter().map(|(row, _)| *row);
        let stride = rows.next().and_then(|first| {
            let follows = |last: u32, row: Row| {
                (row.first == last && row.width() == first.width()).then_some(row.last)
            };
            rows.try_fold(first.last, follows).map(|_| first.width())
        });
        sink.push(&Block {
            text,
            stride: stride.filter(|&stride| quoting && stride >= self.width),
            scanner: &self.scanner,
            rows: &self.fitting,
            width: self.width,
            base,
        });
    }

    /// Some programs end every row with a delimiter, and some drop empty cells from the end.
    fn fits_anyway(&self, text: &[u8], row: Row, sink: &Sink) -> bool {
        if row.width() > self.width {
            let is_empty = |column| cell_text(&self.scanner, text, row, column).trim().is_empty();
            return self.dialect.trailing_delimiter && (self.width..row.width()).all(is_empty);
        }
        let last_field = self.scanner.field(text, row.last as usize - 1);
        let maybe_cut_off = last_field.as_ptr_range().end == text.as_ptr_range().end;
        let harmless = sink.can_pad(row.width()) && !maybe_cut_off;
        row.width() > 1 && !self.dialect.writes_last_empty && (self.dialect.often_short || harmless)
    }
}

fn cell_text(scanner: &Scanner, text: &[u8], row: Row, column: usize) -> String {
    if column >= row.width() {
        return String::new();
    }
    let field = scanner.field(text, row.first as usize + column);
    String::from_utf8_lossy(unquote(field, &mut Vec::new()).trim_ascii()).into_owned()
}

struct Block<'b> {
    text: &'b [u8],
    scanner: &'b Scanner,
    /// Each with its position after `base`.
    rows: &'b [(Row, u32)],
    width: usize,
    /// How many fields each row has, if all have as many and follow one another.
    stride: Option<usize>,
    base: u64,
}

impl Rows for Block<'_> {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn each_cell(&self, column: usize, mut take: impl FnMut(Cell<'_>)) {
        self.each_cell_with_head(column, |cell, _| take(cell));
    }

    #[inline(always)]
    fn each_cell_with_head(&self, column: usize, mut take: impl FnMut(Cell<'_>, u64)) {
        let (mut scratch, fields) = (Vec::new(), self.scanner.fields(self.text));
        let is_last = column + 1 == self.width;
        for &(row, _) in self.rows {
            let before = row.first as usize + column;
            let (text, head) = match before < row.last as usize {
                true => fields.unquoted(before, is_last, &mut scratch),
                false => (&b""[..], 0),
            };
            take(Cell::Text(text), head);
        }
    }

    #[inline(always)]
    fn fill_quickly(
        &self,
        column: usize,
        values: &mut [i64],
        quick: impl FnMut(&Window, usize) -> Option<i64>,
    ) -> bool {
        let fields = self.scanner.fields(self.text);
        let Some(stride) = self.stride.filter(|_| !fields.has_inner_quotes) else { return false };
        let place = (self.rows[0].0.first as usize + column, stride);
        match fields.has_quotes || column + 1 == stride {
            true => fields.fill::<false>(place, values, quick),
            false => fields.fill::<true>(place, values, quick),
        }
        .is_some()
    }

    fn text(&self, row: usize, column: usize) -> String {
        cell_text(self.scanner, self.text, self.rows[row].0, column)
    }

    fn position(&self, row: usize) -> u64 {
        self.base + u64::from(self.rows[row].1)
    }

    fn was_padded(&self, row: usize) -> bool {
        self.rows[row].0.width() < self.width
    }
}
