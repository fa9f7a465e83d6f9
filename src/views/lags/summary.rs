//! One set of lag figures as a tooltip, as cells of a table, and as notes.

use leptos::prelude::*;
use milepost_model::{
    report::lags::{Adjusted, Estimate, LagFigures, Spread, Step, TargetMet},
    selection::{LagLines, LineSet, Selection},
};
use milepost_words::{self as words, page::format};

use crate::{
    charts::{Cell, Mark, Table},
    controls::{div, drill},
    state::Shown,
    views::actions::show_counted,
};

pub fn set(Step { from, to }: Step, lines: LagLines) -> LineSet {
    LineSet::Lag { from, to, lines }
}

/// The lines that missed a target.
pub fn past(target: TargetMet) -> LagLines {
    LagLines::AtLeast(target.limit.saturating_add(1))
}

/// The mean, which is only a lower bound where some line may yet raise it.
pub fn mean(shown: &Shown, figures: &LagFigures, adjusted: Adjusted) -> String {
    words::page::lags::mean(adjusted.mean, shown.lag_unit(), figures.has_bounded_mean())
}

/// The lag figures of one step, with the group or month that they were counted in.
pub struct LagSummary<'a> {
    pub step: Step,
    pub figures: &'a LagFigures,
    pub within: Selection,
}

impl LagSummary<'_> {
    fn lines(&self, lines: LagLines) -> Selection {
        Selection { set: set(self.step, lines), ..self.within.clone() }
    }

    /// Adds the figures to a tooltip, with actions that open their lines.
    pub fn describe(&self, shown: &Shown, mut mark: Mark) -> Mark {
        let LagFigures { finished, waiting, negative, spread, target, .. } = *self.figures;
        if let Some(adjusted) = self.figures.adjusted {
            mark.read(words::page::lags::P50, shown.estimate(adjusted.p50));
            mark.read(words::page::lags::P90, shown.estimate(adjusted.p90));
            mark.read(words::page::lags::MEAN, mean(shown, self.figures, adjusted));
        }
        mark.read(words::page::lags::FINISHED, words::count(finished));
        mark.read(words::page::lags::STILL_WAITING, words::count(waiting));
        if let Some(spread) = spread.filter(|_| waiting > 0) {
            mark.read(words::page::lags::P50_FINISHED_ONLY, shown.lag(spread.p50));
            mark.read(words::page::lags::P90_FINISHED_ONLY, shown.lag(spread.p90));
        }
        if self.figures.many_negative() {
            mark.read(words::page::lags::NEGATIVE_LEFT_OUT, words::count(negative));
        }
        if let Some(target) = target {
            mark.read(
                words::page::lags::MET_TARGET,
                format::percent(target.met, target.met + target.missed),
            );
        }
        mark.actions.extend(show_counted(
            shown,
            finished,
            words::page::lags::show_finished,
            self.lines(LagLines::Finished),
        ));
        mark.actions.extend(show_counted(
            shown,
            waiting,
            words::page::lags::show_waiting,
            self.lines(LagLines::Waiting),
        ));
        mark.actions.extend(target.and_then(|target| {
            let lines = self.lines(past(target));
            show_counted(shown, target.missed, words::page::lags::show_missed_target, lines)
        }));
        mark
    }

    /// The cells that go under [`table`]'s headings, after the row's names.
    fn cells(&self) -> Vec<Cell> {
        let LagFigures { finished, waiting, negative, spread, target, .. } = *self.figures;
        let of_finished = |lag: fn(Spread) -> u32| {
            spread
                .map_or(Cell::empty(), |spread| Cell::count(lag(spread).into()))
                .opening(self.lines(LagLines::Finished))
        };
        vec![
            Cell::count(finished).opening(self.lines(LagLines::Finished)),
            Cell::count(waiting).opening(self.lines(LagLines::Waiting)),
            self.percentile(|adjusted| adjusted.p50),
            self.percentile(|adjusted| adjusted.p90),
            self.percentile(|adjusted| adjusted.p95),
            self.mean(),
            of_finished(|spread| spread.p50),
            of_finished(|spread| spread.p90),
            of_finished(|spread| spread.max),
            Cell::count(negative).opening(self.lines(LagLines::Negative)),
            target.map_or(Cell::empty(), |target| {
                self.target_met(target.met, target.missed, target.limit)
            }),
        ]
    }

    pub fn percentile(&self, which: fn(Adjusted) -> Estimate) -> Cell {
        let cell = match self.figures.adjusted.map(which) {
            None => Cell::empty(),
            Some(Estimate::Reached(lag)) => Cell::count(lag.into()),
            Some(bound) => Cell::remark(words::page::lags::brief(bound)),
        };
        cell.opening(self.lines(LagLines::FinishedOrWaiting))
    }

    pub fn mean(&self) -> Cell {
        let cell = match self.figures.adjusted {
            None => Cell::empty(),
            Some(Adjusted { mean, .. }) if !self.figures.has_bounded_mean() => {
                Cell::two_places(mean)
            }
            Some(Adjusted { mean, .. }) => {
                Cell::remark(words::page::lags::brief_mean(mean, 2, true))
            }
        };
        cell.opening(self.lines(LagLines::FinishedOrWaiting))
    }

    pub fn target_met(&self, met: u64, missed: u64, limit: u32) -> Cell {
        Cell::percent(met, met + missed).opening(self.lines(LagLines::Between(0, limit)))
    }

    pub fn add_to(&self, table: &mut Table, names: &[&str]) {
        table.rows.push(names.iter().map(|name| Cell::text(name)).chain(self.cells()).collect());
    }
}

pub fn table(names: &[&str]) -> Table {
    let figures: [&str; _] = [
        words::page::lags::FINISHED,
        words::page::lags::WAITING,
        words::page::lags::P50,
        words::page::lags::P90,
        words::page::lags::P95,
        words::page::lags::MEAN,
        words::page::lags::P50_FINISHED_ONLY,
        words::page::lags::P90_FINISHED_ONLY,
        words::page::lags::MAX,
        words::page::lags::NEGATIVE,
        words::page::lags::MET_TARGET,
    ];
    Table::new(&[names, &figures].concat())
}

/// Notes on the lines that a figure only estimates or leaves out: those waiting, and negative lags.
pub fn caveats(shown: &Shown, step: Step, figures: &LagFigures) -> Vec<AnyView> {
    let waiting = words::page::lags::still_waiting(figures.waiting);
    let waiting = drill(&waiting, shown.in_cohort(set(step, LagLines::Waiting)));
    [waiting].into_iter().chain(negative_warning(shown, step, figures)).collect()
}

pub fn negative_warning(shown: &Shown, step: Step, figures: &LagFigures) -> Option<AnyView> {
    let share = format::percent(figures.negative, figures.negative + figures.finished);
    let lines = shown.in_cohort(set(step, LagLines::Negative));
    figures
        .many_negative()
        .then(|| div("warn", vec![drill(&words::page::lags::negative_share(&share), lines)]))
}

pub fn negative_note(step: Step, figures: &LagFigures) -> Option<AnyView> {
    let LagFigures { negative, finished, .. } = *figures;
    let text = words::page::lags::negative_lines(
        negative,
        &format::percent(negative, negative + finished),
    );
    let class = if figures.many_negative() { "warn" } else { "" };
    (negative > 0).then(|| div(class, vec![drill(&text, set(step, LagLines::Negative).into())]))
}
