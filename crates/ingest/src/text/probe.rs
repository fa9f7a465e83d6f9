use std::io::Read;

use milepost_model::sort;

use super::{Dialect, fields::unquote, scan::Scanner};
use crate::{
    ReadError,
    format::{Layout, Slice},
    header::{self, TITLE_ROWS},
    limits::{MAX_COLUMNS, SAMPLE_ROWS},
};

const HEAD_BYTES: u64 = 512 << 10;
/// The delimiter shows in far fewer rows than the sample has.
const DELIMITER_BYTES: usize = 48 << 10;
const DELIMITERS: [(u8, &str); 5] =
    [(b',', "commas"), (b';', "semicolons"), (b'\t', "tabs"), (b'|', "pipes"), (1, "\\x01")];

pub fn head(stream: &mut dyn Read) -> Result<Vec<u8>, ReadError> {
    let mut head = vec![0; HEAD_BYTES as usize];
    let filled = crate::container::fill(stream, &mut head)?;
    head.truncate(filled);
    Ok(head)
}

/// `text` is the head, decoded. `size` is given where the text can be read from any offset.
pub fn layout(
    head: &[u8],
    text: &str,
    encoding: &str,
    size: Option<u64>,
) -> Result<Layout, ReadError> {
    let mut text = text.as_bytes();
    if head.len() as u64 == HEAD_BYTES {
        text = &text[..memchr::memrchr2(b'\n', b'\r', text).unwrap_or(text.len())];
    }
    if text.iter().take(1024).filter(|&&byte| byte == 0).count() > 8 {
        return Err(ReadError::Unsupported("not text, or UTF-16 with no byte order mark".into()));
    }

    let (delimiter, quoting) = choose_delimiter(text);
    let rows = split(text, delimiter, quoting, TITLE_ROWS + SAMPLE_ROWS);
    if rows.is_empty() && !text.is_empty() {
        return Err(ReadError::OpenQuote { row: 1 });
    }
    let shapes: Vec<(usize, bool)> =
        rows.iter().map(|row| (row.len(), row.last().is_some_and(String::is_empty))).collect();
    let sample = header::sample_from_rows(rows)?;
    let (shapes, width) = (&shapes[sample.rows_above as usize..], sample.names.len());
    let count =
        |test: &dyn Fn(usize, bool) -> bool| shapes.iter().filter(|s| test(s.0, s.1)).count();
    let (short, full) = (count(&|n, _| n > 1 && n < width), count(&|n, _| n == width));
    let dialect = Dialect {
        encoding: encoding.into(),
        encoding_unproved: head.is_ascii(),
        delimiter,
        quoting,
        writes_last_empty: count(&|n, empty| n == width && empty) > 0,
        often_short: short > 1 && short * 20 > full,
        trailing_delimiter: count(&|n, empty| n > width && empty) > full,
    };
    let slices = size.map_or(vec![Slice { start: 0, end: u64::MAX }], slices_of);
    let name = DELIMITERS.iter().find(|known| known.0 == delimiter).map_or("", |known| known.1);
    Ok(Layout {
        description: format!("Text, {name}"),
        sample,
        slices,
        dialect,
        companions: Vec::new(),
    })
}

/// Starting a slice is costly in a browser, so they are large. They shrink towards the end, so
/// that the readers finish together.
fn slices_of(size: u64) -> Vec<Slice> {
    let least = (size / 8).clamp(HEAD_BYTES * 2, 4 << 20);
    let from = |start: u64| {
        let end = size.min(start + ((size - start) / 6).clamp(least, 32 << 20));
        (start < size).then_some(Slice { start, end })
    };
    std::iter::successors(from(0), |before| from(before.end)).collect()
}

fn split(text: &[u8], delimiter: u8, quoting: bool, most: usize) -> Vec<Vec<String>> {
    let mut scanner = Scanner::default();
    scanner.scan(text, delimiter, quoting);
    let mut scratch = Vec::new();
    let mut field = |at: u32| {
        let field = unquote(scanner.field(text, at as usize), &mut scratch);
        String::from_utf8_lossy(field.trim_ascii()).into_owned()
    };
    let rows = scanner.rows().take(most);
    rows.map(|row| (row.first..row.last).take(MAX_COLUMNS + 1).map(&mut field).collect()).collect()
}

/// The one that gives the most rows of one width, unless Excel's `sep=` line names it.
fn choose_delimiter(text: &[u8]) -> (u8, bool) {
    if let [b's', b'e', b'p', b'=', named, b'\r' | b'\n', ..] = *text {
        return (named, true);
    }
    let text = &text[..text.len().min(DELIMITER_BYTES)];
    let mut scanner = Scanner::default();
    let mut score = |&(delimiter, quoting): &(u8, bool)| {
        scanner.scan(text, delimiter, quoting);
        let mut widths: Vec<usize> =
            scanner.rows().map(|row| row.width()).filter(|&w| w > 1).collect();
        let split_rows = widths.len();
        sort::rising(&mut widths);
        let runs = widths.chunk_by(usize::eq).map(|run| (run.len(), run[0]));
        let (rows, width) = runs.max().unwrap_or_default();
        (rows + split_rows) * width.min(6) * 1000 + width.min(999)
    };
    let candidates = DELIMITERS.map(|(delimiter, _)| (delimiter, delimiter != 1));
    let (delimiter, quoting) =
        candidates.into_iter().rev().max_by_key(&mut score).unwrap_or((b',', true));
    // Database dumps with tabs or pipes quote nothing, so a stray quote would swallow rows.
    let is_dump = matches!(delimiter, b'\t' | b'|') && has_stray_quote(text, delimiter);
    (delimiter, quoting && !(is_dump && score(&(delimiter, false)) > score(&(delimiter, true))))
}

/// Whether some field opens a quote that doesn't close at the field's end.
fn has_stray_quote(text: &[u8], delimiter: u8) -> bool {
    let mut scanner = Scanner::default();
    let consumed = scanner.scan(text, delimiter, true);
    let unbalanced = |at: u32| {
        let field = scanner.field(text, at as usize).trim_ascii();
        field.starts_with(b"\"") && !field.ends_with(b"\"")
    };
    text.len() - consumed > 1024.min(text.len() / 4)
        || scanner.rows().any(|row| (row.first..row.last).any(unbalanced))
}
