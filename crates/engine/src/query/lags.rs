//! The Lags tab: which steps and groups it shows, and their figures.

use milepost_model::{
    query::LagSort,
    report::lags::{Curve, GroupLags, Lags, Step, StepTrend},
};

use super::{
    counter::{Counted, Counter},
    histogram::Histogram,
    measure::Observed,
    scope::Scope,
};

const COMPARED_BY_DEFAULT: usize = 3;
const MOST_COMPARED: usize = 12;

pub fn neighbours(scope: &Scope) -> Vec<Step> {
    (1..scope.data.milestones.len()).map(|to| Step { from: to - 1, to }).collect()
}

pub fn whole_process(scope: &Scope) -> Option<Step> {
    Some(Step { from: 0, to: scope.data.milestones.len().checked_sub(1)? })
        .filter(|step| step.to > 0)
}

/// The query's step, or the whole process if it names none that runs forward.
pub fn chosen_step(scope: &Scope) -> Option<Step> {
    let (whole, lag) = (whole_process(scope)?, &scope.query.lag);
    let from = scope.milestone(lag.from.as_deref()).unwrap_or(whole.from);
    let to = scope.milestone(lag.to.as_deref()).unwrap_or(whole.to);
    Some(if from == to { whole } else { Step { from: from.min(to), to: from.max(to) } })
}

/// Of the groups that have lines in the step.
pub fn largest_groups(scope: &Scope, sizes: &[u32], limit: usize) -> Vec<u32> {
    scope.first_groups(occupied(sizes), limit, |code| -i128::from(sizes[code as usize]))
}

fn sorted_groups(
    scope: &Scope,
    counter: &Counter,
    observed: &Observed,
    sizes: &[u32],
    limit: usize,
) -> Vec<u32> {
    let query = &scope.query.lag;
    let keys: Vec<Option<i64>> = match query.sort {
        LagSort::Lines => sizes.iter().map(|&size| Some(size.into())).collect(),
        LagSort::Name => {
            scope.data.label_ranks(scope.group).into_iter().map(|rank| Some(rank.into())).collect()
        }
        sort => counter.sort_keys(observed, sort),
    };
    let sign = if query.ascending { 1 } else { -1 };
    scope.first_groups(occupied(sizes), limit, |code| {
        keys[code as usize].map_or(i128::MAX, |key| i128::from(key) * sign)
    })
}

fn occupied(sizes: &[u32]) -> Vec<u32> {
    (0..sizes.len() as u32).filter(|&code| sizes[code as usize] > 0).collect()
}

pub fn group_lags(
    scope: &Scope,
    shown: &[u32],
    chosen: &Counted,
    steps: &[Counted],
) -> Vec<GroupLags> {
    let of_slot = |counted: &Counted, slot: usize| counted.by_slot[slot].figures(counted.target);
    let group = |(slot, &code): (usize, &u32)| GroupLags {
        member: scope.member(code),
        figures: of_slot(chosen, slot),
        steps: steps.iter().map(|counted| of_slot(counted, slot)).collect(),
    };
    shown.iter().enumerate().map(group).collect()
}

/// The neighbouring steps, and `step` as well unless it is one of them. Also gives its index.
pub fn steps_with(scope: &Scope, step: Step) -> (Vec<Step>, usize) {
    let mut steps = neighbours(scope);
    let at = steps.iter().position(|&known| known == step).unwrap_or(steps.len());
    steps.extend((at == steps.len()).then_some(step));
    (steps, at)
}

pub fn report(scope: &Scope, limit: usize) -> Option<Lags> {
    let step = chosen_step(scope)?;
    let (steps, at) = steps_with(scope, step);
    let counter = Counter::of_every_line(scope, scope.group, &steps);
    let observed = &counter.observed[at];
    let sizes = counter.group_sizes(observed);
    let listed = sorted_groups(scope, &counter, observed, &sizes, limit);
    let compared = match &scope.query.lag.compare[..] {
        [] => largest_groups(scope, &sizes, COMPARED_BY_DEFAULT),
        keys => keys.iter().take(MOST_COMPARED).filter_map(|key| scope.group_code(key)).collect(),
    };
    let mut shown = listed.clone();
    for &code in &compared {
        shown.extend(Some(code).filter(|code| !shown.contains(code)));
    }
    let counted = counter.count(&shown);
    let (chosen, neighbours) = (&counted[at], &counted[..scope.data.milestones.len() - 1]);

    let months = counter.order_months();
    let by_month = |counted: &Counted| {
        counted.by_month[months.clone()].iter().map(|month| month.figures(counted.target)).collect()
    };
    let curve = |member, histogram: &Histogram| {
        let figures = histogram.figures(None);
        Curve { member, lines: figures.finished + figures.waiting, points: histogram.curve() }
    };
    let of_group = |code: &u32| {
        Some(curve(
            Some(scope.member(*code)),
            &chosen.by_slot[shown.iter().position(|c| c == code)?],
        ))
    };
    Some(Lags {
        step,
        unit: scope.query.lag.unit,
        figures: chosen.figures(),
        distribution: chosen.all.bins(),
        months: months.clone().map(|index| scope.data.month_at(index)).collect(),
        trend: by_month(chosen),
        steps: neighbours
            .iter()
            .map(|counted| StepTrend {
                step: counted.step,
                figures: counted.figures(),
                by_month: by_month(counted),
            })
            .collect(),
        groups: group_lags(scope, &listed, chosen, neighbours),
        group_count: occupied(&sizes).len() as u64,
        curves: std::iter::once(curve(None, &chosen.all))
            .chain(compared.iter().filter_map(of_group))
            .collect(),
    })
}
