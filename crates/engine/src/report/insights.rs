//! A few findings for the overview, made only where there are lines enough to tell.

use milepost_model::{
    Day, Month,
    report::{Insight, open::AGE_BANDS},
};

use crate::aggregate::{
    Ageing, Scope, Total,
    lags::{Histogram, StepHistograms},
};

const LEAST_LINES: u64 = 30;
const LEAST_STUCK_LINES: u64 = 5;
/// The first of the age bands that count as stuck.
const STUCK_BAND: usize = 3;

pub fn find(scope: &Scope, steps: &[StepHistograms], ageing: &Ageing) -> Vec<Insight> {
    [slowest_step(scope, steps), largest_change(scope, steps), most_stuck(ageing)]
        .into_iter()
        .flatten()
        .collect()
}

fn slowest_step(scope: &Scope, steps: &[StepHistograms]) -> Option<Insight> {
    let spread = |step: &StepHistograms| {
        let figures = step.figures();
        Some((step.step, figures.spread.filter(|_| figures.finished >= LEAST_LINES)?))
    };
    let spreads: Vec<_> = steps.iter().filter_map(spread).collect();
    let &(step, spread) = spreads.iter().max_by_key(|(_, spread)| (spread.p50, spread.mean))?;
    (spreads.len() > 1 && spread.p90 > 0).then_some(Insight::SlowestStep {
        step,
        unit: scope.query.lag.unit,
        p50: spread.p50,
        p90: spread.p90,
    })
}

/// Between the last two whole quarters, counting the lines that still wait.
fn largest_change(scope: &Scope, steps: &[StepHistograms]) -> Option<Insight> {
    let end = scope.query.dates.to.map_or(scope.as_of, |to| to.min(scope.as_of));
    let quarter = Day(end.0 + 1).month().period_start(3, scope.year_start()).plus(-3);
    let median = |step: &StepHistograms, quarter: Month| {
        let start = scope.data.months.of_month(quarter)?;
        let figures = Histogram::merged(step.by_month.get(start..start + 3)?).figures(None);
        figures.adjusted_p50.filter(|_| figures.finished >= LEAST_LINES)
    };
    let medians = steps.iter().filter_map(|step| {
        Some((step.step, median(step, quarter.plus(-3))?, median(step, quarter)?))
    });
    let (step, p50_before, p50) = medians.max_by_key(|&(_, before, now)| now.abs_diff(before))?;
    let is_a_fifth_or_more = p50 != p50_before && p50.abs_diff(p50_before) * 5 >= p50_before;
    let unit = scope.query.lag.unit;
    is_a_fifth_or_more.then_some(Insight::LargestChange { step, unit, quarter, p50_before, p50 })
}

fn most_stuck(ageing: &Ageing) -> Option<Insight> {
    let by_stage = ageing.by_stage.iter().map(|bands| bands[STUCK_BAND..].iter().sum::<Total>());
    let (stage, stuck) = by_stage
        .enumerate()
        .filter(|(_, stuck)| stuck.lines >= LEAST_STUCK_LINES)
        .max_by_key(|(_, stuck)| (stuck.amount, stuck.lines))?;
    let (least_idle_days, _) = AGE_BANDS[STUCK_BAND];
    Some(Insight::MostStuck { stage, stuck: stuck.into(), idle_over_days: least_idle_days - 1 })
}
