//! Writes a workspace, a chunk at a time.

use std::sync::Arc;

use milepost_model::{Query, Settings};
use milepost_words::reports::query_error;

use super::{
    Output,
    chunks::Writer,
    encode, lines,
    manifest::{MANIFEST, Manifest, SavedFile, chunk_name},
};
use crate::{Session, store::FileRows};

/// From fewer rows, lines are built in a blink.
const LEAST_ROWS_FOR_LINES: u64 = 100_000;
/// What takes more memory is for the command line, which has no use for stored lines.
const MOST_BYTES_FOR_LINES: u64 = 3 << 30;

/// A file as a workspace holds it.
pub type Saved = (SavedFile, Arc<FileRows>);

impl<F: Clone> Session<F> {
    /// Writes everything that is loaded, with the settings and this view.
    pub fn save(&self, view: &Query, output: Output) -> Result<(), String> {
        let tables = || self.entries().iter().flat_map(|entry| &entry.content);
        let rows: u64 = tables().map(|table| table.rows.used).sum();
        let bytes: u64 = tables().map(|table| table.heap_bytes() + table.bytes_to_derive()).sum();
        self.save_with(view, rows >= LEAST_ROWS_FOR_LINES && bytes <= MOST_BYTES_FOR_LINES, output)
    }

    /// [`Session::save`], with or without the lines that a [`crate::Preview`] shows.
    pub fn save_with(&self, view: &Query, has_lines: bool, output: Output) -> Result<(), String> {
        let viewer = self.viewer().map_err(|error| query_error(&error))?;
        let mut writer = write(&self.saved_files(), viewer.settings.clone(), view, output)?;
        if has_lines {
            lines::write(&mut writer, self.derived(), viewer.data)?;
        }
        writer.finish()
    }

    pub(super) fn saved_files(&self) -> Vec<Saved> {
        let wholes = self.entries().chunk_by(|a, b| a.whole() == b.whole());
        let numbered = wholes
            .zip(0..)
            .flat_map(|(parts, group)| parts.iter().filter_map(move |part| part.saved(group)));
        numbered.collect()
    }
}

/// Leaves the zip open for more.
pub fn write<'a>(
    files: &[Saved],
    settings: Settings,
    view: &Query,
    output: Output<'a>,
) -> Result<Writer<'a>, String> {
    let manifest = Manifest {
        milepost_workspace: settings.format(),
        settings,
        view: view.clone(),
        files: files.iter().map(|(file, _)| file.clone()).collect(),
    };
    let mut writer = Writer::new(output);
    writer.entry(MANIFEST, manifest.to_json().as_bytes())?;
    for (_, table) in files {
        for texts in &table.dictionaries {
            encode::texts(writer.record(chunk_name)?, texts);
        }
        for part in &table.segments {
            encode::segment(writer.record(chunk_name)?, part);
        }
    }
    writer.end_sequence(chunk_name)?;
    Ok(writer)
}
