//! Gzip and zip.

use std::{
    io::{self, BufReader, Read},
    ops::Range,
    sync::Arc,
};

use flate2::bufread::MultiGzDecoder;
use serde::{Deserialize, Serialize};
use zip::{CompressionMethod, ZipArchive};

use crate::{
    ReadError, checksum,
    limits::{MAX_ARCHIVE_MEMBERS, MAX_COMPRESSION_RATIO, MAX_HELD_BYTES, MAX_UNPACKED_BYTES},
    sniff::{GZIP, ZIP},
    source::{Cursor, MOST_PREPARED_BYTES, SharedSource},
};

const BUFFER_BYTES: usize = 1 << 20;
/// A zip's directory is read in small pieces from here and there.
const DIRECTORY_BUFFER_BYTES: usize = 4 << 10;
/// Small files may compress as well as they like.
const ALWAYS_ALLOWED_BYTES: u64 = 64 << 20;

/// A file in a zip.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub index: usize,
    pub path: String,
    pub stored: Option<Stored>,
}

/// Where a member that isn't compressed lies, so that it can be read without the zip's directory.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    bytes: Range<u64>,
    checksum: u32,
}

impl Stored {
    pub async fn read(&self, source: &SharedSource) -> Result<Vec<u8>, ReadError> {
        source.prepare(self.bytes.clone(), self.bytes.end).await;
        let mut bytes = vec![0; (self.bytes.end - self.bytes.start) as usize];
        source.read_at(self.bytes.start, &mut bytes)?;
        let is_intact = checksum::of(&bytes) == self.checksum;
        is_intact.then_some(bytes).ok_or_else(|| ReadError::damaged("zip", "Invalid checksum"))
    }
}

/// A file, or one member of a zip, which may be gzipped.
pub struct Content<'s> {
    pub source: &'s SharedSource,
    pub member: Option<usize>,
    pub is_gzipped: bool,
}

impl<'s> Content<'s> {
    /// Also gives the first bytes of what is inside.
    pub fn open(
        source: &'s SharedSource,
        member: Option<usize>,
    ) -> Result<(Self, Vec<u8>), ReadError> {
        let mut content = Content { source, member, is_gzipped: false };
        let mut head = content.stream(head_of)?;
        if head.starts_with(GZIP) {
            content.is_gzipped = true;
            head = content.stream(head_of)?;
        }
        Ok((content, head))
    }

    pub fn is_packed(&self) -> bool {
        self.is_gzipped || self.member.is_some()
    }

    /// Each file, if this is a zip of files rather than a workbook.
    pub fn members(&self, head: &[u8]) -> Result<Option<Vec<Member>>, ReadError> {
        if self.is_packed() || !head.starts_with(ZIP) {
            return Ok(None);
        }
        let mut archive = open_zip(self.source, DIRECTORY_BUFFER_BYTES)?;
        if ["[Content_Types].xml", "mimetype"]
            .iter()
            .any(|name| archive.index_for_name(name).is_some())
        {
            return Ok(None);
        }
        let count = archive.len();
        if count > MAX_ARCHIVE_MEMBERS {
            return Err(ReadError::Limit(format!(
                "it holds more than {MAX_ARCHIVE_MEMBERS} files"
            )));
        }
        let member = |index| {
            let found = archive.by_index_raw(index).map_err(damaged_zip)?;
            let is_stored = found.compression() == CompressionMethod::Stored && !found.encrypted();
            let bytes = found.data_start().map(|start| start..start.saturating_add(found.size()));
            let fits = |bytes: &Range<u64>| {
                bytes.end <= self.source.size() && found.size() <= MOST_PREPARED_BYTES
            };
            let stored = bytes
                .filter(fits)
                .filter(|_| is_stored)
                .map(|bytes| Stored { bytes, checksum: found.crc32() });
            Ok(Member { index, path: found.name().map_err(damaged_zip)?.into(), stored })
        };
        let mut members = (0..count).map(member).collect::<Result<Vec<_>, ReadError>>()?;
        members.retain(|member| !member.path.ends_with('/'));
        Ok(Some(members))
    }

