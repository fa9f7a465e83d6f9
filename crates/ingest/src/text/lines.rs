use std::io::Read;

use milepost_model::reading::Limit;

use crate::{ReadError, limits::MAX_ROW_BYTES, source::Source};

/// Reads cost a round trip in a browser, so they are far larger than the blocks handed out.
const READ_BYTES: usize = 1 << 20;
const READ_PAST_END: usize = 16 << 10;

pub struct Input<'r> {
    pub stream: &'r mut dyn Read,
    /// What the stream reads, if it reads it as it is.
    pub source: Option<&'r dyn Source>,
}

/// Hands out a stream in blocks of whole lines. No supported encoding uses CR or LF inside a
/// character, so each block can be decoded alone.
pub struct Lines<'r> {
    input: Input<'r>,
    buffer: Vec<u8>,
    start: usize,
    filled: usize,
    /// Of the next block, in the stream.
    pub offset: u64,
    /// Where reading will probably stop.
    end: u64,
    exhausted: bool,
}

impl<'r> Lines<'r> {
    pub fn new(input: Input<'r>, offset: u64, end: u64) -> Lines<'r> {
        Lines { input, buffer: Vec::new(), start: 0, filled: 0, offset, end, exhausted: false }
    }

    /// The shortest run of whole lines that has `least` bytes, or all that is left.
    pub async fn take(&mut self, least: usize) -> Result<&[u8], ReadError> {
        let mut searched = least - 1;
        let length = loop {
            let held = &self.buffer[self.start..self.filled];
            let rest = held.get(searched..).unwrap_or_default();
            match memchr::memchr2(b'\n', b'\r', rest).map(|at| (searched + at, &rest[at..])) {
                Some((at, [b'\r', b'\n', ..])) => break at + 2,
                Some((at, [b'\r'])) if !self.exhausted => searched = at,
                Some((at, _)) => break at + 1,
                None if self.exhausted => break held.len(),
                None => searched = searched.max(held.len()),
            }
            if searched > least + MAX_ROW_BYTES {
                let most_bytes = MAX_ROW_BYTES as u64;
                return Err(ReadError::Limit(Limit::RowLength { most_bytes }));
            }
            self.fill().await?;
        };
        self.start += length;
        self.offset += length as u64;
        Ok(&self.buffer[self.start - length..self.start])
    }

    async fn fill(&mut self) -> Result<(), ReadError> {
        self.buffer.copy_within(self.start..self.filled, 0);
        (self.start, self.filled) = (0, self.filled - self.start);
        let next = self.offset + self.filled as u64;
        let left = self.end.saturating_sub(next);
        let wanted = self.filled + left.min(READ_BYTES as u64) as usize + READ_PAST_END;
        self.buffer.resize(self.buffer.len().max(wanted), 0);
        if let Some(source) = self.input.source.filter(|_| left > 0) {
            let until = self.end.saturating_add(READ_PAST_END as u64);
            source.prepare(next..next + (wanted - self.filled) as u64, until).await;
        }
        let count = self.input.stream.read(&mut self.buffer[self.filled..wanted])?;
        self.filled += count;
        self.exhausted = count == 0;
        Ok(())
    }
}
