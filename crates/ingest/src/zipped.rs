//! The files in a zip. Its directory is read once, and each file then straight from its place.

use std::{
    io::{self, BufReader, Read},
    ops::Range,
};

use flate2::{CrcReader, bufread::DeflateDecoder};
use milepost_model::manifest::MANIFEST;
use serde::{Deserialize, Serialize};
use zip::{CompressionMethod, ZipArchive};

use crate::{
    ReadError, checksum,
    container::BUFFER_BYTES,
    limits::MAX_ARCHIVE_MEMBERS,
    source::{Cursor, MOST_PREPARED_BYTES, SharedSource},
};

/// The directory and the files' headers are read in small pieces from here and there.
const DIRECTORY_BUFFER_BYTES: usize = 4 << 10;
const PIECE_BYTES: usize = 512 << 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub path: String,
    bytes: Range<u64>,
    packing: Packing,
    pub checksum: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Packing {
    Stored,
    Deflated,
    Unreadable,
}

const ALTERED: &str = "its checksum is wrong";

/// `None` if the zip is a workbook.
pub fn members(source: &SharedSource) -> Result<Option<Vec<Member>>, ReadError> {
    let damaged = |error| ReadError::damaged("zip", error);
    let directory = BufReader::with_capacity(DIRECTORY_BUFFER_BYTES, Cursor::new(source, 0));
    let mut archive = ZipArchive::new(directory).map_err(damaged)?;
    if ["[Content_Types].xml", "mimetype"].iter().any(|name| archive.index_for_name(name).is_some())
    {
        return Ok(None);
    }
    let count = archive.len();
    if count > MAX_ARCHIVE_MEMBERS {
        return Err(ReadError::Limit(format!("it holds more than {MAX_ARCHIVE_MEMBERS} files")));
    }
    let member = |index| {
        let found = archive.by_index_raw(index).map_err(damaged)?;
        let bytes =
            found.data_start().map(|start| start..start.saturating_add(found.compressed_size()));
        Ok(Member {
            path: found.name().map_err(damaged)?.into(),
            bytes: bytes
                .filter(|bytes| bytes.end <= source.size())
                .ok_or_else(|| ReadError::damaged("zip", "it ends too soon"))?,
            packing: match found.compression() {
                _ if found.encrypted() => Packing::Unreadable,
                CompressionMethod::STORE => Packing::Stored,
                CompressionMethod::DEFLATE => Packing::Deflated,
                _ => Packing::Unreadable,
            },
            checksum: found.crc32(),
        })
    };
    let mut members = (0..count).map(member).collect::<Result<Vec<_>, ReadError>>()?;
    members.retain(|member| !member.path.ends_with('/'));
    Ok(Some(members))
}

/// The files of a workspace as Milepost lays it out: stored, one behind the other, with no extra
/// fields. Such a zip opens without the reader of archives, which would first have to be fetched.
pub fn members_as_saved(source: &SharedSource) -> Option<Vec<Member>> {
    const HEADER: u64 = 30;
    const LISTING: usize = 46;
    const MOST_LISTED: u64 = (MAX_ARCHIVE_MEMBERS * (LISTING + 32)) as u64;
    let field = |record: &[u8], at: usize, width: usize| {
        record[at..at + width].iter().rfold(0, |high, &byte| high << 8 | u64::from(byte))
    };
    let mut end = [0; 22];
    let directory_end = source.size().checked_sub(end.len() as u64)?;
    source.read_at(directory_end, &mut end).ok()?;
    let directory_start = field(&end, 16, 4);
    let length = directory_end.checked_sub(directory_start)?;
    (end.starts_with(b"PK\x05\x06") && length <= MOST_LISTED).then_some(())?;
    let mut directory = vec![0; length as usize];
    source.read_at(directory_start, &mut directory).ok()?;

    let (mut members, mut rest, mut offset) = (Vec::new(), &directory[..], 0);
    while let Some(listing) = rest.split_off(..LISTING) {
        let field = |at, width| field(listing, at, width);
        let path = std::str::from_utf8(rest.split_off(..field(28, 2) as usize)?).ok()?;
        let (flags, method, extras) = (field(8, 1), field(10, 2), field(30, 4));
        (listing.starts_with(b"PK\x01\x02")
            && flags | method | extras == 0
            && field(42, 4) == offset
            && (offset > 0 || path == MANIFEST))
            .then_some(())?;
        let start = offset + HEADER + path.len() as u64;
        offset = start + field(20, 4);
        let (packing, checksum) = (Packing::Stored, field(16, 4) as u32);
        members.push(Member { path: path.into(), bytes: start..offset, packing, checksum });
    }
    (offset == directory_start && offset > 0 && rest.is_empty()).then_some(members)
}

impl Member {
    /// As it is in the zip.
    pub fn size(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }

    pub(crate) fn open(&self, source: &SharedSource) -> Result<impl Read + use<>, ReadError> {
        let length = self.size();
        let packed = Cursor::new(source, self.bytes.start).take(length);
        let unpacked: Box<dyn Read> = match self.packing {
            Packing::Stored => Box::new(packed),
            Packing::Deflated => {
                let room = length.min(BUFFER_BYTES as u64) as usize;
                Box::new(DeflateDecoder::new(BufReader::with_capacity(room, packed)))
            }
            Packing::Unreadable => {
                return Err(ReadError::Unsupported(
                    "a zip with a password or an unusual compression".into(),
                ));
            }
        };
        Ok(Checked(CrcReader::new(unpacked), self.checksum))
    }

    /// Its content, if that takes neither much room nor a decompressor.
    pub(crate) async fn read_plainly(
        &self,
        source: &SharedSource,
    ) -> Result<Option<Vec<u8>>, ReadError> {
        let length = self.size();
        if self.packing != Packing::Stored || length > MOST_PREPARED_BYTES {
            return Ok(None);
        }
        let (mut bytes, mut digest) = (vec![0; length as usize], checksum::start());
        // A piece at a time, so that the host reads on while this one is checked.
        for (start, piece) in
            self.bytes.clone().step_by(PIECE_BYTES).zip(bytes.chunks_mut(PIECE_BYTES))
        {
            source.prepare(start..start + piece.len() as u64, source.size()).await;
            source.read_at(start, piece)?;
            digest.update(piece);
        }
        let is_intact = digest.finalize() == self.checksum;
        is_intact.then_some(Some(bytes)).ok_or_else(|| ReadError::damaged("zip", ALTERED))
    }
}

/// Fails at its end unless the content had this checksum.
struct Checked(CrcReader<Box<dyn Read>>, u32);

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !buffer.is_empty() && self.0.crc().sum() != self.1 => {
                Err(io::Error::new(io::ErrorKind::InvalidData, ALTERED))
            }
            count => Ok(count),
        }
    }
}
