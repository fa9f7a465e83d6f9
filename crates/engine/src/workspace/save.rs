//! Writes a workspace, a chunk at a time.

use std::io::{self, Write};

use milepost_model::{
    Query, Settings,
    manifest::{MANIFEST, Manifest, VERSION, chunk_name},
};

use super::{chunks::Writer, encode, lines, saved_file::Saved};
use crate::{dataset::Dataset, derive::Derived};

pub fn save(
    files: &[Saved],
    settings: Settings,
    view: &Query,
    lines: Option<(&Derived, &Dataset)>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let described = files.iter().map(|saved| saved.file.clone()).collect();
    let manifest =
        Manifest { milepost_workspace: VERSION, settings, view: view.clone(), files: described };
    let mut writer = Writer::new(output);
    writer.entry(MANIFEST, manifest.to_json().as_bytes())?;
    for Saved { rows, .. } in files {
        for texts in &rows.dictionaries {
            encode::texts(writer.record(chunk_name)?, texts);
        }
        for segment in &rows.segments {
            encode::segment(writer.record(chunk_name)?, segment);
        }
    }
    writer.end_sequence(chunk_name)?;
    if let Some((derived, data)) = lines {
        lines::write(&mut writer, derived, data)?;
    }
    writer.finish()
}
