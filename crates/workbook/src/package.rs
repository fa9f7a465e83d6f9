//! The zip that holds an xlsx or ods workbook.

use std::{
    hash::{DefaultHasher, Hasher},
    io::{self, BufReader, Read, Write},
};

use milepost_ingest::{
    ReadError,
    format::BookSummary,
    limits::{MAX_ARCHIVE_MEMBERS, MAX_COMPRESSION_RATIO, MAX_HELD_BYTES},
    source::{Cursor, SharedSource},
};
use milepost_model::reading::{Damage, Limit};
use zip::ZipArchive;

use crate::error::{damaged, rejected, too_large};

/// A part this small is harmless, however well it was packed.
const SMALL_BYTES: u64 = 16 << 20;

const HASHED_BYTES: usize = 1 << 20;

pub type Input = BufReader<Cursor>;

pub fn input(source: &SharedSource) -> Input {
    BufReader::with_capacity(256 << 10, Cursor::new(source, 0))
}

/// `None` if the file is no zip, as an xls isn't.
pub fn open(source: &SharedSource) -> Result<Option<ZipArchive<Input>>, ReadError> {
    let mut magic = [0; 2];
    Cursor::new(source, 0).read_exact(&mut magic)?;
    (&magic == b"PK").then(|| ZipArchive::new(input(source)).map_err(rejected)).transpose()
}

/// Goes through a whole workbook once, to verify it and to sum it up for its readers.
pub fn survey(source: &SharedSource) -> Result<BookSummary, ReadError> {
    let mut merges = MergeSearch::default();
    verify(source, &mut merges)?;
    let mut hasher = DefaultHasher::new();
    let mut block = vec![0; source.size().min(HASHED_BYTES as u64) as usize];
    for start in (0..source.size()).step_by(HASHED_BYTES) {
        let block = &mut block[..(source.size() - start).min(HASHED_BYTES as u64) as usize];
        source.read_at(start, block)?;
        hasher.write(block);
    }
    Ok(BookSummary { fingerprint: hasher.finish(), may_have_merges: merges.is_found })
}

/// Looks for the element that lists an xlsx sheet's merged cells. It follows the rows, so the
/// library parses a whole sheet to find it, which this spares the workbooks that have none.
#[derive(Default)]
struct MergeSearch {
    /// The last bytes written, in which the element's name may begin.
    window: Vec<u8>,
    is_found: bool,
}

impl Write for MergeSearch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const NAME: &[u8] = b"mergeCells";
        self.window.extend_from_slice(bytes);
        self.is_found |= memchr::memmem::find(&self.window, NAME).is_some();
        self.window.drain(..self.window.len().saturating_sub(NAME.len()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Checks every part's size and checksum. The library trusts the one, and stops reading a sheet
/// just short of the other, so a flipped bit could pass for a different figure. What the parts
/// hold is written to `contents`.
fn verify(source: &SharedSource, contents: &mut impl Write) -> Result<(), ReadError> {
    let Some(mut zip) = open(source)? else { return Ok(()) };
    if zip.len() > MAX_ARCHIVE_MEMBERS {
        return Err(ReadError::Limit(Limit::WorkbookParts { most: MAX_ARCHIVE_MEMBERS as u64 }));
    }
    let (mut held, mut unpacked) = (0_u64, 0_u64);
    for index in 0..zip.len() {
        let mut part = zip.by_index(index).map_err(rejected)?;
        let size = part.size();
        if !part.name_raw().starts_with(b"xl/worksheets/") {
            held = held.saturating_add(size);
        }
        unpacked = unpacked.saturating_add(size);
        if held > MAX_HELD_BYTES {
            return Err(too_large());
        }
        if unpacked > SMALL_BYTES.max(source.size() * MAX_COMPRESSION_RATIO) {
            return Err(ReadError::Limit(Limit::WorkbookExpansion {
                most_ratio: MAX_COMPRESSION_RATIO,
            }));
        }
        if io::copy(&mut (&mut part).take(size + 1), contents).map_err(rejected)? != size {
            return Err(damaged(Damage::WrongPartSize));
        }
    }
    Ok(())
}