    pub fn stream<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let allowed = (self.source.size() * MAX_COMPRESSION_RATIO)
            .clamp(ALWAYS_ALLOWED_BYTES, MAX_UNPACKED_BYTES);
        let gunzipped = |stream: &mut dyn Read| match self.is_gzipped {
            true => {
                let mut decoder =
                    MultiGzDecoder::new(BufReader::with_capacity(BUFFER_BYTES, stream));
                read(&mut Unpacking { stream: &mut decoder, format: "gzip", allowed, seen: 0 })
            }
            false => read(stream),
        };
        let Some(index) = self.member else {
            return gunzipped(&mut Cursor::new(self.source, 0));
        };
        let mut archive = open_zip(self.source, BUFFER_BYTES)?;
        let mut member = archive.by_index(index).map_err(damaged_zip)?;
        gunzipped(&mut Unpacking { stream: &mut member, format: "zip", allowed, seen: 0 })
    }

    /// For formats that are read out of order.
    pub fn whole(&self) -> Result<SharedSource, ReadError> {
        if !self.is_packed() {
            return Ok(self.source.clone());
        }
        Ok(Arc::new(self.held()?))
    }

    pub fn held(&self) -> Result<Vec<u8>, ReadError> {
        // Room from the start makes the reads few and large.
        let mut bytes = Vec::with_capacity(8 * BUFFER_BYTES);
        self.stream(|stream| Ok(stream.take(MAX_HELD_BYTES + 1).read_to_end(&mut bytes)?))?;
        if bytes.len() as u64 > MAX_HELD_BYTES {
            let limit = MAX_HELD_BYTES >> 30;
            return Err(ReadError::Limit(format!(
                "it unpacks to more than {limit} GB; unpack it first"
            )));
        }
        Ok(bytes)
    }
}

fn open_zip(
    source: &SharedSource,
    buffer_bytes: usize,
) -> Result<ZipArchive<BufReader<Cursor>>, ReadError> {
    ZipArchive::new(BufReader::with_capacity(buffer_bytes, Cursor::new(source, 0)))
        .map_err(damaged_zip)
}

fn damaged_zip(error: zip::result::ZipError) -> ReadError {
    match error {
        zip::result::ZipError::UnsupportedArchive(_)
        | zip::result::ZipError::CompressionMethodNotSupported(_) => {
            ReadError::Unsupported("a zip with a password or an unusual compression".into())
        }
        error => ReadError::damaged("zip", error),
    }
}

/// Enough of a stream's start to tell its format.
pub fn head_of(stream: &mut dyn Read) -> Result<Vec<u8>, ReadError> {
    let mut head = vec![0; 64];
    let filled = fill(stream, &mut head)?;
    head.truncate(filled);
    Ok(head)
}

/// Reads until the buffer is full or the stream ends, asking for all that is missing each time.
pub fn fill(stream: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match stream.read(&mut buffer[filled..])? {
            0 => break,
            count => filled += count,
        }
    }
    Ok(filled)
}

/// Names a decoder's errors, and stops a decompression bomb.
struct Unpacking<'r> {
    stream: &'r mut dyn Read,
    format: &'static str,
    allowed: u64,
    seen: u64,
}

impl Read for Unpacking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Other => error,
            _ => io::Error::other(ReadError::damaged(self.format, error)),
        })?;
        self.seen += count as u64;
        if self.seen > self.allowed {
            let (ratio, most) = (MAX_COMPRESSION_RATIO, MAX_UNPACKED_BYTES >> 30);
            let cause = format!(
                "it unpacks to more than {ratio} times its size, or {most} GB; unpack it first"
            );
            return Err(io::Error::other(ReadError::Limit(cause)));
        }
        Ok(count)
    }
}
