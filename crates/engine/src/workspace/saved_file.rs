//! Entries that go into a workspace or come from one, and can't be read again.

use std::sync::Arc;

use milepost_ingest::{
    evidence::{Verdict, Witness},
    format::Layout,
    plan::Plan,
    sample::Sample,
    task::{FormatKind, Found},
};
use milepost_model::{Mapping, Settings, inventory::FileId, sort};

use super::{
    Entry, Input,
    entry::preferences,
    paths::{base_name, is_part},
};
use crate::{store::Table, workspace::SavedFile};

pub const ADD_IT_AGAIN: &str = "it came from a workspace, which holds its columns only as they \
    were read; add the file itself, then make the change";

fn verdict<R>(reading: Option<R>, was_chosen: bool) -> Verdict<R> {
    let witness = Witness { position: 0, column: 0, value: String::new() };
    match reading {
        None => Verdict::Moot,
        Some(_) if was_chosen => Verdict::Open { witness, mixed: false },
        Some(reading) => Verdict::Proved(reading),
    }
}

impl<F: Clone> Entry<F> {
    /// `None` while the file waits for an answer.
    pub fn saved(&self, group: u32) -> Option<(SavedFile, Arc<Table>)> {
        let table = self.content.clone().ok()?;
        let (summary, sample) = (self.summary(None), &self.found.layout.sample);
        let shown_rows = summary.previews.first().map_or(0, |preview| preview.cells.len());
        let path = &self.input.path;
        let file = SavedFile {
            path: if is_part(path) { path } else { base_name(path) }.to_owned(),
            group,
            bytes: summary.bytes,
            format: summary.format,
            mapping: Mapping { file: None, ..summary.mapping },
            date_order_chosen: matches!(self.dates, Verdict::Open { .. }),
            decimal_mark_chosen: matches!(self.numbers, Verdict::Open { .. }),
            first_rows: sample.rows[..shown_rows].to_vec(),
            unusable_columns: sample.unusable.clone(),
            crowded_columns: table.dropped.clone(),
            rows_skipped: table.rows.skipped,
            rows_set_aside: table.rows.set_aside,
            segments: table.parts.len(),
        };
        Some((file, table))
    }

    /// `origin` is the workspace. Each group of parts needs a `batch` of its own.
    pub fn restored(
        file: SavedFile,
        table: Arc<Table>,
        origin: F,
        id: FileId,
        batch: u32,
    ) -> Entry<F> {
        let (dates, numbers) = file.spelling();
        let sample = Sample {
            names: file.mapping.names(),
            has_header: true,
            rows_above: 0,
            rows: file.first_rows,
            unusable: file.unusable_columns,
        };
        let layout = Layout { description: file.format, sample, ..Layout::default() };
        let found = Found { kind: FormatKind::Text, is_gzipped: false, layout };
        let input = Input { path: file.path, bytes: file.bytes, file: origin };
        let mut entry = Entry::new(input, None, found, batch);
        entry.plan = Plan::new(file.mapping);
        entry.dates = verdict(dates, file.date_order_chosen);
        entry.numbers = verdict(numbers, file.decimal_mark_chosen);
        entry.bytes_needed = table.heap_bytes() + table.bytes_to_derive();
        (entry.id, entry.is_restored, entry.content) = (id, true, Ok(table));
        entry
    }

    /// Whether these settings ask for another reading. Where they say nothing, the saved one stands.
    pub(super) fn is_contradicted(&self, settings: &Settings) -> bool {
        let (chosen, used) = (self.chosen_mapping(settings), &self.plan);
        let (dates, numbers) = preferences(chosen.as_ref(), settings);
        chosen.is_some_and(|m| (m.kind, &m.columns) != (used.mapping.kind, &used.mapping.columns))
            || matches!(self.dates, Verdict::Open { .. })
                && dates.is_some_and(|order| order != used.date_order)
            || matches!(self.numbers, Verdict::Open { .. })
                && numbers.is_some_and(|mark| mark != used.decimal_mark)
    }

    pub fn has_columns(&self, names: &[String]) -> bool {
        self.plan.mapping.arranged_for(names).is_some()
    }

    pub fn is_like(&self, other: &Entry<F>) -> bool {
        self.input.bytes == other.input.bytes && self.name() == other.name()
    }

    fn has_same_rows(&self, other: &Entry<F>) -> bool {
        let tables = self.content.as_ref().ok().zip(other.content.as_ref().ok());
        self.is_like(other) && tables.is_some_and(|(own, other)| own.has_same_rows(other))
    }
}

/// Drops each restored file that is there twice. The copy that can be read again is the one to stay.
pub fn without_copies<F: Clone>(mut entries: Vec<Entry<F>>) -> Vec<Entry<F>> {
    if !entries.iter().any(|entry| entry.is_restored) {
        return entries;
    }
    sort(&mut entries);
    let wholes: Vec<&[Entry<F>]> = entries.chunk_by(|a, b| a.whole() == b.whole()).collect();
    let is_copy = |own: &[Entry<F>], other: &[Entry<F>]| {
        own[0].is_restored
            && (!other[0].is_restored || other[0].id < own[0].id)
            && own.len() == other.len()
            && own.iter().zip(other).all(|(a, b)| a.has_same_rows(b))
    };
    let kept = wholes.iter().filter(|own| !wholes.iter().any(|other| is_copy(own, other)));
    kept.flat_map(|whole| whole.iter().cloned()).collect()
}

/// Into the order that settles ties.
pub fn sort<F: Clone>(entries: &mut [Entry<F>]) {
    sort::by_key(entries, |entry| (entry.whole(), entry.input.path.clone()));
}
