use std::{
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    sync::Arc,
};

use futures::future::LocalBoxFuture;

/// A file's bytes, wherever the host keeps them. Reads can be costly, so make them large.
pub trait Source: Send + Sync {
    fn size(&self) -> u64;

    /// Fills `buffer` from `offset`. The caller stays within [`Source::size`].
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// Says that `next` will be read next, and then probably all up to `until`. A host whose
    /// quickest reads can't block gets the bytes ready here.
    fn prepare(&self, _next: Range<u64>, _until: u64) -> LocalBoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

/// How much a decompressor reads from a source at a time.
pub(crate) const BUFFER_BYTES: usize = 1 << 20;

/// A host holds what it has prepared in memory.
pub const MOST_PREPARED_BYTES: u64 = 48 << 20;

pub type SharedSource = Arc<dyn Source>;

impl Source for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.get(offset as usize..).unwrap_or_default().read_exact(buffer)
    }
}

/// A position in a source, for libraries that want `Read + Seek`. It doesn't buffer.
#[derive(Clone)]
pub struct Cursor {
    source: SharedSource,
    position: u64,
}

impl Cursor {
    pub fn new(source: &SharedSource, position: u64) -> Cursor {
        Cursor { source: source.clone(), position }
    }
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.source.size().saturating_sub(self.position);
        let count = left.min(buffer.len() as u64) as usize;
        if count > 0 {
            self.source.read_at(self.position, &mut buffer[..count])?;
            self.position += count as u64;
        }
        Ok(count)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.source.size().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
