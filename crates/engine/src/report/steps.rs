//! Which steps of the process a query is about.

use milepost_model::MilestoneKey;
use milepost_model::report::lags::Step;

use crate::aggregate::Scope;

/// From each milestone to the next.
pub fn neighbours(scope: &Scope) -> Vec<Step> {
    (1..scope.data.milestones.len()).map(|to| Step { from: to - 1, to }).collect()
}

/// From the first milestone to the last, if there are at least two.
pub fn whole_process(scope: &Scope) -> Option<Step> {
    Some(Step { from: 0, to: scope.data.milestones.len().checked_sub(1)? })
        .filter(|step| step.to > 0)
}

/// The query's step, or the whole process if it names none that runs forward.
pub fn chosen(scope: &Scope) -> Option<Step> {
    let (whole, lag) = (whole_process(scope)?, &scope.query.lag);
    let milestone = |key: &Option<MilestoneKey>| scope.milestone(key.as_deref()?);
    let (from, to) =
        (milestone(&lag.from).unwrap_or(whole.from), milestone(&lag.to).unwrap_or(whole.to));
    Some(if from == to { whole } else { Step { from: from.min(to), to: from.max(to) } })
}

/// The steps to measure for a report on one step that also shows the neighbouring ones.
pub struct Steps {
    /// The neighbouring steps, and then the main one unless it is among them.
    pub all: Vec<Step>,
    /// How many of them are neighbouring steps.
    pub neighbours: usize,
    /// The index of the main one.
    pub main: usize,
}

impl Steps {
    pub fn around(scope: &Scope, main: Step) -> Steps {
        let mut all = neighbours(scope);
        let neighbours = all.len();
        let main = all.iter().position(|&step| step == main).unwrap_or_else(|| {
            all.push(main);
            neighbours
        });
        Steps { all, neighbours, main }
    }
}
