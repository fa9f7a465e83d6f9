//! What is inside gzip and zip.

use std::{
    io::{self, BufReader, Read},
    sync::Arc,
};

use flate2::bufread::MultiGzDecoder;
use milepost_model::reading::{Damage, FileFormat, Limit};

use crate::{
    ReadError,
    limits::{MAX_COMPRESSION_RATIO, MAX_HELD_BYTES, MAX_UNPACKED_BYTES},
    sniff::{GZIP, HEAD_BYTES},
    source::{BUFFER_BYTES, Cursor, SharedSource},
    zipped::Member,
};

/// Small files may compress as well as they like.
const ALWAYS_ALLOWED_BYTES: u64 = 64 << 20;

/// A file, or one member of a zip, which may be gzipped.
pub struct Content<'s> {
    pub source: &'s SharedSource,
    pub member: Option<&'s Member>,
    pub is_gzipped: bool,
}

impl<'s> Content<'s> {
    /// Also gives the first bytes of what is inside.
    pub fn open(
        source: &'s SharedSource,
        member: Option<&'s Member>,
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
                read(&mut Unpacking {
                    stream: &mut decoder,
                    format: FileFormat::Gzip,
                    allowed,
                    seen: 0,
                })
            }
            false => read(stream),
        };
        let Some(member) = self.member else {
            return gunzipped(&mut Cursor::new(self.source, 0));
        };
        let mut member = member.open(self.source)?;
        gunzipped(&mut Unpacking { stream: &mut member, format: FileFormat::Zip, allowed, seen: 0 })
    }

    /// For formats that are read out of order.
    pub fn whole(&self) -> Result<SharedSource, ReadError> {
        if !self.is_packed() {
            return Ok(self.source.clone());
        }
        Ok(Arc::new(self.read_to_end()?))
    }

    /// All of it, unpacked, in memory.
    pub fn read_to_end(&self) -> Result<Vec<u8>, ReadError> {
        // Room from the start makes the reads few and large.
        let mut bytes = Vec::with_capacity(8 * BUFFER_BYTES);
        self.stream(|stream| Ok(stream.take(MAX_HELD_BYTES + 1).read_to_end(&mut bytes)?))?;
        if bytes.len() as u64 > MAX_HELD_BYTES {
            return Err(ReadError::Limit(Limit::UnpackedSize { most_bytes: MAX_HELD_BYTES }));
        }
        Ok(bytes)
    }
}

/// Enough of a stream's start to tell its format.
pub fn head_of(stream: &mut dyn Read) -> Result<Vec<u8>, ReadError> {
    let mut head = vec![0; HEAD_BYTES];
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
    format: FileFormat,
    allowed: u64,
    seen: u64,
}

impl Read for Unpacking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Other => error,
            _ => io::Error::other(ReadError::damaged(self.format, Damage::library(error))),
        })?;
        self.seen += count as u64;
        if self.seen > self.allowed {
            let limit = Limit::Expansion {
                most_ratio: MAX_COMPRESSION_RATIO,
                most_bytes: MAX_UNPACKED_BYTES,
            };
            return Err(io::Error::other(ReadError::Limit(limit)));
        }
        Ok(count)
    }
}
