//! The files in a zip. Its directory is read once, and each file then straight from its place.

use std::{
    io::{self, BufReader, Read},
    ops::Range,
};

use flate2::{CrcReader, bufread::DeflateDecoder};
use milepost_model::reading::{Damage, FileFormat, Limit, Unsupported};
use serde::{Deserialize, Serialize};
use zip::{CompressionMethod, ZipArchive};

use crate::{
    ReadError, checksum,
    limits::MAX_ARCHIVE_MEMBERS,
    source::{BUFFER_BYTES, Cursor, MOST_PREPARED_BYTES, SharedSource},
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

fn damaged(damage: Damage) -> ReadError {
    ReadError::damaged(FileFormat::Zip, damage)
}

/// `None` if the zip is a workbook.
pub fn members(source: &SharedSource) -> Result<Option<Vec<Member>>, ReadError> {
    let invalid = |error| damaged(Damage::library(error));
    let directory = BufReader::with_capacity(DIRECTORY_BUFFER_BYTES, Cursor::new(source, 0));
    let mut archive = ZipArchive::new(directory).map_err(invalid)?;
    if ["[Content_Types].xml", "mimetype"].iter().any(|name| archive.index_for_name(name).is_some())
    {
        return Ok(None);
    }
    let count = archive.len();
    if count > MAX_ARCHIVE_MEMBERS {
        return Err(ReadError::Limit(Limit::ArchiveMembers { most: MAX_ARCHIVE_MEMBERS as u64 }));
    }
    let member = |index| {
        let found = archive.by_index_raw(index).map_err(invalid)?;
        let bytes =
            found.data_start().map(|start| start..start.saturating_add(found.compressed_size()));
        Ok(Member {
            path: found.name().map_err(invalid)?.into(),
            bytes: bytes
                .filter(|bytes| bytes.end <= source.size())
                .ok_or_else(|| damaged(Damage::Truncated))?,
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

impl Member {
    /// Its compressed size.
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
                return Err(ReadError::Unsupported(Unsupported::LockedZip));
            }
        };
        Ok(Checked(CrcReader::new(unpacked), self.checksum))
    }

    /// Its content, if that takes neither much room nor a decompressor.
    pub(crate) async fn read_stored(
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
        is_intact.then_some(Some(bytes)).ok_or_else(|| damaged(Damage::WrongChecksum))
    }
}

/// Fails at its end unless the content had this checksum.
struct Checked(CrcReader<Box<dyn Read>>, u32);

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !buffer.is_empty() && self.0.crc().sum() != self.1 => {
                Err(io::Error::other(damaged(Damage::WrongChecksum)))
            }
            count => Ok(count),
        }
    }
}
