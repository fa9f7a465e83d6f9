//! How many lines had each status, and how long they stayed at it.

use milepost_model::{
    query::LagUnit,
    report::paths::{Paths, StatusFigures},
    selection::Passage,
};
use milepost_words::{
    self as words,
    page::{format, paths},
};

use super::status::lines;
use crate::{
    charts::{Cell, Figure, Table},
    state::Shown,
};

pub fn stay(it: &StatusFigures) -> String {
    it.stay.map_or(format::NONE.to_owned(), |stay| words::reports::estimate(stay, LagUnit::Days))
}

pub fn figure<'a>(shown: &'a Shown, figures: &'a Paths) -> Figure<'a> {
    let table = move || {
        use paths::{CANCELLED, LINES, MEDIAN_STAY, SHARE, STATUS, STILL_THERE};
        let mut table = Table::new(&[STATUS, LINES, SHARE, MEDIAN_STAY, STILL_THERE, CANCELLED]);
        for it in &figures.statuses {
            let name = &it.status.name;
            table.rows.push(vec![
                Cell::text(&shown.status(name)),
                Cell::count(it.lines).opening(lines(Passage::Had(name.clone()))),
                Cell::percent(it.lines, shown.report.lines),
                Cell::remark(stay(it)),
                Cell::count(it.waiting).opening(lines(Passage::WaitsAt(name.clone()))),
                Cell::percent(it.cancelled, it.lines),
            ]);
        }
        table
    };
    let note = paths::statuses_note(figures.statuses.len(), figures.status_count);
    Figure::tabular(paths::STATUSES_TITLE.to_owned(), note, table)
}
