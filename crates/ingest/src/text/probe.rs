use std::io::Read;

use milepost_model::Arrange;
use milepost_model::reading::{Description, Unsupported};

use super::{
    escapes::{self, Syntax},
    fields::unquote,
    scan::Scanner,
    stray_quotes,
};
use crate::{
    ReadError,
    dialect::{Dialect, EncodingChoice, Escapes, Escaping},
    format::{Layout, Slice},
    header::{self, TITLE_ROWS},
    limits::MAX_COLUMNS,
    sample::Depth,
};

const HEAD_BYTES: u64 = 512 << 10;
const GLANCE_BYTES: u64 = 16 << 10;
/// The delimiter shows in far fewer rows than the sample has.
const DELIMITER_BYTES: usize = 48 << 10;
const DELIMITERS: [u8; 5] = [b',', b';', b'\t', b'|', HIVE_DELIMITER];
/// Hive's, with which nothing is ever quoted.
const HIVE_DELIMITER: u8 = 1;

/// The start of a file, from which its layout is told.
pub struct Head {
    pub bytes: Vec<u8>,
    pub is_whole_file: bool,
    depth: Depth,
}

impl Head {
    pub fn read(stream: &mut dyn Read, depth: Depth) -> Result<Head, ReadError> {
        let most = if depth == Depth::Full { HEAD_BYTES } else { GLANCE_BYTES } as usize;
        let mut bytes = vec![0; most];
        let filled = crate::container::fill(stream, &mut bytes)?;
        bytes.truncate(filled);
        Ok(Head { bytes, is_whole_file: filled < most, depth })
    }

    /// A head that is cut from a longer file may end in the middle of a character.
    pub fn is_utf8(&self) -> bool {
        match simdutf8::compat::from_utf8(&self.bytes) {
            Ok(_) => true,
            Err(error) => error.error_len().is_none() && !self.is_whole_file,
        }
    }

    /// `text` is the head, decoded. `size` is given where the text can be read from any offset.
    pub fn layout(
        &self,
        text: &str,
        encoding: &str,
        choice: &EncodingChoice,
        size: Option<u64>,
    ) -> Result<Layout, ReadError> {
        let mut text = text.as_bytes();
        if !self.is_whole_file {
            text = &text[..memchr::memrchr2(b'\n', b'\r', text).unwrap_or(text.len())];
        }
        if text.iter().take(1024).filter(|&&byte| byte == 0).count() > 8 {
            return Err(ReadError::Unsupported(Unsupported::NotText));
        }

        let delimiter = choose_delimiter(text);
        let (quoting, escaping) = choose_quoting(text, delimiter);
        let syntax = Syntax { delimiter, quoting, escapes: escaping.style };
        let rewritten = escapes::rewrite(text, syntax, self.is_whole_file).map(|(text, _)| text);
        let unescaped = rewritten.as_deref().unwrap_or(text);
        let mut scanner = Scanner::default();
        scanner.scan(unescaped, delimiter, quoting || rewritten.is_some());
        let rows = first_rows(&scanner, unescaped, self.depth);
        if rows.is_empty() && !text.is_empty() {
            return Err(ReadError::OpenQuote { row: 1 });
        }
        let shapes: Vec<(usize, bool)> =
            rows.iter().map(|row| (row.len(), row.last().is_some_and(String::is_empty))).collect();
        let mut sample = header::sample_from_rows(rows)?;
        let (shapes, width) = (&shapes[sample.rows_above as usize..], sample.names.len());
        let count =
            |test: &dyn Fn(usize, bool) -> bool| shapes.iter().filter(|s| test(s.0, s.1)).count();
        let (short, full) = (count(&|n, _| n > 1 && n < width), count(&|n, _| n == width));
        let dialect = Dialect {
            encoding: encoding.into(),
            encoding_unproved: choice.chosen.is_none() && self.bytes.is_ascii(),
            region: choice.region.clone(),
            delimiter,
            quoting,
            escaping,
            writes_last_empty: count(&|n, empty| n == width && empty) > 0,
            often_short: short > 1 && short * 20 > full,
            trailing_delimiter: count(&|n, empty| n > width && empty) > full,
        };
        let (widths, titles) = (dialect.row_widths(width), sample.rows_above as usize);
        let block =
            stray_quotes::Block { text: unescaped, scanner: &scanner, delimiter, widths, titles };
        if let Some(repaired) = block.review().repaired {
            scanner.scan(&repaired, delimiter, true);
            sample = header::sample_from_rows(first_rows(&scanner, &repaired, self.depth))?;
        }
        let slices = size.map_or(vec![Slice { start: 0, end: u64::MAX }], slices_of);
        let description = Description::Text { delimiter: delimiter.into() };
        Ok(Layout { description, sample, slices, dialect, ..Layout::default() })
    }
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

fn first_rows(scanner: &Scanner, text: &[u8], depth: Depth) -> Vec<Vec<String>> {
    let mut scratch = Vec::new();
    let mut field = |at: u32| {
        let field = unquote(scanner.field(text, at as usize), &mut scratch);
        String::from_utf8_lossy(field.trim_ascii()).into_owned()
    };
    let rows = scanner.rows().take(TITLE_ROWS.min(depth.rows()) + depth.rows());
    rows.map(|row| (row.first..row.last).take(MAX_COLUMNS + 1).map(&mut field).collect()).collect()
}

/// The one that gives the most rows of one width, unless Excel's `sep=` line names it.
fn choose_delimiter(text: &[u8]) -> u8 {
    if let [b's', b'e', b'p', b'=', named, b'\r' | b'\n', ..] = *text {
        return named;
    }
    let score = |&delimiter: &u8| {
        // With no header, a first row that ends in `\""` would hide every row after it.
        let quoting = delimiter != HIVE_DELIMITER;
        (regularity(text, delimiter, quoting), regularity(text, delimiter, false))
    };
    DELIMITERS.into_iter().rev().max_by_key(score).unwrap_or(b',')
}

/// Higher for more rows of one width, and then for a greater width.
fn regularity(text: &[u8], delimiter: u8, quoting: bool) -> usize {
    let mut scanner = Scanner::default();
    scanner.scan(&text[..text.len().min(DELIMITER_BYTES)], delimiter, quoting);
    let mut widths: Vec<usize> = scanner.rows().map(|row| row.width()).filter(|&w| w > 1).collect();
    let split_rows = widths.len();
    widths.arrange();
    let runs = widths.chunk_by(usize::eq).map(|run| (run.len(), run[0]));
    let (rows, width) = runs.max().unwrap_or_default();
    (rows + split_rows) * width.min(6) * 1000 + width.min(999)
}

/// Whether quotes enclose fields, and what backslashes mean.
fn choose_quoting(text: &[u8], delimiter: u8) -> (bool, Escaping) {
    let escaping_with = |quoting| {
        let syntax = Syntax { delimiter, quoting, escapes: Escapes::Nowhere };
        match escapes::has_escapes(text) {
            true => escapes::weigh(Escaping::default(), text, syntax, None),
            false => Escaping::default(),
        }
    };
    if delimiter == HIVE_DELIMITER {
        return (false, escaping_with(false));
    }
    let quoted = escaping_with(true);
    // Database dumps with tabs or pipes quote nothing, so a stray quote would swallow rows.
    let is_dump = matches!(delimiter, b'\t' | b'|')
        && quoted.style != Escapes::InQuotes
        && has_stray_quote(&text[..text.len().min(DELIMITER_BYTES)], delimiter)
        && regularity(text, delimiter, false) > regularity(text, delimiter, true);
    if is_dump { (false, escaping_with(false)) } else { (true, quoted) }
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
