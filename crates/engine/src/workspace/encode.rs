//! The records that a workspace's data is made of.

use milepost_model::report::quality::Cause;
use milepost_store::{file_rows::CodedSegment, packed::Packed, texts::Texts};

/// A cause is stored as its place here, so new ones go last.
pub const CAUSES: [Cause; 17] = [
    Cause::Empty,
    Cause::NotADate,
    Cause::NotANumber,
    Cause::TooLarge,
    Cause::TooManyFields,
    Cause::TooFewFields,
    Cause::RoundedKey,
    Cause::UnknownStatus,
    Cause::UnknownDateKey,
    Cause::ErrorCell,
    Cause::StrayQuote,
    Cause::RowsInQuotes,
    Cause::NoSale,
    Cause::PartOfLine,
    Cause::ActivityBegun,
    Cause::StrayDate,
    Cause::NoLines,
];
pub const WHOLE_ROW: u16 = u16::MAX;

fn count(out: &mut Vec<u8>, count: usize) {
    out.extend((count as u32).to_le_bytes());
}

fn words(out: &mut Vec<u8>, words: &[u32]) {
    count(out, words.len());
    out.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

fn bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    count(out, bytes.len());
    out.extend_from_slice(bytes);
}

fn integers(out: &mut Vec<u8>, packed: &Packed) {
    let (frame, codes) = packed.as_raw();
    out.extend(frame.base.to_le_bytes());
    out.extend(frame.empty.to_le_bytes());
    out.extend([frame.shift, frame.bits]);
    bytes(out, codes);
}

pub fn texts(out: &mut Vec<u8>, texts: &Texts) {
    let (content, ends) = texts.as_raw();
    words(out, ends);
    bytes(out, content);
}

pub fn segment(out: &mut Vec<u8>, part: &CodedSegment) {
    count(out, part.rows);
    out.extend(part.first_row.to_le_bytes());
    integers(out, &part.states);
    integers(out, &part.gaps);
    for field in &part.fields {
        let (values, codes) = field.as_raw();
        integers(out, values);
        words(out, codes);
    }
    texts(out, &part.problems.values);
    for problem in &part.problems.entries {
        let cause = CAUSES.iter().position(|&cause| cause == problem.cause);
        out.extend(problem.position.to_le_bytes());
        out.extend(problem.column.unwrap_or(WHOLE_ROW).to_le_bytes());
        out.extend([cause.expect("every cause is listed") as u8, problem.cost_row.into()]);
    }
}
