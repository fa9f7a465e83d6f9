//! From loaded files to a dataset: infer a plan, build it, and let inference review what the build found.

use milepost_infer::{Asked, Inference, Verdict};
use milepost_model::{
    Day, Overflow, Process,
    inventory::StatusCount,
    question::{FilesFault, Question},
};
use milepost_stage::SourceFile;

use crate::{
    build::{self, BuildOptions, Built, Catalog, Lineage},
    dataset::{Blocks, Dataset, Metadata, Provenance},
};

/// A dataset, or the question that stands in its way.
#[derive(Default)]
pub struct Derived {
    pub process: Process,
    pub statuses: Vec<StatusCount>,
    pub question: Option<Question>,
    pub dataset: Option<Dataset>,
}

impl From<Asked> for Derived {
    fn from(Asked { question, process, statuses }: Asked) -> Derived {
        Derived { process, statuses, question: Some(question), dataset: None }
    }
}

/// `sources` are sorted by name. `chosen` is the user's process, if they have chosen one.
pub fn derive(
    sources: &[SourceFile],
    chosen: Option<&Process>,
    today: Day,
    options: BuildOptions,
) -> Result<Derived, Overflow> {
    if sources.is_empty() {
        return Ok(Derived::default());
    }
    let mut inference = match milepost_infer::infer(sources, chosen, today) {
        Ok(inference) => inference,
        Err(asked) => return Ok((*asked).into()),
    };
    loop {
        let Inference { stage, orders, plan, .. } = &inference;
        let built = build::build(stage, orders, plan, today, options)?;
        match milepost_infer::review(&mut inference, &built.tie_out.checks) {
            Verdict::Accept => return Ok(finish(inference, built, today)),
            Verdict::BuildAgain => {}
            Verdict::Ask(asked) => return Ok((*asked).into()),
        }
    }
}

fn finish(inference: Inference, built: Built, today: Day) -> Derived {
    let statuses = inference.statuses();
    let Inference { stage, orders, plan, .. } = inference;
    let Built { mut lines, monthly_sales, unallocated, tie_out, summary } = built;
    if tie_out.checks.totals_above > 0 {
        build::flag_totals(&mut lines, &plan);
    }
    let metadata = Metadata {
        catalog: Catalog::of(&stage, &plan.schema, &tie_out),
        milestones: plan.milestones.clone(),
        summary,
        amount_rule: milepost_infer::amount_rule(&stage, &plan),
    };
    let process = plan.process.clone();
    let blocks = Blocks { orders: lines, monthly: monthly_sales, unallocated };
    let provenance = Provenance::Rows(Box::new(Lineage::new(stage, orders, plan, tie_out)));
    match Dataset::new(metadata, blocks, provenance, today) {
        Ok(dataset) => Derived { process, statuses, question: None, dataset: Some(dataset) },
        Err(fault) => {
            Asked { question: Question::Files(FilesFault::Dataset(fault)), process, statuses }
                .into()
        }
    }
}
