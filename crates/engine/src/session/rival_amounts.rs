//! Tries other readings of the amount, so that each can be offered with the sales that it gives.

use std::collections::BTreeSet;

use milepost_infer::rival_amounts::{self, Table};
use milepost_model::{
    Arrange, Kind, Mapping, Query, Settings,
    question::AmountFault,
    rival_amounts::{AmountChoice, AmountReading},
};

use super::state::Session;
use crate::{
    dataset::Dataset,
    load::{self, LoadedFile, Loader, Readers},
    report::{QueryCache, Viewer},
};

/// Each try reads the files again.
const MOST_TRIES: usize = 6;
const MOST_RIVALS: usize = 3;

impl<F: Clone> Session<F> {
    /// The reading in force, and then those that give other sales. Each is really built, so its
    /// figure is the one that choosing it gives. The commonest currency stands in for `currency`.
    pub async fn amount_readings<R: Readers<File = F>>(
        &self,
        readers: &R,
        currency: Option<&str>,
    ) -> Vec<AmountReading> {
        let kept = self.settings_keeping_roles();
        let in_force = match &self.derived.dataset {
            _ if !self.questions.is_empty() => None,
            Some(data) => reading(data, None, kept, currency),
            None => self.try_reading(readers, None, kept, currency).await,
        };
        let mut readings: Vec<AmountReading> = in_force.into_iter().collect();
        let may_repeat =
            self.derived.doubt.as_ref().is_some_and(|it| it.fault == AmountFault::RepeatedOnRows);
        let choices = rival_amounts::choices(&tables(&self.tables_of_sales()), may_repeat);
        let is_asked_otherwise = self.derived.dataset.is_none()
            && self.derived.doubt.as_ref().is_some_and(|it| !it.fault.has_rivals());
        for choice in choices.into_iter().take(if is_asked_otherwise { 0 } else { MOST_TRIES }) {
            if readings.is_empty() || readings.len() > MOST_RIVALS {
                break;
            }
            let Some(settings) = self.settings_choosing(&choice) else { continue };
            let rival = self.try_reading(readers, Some(choice), settings, currency).await;
            // Rounding each line moves a total a little, and makes no other reading.
            let is_new = |rival: &AmountReading| {
                let sales = rival.net_sales.0;
                let is_apart = |it: &AmountReading| {
                    it.net_sales.0.abs_diff(sales) > sales.unsigned_abs() / 10_000
                };
                // Beside sales that nothing puts in doubt, a small part of them is a tax or a fee.
                let is_minor =
                    self.derived.doubt.is_none() && sales.abs() < readings[0].net_sales.0 / 8;
                sales != 0 && !is_minor && readings.iter().all(is_apart)
            };
            readings.extend(rival.filter(is_new));
        }
        readers.dismiss();
        readings
    }

    /// The settings under which the amount comes from this column. `None` if no file that can be
    /// read again has it.
    pub fn settings_choosing(&self, choice: &AmountChoice) -> Option<Settings> {
        let files = self.tables_of_sales();
        let mappings = rival_amounts::choose(&tables(&files), choice)?;
        Some(self.settings_with(files.into_iter().zip(mappings)))
    }

    /// The settings that make the roles of the tables of orders the user's own choice.
    pub fn settings_keeping_roles(&self) -> Settings {
        let files = self.tables_of_sales().into_iter();
        self.settings_with(files.map(|file| (file, file.mapping().clone())))
    }

    fn settings_with<'a>(
        &'a self,
        mappings: impl Iterator<Item = (&'a LoadedFile<F>, Mapping)>,
    ) -> Settings {
        let mut settings = self.settings.clone();
        for (file, mapping) in mappings {
            let Mapping { date_order, decimal_mark, .. } = file.plan.mapping;
            settings.set_mapping(Mapping { date_order, decimal_mark, ..mapping });
        }
        settings
    }

    /// The widest file of each, with tables of lines first.
    fn tables_of_sales(&self) -> Vec<&LoadedFile<F>> {
        let mut files: Vec<_> =
            self.files.iter().filter(|it| it.mapping().kind != Kind::Lookup).collect();
        files
            .arrange_by_key(|it| (!it.mapping().names_lines(), usize::MAX - it.sample.names.len()));
        let mut seen: BTreeSet<_> =
            files.iter().filter(|it| it.is_restored()).map(|it| it.table).collect();
        files.retain(|file| seen.insert(file.table));
        files
    }

    async fn try_reading<R: Readers<File = F>>(
        &self,
        readers: &R,
        choice: Option<AmountChoice>,
        settings: Settings,
        currency: Option<&str>,
    ) -> Option<AmountReading> {
        let (mut files, meter) = (self.files.clone(), self.meter(0, &|_, _| {}));
        let loader = Loader { readers, meter: &meter, settings: &settings };
        let failures = loader.read(&mut files, Some(&self.settings)).await;
        if !failures.is_empty() || !load::questions(&files, &settings).is_empty() {
            return None;
        }
        reading(&self.derive(&files, &settings).ok()?.dataset?, choice, settings, currency)
    }
}

fn tables<'a, F>(files: &[&'a LoadedFile<F>]) -> Vec<Table<'a>> {
    files.iter().map(|file| (&*file.sample, file.mapping())).collect()
}

fn reading(
    data: &Dataset,
    choice: Option<AmountChoice>,
    settings: Settings,
    currency: Option<&str>,
) -> Option<AmountReading> {
    let commonest = data.currencies.first().map(|(_, it)| it.currency.as_str());
    let query = Query { currency: currency.or(commonest).map(Into::into), ..Query::default() };
    let viewer = Viewer { data, settings: &settings, cache: &QueryCache::default() };
    let net_sales = viewer.money(&query).ok()?.booked;
    let rule = data.amount_rule.clone();
    Some(AmountReading { choice, rule, net_sales, currency: query.currency, settings })
}
