//! The Lags tab.

use std::cmp::Reverse;

use milepost_model::{
    query::LagSort,
    report::lags::{Curve, GroupLags, LEAST_RANKED_LINES, Lags, StepTrend},
};

use super::{
    groups, periods,
    steps::{self, Steps},
};
use crate::aggregate::{
    Scope,
    lags::{Histogram, LagTable, SortFigure, StepHistograms},
};

const COMPARED_BY_DEFAULT: usize = 3;
const MOST_COMPARED: usize = 12;

/// `None` where the process has fewer than two milestones.
pub fn report(scope: &Scope, limit: usize) -> Option<Lags> {
    let steps = Steps::around(scope, steps::chosen(scope)?);
    let table = scope.lines.aggregate(scope.lag_accumulator(scope.group, &steps.all));
    let sizes = table.group_sizes(steps.main);
    let listed = sorted_groups(scope, &table, steps.main, &sizes, limit);
    let compared = compared_groups(scope, &sizes);
    let mut shown = listed.clone();
    for &code in &compared {
        if !shown.contains(&code) {
            shown.push(code);
        }
    }
    let histograms = table.histograms(&shown);
    let (chosen, neighbours) = (&histograms[steps.main], &histograms[..steps.neighbours]);

    let months = periods::order_months(scope);
    let is_short = scope.data.may_lack_slow_lines(scope.query.dates);
    let by_month = |step: &StepHistograms| {
        let figures = |index: usize| {
            let month = scope.months.month(index);
            let is_short = scope.data.may_lack_slow_lines(scope.calendar.days(month, month));
            step.by_month[index].figures(step.target).bounded_if(is_short)
        };
        months.clone().map(figures).collect()
    };
    let trend = |step: &StepHistograms| StepTrend {
        step: step.step,
        figures: step.figures().bounded_if(is_short),
        by_month: by_month(step),
    };
    let curve = |member, histogram: &Histogram| {
        let figures = histogram.figures(None);
        Curve { member, lines: figures.lines(), points: histogram.curve() }
    };
    let group_curves = compared.iter().filter_map(|&code| {
        let place = shown.iter().position(|&other| other == code)?;
        Some(curve(Some(groups::member(scope, code)), &chosen.by_group[place]))
    });
    Some(Lags {
        step: chosen.step,
        unit: scope.query.lag.unit,
        figures: chosen.figures().bounded_if(is_short),
        distribution: chosen.all.bins(),
        months: months.clone().map(|index| scope.months.month(index)).collect(),
        trend: by_month(chosen),
        steps: neighbours.iter().map(trend).collect(),
        groups: group_lags(scope, &listed, chosen, neighbours, is_short),
        group_count: sizes.iter().filter(|&&size| size > 0).count() as u64,
        curves: [curve(None, &chosen.all)].into_iter().chain(group_curves).collect(),
    })
}

/// The groups with the most lines in a step, from [`LagTable::group_sizes`].
pub fn largest_groups(scope: &Scope, sizes: &[u32], limit: usize) -> Vec<u32> {
    let occupied = groups::matching(scope, |code| sizes[code] > 0);
    groups::first(scope, &occupied, limit, |code| Reverse(u64::from(sizes[code])))
}

/// `shown` are the first of the groups that the histograms were made for.
pub fn group_lags(
    scope: &Scope,
    shown: &[u32],
    main: &StepHistograms,
    neighbours: &[StepHistograms],
    may_lack_slow_lines: bool,
) -> Vec<GroupLags> {
    let group = |(place, &code): (usize, &u32)| {
        let figures = |step: &StepHistograms| {
            step.by_group[place].figures(step.target).bounded_if(may_lack_slow_lines)
        };
        GroupLags {
            member: groups::member(scope, code),
            figures: figures(main),
            steps: neighbours.iter().map(figures).collect(),
        }
    };
    shown.iter().enumerate().map(group).collect()
}

fn compared_groups(scope: &Scope, sizes: &[u32]) -> Vec<u32> {
    let code_of = |key: &String| scope.data.code_of(scope.group.dimension, key);
    match &scope.query.lag.compare[..] {
        [] => largest_groups(scope, sizes, COMPARED_BY_DEFAULT),
        keys => keys.iter().take(MOST_COMPARED).filter_map(code_of).collect(),
    }
}

/// The first groups in the query's sort order.
fn sorted_groups(
    scope: &Scope,
    table: &LagTable,
    step: usize,
    sizes: &[u32],
    limit: usize,
) -> Vec<u32> {
    let (sort, ascending) = (scope.query.lag.sort, scope.query.lag.ascending);
    let plain = |numbers: &[u32]| {
        numbers
            .iter()
            .map(|&number| Some(SortFigure { value: number.into(), is_bound: false }))
            .collect()
    };
    let figures: Vec<Option<SortFigure>> = match sort {
        LagSort::Lines => plain(sizes),
        LagSort::Name => plain(&scope.data.label_ranks(scope.group.dimension)),
        LagSort::P50 | LagSort::P90 => table.group_percentiles(step, sort == LagSort::P90),
        LagSort::Mean => table.group_means(step),
        LagSort::Waiting => plain(&table.group_waiting(step)),
    };
    let key = |code: usize| {
        let is_too_small = sort.is_by_lag() && u64::from(sizes[code]) < LEAST_RANKED_LINES;
        // A lower bound can show that a group is slow, but never that it is fast.
        let place = |SortFigure { value, is_bound }| {
            if ascending { (is_bound, value) } else { (false, -value) }
        };
        (is_too_small, figures[code].map_or((true, i64::MAX), place))
    };
    groups::first(scope, &groups::matching(scope, |code| sizes[code] > 0), limit, key)
}
