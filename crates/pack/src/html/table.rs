//! A table as HTML.

use milepost_charts::marks::number;

use super::{
    layout::{self, Part},
    markup::Markup,
};
use crate::{
    cell::Cell,
    table::{Column, Table},
};

pub fn write(out: &mut Markup, table: &Table) {
    layout::parts(table).iter().for_each(|it| part(out, table, it));
}

pub fn part(out: &mut Markup, table: &Table, part: &Part) {
    out.within("table", &[("aria-label", &table.title)], |out| {
        out.block("colgroup", "", |out| widths(out, part));
        out.block("thead", "", |out| out.block("tr", "", |out| headings(out, table, part)));
        out.block("tbody", "", |out| {
            for at in 0..table.rows() {
                let class = if at == table.rows_before_total() { "total" } else { "" };
                out.block("tr", class, |out| row(out, table, part, at));
            }
        });
    });
}

/// The width of the bars that stand in this column, before its figures.
fn bars_in(part: &Part, column: usize) -> Option<f64> {
    part.bars.filter(|(at, _)| *at == column).map(|(_, width)| width)
}

fn widths(out: &mut Markup, part: &Part) {
    for &(at, width) in &part.columns {
        let width = width + bars_in(part, at).unwrap_or(0.0);
        out.open("col", &[("style", &format!("width:{}%", number(width / layout::WIDTH * 100.0)))]);
    }
}

fn alignment(table: &Table, column: usize) -> &'static str {
    if column == 0 || table.columns[column].is_text() { "text" } else { "" }
}

fn headings(out: &mut Markup, table: &Table, part: &Part) {
    for &(at, _) in &part.columns {
        out.within("th", &[("scope", "col"), ("class", alignment(table, at))], |out| {
            out.text(&table.columns[at].heading.shown());
        });
    }
}

/// The class that colours good and bad news.
pub fn verdict(cell: &Cell) -> &'static str {
    cell.is_good().map_or("", |is_good| if is_good { "good" } else { "bad" })
}

fn row(out: &mut Markup, table: &Table, part: &Part, row: usize) {
    let name = table.columns[0].cells[row].shown();
    out.within("th", &[("scope", "row"), ("class", "text")], |out| out.text(&name));
    for &(at, _) in &part.columns[1..] {
        let (column, cell) = (&table.columns[at], &table.columns[at].cells[row]);
        out.block("td", &[alignment(table, at), verdict(cell)].concat(), |out| {
            if let Some(room) = bars_in(part, at).filter(|_| row < table.rows_before_total()) {
                bar(out, column, table.rows_before_total(), cell, room);
            }
            out.text(&cell.shown());
        });
    }
}

fn bar(out: &mut Markup, column: &Column, rows: usize, cell: &Cell, room: f64) {
    let most = column.cells[..rows].iter().filter_map(Cell::number).fold(0.0, f64::max);
    let whole = if column.is_share() { 1.0 } else { most };
    if let Some(value) = cell.number().filter(|&value| value > 0.0) {
        let style = format!("width:{}px", number((value / whole * room).max(1.0)));
        out.within("span", &[("class", "bar"), ("style", &style)], |_| ());
    }
}
