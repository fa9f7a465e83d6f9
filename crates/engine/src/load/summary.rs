//! Describes the loaded files to the user.

use std::collections::{BTreeMap, BTreeSet};

use milepost_infer::{paths, recognise};
use milepost_ingest::{evidence::Verdict, header, limits::MAX_ATTRIBUTE_VALUES, sink};
use milepost_model::{
    Mapping, Role,
    inventory::{ColumnPreview, FileSummary, RowTally},
    left_out::{LeftOut, Unused},
    sample::is_sample,
};

use super::file::LoadedFile;

/// More than are shown, since some of them may be titles or totals.
const PREVIEWED_ROWS: usize = 20;

impl<F> LoadedFile<F> {
    pub fn previews(&self) -> Vec<ColumnPreview> {
        let plan = self.read_plan(self.mapping());
        let mut previews =
            sink::preview(&plan, &self.sample.rows[..self.sample.rows.len().min(PREVIEWED_ROWS)]).0;
        for (column, preview) in previews.iter_mut().enumerate() {
            preview.note = self.why_unused(column).filter(|why| *why != Unused::Ignored);
        }
        previews
    }

    /// Without previews.
    pub fn summary(&self, rows: Option<RowTally>) -> FileSummary {
        let file =
            recognise::could_list_anything(&self.sample.names).then(|| self.place.title.clone());
        FileSummary {
            id: self.id,
            name: self.place.name.clone(),
            bytes: self.bytes,
            format: self.storage.clone(),
            has_instants: self.rows().is_some_and(|rows| rows.instants.count > 0),
            can_be_read_again: !self.is_restored(),
            is_sample: self.sample.rows.first().is_some_and(|row| is_sample(&self.place.name, row)),
            mapping: Mapping { file, ..self.mapping_as_used() },
            previews: Vec::new(),
            rows,
        }
    }

    /// With the date order and decimal mark that some cell depended on.
    pub fn mapping_as_used(&self) -> Mapping {
        let mut mapping = self.mapping().clone();
        let rows = self.rows();
        mapping.date_order =
            rows.filter(|it| it.dates != Verdict::Moot).map(|_| self.plan.date_order);
        mapping.decimal_mark =
            rows.filter(|it| it.numbers != Verdict::Moot).map(|_| self.plan.decimal_mark);
        mapping
    }

    fn why_unused(&self, column: usize) -> Option<Unused> {
        if let Some((_, type_name)) = self.sample.unusable.iter().find(|it| it.0 == column) {
            return Some(Unused::Type(type_name.clone()));
        }
        if self.rows().is_some_and(|rows| rows.stored.crowded.contains(&column)) {
            return Some(Unused::Crowded(MAX_ATTRIBUTE_VALUES as u64));
        }
        let described = &self.mapping().columns[column];
        let is_margin = described.name == header::unnamed(column)
            && self.sample.rows.iter().all(|row| row[column].is_empty());
        (described.role == Role::Ignore && !is_margin).then_some(Unused::Ignored)
    }
}

/// The sheets, lists and columns that no figure uses. A table's columns are listed once.
pub fn left_out<F>(files: &[LoadedFile<F>]) -> Vec<LeftOut> {
    let mut all = Vec::new();
    let mut columns: BTreeMap<_, (&str, Vec<String>)> = BTreeMap::new();
    let mut lists = BTreeSet::new();
    for file in files {
        let workbook = paths::base_name(&file.place.path);
        all.extend(
            file.unread_sheets
                .iter()
                .map(|sheet| LeftOut::Sheet { workbook: workbook.into(), sheet: sheet.clone() }),
        );
        let name = if file.place.is_part { &file.place.title } else { &file.place.name };
        if file.mapping().is_unused() {
            all.extend(lists.insert(file.table).then(|| LeftOut::List { name: name.clone() }));
            continue;
        }
        for (index, column) in
            file.sample.names.iter().enumerate().filter(|_| file.rows().is_some())
        {
            let Some(why) = file.why_unused(index) else { continue };
            let (_, names) = columns.entry((file.table, why)).or_insert((name, Vec::new()));
            names.extend((!names.contains(column)).then(|| column.clone()));
        }
    }
    all.extend(columns.into_iter().map(|((_, why), (name, columns))| LeftOut::Columns {
        name: name.into(),
        columns,
        why,
    }));
    all
}
