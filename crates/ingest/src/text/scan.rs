//! Finds where fields and rows end, 64 bytes at a time.
//!
//! It follows the `csv` crate: a quote opens a field only at its start, so `12" pipe` is plain
//! text. Unlike it, spaces may come before that quote, and a blank line is a row.

use std::ops::Range;

use wide::u8x16;

use super::fields::Fields;

const CHUNK: usize = 64;

#[derive(Default)]
pub struct Scanner {
    /// Where each field ends, after a first entry of -1: a field starts one past the entry before.
    ends: Vec<u32>,
    used: usize,
    /// For each complete row, the index in `ends` of its last field.
    row_ends: Vec<u32>,
    in_quotes: bool,
    /// Just after the last closing quote, where another quote is an escaped one.
    after_quote: usize,
    has_quotes: bool,
    /// Whether any field has a quote other than a pair around it.
    has_inner_quotes: bool,
    has_quoted_line_ends: bool,
}

/// A row's fields are `first + 1 ..= last` in the scanner's ends.
#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub first: u32,
    pub last: u32,
}

impl Row {
    #[inline]
    pub fn width(self) -> usize {
        (self.last - self.first) as usize
    }
}

impl Scanner {
    /// Scans text that starts at a row's start, and returns how much of it is complete rows.
    /// The end of the text ends a row, unless it is inside quotes.
    pub fn scan(&mut self, text: &[u8], delimiter: u8, quoting: bool) -> usize {
        self.ends.resize(self.ends.len().max(text.len() + CHUNK + 2), 0);
        (self.ends[0], self.used) = (u32::MAX, 1);
        (self.in_quotes, self.after_quote, self.has_inner_quotes) = (false, usize::MAX, false);
        (self.has_quotes, self.has_quoted_line_ends) = (false, false);
        self.row_ends.clear();
        let (chunks, _) = text.as_chunks::<CHUNK>();
        for (index, chunk) in chunks.iter().enumerate() {
            let base = index * CHUNK;
            if !self.scan_chunk(chunk, base, text.get(base + CHUNK), delimiter, quoting) {
                self.scan_bytes(text, base..base + CHUNK, delimiter, quoting);
            }
        }
        self.scan_bytes(text, chunks.len() * CHUNK..text.len(), delimiter, quoting);
        if !self.in_quotes && self.consumed() < text.len() {
            self.end_field(text.len(), true);
        }
        self.consumed().min(text.len())
    }

