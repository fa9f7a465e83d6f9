//! From loaded files to a dataset: infer a plan, build it, and let inference review what the build found.

use std::collections::BTreeSet;

use milepost_infer::{
    Asked, Inference, Verdict,
    amount_doubt::{self, Doubt},
    recognise,
};
use milepost_model::{
    Day, FileId, Kind, Overflow, Process, Settings,
    inventory::StatusCount,
    question::{AmountDoubt, AmountFault, CellAt, FilesFault, OutOfReach, Question},
};
use milepost_stage::SourceFile;

use crate::{
    build::{self, BuildOptions, Built, Catalog, Lineage, trails::StatusCatalog},
    dataset::{Blocks, Dataset, Metadata, Provenance},
    load::LoadedFile,
};

/// A dataset, or the question that stands in its way.
#[derive(Default)]
pub struct Derived {
    pub process: Process,
    pub statuses: Vec<StatusCount>,
    pub question: Option<Question>,
    pub dataset: Option<Dataset>,
    /// What seems wrong with the amounts, whether or not the user has settled it.
    pub doubt: Option<Doubt>,
}

/// A total can't be added exactly.
#[derive(Debug)]
pub struct TooLarge {
    pub largest: Option<CellAt>,
}

impl Derived {
    /// Asks about amounts that are in doubt instead of showing them, unless the user has chosen the
    /// columns. A workspace's files were settled before it was saved.
    pub fn guarded<F>(mut self, files: &[LoadedFile<F>], settings: &Settings) -> Derived {
        if self.doubt.is_none() && self.dataset.is_some() {
            let mut tables = BTreeSet::new();
            let of_sales = (files.iter())
                .filter(|it| it.mapping().kind != Kind::Lookup && tables.insert(it.table));
            self.doubt =
                amount_doubt::from_columns(of_sales.map(|it| (it.id, &*it.sample, it.mapping())));
        }
        let Some(doubt) = self.doubt.as_ref().filter(|_| self.question.is_none()) else {
            return self;
        };
        let find = |id: &FileId| files.iter().find(|file| file.id == *id);
        let is_settled = |file: &LoadedFile<F>| {
            file.is_restored()
                || settings
                    .mapping_for(&file.sample.names, &file.place.title)
                    .is_some_and(|it| !it.roles_are_proposed)
                || settings
                    .mapping_outgrown_by(&file.sample.names)
                    .is_some_and(|it| !it.roles_are_proposed)
        };
        let mut tables = BTreeSet::new();
        let mut suspects = doubt.files.iter().filter_map(find).filter(|it| tables.insert(it.table));
        let ask = |file: &LoadedFile<F>| {
            let columns = recognise::money_columns(&file.sample, file.mapping()).into_iter();
            let candidates: Vec<_> =
                columns.map(|it| file.sample.names[it.column].clone()).collect();
            let is_empty = doubt.fault == AmountFault::NoSales;
            let has_prices = |it: &&LoadedFile<F>| {
                it.mapping().kind == Kind::Lookup && recognise::has_prices(&it.sample)
            };
            let prices = || {
                Some(OutOfReach::Prices { file: files.iter().find(has_prices)?.place.name.clone() })
            };
            let nested = || {
                Some(OutOfReach::Nested { column: recognise::nested_money(&file.sample)?.into() })
            };
            let out_of_reach = is_empty.then(|| prices().or_else(nested)).flatten();
            let is_worth_asking = !is_empty || !candidates.is_empty() || out_of_reach.is_some();
            let other = doubt.files.get(1).filter(|_| doubt.fault == AmountFault::AddedToOthers);
            let added_to = other.and_then(find).map(|other| other.place.name.clone());
            let (fault, largest) = (doubt.fault, doubt.largest.clone());
            let amount = Some(AmountDoubt { fault, candidates, out_of_reach, added_to, largest });
            let (name, missing) = (file.place.name.clone(), Vec::new());
            is_worth_asking
                .then_some((file.table, Question::Columns { file: file.id, name, missing, amount }))
        };
        match suspects.find_map(ask) {
            Some((table, question))
                if !files.iter().any(|it| it.table == table && is_settled(it)) =>
            {
                Derived { question: Some(question), dataset: None, ..self }
            }
            _ => self,
        }
    }
}

