//! Finds the rows that a stray quote has swallowed.
//!
//! A writer that quotes nothing lets `"12 inch` through, and everything up to the next quote then
//! parses as one cell. That is valid CSV, so the only sign is that the cell's lines look like rows.

use std::ops::RangeInclusive;

use milepost_model::report::quality::Cause;

use super::{
    fields::{unquote, write_field},
    scan::{Row, Scanner},
};
use crate::{cell, dates, numbers};

/// A scanned block, and what a row of its table looks like.
pub struct Block<'b> {
    pub text: &'b [u8],
    pub scanner: &'b Scanner,
    pub delimiter: u8,
    /// How many fields a row may have.
    pub widths: RangeInclusive<usize>,
    /// How many rows at its start are titles or the header.
    pub titles: usize,
}

#[derive(Default)]
pub struct Review {
    pub findings: Vec<Finding>,
    /// The block's complete rows with the stray quotes made text, if there were any.
    pub repaired: Option<Vec<u8>>,
}

pub struct Finding {
    /// Among the block's data rows, once it is repaired.
    pub row: usize,
    pub column: usize,
    pub cause: Cause,
    pub written: String,
}

#[derive(Clone, Copy, PartialEq)]
enum CellKind {
    Empty,
    Text,
    Number,
    Date,
}

impl CellKind {
    fn of(field: &[u8]) -> CellKind {
        let text = cell::trim(field);
        let text = text.strip_prefix(b"\"").unwrap_or(text);
        match text.strip_suffix(b"\"").unwrap_or(text) {
            text if cell::is_null(text) => CellKind::Empty,
            text if numbers::parse(text).is_some() => CellKind::Number,
            text if dates::parse(text).is_some() => CellKind::Date,
            _ => CellKind::Text,
        }
    }
}

