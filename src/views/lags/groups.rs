//! Lags compared between groups.

use milepost_model::report::{
    View,
    lags::{Adjusted, GroupLags, LagFigures, Lags, Step},
};
use milepost_model::selection::Selection;
use milepost_words::{self as words, page::format};

use super::summary::{self, LagSummary};
use crate::{
    charts::{ACCENT, Bars, Figure, Mark, MarkId, Plot, Rows, Series, Style, Unit, milestone_tone},
    state::Shown,
    views::actions::{filter_to_member, within},
    wording,
};

fn lag_summary<'a>(
    shown: &Shown,
    group: &GroupLags,
    step: Step,
    figures: &'a LagFigures,
) -> LagSummary<'a> {
    let within =
        Selection { ordered: shown.cohort(), ..within(Default::default(), Some(&group.member)) };
    LagSummary { step, figures, within }
}

fn mark(shown: &Shown, group: &GroupLags, lag_summary: &LagSummary) -> Mark {
    let mut mark = Mark::new(
        &wording::member(&shown.query.group, &group.member),
        &shown.step(lag_summary.step),
    );
    mark.actions.push(filter_to_member(shown, &group.member));
    lag_summary.describe(shown, mark)
}

fn names(shown: &Shown, groups: &[GroupLags]) -> Vec<String> {
    groups.iter().map(|group| shown.member(&group.member)).collect()
}

/// Means are stacked because, unlike percentiles, they add up. `listed` says which groups are
/// shown.
pub fn by_step<'a>(
    shown: &'a Shown,
    groups: &'a [GroupLags],
    listed: Option<String>,
) -> Figure<'a> {
    let title = words::page::lags::by_step_title(&shown.query.group);
    let steps = shown.inventory.milestones.len().saturating_sub(1);
    if steps == 0 {
        return Figure::absent(title, words::page::common::NEEDS_TWO_MILESTONES);
    } else if groups.is_empty() {
        return Figure::absent(title, words::page::lags::NO_STEP_BEGUN);
    }
    let step = |from: usize| Step { from, to: from + 1 };
    let mean = |group: &GroupLags, index: usize| Some(group.steps.get(index)?.adjusted?.mean);
    let series = (0..steps).map(|index| {
        let means = groups.iter().map(|group| Some(mean(group, index)?.to_f64())).collect();
        Series::new(&shown.step(step(index)), milestone_tone(index), Style::Bars, means)
    });
    let length = |group: &GroupLags| {
        let sum =
            (0..steps).filter_map(|index| mean(group, index)).reduce(|a, b| a.plus(b).unwrap_or(a));
        // A step that no line has begun adds nothing to the bar, though it will take some time.
        let is_bound =
            group.steps.iter().any(|step| step.has_bounded_mean() || step.adjusted.is_none());
        let figure = sum
            .map_or(format::NONE.to_owned(), |sum| words::page::lags::brief_mean(sum, 1, is_bound));
        words::page::common::figure_and_count(&figure, group.figures.lines())
    };
    let rows = Rows {
        names: names(shown, groups),
        figures: groups.iter().map(length).collect(),
        unit: Unit::Fractional,
        caption: words::page::lags::mean_axis(shown.lag_unit()),
        bars: Bars::Stacked(series.collect()),
        rule: None,
    };
    // A group's own figures are for the chosen step on the Lags tab, and otherwise end to end.
    let whole = match &shown.report.view {
        View::Lags(lags) => lags.step,
        _ => Step { from: 0, to: steps },
    };
    let describe = move |MarkId { item, series }| {
        let group = &groups[item];
        let lag_summary = match group.steps.get(series) {
            Some(figures) => lag_summary(shown, group, step(series), figures),
            None => lag_summary(shown, group, whole, &group.figures),
        };
        mark(shown, group, &lag_summary)
    };
    let table = move || {
        let mut table = summary::table(&[
            &words::page::common::dimension(&shown.query.group),
            words::page::lags::STEP,
        ]);
        for group in groups {
            for (index, figures) in group.steps.iter().enumerate() {
                let names = [shown.member(&group.member), shown.step(step(index))];
                let names = names.each_ref().map(String::as_str);
                lag_summary(shown, group, step(index), figures).add_to(&mut table, &names);
            }
        }
        table
    };
    let note =
        format::sentences(listed.into_iter().chain([words::page::lags::BY_STEP_NOTE.to_owned()]));
    Figure { title, note, plot: Plot::Rows(rows), mark: Box::new(describe), table: Box::new(table) }
}

pub fn box_plots<'a>(shown: &'a Shown, lags: &'a Lags, listed: Option<String>) -> Figure<'a> {
    let Lags { step, groups, .. } = lags;
    let title = words::page::lags::box_plots_title(&shown.step(*step), &shown.query.group);
    if groups.is_empty() {
        return Figure::absent(title, words::page::lags::STEP_NOT_BEGUN);
    }
    let edges =
        |it: Adjusted| [it.p10, it.p25, it.p50, it.p75, it.p90].map(|edge| f64::from(edge.lag()));
    let boxes = groups.iter().map(|group| group.figures.adjusted.map(edges));
    let figure = |GroupLags { figures, .. }: &GroupLags| {
        let lags = figures.adjusted.map(|it| words::page::lags::p50_and_p90(it.p50, it.p90));
        words::page::common::figure_and_count(
            lags.as_deref().unwrap_or(format::NONE),
            figures.lines(),
        )
    };
    let rows = Rows {
        names: names(shown, groups),
        figures: groups.iter().map(figure).collect(),
        unit: Unit::Whole,
        caption: words::page::lags::unit(shown.lag_unit()),
        bars: Bars::Boxes(ACCENT, boxes.collect()),
        rule: super::spread::target_rule(lags),
    };
    let of = move |group: &'a GroupLags| lag_summary(shown, group, *step, &group.figures);
    let table = move || {
        let mut table = summary::table(&[&words::page::common::dimension(&shown.query.group)]);
        groups
            .iter()
            .for_each(|group| of(group).add_to(&mut table, &[&shown.member(&group.member)]));
        table
    };
    Figure {
        title,
        note: format::sentences(
            listed.into_iter().chain([words::page::lags::BOX_PLOTS_NOTE.to_owned()]),
        ),
        plot: Plot::Rows(rows),
        mark: Box::new(move |mark_id| {
            mark(shown, &groups[mark_id.item], &of(&groups[mark_id.item]))
        }),
        table: Box::new(table),
    }
}
