//! The one step that turns loaded files and the user's choices into a plan, or into a question.

use milepost_model::{
    Day, Process,
    inventory::StatusCount,
    plan::{Checks, Plan, Schema, Slot},
    question::{FilesFault, ProcessDoubt, Question},
};
use milepost_stage::{OrderIndex, SourceFile, Stage, StagedFile};
use milepost_vocabulary::{ideas::ORDER, name::Name};

use crate::{
    amount, extracts, prices,
    process::{self, Evidence, Resolved},
    rulings, schema, table_plan,
};

/// A plan, with the rows laid out for it.
pub struct Inference {
    pub plan: Plan,
    pub stage: Stage,
    pub orders: OrderIndex,
    resolved: Resolved,
}

/// A question, with what the user needs in order to answer it.
pub struct Asked {
    pub question: Question,
    /// The proposed process, where that is the question.
    pub process: Process,
    pub statuses: Vec<StatusCount>,
}

pub enum Verdict {
    Accept,
    /// The plan was changed in a way that changes the lines.
    BuildAgain,
    Ask(Box<Asked>),
}

/// `sources` are sorted by name. `chosen` is the user's process, if they have chosen one.
pub fn infer(
    sources: &[SourceFile],
    chosen: Option<&Process>,
    today: Day,
) -> Result<Inference, Box<Asked>> {
    if let Some(fault) = schema::unexplained_date_keys(sources) {
        let (process, statuses) = Default::default();
        return Err(Box::new(Asked { question: Question::Files(fault), process, statuses }));
    }
    let mut plan = Plan { schema: schema::decide(sources), ..Plan::default() };
    extracts::identify(sources, &mut plan);

    let mut stage = milepost_stage::conform(sources, &plan);
    let mut orders =
        OrderIndex::group(&stage, stage.texts_in(Slot::ORDER).len(), StagedFile::has_orders);
    extracts::rank(sources, &mut stage, &orders, &mut plan, today);
    plan.tables = table_plan::decide(&stage, &orders, &plan);
    plan.price_list = prices::list_to_lend(&stage);
    milepost_stage::complete(&mut stage, &orders, &plan);
    rulings::decide(&stage, &orders, &mut plan);
    milepost_stage::apply_rulings(&mut stage, &plan);
    if plan.rulings.iter().any(|ruling| ruling.outcome.sets_aside()) {
        orders = OrderIndex::group(&stage, orders.order_count() as usize, StagedFile::has_orders);
    }

    let evidence = Evidence { stage: &stage, orders: &orders, schema: &plan.schema };
    let resolved = process::resolve(evidence, chosen);
    if let Some(doubt) = resolved.question(0) {
        return Err(propose(&resolved, evidence, doubt));
    }
    if resolved.milestones.is_empty() && orders.iter().next().is_some() {
        return Err(ask(&resolved, Question::Files(FilesFault::LinesWithoutDates)));
    }
    plan.process = resolved.process.clone();
    plan.milestones = resolved.milestones.clone();
    plan.steps = resolved.steps();
    plan.extracts.overlaps = extracts::overlaps(sources, &stage, &orders, &plan);
    plan.formulas_on_trial = amount::candidates(&stage);
    Ok(Inference { plan, stage, orders, resolved })
}

/// Takes in what a build of the plan found.
pub fn review(inference: &mut Inference, checks: &Checks) -> Verdict {
    let Inference { plan, stage, orders, resolved } = inference;
    let tried = std::mem::take(&mut plan.formulas_on_trial);
    if let Some(formula) = amount::better_formula(&tried, checks) {
        plan.formula = formula;
        return Verdict::BuildAgain;
    }
    plan.totals_hold_extras = amount::totals_hold_extras(checks);

    let is_settled = resolved.is_chosen || names_order_date(stage, &plan.schema);
    let starts_late = !is_settled && checks.late_starts * 2 > checks.lines_with_steps;
    let not_first = starts_late
        .then(|| ProcessDoubt::NotUsuallyFirst { milestone: resolved.milestones[0].name.clone() });
    match resolved.question(checks.blank_statuses).or(not_first) {
        Some(doubt) => {
            Verdict::Ask(propose(resolved, Evidence { stage, orders, schema: &plan.schema }, doubt))
        }
        None => Verdict::Accept,
    }
}

/// Under a heading such as `order_date`, dates out of sequence are odd lines and no other process.
fn names_order_date(stage: &Stage, schema: &Schema) -> bool {
    let slot = schema.milestone_slot("order");
    let names = stage.files.iter().filter_map(|file| file.column_name(slot?));
    names.into_iter().any(|name| Name::read(name).any(ORDER))
}

impl Inference {
    /// Most frequent first.
    pub fn statuses(&self) -> Vec<StatusCount> {
        self.resolved.status_counts()
    }
}

fn propose(resolved: &Resolved, evidence: Evidence, doubt: ProcessDoubt) -> Box<Asked> {
    ask(&process::propose(resolved.clone(), evidence), Question::Process(doubt))
}

fn ask(resolved: &Resolved, question: Question) -> Box<Asked> {
    Box::new(Asked {
        question,
        process: resolved.process.clone(),
        statuses: resolved.status_counts(),
    })
}
