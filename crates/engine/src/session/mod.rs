//! The files and settings that are in force, and every change to them.

mod adding;
mod preview;

use std::cell::Cell;

use futures::{StreamExt, stream};
use milepost_model::{
    Day, Overflow, Settings,
    inventory::{Failure, FileId, Inventory},
    keeping::Arrival,
    report::QueryError,
};

pub use self::{
    adding::{Additions, Handed},
    preview::Preview,
};
use crate::{
    derive::{self, BuildOptions, Derived, Source},
    load::{Entry, Meter, Readers, restored},
    report::{QueryCache, Viewer},
    workspace::Baseline,
};

/// A change takes effect after its last `await`, so dropping its future cancels it cleanly.
pub struct Session<F> {
    today: Day,
    memory_limit: Option<u64>,
    options: BuildOptions,
    entries: Vec<Entry<F>>,
    settings: Settings,
    next_id: FileId,
    derived: Derived,
    selected: QueryCache,
    /// The lines before files were added, until the new ones are built.
    baseline: Option<Baseline>,
    arrival: Arrival,
}

/// Hears which file is being read, and how far the whole change is, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(&str, f64);

impl<F: Clone> Session<F> {
    pub fn new(today: Day, settings: Settings, memory_limit: Option<u64>) -> Session<F> {
        let (entries, derived, selected, baseline, arrival) = Default::default();
        Session {
            today,
            memory_limit,
            options: BuildOptions::default(),
            entries,
            settings,
            next_id: 0,
            derived,
            selected,
            baseline,
            arrival,
        }
    }

    pub fn with_build_options(self, options: BuildOptions) -> Session<F> {
        Session { options, ..self }
    }

    /// Replaces the settings. If a file that they affect can't be read again, nothing changes.
    pub async fn apply<R: Readers<File = F>>(
        &mut self,
        readers: &R,
        settings: Settings,
        progress: Progress<'_>,
    ) -> Vec<Failure> {
        self.arrival = Arrival::default();
        let refusal = |cause: String| vec![Failure { name: "Settings".into(), cause }];
        if let Err(error) = settings.check() {
            return refusal(error.to_string());
        }
        let under = |entry: &Entry<F>, settings| {
            entry.is_outdated(&entry.with_proofs_of(&self.entries, settings))
        };
        let is_outdated = |entry: &Entry<F>| {
            under(entry, &settings) && !(entry.is_restored && under(entry, &self.settings))
        };
        let (outdated, mut entries): (Vec<_>, Vec<_>) =
            self.entries.iter().cloned().partition(is_outdated);
        if outdated.is_empty() && settings.process == self.settings.process {
            (self.settings, self.selected) = (settings, QueryCache::default());
            return Vec::new();
        }
        let meter = self.meter(outdated.iter().map(|entry| entry.input.bytes).sum(), progress);
        let (read, failures) = self.read(readers, outdated, &entries, &settings, &meter).await;
        if !failures.is_empty() {
            return failures;
        }
        entries.extend(read);
        self.commit(entries, settings)
            .map_or_else(|error| refusal(error.to_string()), |()| Vec::new())
    }

    pub fn remove(&mut self, id: FileId) -> Result<(), Overflow> {
        (self.baseline, self.arrival) = Default::default();
        let entries: Vec<_> = self.entries.iter().filter(|entry| entry.id != id).cloned().collect();
        let settings = if entries.is_empty() { Settings::default() } else { self.settings.clone() };
        self.commit(entries, settings)
    }

    pub(crate) fn entries(&self) -> &[Entry<F>] {
        &self.entries
    }

    pub(crate) fn derived(&self) -> &Derived {
        &self.derived
    }

