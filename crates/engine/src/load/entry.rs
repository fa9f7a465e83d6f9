use std::sync::Arc;

use milepost_infer::recognise;
use milepost_ingest::{
    ReadError,
    evidence::{Reading, Verdict},
    limits::{MAX_ATTRIBUTE_VALUES, MAX_STATUSES},
    plan::Plan,
    sink,
    task::{FormatKind, Found, Member},
};
use milepost_model::{
    DateOrder, DecimalMark, Mapping, Role, Settings,
    inventory::{Ambiguity, Failure, FileId, FileSummary, Question, RowTally},
    words,
};

use super::{
    Input, Readers, failure, paths, restored,
    slices::{self, Meter, Pass},
};
use crate::store::Table;

/// A file that was handed over: loaded, or waiting for an answer.
#[derive(Debug, Clone)]
pub struct Entry<F> {
    pub id: FileId,
    pub input: Input<F>,
    pub(super) member: Option<Member>,
    pub(super) found: Found,
    batch: u32,
    pub(super) plan: Plan,
    /// Whether the mapping came from the settings.
    is_chosen: bool,
    /// Whether it came from a workspace.
    pub is_restored: bool,
    pub(super) dates: Verdict<DateOrder>,
    pub(super) numbers: Verdict<DecimalMark>,
    pub content: Result<Arc<Table>, Question>,
    pub bytes_needed: u64,
}

impl<F: Clone> Entry<F> {
    pub(super) fn new(
        input: Input<F>,
        member: Option<Member>,
        mut found: Found,
        batch: u32,
    ) -> Entry<F> {
        recognise::name_textbook_columns(&mut found.layout.sample);
        let plan = Plan::new(Mapping::new(milepost_model::Kind::Events, Vec::new()));
        let content = Err(Question::Files { cause: String::new() });
        let (dates, numbers) = (Verdict::Moot, Verdict::Moot);
        Entry {
            id: 0,
            input,
            member,
            found,
            batch,
            plan,
            is_chosen: false,
            is_restored: false,
            dates,
            numbers,
            content,
            bytes_needed: 0,
        }
    }

    pub fn name(&self) -> &str {
        paths::base_name(&self.input.path)
    }

    /// Its name or, for a part, its folder's.
    pub fn title(&self) -> &str {
        let own = paths::without_home(&self.input.path);
        if paths::is_part(own) { own.split('/').next().unwrap_or(own) } else { self.name() }
    }

    pub fn column_names(&self) -> &[String] {
        &self.found.layout.sample.names
    }

    /// The same for the parts of one folder. The first half orders files by name.
    pub fn whole(&self) -> (String, u32, FileId) {
        match paths::whole_of(&self.input.path) {
            Some(folder) => (folder, self.batch, 0),
            None => (self.name().to_owned(), self.batch, self.id + 1),
        }
    }

