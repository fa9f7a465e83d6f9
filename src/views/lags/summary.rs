//! One set of lag figures as a tooltip, as cells of a table, and as notes.

use leptos::prelude::*;
use milepost_model::{
    report::lags::{LagFigures, Step},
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

pub fn estimate(shown: &Shown, lag: Option<u32>) -> String {
    lag.map_or(words::page::lags::NOT_REACHED.to_owned(), |lag| shown.lag(lag))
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
        if let Some(spread) = spread {
            mark.read(words::page::lags::P50, shown.lag(spread.p50));
            mark.read(words::page::lags::P90, shown.lag(spread.p90));
            mark.read(words::page::lags::MEAN, format::mean_lag(spread.mean, shown.lag_unit()));
        }
        mark.read(words::page::lags::FINISHED, words::count(finished));
        mark.read(words::page::lags::STILL_WAITING, words::count(waiting));
        if waiting > 0 {
            mark.read(
                words::page::lags::P50_WITH_WAITING,
                estimate(shown, self.figures.adjusted_p50),
            );
            mark.read(
                words::page::lags::P90_WITH_WAITING,
                estimate(shown, self.figures.adjusted_p90),
            );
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
        mark
    }

    /// The cells that go under [`table`]'s headings, after the row's names.
    fn cells(&self) -> Vec<Cell> {
        let LagFigures { finished, waiting, negative, spread, target, .. } = *self.figures;
        let of_finished = |cell: Option<Cell>| {
            cell.unwrap_or(Cell::empty()).opening(self.lines(LagLines::Finished))
        };
        let adjusted = |lag: Option<u32>| match lag {
            _ if finished + waiting == 0 => Cell::empty(),
            Some(lag) => Cell::count(lag.into()).opening(self.lines(LagLines::FinishedOrWaiting)),
            None => Cell::remark(words::page::lags::NOT_REACHED),
        };
        let mut cells = vec![
            of_finished(Some(Cell::count(finished))),
            Cell::count(waiting).opening(self.lines(LagLines::Waiting)),
        ];
        let lags = spread.map_or([None; 4], |s| [s.p50, s.p90, s.p95, s.max].map(Some));
        cells.extend(lags.map(|lag| of_finished(lag.map(|lag| Cell::count(lag.into())))));
        cells.extend([
            of_finished(spread.map(|spread| Cell::two_places(spread.mean))),
            adjusted(self.figures.adjusted_p50),
            adjusted(self.figures.adjusted_p90),
            Cell::count(negative).opening(self.lines(LagLines::Negative)),
            target.map_or(Cell::empty(), |target| {
                self.target_met(target.met, target.missed, target.limit)
            }),
        ]);
        cells
    }

    pub fn target_met(&self, met: u64, missed: u64, limit: u32) -> Cell {
        Cell::percent(met, met + missed).opening(self.lines(LagLines::Between(0, limit)))
    }

    pub fn add_to(&self, table: &mut Table, names: &[&str]) {
        table.rows.push(names.iter().map(|name| Cell::text(name)).chain(self.cells()).collect());
    }
}

pub fn table(names: &[&str]) -> Table {
    let figures = [
        words::page::lags::FINISHED,
        words::page::lags::WAITING,
        words::page::lags::P50,
        words::page::lags::P90,
        words::page::lags::P95,
        words::page::lags::MAX,
        words::page::lags::MEAN,
        words::page::lags::P50_WITH_WAITING,
        words::page::lags::P90_WITH_WAITING,
        words::page::lags::NEGATIVE,
        words::page::lags::MET_TARGET,
    ];
    Table::new(&[names, &figures].concat())
}

/// Notes on the lines that a figure of finished lines leaves out: those waiting, and negative lags.
pub fn caveats(step: Step, figures: &LagFigures) -> Vec<AnyView> {
    let waiting = words::page::lags::still_waiting(figures.waiting);
    let waiting = drill(&waiting, set(step, LagLines::Waiting).into());
    [waiting].into_iter().chain(negative_warning(step, figures)).collect()
}

pub fn negative_warning(step: Step, figures: &LagFigures) -> Option<AnyView> {
    let share = format::percent(figures.negative, figures.negative + figures.finished);
    let lines = set(step, LagLines::Negative).into();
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
