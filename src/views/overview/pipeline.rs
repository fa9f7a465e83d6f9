//! The milestones in a row: the lines that reached each, those open there, and the lag onward.

use leptos::prelude::*;
use milepost_model::{
    report::{
        lags::{Adjusted, LagFigures, Step},
        overview::{Overview, Stage},
    },
    selection::{LagLines, LineSet},
};
use milepost_words as words;

use crate::{
    charts::milestone_tone,
    controls::{div, drill, heading, span},
    state::Shown,
    views::lags::summary,
};

pub fn pipeline(shown: &Shown, overview: &Overview) -> Option<AnyView> {
    if overview.pipeline.len() < 2 {
        return None;
    }
    let cancelled = (overview.cancelled.lines > 0).then(|| {
        drill(
            &words::page::overview::cancelled(&shown.tally(overview.cancelled)),
            shown.in_cohort(LineSet::Cancelled),
        )
    });
    let top = div(
        "pipeline-top",
        [
            heading(words::page::overview::PIPELINE),
            span(
                "muted pipeline-cohort",
                &words::page::overview::pipeline_note(&shown.cohort_name()),
            ),
        ]
        .into_iter()
        .chain(cancelled)
        .collect(),
    );
    let stages = overview.pipeline.iter().enumerate().map(|(index, s)| stage(shown, index, s));
    Some(div("card wide", vec![top, div("pipeline", stages.collect())]))
}

fn stage(shown: &Shown, index: usize, Stage { reached, open, onward }: &Stage) -> AnyView {
    let name = shown.milestone(index);
    let mut figures = vec![
        span("stage-name clip", &name),
        div(
            "stage-count",
            vec![drill(
                &words::page::common::lines(*reached),
                shown.in_cohort(LineSet::Reached(index)),
            )],
        ),
    ];
    if open.lines > 0 {
        let lines = LineSet::Open { stage: Some(index), idle: None };
        let text = words::page::overview::open_at_stage(
            open.lines,
            shown.has_amounts().then_some(open.amount),
        );
        figures.push(drill(&text, shown.in_cohort(lines)));
    }
    let step = Step { from: index, to: index + 1 };
    let track = onward.as_ref().map(|figures| div("track", vec![lag(shown, step, figures)]));
    view! {
        <div class=format!("stage {}", milestone_tone(index)) role="group" aria-label=name>
            {div("stage-figures", figures)}
            {track}
        </div>
    }
    .into_any()
}

fn lag(shown: &Shown, step: Step, figures: &LagFigures) -> AnyView {
    let mut parts = vec![match figures.adjusted {
        Some(Adjusted { p50, p90, .. }) => {
            let text = words::page::overview::step_lags(&shown.estimate(p50), p90);
            drill(&text, shown.in_cohort(summary::set(step, LagLines::FinishedOrWaiting)))
        }
        None => span("muted", words::page::overview::STEP_NOT_BEGUN),
    }];
    parts.extend(summary::negative_warning(shown, step, figures));
    div("track-label", parts)
}