    /// `settings`, with what the other parts of this file proved about its spelling.
    pub fn with_proofs_of<'e>(
        &self,
        others: impl IntoIterator<Item = &'e Entry<F>>,
        settings: &Settings,
    ) -> Settings
    where
        F: 'e,
    {
        let mut settings = settings.clone();
        let is_open = matches!(self.dates, Verdict::Open { .. })
            || matches!(self.numbers, Verdict::Open { .. });
        for part in others.into_iter().filter(|other| is_open && other.whole() == self.whole()) {
            settings.date_order = proved(&part.dates).or(settings.date_order);
            settings.decimal_mark = proved(&part.numbers).or(settings.decimal_mark);
        }
        settings
    }

    /// Whether these settings would read it differently.
    pub fn is_outdated(&self, settings: &Settings) -> bool {
        if self.is_restored {
            return self.is_contradicted(settings);
        }
        let chosen = self.chosen_mapping(settings);
        let same_roles = match &chosen {
            Some(m) => (m.kind, &m.columns) == (self.plan.mapping.kind, &self.plan.mapping.columns),
            None => !self.is_chosen,
        };
        let (dates, numbers) = preferences(chosen.as_ref(), settings);
        let used = match self.content {
            Err(Question::DateOrder(_)) => (None, numbers),
            Err(Question::DecimalMark(_)) => (dates, None),
            _ => (Some(self.plan.date_order), Some(self.plan.decimal_mark)),
        };
        !same_roles
            || matches!(self.dates, Verdict::Open { .. }) && dates != used.0
            || matches!(self.numbers, Verdict::Open { .. }) && numbers != used.1
    }

    pub async fn read<R: Readers<File = F>>(
        mut self,
        readers: &R,
        settings: &Settings,
        meter: &Meter<'_>,
    ) -> Result<Entry<F>, Failure> {
        if self.is_restored {
            return Err(Failure { name: self.name().into(), cause: restored::ADD_IT_AGAIN.into() });
        }
        match self.read_content(readers, settings, meter).await {
            Ok(content) => {
                meter.charge(self.input.bytes as f64, self.bytes_needed as i64);
                Ok(Entry { content, ..self })
            }
            Err(error) => Err(failure(&self.input.path, &error)),
        }
    }

    pub(super) fn chosen_mapping(&self, settings: &Settings) -> Option<Mapping> {
        let chosen = settings.mapping_for(self.column_names(), self.title())?;
        Some(self.without_unusable(Mapping { file: None, ..chosen }))
    }

    fn without_unusable(&self, mut mapping: Mapping) -> Mapping {
        for (column, _) in &self.found.layout.sample.unusable {
            mapping.columns[*column].role = Role::Ignore;
        }
        mapping
    }

    async fn read_content<R: Readers<File = F>>(
        &mut self,
        readers: &R,
        settings: &Settings,
        meter: &Meter<'_>,
    ) -> Result<Result<Arc<Table>, Question>, ReadError> {
        let sample = &self.found.layout.sample;
        let chosen = self.chosen_mapping(settings);
        let (date_order, decimal_mark) = preferences(chosen.as_ref(), settings);
        self.is_chosen = chosen.is_some();
        let mapping = chosen
            .unwrap_or_else(|| self.without_unusable(recognise::propose(sample, self.title())));
        self.plan = Plan::new(Mapping { date_order, decimal_mark, ..mapping });
        (self.dates, self.numbers, self.bytes_needed) = (Verdict::Moot, Verdict::Moot, 0);

        // The sample only chooses what to try first.
        let hints = sink::preview(&self.plan, &sample.rows).1;
        self.plan.date_order = proved(&hints.dates.verdict()).unwrap_or(self.plan.date_order);
        self.plan.decimal_mark = proved(&hints.numbers.verdict()).unwrap_or(self.plan.decimal_mark);
        let missing = self.plan.mapping.missing();
        if !missing.is_empty() {
            return Ok(Err(self.columns_question(missing.into_iter().map(String::from).collect())));
        }
        loop {
            let (mut table, evidence, bytes) = match slices::read(readers, self, &self.plan, meter)
                .await?
            {
                Pass::Complete { table, evidence, bytes_needed } => (table, evidence, bytes_needed),
                Pass::Encoded(encoding) => {
                    let dialect = &mut self.found.layout.dialect;
                    (dialect.encoding, dialect.encoding_unproved) = (encoding, false);
                    continue;
                }
                Pass::TooManyStatuses => {
                    let most = words::count(MAX_STATUSES as u64);
                    return Ok(Err(self.columns_question(vec![format!(
                        "a status with at most {most} distinct values"
                    )])));
                }
            };
            (self.dates, self.numbers) = (evidence.dates.verdict(), evidence.numbers.verdict());
            let planned = (self.plan.date_order, self.plan.decimal_mark);
            let dates =
                self.settle(&self.dates, date_order, planned.0).map_err(Question::DateOrder);
            let numbers =
                self.settle(&self.numbers, decimal_mark, planned.1).map_err(Question::DecimalMark);
            match dates.and_then(|dates| Ok((dates, numbers?))) {
                Err(question) => return Ok(Err(question)),
                Ok(settled) if settled != planned => {
                    (self.plan.date_order, self.plan.decimal_mark) = settled
                }
                Ok(_) => {
                    if !self.is_chosen {
                        table.reconsider_kind();
                        self.plan.mapping = table.mapping.clone();
                    }
                    self.bytes_needed = bytes;
                    return Ok(self.nothing_usable(&table).map_or(Ok(Arc::from(table)), Err));
                }
            }
        }
    }

    fn settle<R: Reading>(
        &self,
        verdict: &Verdict<R>,
        preferred: Option<R>,
        planned: R,
    ) -> Result<R, Ambiguity> {
        match verdict {
            Verdict::Moot => Ok(planned),
            Verdict::Proved(reading) => Ok(*reading),
            Verdict::Open { witness, mixed } => preferred.ok_or_else(|| Ambiguity {
                file: self.id,
                name: self.name().to_owned(),
                row: self.found.layout.sample.rows_above + witness.position + 1,
                column: self.column_names()[witness.column].clone(),
                value: witness.value.clone(),
                mixed: *mixed,
            }),
        }
    }

    fn columns_question(&self, missing: Vec<String>) -> Question {
        Question::Columns { file: self.id, name: self.name().to_owned(), missing }
    }

    fn nothing_usable(&self, table: &Table) -> Option<Question> {
        let part = table
            .parts
            .iter()
            .find(|part| table.rows.used == 0 && !part.problems.entries.is_empty())?;
        let (problem, value) = (part.problems.entries[0], part.problems.values.get(0));
        let row = part.first_row + u64::from(problem.position);
        let column =
            problem.column.map(|at| format!(", column {}", self.column_names()[usize::from(at)]));
        let (name, column, why) = (self.name(), column.unwrap_or_default(), problem.cause.words());
        Some(Question::Files {
            cause: format!(
                "{name}: none of its rows can be used. Row {row}{column}, \"{value}\": {why}."
            ),
        })
    }

    pub fn summary(&self, rows: Option<RowTally>) -> FileSummary {
        let layout = &self.found.layout;
        let mut previews =
            sink::preview(&self.plan, &layout.sample.rows[..layout.sample.rows.len().min(20)]).0;
        for (column, type_name) in &layout.sample.unusable {
            previews[*column].note = Some(format!("skipped: its type, {type_name}, can't be used"));
        }
        for &column in self.content.iter().flat_map(|table| &table.dropped) {
            let most = words::count(MAX_ATTRIBUTE_VALUES as u64);
            previews[column].note =
                Some(format!("skipped: it has more than {most} distinct values"));
        }
        let mut mapping = self.plan.mapping.clone();
        mapping.date_order =
            proved(&self.dates).or(mapping.date_order.filter(|_| self.dates != Verdict::Moot));
        mapping.decimal_mark = proved(&self.numbers)
            .or(mapping.decimal_mark.filter(|_| self.numbers != Verdict::Moot));
        mapping.file =
            recognise::could_list_anything(self.column_names()).then(|| self.title().into());
        let mut format = vec![layout.description.as_str()];
        format.extend(
            (self.found.kind == FormatKind::Text && !self.is_restored)
                .then_some(layout.dialect.encoding.as_str()),
        );
        format.extend((!layout.sample.has_header).then_some("no header"));
        format.extend(self.found.is_gzipped.then_some("gzip"));
        format.extend(self.member.as_ref().map(|_| "zip"));
        let (name, bytes) = (self.name().to_owned(), self.input.bytes);
        FileSummary { id: self.id, name, bytes, format: format.join(", "), mapping, previews, rows }
    }
}

fn proved<R: Reading>(verdict: &Verdict<R>) -> Option<R> {
    if let Verdict::Proved(reading) = verdict { Some(*reading) } else { None }
}

pub(super) fn preferences(
    chosen: Option<&Mapping>,
    settings: &Settings,
) -> (Option<DateOrder>, Option<DecimalMark>) {
    (
        chosen.and_then(|mapping| mapping.date_order).or(settings.date_order),
        chosen.and_then(|mapping| mapping.decimal_mark).or(settings.decimal_mark),
    )
}
