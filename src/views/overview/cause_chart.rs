//! The chart that a finding opens: its segment against the rest, by order month.

use std::sync::Arc;

use leptos::prelude::*;
use milepost_model::{
    Decimal, Query,
    query::{DateRange, LagUnit},
    report::causes::{Cause, CauseKind, CauseMonth, MeanLag},
    selection::Selection,
};
use milepost_words::page::{causes as said, format, lags};

use crate::{
    charts::{
        ACCENT, Card, Cell, Columns, Figure, Mark, NEUTRAL, Plot, Series, Slots, Style, Table, Unit,
    },
    controls::{Icon, button},
    state::{Findings, Shown, app},
    views::actions::action,
};

pub fn card(findings: Arc<Findings>, at: usize) -> AnyView {
    let (unit, cause) = (findings.subject.query.lag.unit, findings.causes.found[at].clone());
    let cause = Arc::new(cause);
    let own = cause.clone();
    let show = button("link", &said::show_lines(cause.lines), move || {
        app().edit_query(|query| open_lines(query, &own, own.ordered))
    });
    Card::new("cause", move |shown| Some(figure(shown, cause.clone(), unit))).footer(show).view()
}

fn open_lines(query: &mut Query, cause: &Cause, ordered: DateRange) {
    for (dimension, member) in &cause.segment {
        query.filter_to(dimension, &member.key);
    }
    query.open_lines(Selection { ordered, ..cause.selection() });
}

/// Those of the segment that were ordered in a month, up to the last day that was searched.
fn open_month(query: &mut Query, cause: &Cause, month: &CauseMonth) {
    let days = query.calendar().days(month.month, month.month);
    open_lines(query, cause, DateRange { to: days.to.min(cause.ordered.to), ..days });
}

fn all_lines(month: &CauseMonth) -> u64 {
    month.segment.lines + month.rest.lines
}

fn figure(shown: &Shown, cause: Arc<Cause>, unit: LagUnit) -> Figure<'_> {
    let (own, for_table) = (cause.clone(), cause.clone());
    Figure {
        title: said::chart_title(&cause, &shown.step(cause.step), unit),
        note: said::chart_note(&cause, unit),
        plot: Plot::Columns(plot(&cause)),
        mark: Box::new(move |id| mark(shown, &own, &own.months[id.item], unit)),
        table: Box::new(move || table(shown, &for_table)),
    }
}

fn plot(cause: &Cause) -> Columns {
    let (who, months) = (said::segment(&cause.segment), &cause.months);
    let series = |name: &str, tone, style, value: fn(&CauseMonth) -> Option<Decimal>| {
        let values = months.iter().map(|month| value(month).map(Decimal::to_f64));
        Series::new(name, tone, style, values.collect())
    };
    let (unit, series) = if cause.kind == CauseKind::Mix {
        let own = series(&who, ACCENT, Style::Bars, |it| {
            Decimal::percent(it.segment.lines, all_lines(it))
        });
        let rest = series(said::THE_REST, NEUTRAL, Style::Bars, |it| {
            Decimal::percent(it.rest.lines, all_lines(it))
        });
        (Unit::Percent, vec![own, rest])
    } else {
        let mut lines = vec![series(&who, ACCENT, Style::Line, |it| it.segment.mean)];
        if !cause.segment.is_empty() {
            lines.push(series(said::THE_REST, NEUTRAL, Style::Line, |it| it.rest.mean));
        }
        (Unit::Fractional, lines)
    };
    let begins = months.iter().position(|it| Some(it.month) == cause.since);
    Columns {
        rules: Vec::from_iter(begins.map(|at| (at as f64, said::CHANGE_BEGINS.to_owned()))),
        ..Columns::new(Slots::months(months.iter().map(|it| it.month)), unit, series)
    }
}

fn mark(shown: &Shown, cause: &Cause, month: &CauseMonth, unit: LagUnit) -> Mark {
    let mut mark = Mark::new(&lags::ordered_in(month.month), &said::segment(&cause.segment));
    let mean = |it: MeanLag| it.mean.map_or(format::NONE.into(), |it| format::mean_lag(it, unit));
    mark.read(said::MEAN, mean(month.segment));
    if !cause.segment.is_empty() {
        mark.read(said::THE_REST, mean(month.rest));
        mark.read(said::SHARE, format::percent(month.segment.lines, all_lines(month)));
    }
    if month.segment.lines > 0 {
        let label = said::show_lines(month.segment.lines);
        let open = |query: &mut Query| open_month(query, cause, month);
        mark.actions.push(action(shown, Icon::List, label, &open));
    }
    mark
}

fn table(shown: &Shown, cause: &Cause) -> Table {
    let [rest_lines, rest_mean] =
        [said::LINES, said::MEAN].map(|it| said::column(said::THE_REST, it));
    let headings: [&str; _] = [lags::ORDER_MONTH, said::LINES, said::MEAN, &rest_lines, &rest_mean];
    let columns = if cause.segment.is_empty() { 3 } else { headings.len() };
    let mut table = Table::new(&headings[..columns]);
    let mean = |it: MeanLag| it.mean.map_or(Cell::empty(), Cell::two_places);
    for month in &cause.months {
        let mut lines = shown.query.clone();
        open_month(&mut lines, cause, month);
        let cells = [
            Cell::text(&month.month.to_string()),
            Cell::count(month.segment.lines).opening_view(lines),
            mean(month.segment),
            Cell::count(month.rest.lines),
            mean(month.rest),
        ];
        table.rows.push(cells.into_iter().take(columns).collect());
    }
    table
}