impl From<Asked> for Derived {
    fn from(Asked { question, process, statuses }: Asked) -> Derived {
        Derived { process, statuses, question: Some(question), ..Derived::default() }
    }
}

/// `sources` are sorted by name. `chosen` is the user's process, if they have chosen one.
pub fn derive(
    sources: &[SourceFile],
    chosen: Option<&Process>,
    today: Day,
    options: BuildOptions,
) -> Result<Derived, TooLarge> {
    if sources.is_empty() {
        return Ok(Derived::default());
    }
    let mut inference = match milepost_infer::infer(sources, chosen, today) {
        Ok(inference) => inference,
        Err(asked) => return Ok((*asked).into()),
    };
    loop {
        let Inference { stage, orders, plan, .. } = &inference;
        let built = build::build(stage, orders, plan, today, options)
            .map_err(|Overflow| TooLarge { largest: build::largest_cell(stage, plan) })?;
        // Later events are plans, unless there are no others: then the clock or the years are wrong,
        // or the data is made up, and to show nothing would help no one.
        if let Some(last) = built.summary.last_day.filter(|&last| last > today)
            && built.summary.last_moment.is_none()
        {
            drop((built, inference));
            return derive(sources, chosen, last, options);
        }
        match milepost_infer::review(&mut inference, &built.tie_out.checks) {
            Verdict::Accept => {
                return finish(inference, built, today)
                    .map_err(|Overflow| TooLarge { largest: None });
            }
            Verdict::BuildAgain => {}
            Verdict::Ask(asked) => return Ok((*asked).into()),
        }
    }
}

fn finish(inference: Inference, built: Built, today: Day) -> Result<Derived, Overflow> {
    let statuses = inference.statuses();
    let Inference { stage, orders, plan, .. } = inference;
    let mut doubt = amount_doubt::doubt(&stage, &orders, &plan, &built.tie_out.checks);
    if let Some(doubt) = doubt.as_mut().filter(|it| it.fault == AmountFault::OneLineOutweighs) {
        doubt.largest = build::largest_cell(&stage, &plan);
        doubt.files = doubt.largest.iter().map(|cell| cell.file).collect();
    }
    let Built { mut lines, monthly_sales, unallocated, tie_out, summary } = built;
    if tie_out.checks.totals_above > 0 {
        build::flag_totals(&mut lines, &plan);
    }
    let statements = build::statements::all(&stage, &plan.schema, &summary)?;
    let status_catalog = StatusCatalog::of(&stage, &plan, &statuses);
    let metadata = Metadata {
        catalog: Catalog::of(&stage, &plan.schema, &tie_out, statements, status_catalog),
        milestones: plan.milestones.clone(),
        delivered: plan.process.delivered_among(&plan.milestones),
        shipped: (plan.process.shipped_among(&plan.milestones).filter(|&at| at > 0))
            .or(plan.process.delivered_among(&plan.milestones)),
        summary,
        amount_rule: milepost_infer::amount_rule(&stage, &plan),
    };
    let process = plan.process.clone();
    let blocks = Blocks { orders: lines, monthly: monthly_sales, unallocated };
    let provenance = Provenance::Rows(Box::new(Lineage::new(stage, orders, plan, tie_out)));
    Ok(match Dataset::new(metadata, blocks, provenance, today) {
        Ok(dataset) => Derived { process, statuses, question: None, dataset: Some(dataset), doubt },
        Err(fault) => {
            Asked { question: Question::Files(FilesFault::Dataset(fault)), process, statuses }
                .into()
        }
    })
}
