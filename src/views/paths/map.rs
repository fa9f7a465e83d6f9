//! The statuses, and the moves between them.

use milepost_model::{
    query::Dimension,
    report::paths::{Move, Paths, StatusFigures, TIMES},
    selection::{Passage, Selection},
};
use milepost_words::{
    self as words,
    page::{charts, common, format, paths},
};

use super::{
    status::{self, day_cells, read_days, tone},
    statuses::stay,
};
use crate::{
    charts::{Cell, Figure, Map, MapMove, MapStep, Mark, MarkId, Plot, Table},
    state::Shown,
    views::actions::{filter_to, show},
};

/// More skips and loops than this would make a tangle.
const MOST_DETOURS: usize = 12;

fn ends<'a>(figures: &'a Paths, it: &Move) -> [&'a str; 2] {
    [it.from, it.to].map(|at| figures.statuses[at].status.name.as_str())
}

fn lines(figures: &Paths, it: &Move) -> Selection {
    let [from, to] = ends(figures, it);
    status::lines(Passage::Moved(from.into(), to.into()))
}

pub fn figure<'a>(shown: &'a Shown, figures: &'a Paths) -> Figure<'a> {
    let step = |it: &StatusFigures| MapStep {
        name: shown.status(&it.status.name),
        figure: common::lines(it.lines),
        tone: tone(&it.status),
    };
    let (mut drawn, mut moves, mut detours) = (Vec::new(), Vec::new(), 0);
    for it in &figures.moves {
        let share = it.lines as f64 / shown.report.lines as f64;
        let label = paths::move_figures(it.lines, it.days);
        let arrow = MapMove { from: it.from, to: it.to, share, label };
        detours += usize::from(!arrow.is_direct());
        if arrow.is_direct() || detours <= MOST_DETOURS {
            drawn.push(it);
            moves.push(arrow);
        }
    }
    let omitted = figures.moves.len() - moves.len();
    let mark = move |MarkId { item, series }| match series {
        Map::STEPS => status_mark(shown, &figures.statuses[item]),
        _ => move_mark(shown, figures, drawn[item]),
    };
    let table = move || {
        let mut table = Table::new(&[paths::FROM, paths::TO, paths::LINES, paths::P50, paths::P90]);
        for it in &figures.moves {
            let ([from, to], [p50, p90]) =
                (ends(figures, it).map(|name| Cell::text(&shown.status(name))), day_cells(it.days));
            let count = Cell::count(it.lines).opening(lines(figures, it));
            table.rows.push(vec![from, to, count, p50, p90]);
        }
        table
    };
    Figure {
        title: paths::MAP_TITLE.to_owned(),
        note: paths::map_note(figures.statuses.len(), figures.status_count, omitted),
        plot: Plot::Map(Map { steps: figures.statuses.iter().map(step).collect(), moves }),
        mark: Box::new(mark),
        table: Box::new(table),
    }
}

fn status_mark(shown: &Shown, it: &StatusFigures) -> Mark {
    let name = &it.status.name;
    let mut mark = Mark::new(&shown.status(name), "");
    mark.read(paths::LINES, words::count(it.lines));
    mark.read(paths::MEDIAN_STAY, stay(it));
    mark.read(paths::STILL_THERE, words::count(it.waiting));
    mark.read(paths::CANCELLED, format::percent(it.cancelled, it.lines));
    let dimension = Dimension::Status(name.clone());
    if shown.inventory.dimensions.contains(&dimension) {
        mark.actions.push(filter_to(shown, charts::filter_to(name), &dimension, &TIMES[1..]));
    }
    let lines = status::lines(Passage::Had(name.clone()));
    mark.actions.push(show(shown, paths::show_lines(it.lines), lines));
    mark
}

fn move_mark(shown: &Shown, figures: &Paths, it: &Move) -> Mark {
    let [from, to] = ends(figures, it).map(|name| shown.status(name));
    let mut mark = Mark::new(&common::step(&from, &to), "");
    mark.read(paths::LINES, words::count(it.lines));
    read_days(&mut mark, it.days);
    mark.actions.push(show(shown, paths::show_lines(it.lines), lines(figures, it)));
    mark
}
