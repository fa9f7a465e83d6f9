//! Turns loaded files into what a workspace holds, and back.

use std::{collections::BTreeMap, sync::Arc};

use milepost_infer::paths;
use milepost_ingest::{
    evidence::{Instants, Verdict, Witness},
    sample::Sample,
};
use milepost_model::{FileId, LoadId, TableId, manifest::SavedFile};
use milepost_store::file_rows::FileRows;

use crate::load::{Content, FilePlan, LoadedFile, Rows};

/// As many rows as the Data tab previews.
const SHOWN_ROWS: usize = 6;

#[derive(Clone)]
pub struct Saved {
    pub file: SavedFile,
    pub rows: Arc<FileRows>,
}

/// Numbers ids from 0 in their order, so that a workspace says nothing of files that were removed.
fn ranks<K: Ord>(ids: impl Iterator<Item = K>) -> BTreeMap<K, u32> {
    let mut ranks: BTreeMap<K, u32> = ids.map(|id| (id, 0)).collect();
    ranks.values_mut().zip(0..).for_each(|(rank, index)| *rank = index);
    ranks
}

/// For files that are all read.
pub fn saved<F>(files: &[LoadedFile<F>]) -> Vec<Saved> {
    let ids = ranks(files.iter().map(|file| file.id));
    let loads = ranks(files.iter().map(|file| file.place.load));
    let (mut groups, mut tables) = (BTreeMap::new(), BTreeMap::new());
    let saved = |file: &LoadedFile<F>| {
        let (rows, place, sample) = (file.rows()?, &file.place, &file.sample);
        let (next_group, next_table) = (groups.len() as u32, tables.len() as u32);
        let described = SavedFile {
            path: if place.is_part {
                paths::without_home(&place.path)
            } else {
                paths::base_name(&place.path)
            }
            .to_owned(),
            group: *groups.entry(place.first_part).or_insert(next_group),
            id: ids[&file.id],
            load: loads[&place.load],
            table: *tables.entry(file.table).or_insert(next_table),
            bytes: file.bytes,
            storage: file.storage.clone(),
            names_sheet: place.name != paths::base_name(&place.path),
            unread_sheets: file.unread_sheets.clone(),
            instants: rows.instants.count,
            instants_in_utc: rows.instants.in_utc,
            time_zone: file.plan.time_zone.clone(),
            mapping: file.mapping_as_used(),
            date_order_chosen: matches!(rows.dates, Verdict::Open { .. }),
            decimal_mark_chosen: matches!(rows.numbers, Verdict::Open { .. }),
            first_rows: sample.rows.iter().take(SHOWN_ROWS).cloned().collect(),
            unusable_columns: sample.unusable.clone(),
            crowded_columns: rows.stored.crowded.clone(),
            rows_skipped: rows.stored.tally.skipped,
            rows_set_aside: rows.stored.tally.set_aside,
            segments: rows.stored.segments.len(),
        };
        Some(Saved { file: described, rows: rows.stored.clone() })
    };
    files.iter().filter_map(saved).collect()
}

/// The files of one workspace, with ids from `first_id`. Their loads and tables get numbers among
/// those ids, and so differ from any others.
pub fn restored<F>(saved: Vec<Saved>, first_id: FileId) -> Vec<LoadedFile<F>> {
    let numbers = |of: fn(&SavedFile) -> u32| ranks(saved.iter().map(|it| of(&it.file)));
    let (loads, tables) = (numbers(|file| file.load), numbers(|file| file.table));
    // Positions keep the ids distinct, whatever an edited manifest says.
    let ids = ranks(saved.iter().zip(0..).map(|(it, position)| (it.file.id, position)));
    let mut first_parts = BTreeMap::new();
    let restore = |(Saved { file, rows }, position): (Saved, u32)| {
        let id = first_id.0 + ids[&(file.id, position)];
        let first_part = *first_parts.entry(file.group).or_insert(FileId(id));
        let is_part = file.path.contains('/') || paths::is_part(&file.path, |_| false);
        let sheet = file.storage.sheet.as_ref().filter(|_| file.names_sheet);
        let (date_order, decimal_mark) = file.spelling();
        let content = Content::Read(Rows {
            dates: verdict(date_order, file.date_order_chosen),
            numbers: verdict(decimal_mark, file.decimal_mark_chosen),
            instants: Instants {
                count: file.instants,
                in_utc: file.instants_in_utc,
                utc_seconds: None,
            },
            bytes_needed: rows.heap_bytes() + rows.bytes_to_derive(),
            stored: rows,
        });
        let mut place = paths::place(
            &file.path,
            is_part,
            sheet,
            LoadId(first_id.0 + loads[&file.load]),
            first_part,
        );
        // Older formats have the folders in the path, and no columns for them.
        let names = file.mapping.names();
        place.partition.retain(|(key, _)| names.contains(key));
        LoadedFile {
            id: FileId(id),
            place,
            table: TableId(first_id.0 + tables[&file.table]),
            bytes: file.bytes,
            unread_sheets: file.unread_sheets,
            sample: Arc::new(Sample {
                names,
                has_header: !file.storage.lacks_header,
                rows_above: 0,
                rows: file.first_rows,
                unusable: file.unusable_columns,
            }),
            storage: file.storage,
            origin: None,
            plan: FilePlan { time_zone: file.time_zone, ..FilePlan::new(file.mapping) },
            content,
        }
    };
    saved.into_iter().zip(0..).map(restore).collect()
}

fn verdict<R>(reading: Option<R>, was_chosen: bool) -> Verdict<R> {
    let witness = Witness { position: 0, column: 0, value: String::new() };
    match reading {
        None => Verdict::Moot,
        Some(_) if was_chosen => Verdict::Open { witness, mixed: false },
        Some(reading) => Verdict::Proved(reading),
    }
}
