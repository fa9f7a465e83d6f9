//! Reads a workspace. The host's readers unpack its chunks, several at once.

use std::{collections::VecDeque, sync::Arc};

use futures::{StreamExt, channel::mpsc::UnboundedReceiver};
use milepost_ingest::{
    ReadError,
    limits::MAX_COLUMNS,
    task::{FormatKind, Member, Message, Task},
};
use milepost_model::{Query, Settings, inventory::RowTally};

use super::{
    decode::Records,
    manifest::{self, MANIFEST, Manifest, Refusal, SavedFile, VERSION},
    save::Saved,
};
use crate::{
    Input, Readers,
    load::{Meter, no_answer},
    store::Table,
};

/// Row ids have 32 bits, and a session may hold several files.
const MOST_ROWS: u64 = 1 << 31;

pub struct Workspace {
    pub settings: Settings,
    pub view: Query,
    pub files: Vec<Saved>,
}

fn damaged(detail: &str) -> ReadError {
    ReadError::damaged("workspace", detail)
}

pub async fn open<R: Readers>(
    readers: &R,
    input: &Input<R::File>,
    members: &[Member],
    meter: &Meter<'_>,
) -> Result<Workspace, ReadError> {
    let find = |name: &str| members.iter().find(|member| member.path == name).cloned();
    let unpack = |member| readers.start(&input.file, FormatKind::Text, Task::Unpack(member));
    let manifest = unpacked(find(MANIFEST).map(unpack)).await?;
    let Manifest { settings, view, files, .. } =
        Manifest::parse(&manifest, MAX_COLUMNS).map_err(|refusal| match refusal {
            Refusal::Damaged(detail) => damaged(&detail),
            Refusal::Newer(version) => ReadError::Limit(format!(
                "it is a workspace of format {version}, from a newer Milepost; this one reads up to format {VERSION}"
            )),
        })?;

    let mut waiting = (0..).map_while(|index| find(&manifest::chunk_name(index))).map(unpack);
    let mut chunks = Chunks {
        running: waiting.by_ref().take(readers.width() * 2).collect(),
        waiting: &mut waiting,
        current: Vec::new(),
        used: 0,
        meter,
        name: input.path.rsplit('/').next().unwrap_or_default(),
    };
    let mut tables = Vec::new();
    for file in files {
        let table = chunks.table(&file).await?;
        tables.push((file, Arc::new(table)));
    }
    if chunks.used < chunks.current.len() || !chunks.running.is_empty() {
        return Err(damaged("it holds more than its manifest lists"));
    }
    Ok(Workspace { settings, view, files: tables })
}

async fn unpacked(task: Option<UnboundedReceiver<Message>>) -> Result<Vec<u8>, ReadError> {
    match task.ok_or_else(|| damaged("a part of it is missing"))?.next().await {
        Some(Message::Unpacked(bytes)) => Ok(bytes),
        Some(Message::Failed(error)) => Err(error),
        _ => Err(no_answer()),
    }
}

struct Chunks<'a> {
    waiting: &'a mut dyn Iterator<Item = UnboundedReceiver<Message>>,
    running: VecDeque<UnboundedReceiver<Message>>,
    current: Vec<u8>,
    used: usize,
    meter: &'a Meter<'a>,
    name: &'a str,
}

impl Chunks<'_> {
    async fn table(&mut self, file: &SavedFile) -> Result<Table, ReadError> {
        let mut table = Table {
            mapping: file.mapping.clone(),
            dictionaries: Vec::new(),
            parts: Vec::new(),
            rows: RowTally::default(),
            dropped: file.crowded_columns.clone(),
        };
        for _ in 0..=file.mapping.columns.len() {
            self.fill().await?;
            table.dictionaries.push(Arc::new(self.record(|records| records.dictionary())?));
        }
        let mut rows = 0;
        for _ in 0..file.segments {
            self.fill().await?;
            let part =
                self.record(|records| records.segment(&file.mapping, &table.dictionaries))?;
            part.count_into(&mut table.rows);
            rows += part.rows as u64;
            table.parts.push(part);
            if rows > MOST_ROWS {
                return Err(damaged("it claims too many rows"));
            }
        }
        let (used, skipped, set_aside) = (table.rows.used, file.rows_skipped, file.rows_set_aside);
        let read = used + skipped + set_aside;
        table.rows = RowTally { read, used, repeats: 0, skipped, set_aside };
        self.meter.reserve(0, table.bytes_to_derive())?;
        Ok(table)
    }

    /// No record spans two chunks.
    async fn fill(&mut self) -> Result<(), ReadError> {
        if self.used == self.current.len() {
            self.running.extend(self.waiting.next());
            (self.current, self.used) = (unpacked(self.running.pop_front()).await?, 0);
            let bytes = self.current.len() as u64;
            self.meter.reserve(bytes, bytes)?;
            self.meter.tell(self.name);
        }
        Ok(())
    }

    fn record<T>(&mut self, read: impl FnOnce(&mut Records) -> Option<T>) -> Result<T, ReadError> {
        let mut records = Records(&self.current[self.used..]);
        let record = read(&mut records).ok_or_else(|| damaged("its data is inconsistent"))?;
        self.used = self.current.len() - records.0.len();
        Ok(record)
    }
}
