//! Reads each table's files under one reading.

use std::{collections::BTreeSet, sync::Arc};

use futures::{StreamExt, stream};
use milepost_infer::{history, reading, recognise, tables};
use milepost_ingest::sink;
use milepost_model::{
    DateOrder, DecimalMark, FileId, Mapping, Settings, TableId, failure::Failure,
};

use super::{
    encodings,
    file::{Content, LoadedFile, lend_headers},
    meter::Meter,
    pass,
    readers::Readers,
    spelling::{Proofs, Spelling, proved},
};

/// Gives every file its table, which is named after the first of them to be loaded.
pub fn assign_tables<F>(files: &mut [LoadedFile<F>]) -> Vec<Vec<usize>> {
    let tables = tables::group(&files.iter().map(LoadedFile::as_sample).collect::<Vec<_>>());
    for members in &tables {
        let id = TableId(members.iter().map(|&index| files[index].id.0).min().unwrap_or_default());
        members.iter().for_each(|&index| files[index].table = id);
    }
    tables
}

pub struct Loader<'a, R> {
    pub readers: &'a R,
    pub meter: &'a Meter<'a>,
    pub settings: &'a Settings,
}

/// What one call has done so far.
#[derive(Default)]
struct Outcome {
    failures: Vec<(FileId, Failure)>,
    /// The files whose mapping is the user's.
    chosen: BTreeSet<FileId>,
}

