//! Sequences of records, cut into the entries of a zip so that no record spans two.

use std::{
    collections::VecDeque,
    io::{self, Write},
};

use futures::{StreamExt, channel::mpsc::UnboundedReceiver};
use milepost_ingest::{
    ReadError, checksum,
    task::{FormatKind, Member, Message, Task},
};
use milepost_model::reading::{Damage, FileFormat};

use super::{archive::ZipStream, decode::Records};
use crate::load::{Archive, Meter, Readers, no_answer};

/// Small enough to read several at once and to follow on a progress bar.
const CHUNK_BYTES: usize = 4 << 20;

/// Names a sequence's entries by their index.
pub type Naming = fn(usize) -> String;

pub fn damaged(damage: Damage) -> ReadError {
    ReadError::damaged(FileFormat::Workspace, damage)
}

pub struct Writer<'a> {
    zip: ZipStream<'a>,
    /// Of each entry so far.
    pub checksums: Vec<u32>,
    chunk: Vec<u8>,
    chunks: usize,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a mut dyn Write) -> Writer<'a> {
        let (checksums, chunk) = Default::default();
        Writer { zip: ZipStream::new(output), checksums, chunk, chunks: 0 }
    }

    pub fn entry(&mut self, name: &str, content: &[u8]) -> io::Result<()> {
        self.checksums.push(checksum::of(content));
        self.zip.entry(name)?.write_all(content)
    }

    /// Where the sequence's next record goes.
    pub fn record(&mut self, naming: Naming) -> io::Result<&mut Vec<u8>> {
        if self.chunk.len() > CHUNK_BYTES {
            self.close_chunk(naming)?;
        }
        Ok(&mut self.chunk)
    }

    /// After at least one record.
    pub fn end_sequence(&mut self, naming: Naming) -> io::Result<()> {
        self.close_chunk(naming)?;
        self.chunks = 0;
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.zip.finish()
    }

    fn close_chunk(&mut self, naming: Naming) -> io::Result<()> {
        let mut chunk = std::mem::take(&mut self.chunk);
        self.entry(&naming(self.chunks), &chunk)?;
        chunk.clear();
        (self.chunk, self.chunks) = (chunk, self.chunks + 1);
        Ok(())
    }
}

type Unpacking = UnboundedReceiver<Message>;

pub fn start<R: Readers>(
    readers: &R,
    (input, members): &Archive<R::File>,
    name: &str,
) -> Option<Unpacking> {
    let member: Member = members.iter().find(|member| member.path == name)?.clone();
    Some(readers.start(&input.file, FormatKind::Text, Task::Unpack(member)))
}

pub async fn unpacked(task: Option<Unpacking>) -> Result<Vec<u8>, ReadError> {
    match task.ok_or_else(|| damaged(Damage::PartMissing))?.next().await {
        Some(Message::Unpacked(bytes)) => Ok(bytes),
        Some(Message::Failed(error)) => Err(error),
        _ => Err(no_answer()),
    }
}

/// The host's readers unpack the chunks, several at once.
pub struct Reader<'a> {
    waiting: Box<dyn Iterator<Item = Unpacking> + 'a>,
    running: VecDeque<Unpacking>,
    current: Vec<u8>,
    used: usize,
    meter: &'a Meter<'a>,
    name: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new<R: Readers>(
        readers: &'a R,
        workspace: &'a Archive<R::File>,
        naming: Naming,
        meter: &'a Meter<'a>,
    ) -> Reader<'a> {
        let mut waiting = (0..).map_while(move |at| start(readers, workspace, &naming(at))).fuse();
        Reader {
            running: waiting.by_ref().take(readers.width() * 2).collect(),
            waiting: Box::new(waiting),
            current: Vec::new(),
            used: 0,
            meter,
            name: workspace.0.path.rsplit('/').next().unwrap_or_default(),
        }
    }

    /// Must come before each record.
    pub async fn fill(&mut self) -> Result<(), ReadError> {
        if self.used == self.current.len() {
            self.running.extend(self.waiting.next());
            (self.current, self.used) = (unpacked(self.running.pop_front()).await?, 0);
            let bytes = self.current.len() as u64;
            self.meter.reserve(bytes, bytes)?;
            self.meter.tell(self.name);
        }
        Ok(())
    }

    pub fn record<T>(
        &mut self,
        read: impl FnOnce(&mut Records) -> Option<T>,
    ) -> Result<T, ReadError> {
        let mut records = Records(&self.current[self.used..]);
        let record = read(&mut records).ok_or_else(|| damaged(Damage::InconsistentData))?;
        self.used = self.current.len() - records.0.len();
        Ok(record)
    }

    pub fn is_at_end(&self) -> bool {
        self.used == self.current.len() && self.running.is_empty()
    }
}
