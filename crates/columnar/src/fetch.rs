//! Turns the decoders' many small reads into a few large ones.

use std::{
    collections::VecDeque,
    io::{self, Read},
    sync::{Arc, Mutex, PoisonError},
};

use bytes::Bytes;
use milepost_ingest::{ReadError, limits::MAX_HELD_BYTES, source::SharedSource};
use milepost_model::reading::{Damage, FileFormat, Limit};

pub const MOST_AHEAD_BYTES: usize = 256 << 10;

/// Keeps the last few blocks that were read. Clones share them.
#[derive(Clone)]
pub struct Fetcher {
    source: SharedSource,
    format: FileFormat,
    block_bytes: usize,
    most_blocks: usize,
    /// Each block with its offset, the latest used first.
    blocks: Arc<Mutex<VecDeque<(u64, Bytes)>>>,
}

/// Refuses what would have to be held whole and is too large for that.
pub fn check_memory_limit(bytes: u64) -> Result<(), ReadError> {
    if bytes <= MAX_HELD_BYTES {
        return Ok(());
    }
    Err(ReadError::Limit(Limit::BatchSize { most_bytes: MAX_HELD_BYTES }))
}

impl Fetcher {
    /// `places` is how many parts of the file are read by turns, as Parquet's columns are.
    pub fn new(source: &SharedSource, format: FileFormat, places: usize) -> Fetcher {
        Fetcher {
            source: source.clone(),
            format,
            block_bytes: ((16 << 20) / places.max(1)).clamp(32 << 10, MOST_AHEAD_BYTES),
            most_blocks: places + 1,
            blocks: Arc::default(),
        }
    }

    pub fn size(&self) -> u64 {
        self.source.size()
    }

    pub fn get(&self, offset: u64, length: u64) -> Result<Bytes, ReadError> {
        if offset.checked_add(length).is_none_or(|end| end > self.size()) {
            return Err(ReadError::damaged(self.format, Damage::Truncated));
        }
        check_memory_limit(length)?;
        let length = length as usize;
        let held = self.held_from(offset);
        if held.len() >= length {
            return Ok(held.slice(..length));
        }
        let ahead = (self.size() - offset).min(self.block_bytes as u64) as usize;
        let mut block = vec![0; length.max(ahead)];
        block[..held.len()].copy_from_slice(&held);
        self.source.read_at(offset + held.len() as u64, &mut block[held.len()..])?;
        let block = Bytes::from(block);
        if block.len() > length {
            let mut blocks = self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
            blocks.push_front((offset, block.clone()));
            blocks.truncate(self.most_blocks);
        }
        Ok(block.slice(..length))
    }

    /// What is already in memory from `offset` on.
    fn held_from(&self, offset: u64) -> Bytes {
        let mut blocks = self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
        let holds =
            |(start, block): &(u64, Bytes)| (*start..start + block.len() as u64).contains(&offset);
        let Some((start, block)) = blocks.iter().position(holds).and_then(|at| blocks.remove(at))
        else {
            return Bytes::new();
        };
        blocks.push_front((start, block.clone()));
        block.slice((offset - start) as usize..)
    }

    pub fn reader(&self, offset: u64) -> FetchReader {
        FetchReader { fetcher: self.clone(), offset }
    }
}

pub struct FetchReader {
    fetcher: Fetcher,
    offset: u64,
}

impl Read for FetchReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fetcher.size().saturating_sub(self.offset).min(buffer.len() as u64);
        let bytes = self.fetcher.get(self.offset, length).map_err(io::Error::other)?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        self.offset += length;
        Ok(bytes.len())
    }
}