impl<R: Readers> Loader<'_, R> {
    /// Reads the files that are new, and reads again those whose reading changes: under the
    /// settings, if they were `earlier` until now, or in the light of the new files of their table.
    /// A file that fails stays as it was.
    pub async fn read(
        &self,
        files: &mut [LoadedFile<R::File>],
        earlier: Option<&Settings>,
    ) -> Vec<(FileId, Failure)> {
        let mut outcome = Outcome::default();
        let unsettled =
            encodings::settle(self.readers, files, self.settings, earlier.unwrap_or(self.settings))
                .await;
        for (index, failure) in unsettled {
            outcome.failures.push((files[index].id, failure));
        }
        let is_chosen = |file: &LoadedFile<_>| {
            self.settings.mapping_for(&file.sample.names, &file.place.title).is_some()
        };
        lend_headers(files, is_chosen);
        let mut tables = assign_tables(files);
        // A new table can show what an earlier one is, so all of them are planned again.
        let samples: Vec<_> = files.iter().map(LoadedFile::as_sample).collect();
        let grouped: Vec<Vec<_>> =
            tables.iter().map(|members| members.iter().map(|&at| &samples[at]).collect()).collect();
        let readings = reading::readings(&grouped, self.settings);
        let planned: Vec<Vec<_>> = (tables.iter().zip(readings))
            .map(|(members, readings)| self.plan_table(files, members, readings, &mut outcome))
            .collect();
        let mut has_changed = planned.iter().map(|files| earlier.is_some() || !files.is_empty());
        tables.retain(|_| has_changed.next().unwrap_or(true));
        let planned = planned.into_iter().flatten().collect();
        self.read_each(files, planned, &mut outcome).await;
        // What one file proves may settle what another leaves open.
        let members: Vec<usize> = tables.concat();
        let respelled = self.respell(files, &members);
        self.read_each(files, respelled, &mut outcome).await;

        tables.retain(|members| !outcome.chosen.contains(&files[members[0]].id));
        for members in &tables {
            read_as_events_if_history(files, members);
        }
        outcome.failures
    }

    /// Updates the plans that need no read, and returns the files that do need one.
    fn plan_table(
        &self,
        files: &mut [LoadedFile<R::File>],
        members: &[usize],
        readings: Vec<reading::Reading>,
        outcome: &mut Outcome,
    ) -> Vec<(usize, LoadedFile<R::File>)> {
        let mut to_read = Vec::new();
        for (&index, reading::Reading { mapping, is_chosen }) in members.iter().zip(readings) {
            let file = &mut files[index];
            outcome.chosen.extend(is_chosen.then_some(file.id));
            let has_roles =
                |known: &Mapping| (known.kind, &known.columns) == (mapping.kind, &mapping.columns);
            let is_read_so = !matches!(file.content, Content::Unread)
                && (has_roles(&file.plan.mapping) || has_roles(file.mapping()));
            if is_read_so && file.is_in_time_zone(self.settings) {
                if is_chosen {
                    relabel(file, &mapping);
                }
                file.plan.mapping = mapping;
                continue;
            }
            let mut file = file.clone();
            file.plan.mapping = mapping;
            file.plan.time_zone.clone_from(&self.settings.time_zone);
            to_read.push((index, file));
        }

        // The samples only choose what to try first. The first few speak for the rest.
        let (mut dates, mut numbers) = (None, None);
        for (position, (_, file)) in to_read.iter_mut().enumerate() {
            if position < 8 && !file.is_restored() {
                let hints = sink::preview(&file.read_plan(&file.plan.mapping), &file.sample.rows).1;
                // Any one such date passes for another, so single cells prove nothing against this.
                let is_year_first = match DateOrder::chosen(&file.plan.mapping, self.settings) {
                    Some(chosen) => chosen == DateOrder::Ymd,
                    None => recognise::is_short_year_first(&file.sample, &file.plan.mapping),
                };
                let own = is_year_first.then_some(DateOrder::Ymd);
                (dates, numbers) = (
                    own.or(dates.filter(|it| *it == DateOrder::Ymd))
                        .or(proved(&hints.dates.verdict()))
                        .or(dates),
                    proved(&hints.numbers.verdict()).or(numbers),
                );
            }
            let plan = &mut file.plan;
            plan.date_order = dates
                .or(DateOrder::chosen(&plan.mapping, self.settings))
                .unwrap_or(plan.date_order);
            plan.decimal_mark = numbers
                .or(DecimalMark::chosen(&plan.mapping, self.settings))
                .unwrap_or(plan.decimal_mark);
        }
        to_read
    }

    fn respell(
        &self,
        files: &[LoadedFile<R::File>],
        members: &[usize],
    ) -> Vec<(usize, LoadedFile<R::File>)> {
        let (dates, numbers) = (Proofs::among(files), Proofs::among(files));
        let respelled = |&index: &usize| {
            let file = &files[index];
            let used = (file.plan.date_order, file.plan.decimal_mark);
            let wanted = (
                dates.wanted(file, self.settings).unwrap_or(used.0),
                numbers.wanted(file, self.settings).unwrap_or(used.1),
            );
            let mut file = (wanted != used).then(|| file.clone())?;
            (file.plan.date_order, file.plan.decimal_mark) = wanted;
            Some((index, file))
        };
        members.iter().filter_map(respelled).collect()
    }

    async fn read_each(
        &self,
        files: &mut [LoadedFile<R::File>],
        mut planned: Vec<(usize, LoadedFile<R::File>)>,
        outcome: &mut Outcome,
    ) {
        planned.retain(|(_, file)| outcome.failures.iter().all(|(id, _)| *id != file.id));
        for (_, file) in planned.iter().filter(|(_, file)| !matches!(file.content, Content::Unread))
        {
            self.meter.expect_again(file.bytes);
        }
        let reads = stream::iter(planned).map(async |(index, file)| {
            (index, pass::read(self.readers, file, self.settings, self.meter).await)
        });
        let mut reads = reads.buffered(self.readers.width());
        while let Some((index, result)) = reads.next().await {
            match result {
                Ok(file) => files[index] = file,
                Err(failure) => outcome.failures.push((files[index].id, failure)),
            }
        }
    }
}

fn read_as_events_if_history<F>(files: &mut [LoadedFile<F>], members: &[usize]) {
    if members.iter().all(|&index| history::as_events(files[index].mapping()).is_none()) {
        return;
    }
    let rows = members
        .iter()
        .filter_map(|&index| Some((files[index].place.first_part, &*files[index].rows()?.stored)));
    if history::holds_events(&rows.collect::<Vec<_>>()) {
        for &index in members {
            if let Some(events) = history::as_events(files[index].mapping()) {
                relabel(&mut files[index], &events);
            }
        }
    }
}

/// Gives rows another mapping that converts every column in the same way.
fn relabel<F>(file: &mut LoadedFile<F>, mapping: &Mapping) {
    if let Content::Read(rows) = &mut file.content
        && rows.stored.mapping.kind != mapping.kind
    {
        Arc::make_mut(&mut rows.stored).mapping = mapping.clone();
    }
}
