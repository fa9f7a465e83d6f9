//! Runs the searches over every step, and ranks what they find.

use std::cmp::Reverse;

use milepost_model::{
    Arrange, Day,
    query::Dimension,
    report::{
        causes::{Cause, CauseKind, Causes},
        lags::Step,
    },
};

use super::{
    evidence::{Evidence, Lead},
    factor::{Factor, MOST_PAIRED, Split},
    mix,
    observations::Observations,
    rate,
    sample::Sample,
    shift::{self, Point, Shift},
    standing::Model,
    statuses::Statuses,
    stopwatch::Stopwatch,
};
use crate::{
    aggregate::Scope,
    dataset::Dataset,
    hindsight::{Labels, Progress, Verdict},
    pause::pause,
};

/// Lines times steps times splits. This bounds the time of a search, however large the files.
const MOST_WORK: usize = 16_000_000;
const SMALLEST_SAMPLE: usize = 40_000;
const LARGEST_SAMPLE: usize = 150_000;
const MOST_SLOWDOWNS_IN_A_STEP: usize = 4;

/// The causes in these steps, among the scope's lines that were ordered by a day.
pub async fn find(scope: &Scope<'_>, steps: &[Step], until: Day) -> Causes {
    let (data, columns) = (scope.data, scope.data.dimensions());
    let dimensions = columns.len() + data.catalog.statuses.dimensions.len();
    let most_splits = dimensions + dimensions.min(MOST_PAIRED).pow(2) / 2;
    let size = MOST_WORK / (most_splits * steps.len()).max(1);
    let sample = Sample::draw(scope, until, size.clamp(SMALLEST_SAMPLE, LARGEST_SAMPLE));
    let (Some(&first), Some(&last)) = (sample.months.first(), sample.months.last()) else {
        return Causes::default();
    };
    pause().await;
    let labels = Labels::among(data, &sample.lines);
    let of_columns = factors(data, &columns, &sample, &labels).await;
    let statuses = match data.traced_in_stretches().await {
        Some(traced) => Some(Statuses::of(data, traced, &sample, &labels).await),
        None => None,
    };
    let mut causes = Causes::default();
    for &step in steps {
        pause().await;
        let of_statuses = statuses.as_ref().map_or(Vec::new(), |it| it.factors(step));
        let splits = Split::all(&of_columns.iter().chain(&of_statuses).collect::<Vec<_>>());
        let stopwatch = Stopwatch::new(scope, &sample, step);
        let lags = Observations::of_lags(&sample, &stopwatch);
        if could_show_a_change(&lags) {
            causes.searched = Some((scope.months.month(first), scope.months.month(last)));
        }
        let evidence = Evidence { scope, sample: &sample, stopwatch: &stopwatch, until };
        let leads = leads(lags, &splits, steps.len()).await;
        pause().await;
        causes.found.extend(evidence.measure(&leads));
    }
    causes.found.arrange_by_key(|it| (it.kind == CauseKind::Standing, Reverse(time_added(it))));
    causes
}

/// Every column that could tell some of the lines from others, without restating their outcome.
async fn factors(
    data: &Dataset,
    columns: &[Dimension],
    sample: &Sample<'_>,
    labels: &Labels<'_>,
) -> Vec<Factor> {
    let (progress, mut factors) = (Progress::among(data, &sample.lines), Vec::new());
    for column in columns {
        pause().await;
        let index = data.dimension_index(column);
        if let Some(at) = index.filter(|&at| labels.verdict(at) == Verdict::Free) {
            let is_hidden = progress.unfinished_values(at);
            factors.extend(Factor::new(data, column, &sample.codes(at), &is_hidden));
        }
    }
    factors
}

/// Whether some month has lines enough before it and since.
fn could_show_a_change(lags: &Observations) -> bool {
    let months = lags.by_month().into_iter().zip(0..);
    let rising = months.map(|(sums, at)| Point { value: f64::from(at), weight: sums.weight });
    Shift::best(&rising.collect::<Vec<_>>()).is_some()
}

/// Over all the lines that it has affected.
fn time_added(cause: &Cause) -> i128 {
    let months = cause.months.iter().filter(|it| Some(it.month) >= cause.since);
    let lines: u64 = months.map(|it| it.segment.lines + it.rest.lines).sum();
    i128::from(cause.contribution.0) * i128::from(lines)
}

async fn leads<'f>(
    mut lags: Observations<'f>,
    splits: &[Split<'f>],
    steps: usize,
) -> Vec<Lead<'f>> {
    let (sample, usual) = (lags.sample, lags.sums().mean());
    let segments: usize = splits.iter().map(|split| split.segments().count()).sum();
    let standing_bar = shift::bar(steps * segments);
    let change_bar = shift::bar(steps * segments * sample.months.len());
    let mut model = Model::fit(&lags, splits, standing_bar).await;
    let mut leads = Vec::<Lead>::new();

    while leads.len() < MOST_SLOWDOWNS_IN_A_STEP {
        let variance = model.residuals.sums().variance();
        let found = rate::strongest(&model.adjusted_lags(), variance, splits, change_bar).await;
        let Some(slowdown) = found else { break };
        slowdown.remove_from(&mut lags);
        slowdown.remove_from(&mut model.residuals);
        model.settle();
        let values = slowdown.segment.values();
        leads.push(Lead { kind: CauseKind::Rate, values, at: slowdown.at });
    }
    if !leads.is_empty() {
        // The slowdowns had a say in which dimensions seemed to matter.
        model = Model::fit(&lags, splits, standing_bar).await;
    }
    let of_all_lines = rate::of_all_lines(&model.adjusted_lags(), steps);
    leads.extend(of_all_lines.map(|at| Lead { kind: CauseKind::Rate, values: Vec::new(), at }));

    let slow = model.slow_segments(standing_bar);
    let mix_bar = shift::bar(steps * slow.len() * sample.months.len());
    for slow in slow {
        let values = slow.segment.values();
        if let Some(at) = mix::growth(sample, &slow, usual, mix_bar) {
            leads.push(Lead { kind: CauseKind::Mix, values, at });
        } else if slow.is_standing && slow.excess >= (usual / 5.0).max(0.25) {
            leads.push(Lead { kind: CauseKind::Standing, values, at: 0 });
        }
    }
    leads
}
