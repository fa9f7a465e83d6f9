//! Tells the host what is loaded, and what was made of it.

use std::collections::BTreeSet;

use milepost_model::{
    MAX_MILESTONES,
    inventory::{self, Inventory},
    left_out::LeftOut,
    question::Question,
};

use super::state::Session;
use crate::load::{self, LoadedFile};

impl<F: Clone> Session<F> {
    pub fn inventory(&self) -> Inventory {
        let (data, process) = (self.derived.dataset.as_ref(), &self.derived.process);
        let mut tallies =
            data.into_iter().flat_map(|data| data.catalog.row_tallies.iter().copied());
        let summary = |file: &LoadedFile<F>| {
            file.summary(file.rows().map(|rows| tallies.next().unwrap_or(rows.stored.tally)))
        };
        let mut files: Vec<_> = self.files.iter().map(summary).collect();
        let questions = match self.questions.is_empty() {
            true => self.derived.question.iter().cloned().collect(),
            false => self.questions.clone(),
        };
        let asked = questions.iter().filter_map(|question| match question {
            Question::Columns { file, .. } => self.files.iter().position(|it| it.id == *file),
            _ => None,
        });
        for at in inventory::alike(&files).into_iter().map(|group| group[0]).chain(asked) {
            files[at].previews = self.files[at].previews();
        }
        let is_over_limit = process.milestones.len() == MAX_MILESTONES;
        let milestones = process
            .left_out
            .iter()
            .map(|key| LeftOut::Milestone { key: key.clone(), is_over_limit });
        let is_mapped = |LoadedFile { sample, place, .. }: &LoadedFile<F>| {
            self.settings.mapping_for(&sample.names, &place.title).is_some()
                || self.settings.mapping_outgrown_by(&sample.names).is_some()
        };
        let fit_no_file = !self.settings.mappings.is_empty()
            && !self.files.is_empty()
            && !self.files.iter().any(is_mapped);
        let mappings = fit_no_file.then_some(LeftOut::Mappings);
        let has_utc =
            self.files.iter().filter_map(LoadedFile::rows).any(|rows| rows.instants.in_utc > 0);

        let mut tables = BTreeSet::new();
        let described = Inventory {
            rows_set_aside: files
                .iter()
                .filter_map(|file| file.rows)
                .map(|rows| rows.set_aside)
                .sum(),
            files,
            left_out: load::left_out(&self.files)
                .into_iter()
                .chain(milestones)
                .chain(mappings)
                .collect(),
            agreement: self
                .files
                .iter()
                .filter(|it| !it.is_restored() && tables.insert(it.table))
                .find_map(|it| milepost_infer::recognise::agreement(&it.sample, it.mapping())),
            assumes_utc: has_utc && self.settings.time_zone.is_none(),
            settings: self.settings.clone(),
            questions,
            process: process.clone(),
            statuses: self.derived.statuses.clone(),
            arrival: self.arrival.clone(),
            ..Inventory::default()
        };
        let Some(data) = data else { return described };
        Inventory {
            milestones: data.milestones.clone(),
            dimensions: data.dimensions_with_hindsight(),
            first_group: data.first_group(),
            currencies: data.currencies.iter().map(|(_, currency)| currency.clone()).collect(),
            lines: data.line_count() as u64,
            span: Some((data.first_day.min(data.default_as_of), data.default_as_of)),
            amount_rule: data.amount_rule.clone(),
            has_unallocated: !data.unallocated.is_empty(),
            has_times: data.summary.timed_steps != 0,
            has_requested_dates: data.summary.first_requested.is_some(),
            label_dimensions: data.label_dimensions(),
            ..described
        }
    }
}