    pub fn viewer(&self) -> Result<Viewer<'_>, QueryError> {
        let answered = self.entries.iter().all(|entry| entry.content.is_ok());
        let data =
            self.derived.dataset.as_ref().filter(|_| answered).ok_or(QueryError::NothingBuilt)?;
        Ok(Viewer { data, settings: &self.settings, cache: &self.selected })
    }

    pub fn inventory(&self) -> Inventory {
        let data = self.derived.dataset.as_ref();
        let mut tallies =
            data.into_iter().flat_map(|data| data.catalog.row_tallies.iter().copied());
        let summary = |entry: &Entry<F>| {
            entry.summary(
                entry.content.as_ref().ok().map(|table| tallies.next().unwrap_or(table.rows)),
            )
        };
        let files: Vec<_> = self.entries.iter().map(summary).collect();
        let mut questions: Vec<_> =
            self.entries.iter().filter_map(|entry| entry.content.clone().err()).collect();
        if questions.is_empty() {
            questions.extend(self.derived.question.clone());
        }
        let described = Inventory {
            rows_set_aside: files
                .iter()
                .filter_map(|file| file.rows)
                .map(|rows| rows.set_aside)
                .sum(),
            files,
            settings: self.settings.clone(),
            questions,
            process: self.derived.process.clone(),
            statuses: self.derived.statuses.clone(),
            arrival: self.arrival.clone(),
            ..Inventory::default()
        };
        let Some(data) = data else { return described };
        Inventory {
            milestones: data.milestones.clone(),
            dimensions: data.dimensions(),
            currencies: data.currencies.iter().map(|(_, currency)| currency.clone()).collect(),
            lines: data.line_count() as u64,
            span: Some((data.first_day.min(data.default_as_of), data.default_as_of)),
            amount_rule: data.amount_rule.clone(),
            has_unallocated: !data.unallocated.is_empty(),
            has_times: data.totals.timed_steps != 0,
            has_requested_dates: data.totals.first_requested.is_some(),
            label_dimensions: data.label_dimensions(),
            ..described
        }
    }

    fn meter<'a>(&self, total_bytes: u64, report: Progress<'a>) -> Meter<'a> {
        let in_use: u64 = self.entries.iter().map(|entry| entry.bytes_needed).sum();
        let spare = self.memory_limit.map(|limit| limit as i64 - in_use as i64);
        Meter { report, total_bytes, done_bytes: Cell::new(0.0), spare_memory: Cell::new(spare) }
    }

    async fn read<R: Readers<File = F>>(
        &self,
        readers: &R,
        entries: Vec<Entry<F>>,
        kept: &[Entry<F>],
        settings: &Settings,
        meter: &Meter<'_>,
    ) -> (Vec<Entry<F>>, Vec<Failure>) {
        let reads = stream::iter(entries).map(|entry| entry.read(readers, settings, meter));
        let (read, mut failures) = split(reads.buffered(readers.width()).collect().await);

        // One part of a folder may prove what another leaves open.
        let all: Vec<_> = kept.iter().chain(&read).collect();
        let mut settled = Vec::new();
        for entry in &read {
            let proved = entry.with_proofs_of(all.iter().copied(), settings);
            settled.push(match entry.is_outdated(&proved) {
                true => entry.clone().read(readers, &proved, meter).await,
                false => Ok(entry.clone()),
            });
        }
        let (read, unread) = split(settled);
        failures.extend(unread);
        (read, failures)
    }

    fn commit(&mut self, mut entries: Vec<Entry<F>>, settings: Settings) -> Result<(), Overflow> {
        restored::sort(&mut entries);
        // The old lines go first, so that two snapshots are never in memory together.
        (self.derived, self.selected) = Default::default();
        match self.derive(&entries, &settings) {
            Ok(derived) => {
                (self.entries, self.settings, self.derived) = (entries, settings, derived)
            }
            Err(overflow) => {
                self.derived = self.derive(&self.entries, &self.settings)?;
                self.baseline = None;
                return Err(overflow);
            }
        }
        if let (true, Some(data)) = (self.viewer().is_ok(), &self.derived.dataset) {
            self.arrival.changes = self.baseline.take().map(|baseline| baseline.changes_in(data));
        }
        Ok(())
    }

    fn derive(&self, entries: &[Entry<F>], settings: &Settings) -> Result<Derived, Overflow> {
        let source = |entry: &Entry<F>| {
            Some(Source {
                name: entry.name().into(),
                whole: entry.whole(),
                table: entry.content.clone().ok()?,
            })
        };
        match entries.iter().filter_map(source).collect::<Vec<_>>() {
            sources if sources.is_empty() => Ok(Derived::default()),
            sources => {
                derive::derive(&sources, settings.process.as_ref(), self.today, self.options)
            }
        }
    }
}

fn split<T>(results: Vec<Result<T, Failure>>) -> (Vec<T>, Vec<Failure>) {
    let (mut good, mut failures) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => good.push(value),
            Err(failure) => failures.push(failure),
        }
    }
    (good, failures)
}
