//! The Overview tab.

use milepost_model::{
    money::{Money, Quantity},
    query::{Measure, Period},
    report::{
        lags::{GroupLags, LagFigures},
        overview::{Overview, Service, Stage},
        period::Window,
    },
};

use super::{
    balances::{self, Layout},
    headline, lags, period,
    steps::{self, Steps},
};
use crate::aggregate::{
    ActiveSince, AgeingAccumulator, OrderedIn, PipelineAccumulator, Scope,
    lags::{LagTable, StepHistograms},
    sales::SalesMeasure,
};

pub fn report(scope: &Scope, most_groups: usize) -> Overview {
    match balances::measure(scope) {
        Measure::Amount => report_in::<Money>(scope, most_groups),
        Measure::Quantity => report_in::<Quantity>(scope, most_groups),
    }
}

fn report_in<M: SalesMeasure>(scope: &Scope, most_groups: usize) -> Overview {
    let (milestones, period) = (scope.data.milestones.len(), period::resolve(scope));
    let (dates, cohort) = (scope.query.dates, period.now.cohort());
    let whole = steps::whole_process(scope);
    let steps = whole.map(|whole| Steps::around(scope, whole));
    let all_steps = steps.as_ref().map_or(&[][..], |steps| &steps.all);
    // Under a date filter and for all time, the period's lines are those of the whole history.
    let own_steps = if cohort == dates { &[] } else { all_steps };
    let of_history = (
        whole.map(|_| scope.lag_accumulator(scope.group, all_steps)),
        AgeingAccumulator::new(milestones),
    );
    let of_cohort = (AgeingAccumulator::new(milestones), PipelineAccumulator::new(milestones));
    let of_period = (
        OrderedIn { dates: cohort, inner: of_cohort },
        headline::sales_accumulator(scope, &period),
        headline::service_accumulator(scope, period.now, own_steps),
        period.before.map(|before| headline::service_accumulator(scope, before, whole.as_slice())),
    );
    let recent = ActiveSince { day: headline::first_day(&period), inner: of_period };
    let trend = headline::trend_accumulator(scope, &period);
    let (movements, (history, ageing), (mut trend, ((waiting, pipeline), sales, now, before))) =
        scope.aggregate((
            scope.movement_accumulator::<M>(scope.group),
            OrderedIn { dates, inner: of_history },
            ActiveSince { day: trend.first_day().min(recent.day), inner: (trend, recent) },
        ));

    let (own, open, delivery) = now;
    let is_short = |window: Window| scope.data.may_lack_slow_lines(window.cohort());
    let lags = (own.as_ref().or(history.as_ref()).zip(steps.as_ref()))
        .map_or_else(LagSummary::default, |(table, steps)| {
            LagSummary::new(scope, table, steps, most_groups, is_short(period.now))
        });
    let by_month = own.and(history).map(|table| table.histograms(&[]));
    let by_month = by_month.as_ref().unwrap_or(&lags.steps);
    if let Some(steps) = &steps {
        headline::add_lags(scope, &mut trend, &by_month[steps.main]);
    }
    let neighbours = milestones.saturating_sub(1);
    let stage = |at: usize| Stage {
        reached: pipeline.reached[at],
        open: waiting.open_at(at).into(),
        onward: lags.steps[..neighbours]
            .get(at)
            .map(|step| step.figures().bounded_if(is_short(period.now))),
    };
    let layout = Layout { period: Period::Month, search: "", most_groups, until: Some(period.to) };
    let balances = balances::arrange(scope, &movements, layout);
    Overview {
        period,
        sales: headline::sales(scope, &period, &balances.periods, sales),
        now: Service { lag: lags.whole_process, open: open.into(), delivery },
        before: before.zip(period.before).map(|((lags, open, delivery), window)| Service {
            lag: lags.map(|table| table.figures(0).bounded_if(is_short(window))),
            open: open.into(),
            delivery,
        }),
        trend,
        open: ageing.open().into(),
        stale: ageing.stale().into(),
        cancelled: pipeline.cancelled.into(),
        pipeline: (0..milestones).map(stage).collect(),
        lag_groups: lags.largest_groups,
        balances,
    }
}

/// Empty where the process has fewer than two milestones.
#[derive(Default)]
struct LagSummary {
    whole_process: Option<LagFigures>,
    /// In the order of [`Steps::all`].
    steps: Vec<StepHistograms>,
    largest_groups: Vec<GroupLags>,
}

impl LagSummary {
    /// `is_short` says that the slow ones among the table's lines may be missing.
    fn new(
        scope: &Scope,
        table: &LagTable,
        steps: &Steps,
        most_groups: usize,
        is_short: bool,
    ) -> LagSummary {
        let shown = lags::largest_groups(scope, &table.group_sizes(steps.main), most_groups);
        let histograms = table.histograms(&shown);
        let (whole, neighbours) = (&histograms[steps.main], &histograms[..steps.neighbours]);
        let whole_process = Some(whole.figures().bounded_if(is_short));
        let largest_groups = lags::group_lags(scope, &shown, whole, neighbours, is_short);
        LagSummary { whole_process, steps: histograms, largest_groups }
    }
}
