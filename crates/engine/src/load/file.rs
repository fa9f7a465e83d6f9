//! A file or sheet that was handed over.

use std::sync::Arc;

use milepost_infer::read_plan;
use milepost_infer::{FileSample, Stored, headers, paths, recognise};
use milepost_ingest::{
    evidence::{Instants, Verdict},
    plan::ReadPlan,
    sample::Sample,
    task::{FormatKind, Found},
};
use milepost_model::{
    Arrange, DateOrder, DecimalMark, FileId, Kind, Mapping, Need, Settings, TableId,
    inventory::Storage, reading::Sheet,
};
use milepost_stage::{Place, SourceFile};
use milepost_store::file_rows::FileRows;

use super::readers::Handle;

/// Cheap to clone, so that a change can work on a copy of everything that is loaded.
#[derive(Debug, Clone)]
pub struct LoadedFile<F> {
    pub id: FileId,
    pub place: Place,
    pub table: TableId,
    pub bytes: u64,
    pub storage: Storage,
    /// The sheets of its workbook that aren't read. Only the workbook's first file has them.
    pub unread_sheets: Vec<Sheet>,
    /// With its partition's columns after its own.
    pub sample: Arc<Sample>,
    /// `None` for a file from a workspace, which can't be read again.
    pub origin: Option<Origin<F>>,
    pub plan: FilePlan,
    pub content: Content,
}

/// How a file is read.
#[derive(Debug, Clone)]
pub struct FilePlan {
    /// Its date order and decimal mark are the user's choices.
    pub mapping: Mapping,
    pub date_order: DateOrder,
    pub decimal_mark: DecimalMark,
    pub time_zone: Option<String>,
}

impl FilePlan {
    pub fn new(mapping: Mapping) -> FilePlan {
        let date_order = mapping.date_order.unwrap_or(DateOrder::Dmy);
        let decimal_mark = mapping.decimal_mark.unwrap_or(DecimalMark::Point);
        FilePlan { mapping, date_order, decimal_mark, time_zone: None }
    }
}

/// What it takes to read a file.
#[derive(Debug, Clone)]
pub struct Origin<F> {
    pub handle: Handle<F>,
    /// Its sample has no rows, since it goes to a reader with every slice.
    pub found: Arc<Found>,
    /// The label that overrode the guess at its encoding.
    pub encoding: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Content {
    Unread,
    /// Its mapping lacks these, so it can't be read.
    Lacks(Vec<Need>),
    Read(Rows),
}

/// A file's rows, and what they showed about how it is spelled.
#[derive(Debug, Clone)]
pub struct Rows {
    pub stored: Arc<FileRows>,
    pub dates: Verdict<DateOrder>,
    pub numbers: Verdict<DecimalMark>,
    pub instants: Instants,
    /// The memory that they take, with the lines that are built from them.
    pub bytes_needed: u64,
}

impl<F> LoadedFile<F> {
    pub fn new(
        id: FileId,
        place: Place,
        bytes: u64,
        handle: Handle<F>,
        found: Found,
    ) -> LoadedFile<F> {
        let (table, storage, unread_sheets, sample) = Default::default();
        let plan = FilePlan::new(Mapping::new(Kind::Events, Vec::new()));
        let mut file = LoadedFile {
            id,
            place,
            table,
            bytes,
            storage,
            unread_sheets,
            sample,
            origin: None,
            plan,
            content: Content::Unread,
        };
        file.take_probe(handle, found, None);
        file
    }

    /// Starts afresh from what a probe found.
    pub fn take_probe(&mut self, handle: Handle<F>, mut found: Found, encoding: Option<String>) {
        let layout = &mut found.layout;
        recognise::name_textbook_columns(&mut layout.sample);
        let rows = std::mem::take(&mut layout.sample.rows);
        let mut sample = Sample { rows, ..layout.sample.clone() };
        // Polars writes the partition's columns into the files too.
        self.place.partition = paths::partition(&self.place.path);
        self.place
            .partition
            .retain(|(key, _)| !sample.names.iter().any(|name| name.eq_ignore_ascii_case(key)));
        for (key, value) in &self.place.partition {
            sample.names.push(key.clone());
            sample.rows.iter_mut().for_each(|row| row.push(value.clone()));
        }
        self.storage = Storage {
            description: layout.description.clone(),
            encoding: (found.kind == FormatKind::Text).then(|| layout.dialect.encoding.clone()),
            sheet: layout.sheet.clone(),
            lacks_header: !sample.has_header,
            is_gzipped: found.is_gzipped,
            is_zipped: handle.member.is_some(),
        };
        (self.sample, self.content) = (Arc::new(sample), Content::Unread);
        self.origin = Some(Origin { handle, found: Arc::new(found), encoding });
    }

