//! The number formats of an xls workbook's cells, which the library reads and doesn't give out.
//!
//! The records are those of Microsoft's [MS-XLS]. Each is a type, a length and that many bytes.

use std::{
    collections::HashMap,
    io::{self, Read},
};

use crate::number_format::{FormattedCells, FormattedRange, NumberFormat};

const BOF: u16 = 0x0809;
const EOF: u16 = 0x000a;
const BOUND_SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041e;
const XF: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const RK: u16 = 0x027e;
const MUL_RK: u16 = 0x00bd;
const FORMULA: u16 = 0x0006;
/// The version of Excel 97 and later.
const BIFF8: u16 = 0x0600;
/// The built-in currency formats. Excel redefines them in a workbook whose currency isn't `$`.
const DOLLAR_FORMATS: [u16; 6] = [5, 6, 7, 8, 42, 44];

/// One for each sheet of any type, in order.
pub fn read(file: &[u8]) -> io::Result<Vec<FormattedCells>> {
    let mut container = cfb::CompoundFile::open(io::Cursor::new(file))?;
    let name = if container.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    container.open_stream(name)?.take(file.len() as u64).read_to_end(&mut stream)?;

    let mut formats = HashMap::from(DOLLAR_FORMATS.map(|id| (id, NumberFormat::parse("$0"))));
    let (mut is_biff8, mut format_ids, mut sheet_starts) = (true, Vec::new(), Vec::new());
    for (kind, data) in records(&stream) {
        match kind {
            BOF => is_biff8 = word(data, 0) == BIFF8,
            FORMAT => {
                _ = formats.insert(word(data, 0), NumberFormat::parse(&format_code(data, is_biff8)))
            }
            XF => format_ids.push(word(data, 2)),
            BOUND_SHEET => {
                sheet_starts.push(usize::from(word(data, 0)) | usize::from(word(data, 2)) << 16)
            }
            _ => {}
        }
    }
    let styles: Vec<_> =
        format_ids.iter().map(|id| formats.get(id).filter(|it| !it.is_plain())).collect();
    let sheet = |start: usize| formatted_cells(stream.get(start..).unwrap_or_default(), &styles);
    Ok(sheet_starts.into_iter().map(sheet).collect())
}

fn formatted_cells(sheet: &[u8], styles: &[Option<&NumberFormat>]) -> FormattedCells {
    let mut ranges = Vec::new();
    for (kind, data) in records(sheet) {
        // Each starts with its row, its column and its style. A run has a style every six bytes.
        let count = match kind {
            NUMBER | RK | FORMULA => 1,
            MUL_RK => data.len().saturating_sub(6) / 6,
            _ => 0,
        };
        for index in 0..count {
            if let Some(&Some(format)) = styles.get(usize::from(word(data, 4 + 6 * index))) {
                let (row, column) =
                    (u32::from(word(data, 0)), u32::from(word(data, 2)) + index as u32);
                ranges.push(FormattedRange {
                    rows: row..row + 1,
                    columns: column..column + 1,
                    format: format.clone(),
                });
            }
        }
    }
    FormattedCells::new(ranges)
}

/// The type and data of each record from a BOF to its EOF, without those of the charts within.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let header = stream.split_off(..4)?;
            let (kind, data) = (word(header, 0), stream.split_off(..usize::from(word(header, 2)))?);
            depth += i32::from(kind == BOF) - i32::from(kind == EOF);
            match depth {
                ..=0 => return None,
                1 => return Some((kind, data)),
                _ => {}
            }
        }
    })
}

/// The text after a FORMAT record's id and length: UTF-16, or a byte to a character.
fn format_code(data: &[u8], is_biff8: bool) -> String {
    let text = data.get(if is_biff8 { 5 } else { 3 }..).unwrap_or_default();
    if is_biff8 && data.get(4).is_some_and(|flags| flags & 1 == 1) {
        let units: Vec<u16> =
            text.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        return String::from_utf16_lossy(&units);
    }
    // Older files use a Windows code page, in which 0x80 is the euro.
    text.iter().map(|&byte| if byte == 0x80 { '€' } else { char::from(byte) }).collect()
}

/// 0 past the end.
fn word(data: &[u8], at: usize) -> u16 {
    data.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&pair| u16::from_le_bytes(pair))
}
