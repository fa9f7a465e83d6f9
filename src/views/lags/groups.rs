//! Lags compared between groups.

use milepost_model::report::{
    View,
    lags::{GroupLags, LagFigures, Lags, Spread, Step},
};

use super::readings::{self, NEEDS_TWO_MILESTONES, Reading};
use crate::{
    charts::{ACCENT, Bars, Figure, Mark, Plot, Rows, Series, Spot, Style, Unit, milestone_tone},
    format,
    state::Shown,
    views::actions::{keep_member, within},
    wording,
};

fn reading<'a>(group: &GroupLags, step: Step, figures: &'a LagFigures) -> Reading<'a> {
    Reading { step, figures, within: within(Default::default(), Some(&group.member)) }
}

fn mark(shown: &Shown, group: &GroupLags, reading: &Reading) -> Mark {
    let mut mark = Mark::new(&wording::member(&group.member), &shown.step(reading.step));
    mark.actions.push(keep_member(shown, &group.member));
    reading.describe(shown, mark)
}

fn names(groups: &[GroupLags]) -> Vec<String> {
    groups.iter().map(|group| group.member.label().to_owned()).collect()
}

/// Means are stacked because, unlike percentiles, they add up.
pub fn by_step<'a>(shown: &'a Shown, groups: &'a [GroupLags], listed: &str) -> Figure<'a> {
    let title = format!("Lag by step, per {}", shown.group_noun());
    let steps = shown.inventory.milestones.len().saturating_sub(1);
    if steps == 0 {
        return Figure::absent(title, NEEDS_TWO_MILESTONES);
    } else if groups.is_empty() {
        return Figure::absent(title, "No line has begun a step.");
    }
    let step = |from: usize| Step { from, to: from + 1 };
    let mean = |group: &GroupLags, index: usize| Some(group.steps.get(index)?.spread?.mean);
    let series = (0..steps).map(|index| {
        let means = groups.iter().map(|group| Some(mean(group, index)?.to_f64())).collect();
        Series::new(&shown.step(step(index)), milestone_tone(index), Style::Bars, means)
    });
    let length = |group: &GroupLags| {
        let sum =
            (0..steps).filter_map(|index| mean(group, index)).reduce(|a, b| a.plus(b).unwrap_or(a));
        sum.map_or(format::NONE.to_owned(), |sum| format::fixed(sum, 1))
    };
    let rows = Rows {
        names: names(groups),
        figures: groups.iter().map(length).collect(),
        unit: Unit::Fractional,
        caption: format!("Mean {}", shown.lag_units()),
        bars: Bars::Stacked(series.collect()),
        rule: None,
    };
    // A group's own figures are for the chosen step on the Lags tab, and otherwise end to end.
    let whole = match &shown.report.view {
        View::Lags(lags) => lags.step,
        _ => Step { from: 0, to: steps },
    };
    let describe = move |Spot { item, series }| {
        let group = &groups[item];
        let reading = match group.steps.get(series) {
            Some(figures) => reading(group, step(series), figures),
            None => reading(group, whole, &group.figures),
        };
        mark(shown, group, &reading)
    };
    let table = move || {
        let mut table = readings::table(&[shown.query.group.label(), "Step"]);
        for group in groups {
            for (index, figures) in group.steps.iter().enumerate() {
                let names = [group.member.label(), &shown.step(step(index))];
                reading(group, step(index), figures).add_to(&mut table, &names);
            }
        }
        table
    };
    let note =
        format!("{listed}Each bar stacks the mean of each step, over the lines that finished it.");
    Figure { title, note, plot: Plot::Rows(rows), mark: Box::new(describe), table: Box::new(table) }
}

pub fn box_plots<'a>(shown: &'a Shown, lags: &'a Lags, listed: &str) -> Figure<'a> {
    let Lags { step, groups, .. } = lags;
    let title = format!("{}, per {}", shown.step(*step), shown.group_noun());
    if groups.is_empty() {
        return Figure::absent(title, "No line has begun this step.");
    }
    let spreads = || groups.iter().map(|group| group.figures.spread);
    let boxes = spreads().map(|s| s.map(|s| [s.p10, s.p25, s.p50, s.p75, s.p90].map(f64::from)));
    let figure = |spread: Option<Spread>| {
        spread.map_or(format::NONE.to_owned(), |spread| format!("{} / {}", spread.p50, spread.p90))
    };
    let rows = Rows {
        names: names(groups),
        figures: spreads().map(figure).collect(),
        unit: Unit::Whole,
        caption: format::title(&shown.lag_units()),
        bars: Bars::Boxes(ACCENT, boxes.collect()),
        rule: super::spread::target_rule(lags),
    };
    let of = move |group: &'a GroupLags| reading(group, *step, &group.figures);
    let table = move || {
        let mut table = readings::table(&[shown.query.group.label()]);
        groups.iter().for_each(|group| of(group).add_to(&mut table, &[group.member.label()]));
        table
    };
    Figure {
        title,
        note: format!("{listed}Boxes span p25 to p75, whiskers p10 to p90. Figures are p50 / p90."),
        plot: Plot::Rows(rows),
        mark: Box::new(move |spot| mark(shown, &groups[spot.item], &of(&groups[spot.item]))),
        table: Box::new(table),
    }
}