    /// Roughly what it takes however few its rows are: its sample, and what is kept of each column.
    pub fn bytes_besides_rows(&self) -> u64 {
        const PER_CELL: usize = size_of::<String>() + 16;
        const PER_COLUMN: usize = 1 << 10;
        let cells = self.sample.rows.iter().flatten().map(|text| PER_CELL + text.len());
        (cells.sum::<usize>() + self.sample.names.len() * PER_COLUMN) as u64
    }

    pub fn is_restored(&self) -> bool {
        self.origin.is_none()
    }

    pub fn rows(&self) -> Option<&Rows> {
        if let Content::Read(rows) = &self.content { Some(rows) } else { None }
    }

    /// The mapping in force. Flat sales that turned out to be events were read under another.
    pub fn mapping(&self) -> &Mapping {
        self.rows().map_or(&self.plan.mapping, |rows| &rows.stored.mapping)
    }

    /// What a reader is told, to read this file under a mapping.
    pub fn read_plan(&self, mapping: &Mapping) -> ReadPlan {
        ReadPlan {
            date_order: self.plan.date_order,
            decimal_mark: self.plan.decimal_mark,
            constants: self.place.partition.iter().map(|(_, value)| value.clone()).collect(),
            time_zone: self.plan.time_zone.clone(),
            ..read_plan(mapping)
        }
    }

    pub fn has_columns(&self, names: &[String]) -> bool {
        self.plan.mapping.arranged_for(names).is_some()
    }

    /// Whether a change has left its rows as they were.
    pub fn has_rows_of(&self, other: &LoadedFile<F>) -> bool {
        let rows = self.rows().zip(other.rows());
        self.table == other.table
            && rows.is_some_and(|(own, other)| Arc::ptr_eq(&own.stored, &other.stored))
    }

    /// Whether its instants, if it has any, were read in the settings' time zone.
    pub fn is_in_time_zone(&self, settings: &Settings) -> bool {
        self.plan.time_zone == settings.time_zone
            || self.rows().is_none_or(|rows| rows.instants.count == 0)
    }

    pub fn as_sample(&self) -> FileSample<'_> {
        let stored =
            self.is_restored().then(|| Stored { table: self.table, mapping: self.mapping() });
        FileSample { place: &self.place, sample: &self.sample, stored }
    }

    /// `None` until its rows are read.
    pub fn as_source(&self) -> Option<SourceFile> {
        Some(SourceFile {
            id: self.id,
            place: self.place.clone(),
            table: self.table,
            rows: self.rows()?.stored.clone(),
        })
    }
}

/// Gives the new files that have no header that of a file like them, unless `is_settled` says no.
pub fn lend_headers<F>(files: &mut [LoadedFile<F>], is_settled: impl Fn(&LoadedFile<F>) -> bool) {
    let headed: Vec<_> =
        files.iter().filter(|it| it.sample.has_header).map(|it| it.sample.clone()).collect();
    let lacks_names = |file: &&mut LoadedFile<F>| {
        matches!(file.content, Content::Unread) && !file.sample.has_header && !is_settled(file)
    };
    for file in files.iter_mut().filter(lacks_names) {
        if let Some(names) = headers::borrowed(&file.sample, headed.iter().map(Arc::as_ref)) {
            Arc::make_mut(&mut file.sample).names = names.to_vec();
        }
    }
}

/// The order in which files are listed. The parts of one folder stay together.
pub fn sort_by_name<F>(files: &mut [LoadedFile<F>]) {
    files.arrange_by_key(|LoadedFile { place, storage, id, .. }| {
        let title = if storage.sheet.is_some() && !place.is_part {
            paths::base_name(&place.path)
        } else {
            &place.title
        };
        (
            paths::natural_key(title),
            title.to_owned(),
            place.first_part,
            paths::natural_key(&place.path),
            *id,
        )
    });
}
