//! Writes a workspace, a chunk at a time.

use std::sync::Arc;

use milepost_ingest::checksum;
use milepost_model::{Query, Settings};

use super::{
    Archive, Output, encode,
    manifest::{self, MANIFEST, Manifest, SavedFile, VERSION},
};
use crate::{Session, store::Table};

/// Small enough to read several at once and to follow on a progress bar.
const CHUNK_BYTES: usize = 4 << 20;

/// A file as a workspace holds it.
pub type Saved = (SavedFile, Arc<Table>);

impl<F: Clone> Session<F> {
    /// Writes everything that is loaded, with the settings and this view.
    pub fn save(&self, view: &Query, output: Output) -> Result<(), String> {
        let settings = self.viewer().map_err(|error| error.to_string())?.settings;
        write(&self.saved_files(), settings.clone(), view, output)
    }

    pub(super) fn saved_files(&self) -> Vec<Saved> {
        let wholes = self.entries().chunk_by(|a, b| a.whole() == b.whole());
        let numbered = wholes
            .zip(0..)
            .flat_map(|(parts, group)| parts.iter().filter_map(move |part| part.saved(group)));
        numbered.collect()
    }
}

pub fn write(
    files: &[Saved],
    settings: Settings,
    view: &Query,
    output: Output,
) -> Result<(), String> {
    let manifest = Manifest {
        milepost_workspace: VERSION,
        settings,
        view: view.clone(),
        files: files.iter().map(|(file, _)| file.clone()).collect(),
    };
    let mut writer = Writer { archive: Archive::default(), output, chunks: 0 };
    writer.entry(MANIFEST, manifest.to_json().as_bytes())?;
    let mut chunk = Vec::new();
    for (_, table) in files {
        for texts in &table.dictionaries {
            writer.make_room(&mut chunk, CHUNK_BYTES)?;
            encode::texts(&mut chunk, texts);
        }
        for part in &table.parts {
            writer.make_room(&mut chunk, CHUNK_BYTES)?;
            encode::segment(&mut chunk, part);
        }
    }
    writer.make_room(&mut chunk, 0)?;
    (writer.output)(&writer.archive.finish()?)
}

struct Writer<'a> {
    archive: Archive,
    output: Output<'a>,
    chunks: usize,
}

impl Writer<'_> {
    fn entry(&mut self, name: &str, content: &[u8]) -> Result<(), String> {
        let header = self.archive.header(name, content.len() as u64, checksum::of(content))?;
        (self.output)(&header)?;
        (self.output)(content)
    }

    fn make_room(&mut self, chunk: &mut Vec<u8>, most: usize) -> Result<(), String> {
        if chunk.len() > most {
            self.entry(&manifest::chunk_name(self.chunks), chunk)?;
            self.chunks += 1;
            chunk.clear();
        }
        Ok(())
    }
}