    pub fn fields<'t>(&'t self, text: &'t [u8]) -> Fields<'t> {
        Fields {
            text,
            ends: &self.ends,
            has_quotes: self.has_quotes,
            has_inner_quotes: self.has_inner_quotes,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let firsts = std::iter::once(&0).chain(&self.row_ends);
        firsts.zip(&self.row_ends).map(|(&first, &last)| Row { first, last })
    }

    /// The bytes of the field after entry `before`, with any quotes, and a CRLF's CR.
    #[inline(always)]
    pub fn field<'t>(&self, text: &'t [u8], before: usize) -> &'t [u8] {
        let bounds = &self.ends[before..before + 2];
        &text[bounds[0].wrapping_add(1) as usize..bounds[1] as usize]
    }

    pub fn written<'t>(&self, text: &'t [u8], row: Row) -> &'t [u8] {
        text[self.span(row)].trim_ascii_end()
    }

    /// The bytes of a row, with a CRLF's CR.
    pub fn span(&self, row: Row) -> Range<usize> {
        self.ends[row.first as usize].wrapping_add(1) as usize
            ..self.ends[row.last as usize] as usize
    }

    pub fn has_quoted_line_ends(&self) -> bool {
        self.has_quoted_line_ends
    }

    /// Where the last complete row ends, one past its line end.
    pub fn consumed(&self) -> usize {
        self.row_ends.last().map_or(0, |&last| self.ends[last as usize] as usize + 1)
    }

    fn field_start(&self) -> usize {
        self.ends[self.used - 1].wrapping_add(1) as usize
    }

    fn end_field(&mut self, at: usize, ends_row: bool) {
        self.ends[self.used] = at as u32;
        if ends_row {
            self.row_ends.push(self.used as u32);
        }
        self.used += 1;
    }

    /// Returns false, having done nothing, if the chunk has a quote in the middle of a field.
    #[inline(always)]
    fn scan_chunk(
        &mut self,
        chunk: &[u8; CHUNK],
        base: usize,
        next: Option<&u8>,
        delimiter: u8,
        quoting: bool,
    ) -> bool {
        let lanes: [u8x16; 4] =
            std::array::from_fn(|lane| u8x16::from_array(chunk.as_chunks().0[lane]));
        let find = |byte: u8| {
            let bits =
                |lane: usize| u64::from(lanes[lane].simd_eq(u8x16::splat(byte)).to_bitmask());
            bits(0) | bits(1) << 16 | bits(2) << 32 | bits(3) << 48
        };
        let feeds = find(b'\n');
        let mut line_ends =
            feeds | find(b'\r') & !(feeds >> 1 | u64::from(next == Some(&b'\n')) << 63);
        let mut separators = find(delimiter) | line_ends;
        let quotes = if quoting { find(b'"') } else { 0 };
        if quotes != 0 || self.in_quotes {
            self.has_quotes = true;
            let toggled = [1, 2, 4, 8, 16, 32].iter().fold(quotes, |bits, by| bits ^ bits << by);
            let inside = if self.in_quotes { !toggled } else { toggled };
            let may_open_first = self.field_start() == base || self.after_quote == base;
            if quotes & inside & !((separators | quotes) << 1 | u64::from(may_open_first)) != 0 {
                return false;
            }
            self.has_inner_quotes |=
                quotes & inside & (quotes << 1 | u64::from(self.after_quote == base)) != 0;
            self.in_quotes = inside >> 63 == 1;
            if (quotes & !inside) >> 63 == 1 {
                self.after_quote = base + CHUNK;
            }
            separators &= !inside;
            self.has_quoted_line_ends |= line_ends & inside != 0;
            line_ends &= !inside;
        }
        while line_ends != 0 {
            let earlier = separators & (line_ends - 1) & !line_ends;
            self.row_ends.push(self.used as u32 + earlier.count_ones());
            line_ends &= line_ends - 1;
        }
        // Writing in fixed runs, past the count if need be, spares a mispredicted branch a field.
        let count = separators.count_ones() as usize;
        for run in self.ends[self.used..self.used + CHUNK].as_chunks_mut::<4>().0 {
            for end in run {
                *end = base as u32 + separators.trailing_zeros();
                separators &= separators.wrapping_sub(1);
            }
            if separators == 0 {
                break;
            }
        }
        self.used += count;
        true
    }

    fn scan_bytes(&mut self, text: &[u8], range: Range<usize>, delimiter: u8, quoting: bool) {
        for at in range {
            match text[at] {
                b'"' if self.in_quotes => (self.in_quotes, self.after_quote) = (false, at + 1),
                byte if self.in_quotes => {
                    self.has_quoted_line_ends |= matches!(byte, b'\n' | b'\r')
                }
                b'"' if quoting => {
                    let before = &text[self.field_start()..at];
                    self.has_quotes = true;
                    self.has_inner_quotes |= !before.is_empty();
                    self.in_quotes =
                        self.after_quote == at || before.iter().rev().all(|&b| b == b' ');
                }
                b'\r' if text.get(at + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => self.end_field(at, true),
                byte if byte == delimiter => self.end_field(at, false),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cell::head_of;

    fn scanned(text: &[u8]) -> Vec<Vec<Vec<u8>>> {
        let mut scanner = Scanner::default();
        scanner.scan(text, b',', true);
        let field = |at| {
            let mut scratch = Vec::new();
            let (field, head) = scanner.fields(text).unquoted(at as usize, true, &mut scratch);
            assert_eq!(head, head_of(field));
            field.trim_ascii().to_vec()
        };
        scanner.rows().map(|row| (row.first..row.last).map(field).collect()).collect()
    }

    fn by_csv(text: &[u8]) -> Vec<Vec<Vec<u8>>> {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text);
        let fields =
            |record: csv::ByteRecord| record.iter().map(|f| f.trim_ascii().to_vec()).collect();
        reader.byte_records().map(|record| fields(record.unwrap())).collect()
    }

    proptest! {
        #[test]
        fn agrees_with_the_csv_crate(
            text in r#"(([a-c][a-c" ]{0,9}|"([a-c,\r\n]|""){0,40}"|),){1,9}x(\n|\r\n|\r)"#
                .prop_flat_map(|row| (Just(row), r#"((([a-c][a-c"]{0,5}|"([a,\n]|""){0,30}"|),){1,5}(\n|\r\n|\r)){0,12}"#))
                .prop_map(|(row, rest)| rest + &row)
        ) {
            prop_assert_eq!(scanned(text.as_bytes()), by_csv(text.as_bytes()));
        }

        #[test]
        fn chunks_and_bytes_find_the_same_ends(text in r#"[a,," \r\n]{0,300}"#) {
            let (mut fast, mut plain) = (Scanner::default(), Scanner::default());
            fast.scan(text.as_bytes(), b',', true);
            plain.scan(b"", b',', true);
            plain.ends.resize(400, 0);
            plain.scan_bytes(text.as_bytes(), 0..text.len(), b',', true);
            prop_assert_eq!(&fast.ends[..plain.used], &plain.ends[..plain.used]);
            prop_assert_eq!(fast.in_quotes, plain.in_quotes);
        }
    }

    #[test]
    fn padded_and_guarded_fields_lose_their_quotes() {
        let rows = scanned(b"a, \"b,c\" ,=\"007\",\"=\"\"08\"\"\"");
        assert_eq!(rows, [[&b"a"[..], b"b,c", b"007", b"08"]]);
    }
}
