//! Reads a workspace's manifest and rows.

use std::sync::Arc;

use milepost_ingest::{ReadError, limits::MAX_COLUMNS};
use milepost_model::{
    Query, Settings,
    inventory::RowTally,
    manifest::{self, MANIFEST, Manifest, SavedFile},
    reading::Damage,
};
use milepost_store::file_rows::FileRows;

use super::{
    chunks::{self, Reader, damaged},
    saved_file::Saved,
};
use crate::load::{Archive, Meter, Readers};

/// Row ids have 32 bits, and a session may hold several files.
const MOST_ROWS: u64 = 1 << 31;

pub struct Workspace {
    pub settings: Settings,
    pub view: Query,
    pub files: Vec<Saved>,
}

/// Its files have no rows yet.
pub async fn described<R: Readers>(
    readers: &R,
    workspace: &Archive<R::File>,
) -> Result<Workspace, ReadError> {
    let manifest = chunks::unpacked(chunks::start(readers, workspace, MANIFEST)).await?;
    let Manifest { settings, view, files, .. } = Manifest::parse(&manifest, MAX_COLUMNS)?;
    let without_rows = |file: SavedFile| {
        let stored = FileRows {
            mapping: file.mapping.clone(),
            dictionaries: Vec::new(),
            segments: Vec::new(),
            tally: RowTally::default(),
            crowded: file.crowded_columns.clone(),
        };
        Saved { file, rows: Arc::new(stored) }
    };
    Ok(Workspace { settings, view, files: files.into_iter().map(without_rows).collect() })
}

pub async fn open<R: Readers>(
    readers: &R,
    workspace: &Archive<R::File>,
    meter: &Meter<'_>,
) -> Result<Workspace, ReadError> {
    let mut opened = described(readers, workspace).await?;
    let mut chunks = Reader::new(readers, workspace, manifest::chunk_name, meter);
    for Saved { file, rows: stored } in &mut opened.files {
        let stored = Arc::get_mut(stored).expect("not shared yet");
        read_rows(&mut chunks, file, stored).await?;
        meter.reserve(0, stored.bytes_to_derive())?;
    }
    let is_whole = chunks.is_at_end();
    is_whole.then_some(opened).ok_or_else(|| damaged(Damage::UnlistedData))
}

async fn read_rows(
    chunks: &mut Reader<'_>,
    file: &SavedFile,
    stored: &mut FileRows,
) -> Result<(), ReadError> {
    for _ in 0..=file.mapping.columns.len() {
        chunks.fill().await?;
        stored.dictionaries.push(Arc::new(chunks.record(|records| records.dictionary())?));
    }
    let mut rows = 0;
    for _ in 0..file.segments {
        chunks.fill().await?;
        let segment =
            chunks.record(|records| records.segment(&file.mapping, &stored.dictionaries))?;
        segment.count_into(&mut stored.tally);
        rows += segment.rows as u64;
        stored.segments.push(segment);
        if rows > MOST_ROWS {
            return Err(damaged(Damage::TooManyRows));
        }
    }
    let (used, skipped, set_aside) = (stored.tally.used, file.rows_skipped, file.rows_set_aside);
    let read = used + skipped + set_aside;
    stored.tally = RowTally { read, used, repeats: 0, skipped, set_aside };
    Ok(())
}
