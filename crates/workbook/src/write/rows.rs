//! The XML of a sheet's data rows.

use std::{borrow::Cow, mem};

use milepost_ingest::writer::{Batch, ColumnValues};
use milepost_model::report::lines::{Heading, ValueKind};
use rust_xlsxwriter::utility::column_number_to_name;

use super::{
    values::{Figure, fitted},
    xstring,
};

pub struct RowWriter {
    columns: Vec<ColumnTags>,
    /// How many texts were too long for a cell.
    pub shortened: u64,
}

/// How the cells of a column start.
struct ColumnTags {
    kind: ValueKind,
    /// Without a reference.
    in_sequence: Snippet,
    /// With one, around the number of the row.
    before_row: Snippet,
    after_row: Snippet,
}

/// A few bytes of XML. In a browser, a copy of a fixed length is many times as quick as any other.
struct Snippet {
    padded: [u8; 16],
    length: usize,
}

impl Snippet {
    fn new(text: &str) -> Snippet {
        let mut padded = [0; _];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        Snippet { padded, length: text.len() }
    }

    #[inline(always)]
    fn push_to(&self, xml: &mut Vec<u8>) {
        let end = xml.len() + self.length;
        xml.extend_from_slice(&self.padded);
        xml.truncate(end);
    }
}

impl RowWriter {
    pub fn new(headings: &[Heading], styles: &[usize]) -> RowWriter {
        let tags = |(index, (heading, style)): (u16, (&Heading, &usize))| ColumnTags {
            kind: heading.kind,
            before_row: Snippet::new(&format!(r#"<c r="{}"#, column_number_to_name(index))),
            after_row: Snippet::new(&format!(r#"" s="{style}""#)),
            in_sequence: Snippet::new(&format!(r#"<c s="{style}""#)),
        };
        let columns = (0..).zip(headings.iter().zip(styles)).map(tags).collect();
        RowWriter { columns, shortened: 0 }
    }

    /// Appends row `index` of the batch, as the sheet's row with this number.
    // A browser optimises a function only between calls, so this stays out of the batch's loop.
    #[inline(never)]
    pub fn push(&mut self, xml: &mut Vec<u8>, number: u32, batch: &Batch, index: usize) {
        let number = Snippet::new(itoa::Buffer::new().format(number));
        push_all(xml, [r#"<row r=""#]);
        number.push_to(xml);
        push_all(xml, [r#"">"#]);
        let mut is_after_gap = false;
        for (column, values) in self.columns.iter().zip(batch) {
            if values.is_missing(index) {
                is_after_gap = true;
                continue;
            }
            // A cell that names no place follows the last. Rows then differ only in their values,
            // and compress in far less time and room.
            if mem::take(&mut is_after_gap) {
                for snippet in [&column.before_row, &number, &column.after_row] {
                    snippet.push_to(xml);
                }
            } else {
                column.in_sequence.push_to(xml);
            }
            match values {
                ColumnValues::Text(texts) => {
                    let text = fitted(texts.get(index));
                    self.shortened += u64::from(matches!(text, Cow::Owned(_)));
                    push_text(xml, &text);
                }
                ColumnValues::Numbers(numbers) => match Figure::of(column.kind, numbers[index]) {
                    Figure::Whole(whole) => push_number(xml, itoa::Buffer::new().format(whole)),
                    Figure::Fraction(real) => push_number(xml, zmij::Buffer::new().format(real)),
                    Figure::Text(text) => push_text(xml, &text),
                },
            }
        }
        push_all(xml, ["</row>"]);
    }
}

/// Ends a cell whose start tag is still open.
#[inline(always)]
fn push_number(xml: &mut Vec<u8>, number: &str) {
    push_all(xml, ["><v>", number, "</v></c>"]);
}

/// The same for a text. Excel never takes an inline string for a formula or a number.
fn push_text(xml: &mut Vec<u8>, text: &str) {
    if text.trim_ascii().len() == text.len() {
        push_all(xml, [r#" t="inlineStr"><is><t>"#]);
    } else {
        push_all(xml, [r#" t="inlineStr"><is><t xml:space="preserve">"#]);
    }
    xstring::push_escaped(xml, text);
    push_all(xml, ["</t></is></c>"]);
}

#[inline(always)]
fn push_all<const N: usize>(xml: &mut Vec<u8>, parts: [&str; N]) {
    for part in parts {
        xml.extend_from_slice(part.as_bytes());
    }
}