impl Block<'_> {
    pub fn review(&self) -> Review {
        let mut review = Review::default();
        if !self.scanner.has_quoted_line_ends() {
            return review;
        }
        let (mut copied, mut gained) = (0, 0);
        for (index, row) in self.scanner.rows().skip(self.titles).enumerate() {
            let span = self.scanner.span(row);
            let written = &self.text[span.clone()];
            let written = written.strip_suffix(b"\r").unwrap_or(written);
            let could_be_row = |line| {
                memchr::memchr_iter(self.delimiter, line).count() + 1 >= *self.widths.start()
            };
            if !has_line_end(written) || !lines_of(written).skip(1).any(could_be_row) {
                continue;
            }
            let lines: Vec<Vec<&[u8]>> = lines_of(written).map(|line| self.split(line)).collect();
            let fields: Vec<&[u8]> = self.fields_of(row).collect();
            let column = fields.iter().position(|field| has_line_end(field)).unwrap_or(0);
            let Some(cause) = self.diagnose(&fields, column, &lines) else { continue };
            let shown = match cause {
                Cause::StrayQuote => lines[0].get(column).unwrap_or(&fields[column]),
                _ => &fields[column],
            };
            let shown = String::from_utf8_lossy(shown).into_owned();
            review.findings.push(Finding { row: index + gained, column, cause, written: shown });
            if cause == Cause::StrayQuote {
                let repaired = review.repaired.get_or_insert_default();
                repaired.extend_from_slice(&self.text[copied..span.start]);
                self.write_rows(&lines, repaired);
                (copied, gained) = (span.start + written.len(), gained + lines.len() - 1);
            }
        }
        if let Some(repaired) = &mut review.repaired {
            repaired.extend_from_slice(
                &self.text[copied..self.scanner.consumed().min(self.text.len())],
            );
        }
        review
    }

    fn fields_of(&self, row: Row) -> impl Iterator<Item = &[u8]> {
        (row.first..row.last).map(|before| self.scanner.field(self.text, before as usize))
    }

    /// What is wrong, if anything, with a row that has these fields and is written on these lines.
    /// `column` is that of its first cell of several lines.
    fn diagnose(&self, fields: &[&[u8]], column: usize, lines: &[Vec<&[u8]>]) -> Option<Cause> {
        let fits = |fields: &[&[u8]]| self.widths.contains(&fields.len());
        let later: Vec<&[&[u8]]> =
            lines[1..].iter().map(Vec::as_slice).filter(|line| !matches!(line, [b""])).collect();
        let fitting: Vec<&[&[u8]]> = later.iter().copied().filter(|line| fits(line)).collect();
        let pattern = match fitting.first()? {
            _ if fits(&lines[0]) => &lines[0][..],
            // The cells after the quoted one are on the last line, and would only agree with themselves.
            _ if fits(fields) => &fields[..column],
            line => line,
        };
        let pattern: Vec<CellKind> = pattern.iter().map(|field| CellKind::of(field)).collect();

        // A line is like a row if its numbers and dates are where the pattern has them. In a table
        // of text alone, all that lines can show is that several have the table's width.
        let width_tells =
            *self.widths.start() > 2 && fitting.len() + usize::from(fits(&lines[0])) > 1;
        let (mut alike, mut plausible) = (0, 0);
        for line in fitting {
            let (agreeing, differing) = compare(&pattern, line);
            alike += usize::from(agreeing > differing);
            plausible += usize::from(agreeing > differing || differing == 0 && width_tells);
        }
        if fits(&lines[0]) && alike * 10 >= later.len() * 9 {
            Some(Cause::StrayQuote)
        } else {
            (plausible * 2 >= later.len() || alike >= 3).then_some(Cause::RowsInQuotes)
        }
    }

    /// A line's fields as written, where a quote that doesn't enclose a whole field is text.
    fn split<'l>(&self, mut line: &'l [u8]) -> Vec<&'l [u8]> {
        let mut fields = Vec::new();
        loop {
            let enclosed = enclosed_length(line)
                .filter(|&end| line.get(end).is_none_or(|&b| b == self.delimiter));
            let end =
                enclosed.or_else(|| memchr::memchr(self.delimiter, line)).unwrap_or(line.len());
            fields.push(&line[..end]);
            match line.get(end + 1..) {
                Some(rest) => line = rest,
                None => return fields,
            }
        }
    }

    fn write_rows(&self, lines: &[Vec<&[u8]>], output: &mut Vec<u8>) {
        let mut scratch = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            output.extend((index > 0).then_some(b'\n'));
            for (column, &field) in line.iter().enumerate() {
                output.extend((column > 0).then_some(self.delimiter));
                let is_enclosed = enclosed_length(field) == Some(field.len());
                let value = if is_enclosed { unquote(field, &mut scratch) } else { field };
                write_field(value, self.delimiter, output);
            }
        }
    }
}

/// In how many columns a line has the pattern's number or date, and in how many they differ.
fn compare(pattern: &[CellKind], line: &[&[u8]]) -> (usize, usize) {
    let (mut agreeing, mut differing) = (0, 0);
    for (&expected, field) in pattern.iter().zip(line) {
        match (expected, CellKind::of(field)) {
            (CellKind::Empty, _) | (_, CellKind::Empty) | (CellKind::Text, CellKind::Text) => {}
            (expected, found) if expected == found => agreeing += 1,
            _ => differing += 1,
        }
    }
    (agreeing, differing)
}

/// If the text starts with a quote, its length up to and including the quote that closes it.
fn enclosed_length(text: &[u8]) -> Option<usize> {
    let mut rest = text.strip_prefix(b"\"")?;
    loop {
        rest = &rest[memchr::memchr(b'"', rest)? + 1..];
        match rest.strip_prefix(b"\"") {
            Some(after_doubled) => rest = after_doubled,
            None => return Some(text.len() - rest.len()),
        }
    }
}

fn has_line_end(text: &[u8]) -> bool {
    memchr::memchr2(b'\n', b'\r', text).is_some()
}

fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split(|&byte| byte == b'\n');
    lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'))
}
