//! The paths, commonest first.

use milepost_model::{
    query::Dimension,
    report::paths::{PathFigures, Paths},
    selection::{Passage, Selection},
};
use milepost_words::{
    self as words, labels,
    page::{format, paths},
};

use super::status::{self, day_cells, read_days, tone};
use crate::{
    charts::{Cell, Chain, Figure, Mark, MarkId, Plot, Table},
    state::Shown,
    views::actions::{filter_to, show},
};

fn lines(path: &PathFigures) -> Selection {
    status::lines(Passage::Took(path.key.clone()))
}

pub fn figure<'a>(shown: &'a Shown, figures: &'a Paths) -> Figure<'a> {
    let all = shown.report.lines;
    let chain = |path: &PathFigures| Chain {
        steps: path.statuses.iter().map(|it| (shown.status(&it.name), tone(it))).collect(),
        share: path.lines as f64 / all as f64,
        share_label: format::percent(path.lines, all),
        figures: paths::path_figures(path.lines, path.days, path.cancelled, path.open),
    };
    let mark = move |MarkId { item, .. }| {
        let path: &PathFigures = &figures.paths[item];
        let mut mark = Mark::new(&labels::path(&shown.inventory, &path.key), "");
        mark.read(paths::LINES, words::count(path.lines));
        read_days(&mut mark, path.days);
        mark.read(paths::CANCELLED, format::percent(path.cancelled, path.lines));
        mark.read(paths::OPEN, format::percent(path.open, path.lines));
        mark.actions = vec![
            filter_to(shown, paths::FILTER_TO_PATH.into(), &Dimension::Path, &[&path.key]),
            show(shown, paths::show_lines(path.lines), lines(path)),
        ];
        mark
    };
    let table = move || {
        use paths::{CANCELLED, LINES, OPEN, P50, P90, PATH, SHARE};
        let mut table = Table::new(&[PATH, LINES, SHARE, P50, P90, CANCELLED, OPEN]);
        for path in &figures.paths {
            let [p50, p90] = day_cells(path.days);
            table.rows.push(vec![
                Cell::text(&labels::path(&shown.inventory, &path.key)),
                Cell::count(path.lines).opening(lines(path)),
                Cell::percent(path.lines, all),
                p50,
                p90,
                Cell::percent(path.cancelled, path.lines),
                Cell::percent(path.open, path.lines),
            ]);
        }
        table
    };
    Figure {
        title: paths::RANKED_TITLE.to_owned(),
        note: paths::ranked_note(figures.paths.len(), figures.path_count),
        plot: Plot::Chains(figures.paths.iter().map(chain).collect()),
        mark: Box::new(mark),
        table: Box::new(table),
    }
}
