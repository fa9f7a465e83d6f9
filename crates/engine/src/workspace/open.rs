//! Reads a workspace's manifest and rows.

use std::sync::Arc;

use milepost_ingest::{ReadError, limits::MAX_COLUMNS};
use milepost_model::{Query, Settings, inventory::RowTally};

use super::{
    Located,
    chunks::{self, Reader, damaged},
    manifest::{self, MANIFEST, Manifest, Refusal, SavedFile, VERSION},
    save::Saved,
};
use crate::{Readers, load::Meter, store::FileRows};

/// Row ids have 32 bits, and a session may hold several files.
const MOST_ROWS: u64 = 1 << 31;

pub struct Workspace {
    pub settings: Settings,
    pub view: Query,
    pub files: Vec<Saved>,
}

/// Its tables have no rows yet.
pub async fn described<R: Readers>(
    readers: &R,
    workspace: &Located<R::File>,
) -> Result<Workspace, ReadError> {
    let manifest = chunks::unpacked(chunks::start(readers, workspace, MANIFEST)).await?;
    let Manifest { settings, view, files, .. } =
        Manifest::parse(&manifest, MAX_COLUMNS).map_err(|refusal| match refusal {
            Refusal::Damaged(detail) => damaged(&detail),
            Refusal::Newer(version) => ReadError::Limit(format!(
                "it is a workspace of format {version}, from a newer Milepost; this one reads up to format {VERSION}"
            )),
        })?;
    let with_table = |file: SavedFile| {
        let table = FileRows {
            mapping: file.mapping.clone(),
            dictionaries: Vec::new(),
            parts: Vec::new(),
            rows: RowTally::default(),
            dropped: file.crowded_columns.clone(),
        };
        (file, Arc::new(table))
    };
    Ok(Workspace { settings, view, files: files.into_iter().map(with_table).collect() })
}

pub async fn open<R: Readers>(
    readers: &R,
    workspace: &Located<R::File>,
    meter: &Meter<'_>,
) -> Result<Workspace, ReadError> {
    let mut opened = described(readers, workspace).await?;
    let mut chunks = Reader::new(readers, workspace, manifest::chunk_name, meter);
    for (file, table) in &mut opened.files {
        let table = Arc::get_mut(table).expect("not shared yet");
        read_rows(&mut chunks, file, table).await?;
        meter.reserve(0, table.bytes_to_derive())?;
    }
    let is_whole = chunks.is_at_end();
    is_whole.then_some(opened).ok_or_else(|| damaged("it holds more than its manifest lists"))
}

async fn read_rows(
    chunks: &mut Reader<'_>,
    file: &SavedFile,
    table: &mut FileRows,
) -> Result<(), ReadError> {
    for _ in 0..=file.mapping.columns.len() {
        chunks.fill().await?;
        table.dictionaries.push(Arc::new(chunks.record(|records| records.dictionary())?));
    }
    let mut rows = 0;
    for _ in 0..file.segments {
        chunks.fill().await?;
        let part = chunks.record(|records| records.segment(&file.mapping, &table.dictionaries))?;
        part.count_into(&mut table.rows);
        rows += part.rows as u64;
        table.segments.push(part);
        if rows > MOST_ROWS {
            return Err(damaged("it claims too many rows"));
        }
    }
    let (used, skipped, set_aside) = (table.rows.used, file.rows_skipped, file.rows_set_aside);
    let read = used + skipped + set_aside;
    table.rows = RowTally { read, used, repeats: 0, skipped, set_aside };
    Ok(())
}
