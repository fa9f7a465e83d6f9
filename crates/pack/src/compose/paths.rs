//! The statuses that the period's orders went through.

use milepost_charts::tones::ACCENT;
use milepost_model::report::paths::{PathFigures, Paths};
use milepost_words::{self as words, labels, pack as said};

use super::context::Context;
use crate::{cell::Cell, table::Table};

pub fn section(context: Context, paths: &Paths) -> Option<(String, Vec<Option<Table>>)> {
    let inventory = &context.figures.inventory;
    let ordered = words::page::period::ordered_in(&context.period_name());
    let (commonest, listed) = (paths.paths.first()?, paths.paths.len() as u64);
    let name = |path: &PathFigures| {
        let statuses: Vec<&str> =
            path.statuses.iter().map(|it| labels::status(inventory, &it.name)).collect();
        Cell::Text(statuses.join(" → "))
    };
    let days = |days: Option<u32>| days.map_or(Cell::Empty, |days| Cell::Count(days.into()));
    let rows = paths.paths.iter().map(|it| (name(it), it)).collect();
    let ranked = Table::of(said::COMMONEST_PATHS, said::PATH, rows)
        .subtitle(ordered.clone())
        .bars(said::LINES, ACCENT, |it| Cell::Count(it.lines))
        .column(said::MEDIAN_DAYS, |it| days(it.days.map(|it| it.p50)))
        .column(said::CANCELLED, |it| Cell::Count(it.cancelled))
        .column(said::STILL_OPEN, |it| Cell::Count(it.open))
        .note_if(paths.path_count > listed, &said::most_lines(listed, paths.path_count));
    let rows = paths
        .statuses
        .iter()
        .map(|it| (Cell::text(labels::status(inventory, &it.status.name)), it))
        .collect();
    let statuses = Table::of(said::TIME_AT_STATUS, said::STATUS, rows)
        .subtitle(ordered)
        .bars(said::MEDIAN_DAYS, ACCENT, |it| Cell::lag(it.stay))
        .column(said::LINES, |it| Cell::Count(it.lines))
        .column(said::WAITING, |it| Cell::Count(it.waiting));
    let message = said::paths_message(&context.period_name(), paths.path_count, commonest.lines);
    Some((message, vec![ranked.finish(), statuses.finish()]))
}
