//! A table, of which some columns may also be drawn. Both formats make their charts from that.

use std::ops::RangeInclusive;

use milepost_charts::Style;
use milepost_model::Month;

use crate::cell::Cell;

pub struct Table {
    pub title: String,
    /// Which days or lines it is of, and in what unit.
    pub subtitle: String,
    /// How to read it, a sentence at a time.
    pub notes: Vec<String>,
    /// The first names the rows.
    pub columns: Vec<Column>,
    /// Whether the last row is a total.
    pub has_total: bool,
    /// Present if the rows are months, which are then drawn along an axis. The drawn column of any
    /// other table is a bar for each row.
    pub timeline: Option<Timeline>,
}

pub struct Column {
    pub heading: Cell,
    pub cells: Vec<Cell>,
    /// Its tone and its style, if it is drawn.
    pub drawn: Option<(&'static str, Style)>,
}

#[derive(Default)]
pub struct Timeline {
    pub months: Vec<Month>,
    /// The rows at which lines start afresh.
    pub breaks: Vec<usize>,
    /// The rows whose figures are incomplete.
    pub shaded: Vec<usize>,
    /// The rows whose bars are paler, so that the others stand out.
    pub faded: Vec<usize>,
    /// A row to point out, and what to call it.
    pub rule: Option<(usize, String)>,
}

impl Table {
    /// Begins a table with a row for each item, under its name.
    pub fn of<T>(title: &str, heading: &str, rows: Vec<(Cell, T)>) -> Builder<T> {
        let (cells, items) = rows.into_iter().unzip();
        let table = Table {
            title: title.to_owned(),
            subtitle: String::new(),
            notes: Vec::new(),
            columns: vec![Column { heading: Cell::text(heading), cells, drawn: None }],
            has_total: false,
            timeline: None,
        };
        Builder { table, items }
    }

    /// Begins a chart with a row for each month.
    pub fn over_months<T>(title: &str, heading: &str, rows: Vec<(Month, T)>) -> Builder<T> {
        let months = rows.iter().map(|(month, _)| *month).collect();
        let rows = rows.into_iter().map(|(month, item)| (Cell::Month(month), item)).collect();
        let mut builder = Table::of(title, heading, rows);
        builder.table.timeline = Some(Timeline { months, ..Timeline::default() });
        builder
    }

    pub fn rows(&self) -> usize {
        self.columns[0].cells.len()
    }

    pub fn rows_before_total(&self) -> usize {
        self.rows() - usize::from(self.has_total)
    }

    pub fn drawn(&self) -> impl Iterator<Item = (usize, &Column, &'static str, Style)> {
        let columns = self.columns.iter().enumerate();
        columns
            .filter_map(|(at, column)| column.drawn.map(|(tone, style)| (at, column, tone, style)))
    }
}

impl Column {
    /// Text is set to the left and may wrap. Figures are set to the right and never do.
    pub fn is_text(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Text(_)))
    }

    pub fn is_share(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Share(..)))
    }
}

/// Makes each column from the rows' items. A column with nothing in it is left out.
pub struct Builder<T> {
    table: Table,
    items: Vec<T>,
}

impl<T> Builder<T> {
    pub fn column(self, heading: &str, cell: impl Fn(&T) -> Cell) -> Self {
        self.add(Cell::text(heading), None, &cell)
    }

    pub fn column_of_month(self, month: Month, cell: impl Fn(&T) -> Cell) -> Self {
        self.add(Cell::Month(month), None, &cell)
    }

    pub fn bars(self, heading: &str, tone: &'static str, cell: impl Fn(&T) -> Cell) -> Self {
        self.add(Cell::text(heading), Some((tone, Style::Bars)), &cell)
    }

    pub fn line(self, heading: &str, tone: &'static str, cell: impl Fn(&T) -> Cell) -> Self {
        self.add(Cell::text(heading), Some((tone, Style::Line)), &cell)
    }

    pub fn dashed(self, heading: &str, tone: &'static str, cell: impl Fn(&T) -> Cell) -> Self {
        self.add(Cell::text(heading), Some((tone, Style::Dashed)), &cell)
    }

    fn add(
        mut self,
        heading: Cell,
        drawn: Option<(&'static str, Style)>,
        cell: &dyn Fn(&T) -> Cell,
    ) -> Self {
        let cells: Vec<Cell> = self.items.iter().map(cell).collect();
        if cells.iter().any(|cell| *cell != Cell::Empty) {
            self.table.columns.push(Column { heading, cells, drawn });
        }
        self
    }

    pub fn subtitle(mut self, subtitle: String) -> Self {
        self.table.subtitle = subtitle;
        self
    }

    pub fn note(mut self, note: &str) -> Self {
        self.table.notes.push(note.to_owned());
        self
    }

    pub fn note_if(self, applies: bool, note: &str) -> Self {
        if applies { self.note(note) } else { self }
    }

    pub fn total_if(mut self, has_total: bool) -> Self {
        self.table.has_total = has_total;
        self
    }

    pub fn breaks(mut self, starts_afresh: impl Fn(&T) -> bool) -> Self {
        let rows = self.rows_where(&starts_afresh);
        self.table.timeline.get_or_insert_default().breaks = rows;
        self
    }

    /// The note is added only if some month is shaded.
    pub fn shaded(mut self, note: &str, is_incomplete: impl Fn(&T) -> bool) -> Self {
        let rows = self.rows_where(&is_incomplete);
        let has_any = !rows.is_empty();
        self.table.timeline.get_or_insert_default().shaded = rows;
        self.note_if(has_any, note)
    }

    /// Fades the bars of all other months.
    pub fn stressing(mut self, months: RangeInclusive<Month>) -> Self {
        let timeline = self.table.timeline.get_or_insert_default();
        let is_faded = |&row: &usize| !months.contains(&timeline.months[row]);
        timeline.faded = (0..timeline.months.len()).filter(is_faded).collect();
        self
    }

    pub fn rule(mut self, name: &str, is_it: impl Fn(&T) -> bool) -> Self {
        let rule = self.rows_where(&is_it).first().map(|&row| (row, name.to_owned()));
        self.table.timeline.get_or_insert_default().rule = rule;
        self
    }

    fn rows_where(&self, test: &dyn Fn(&T) -> bool) -> Vec<usize> {
        (0..self.items.len()).filter(|&row| test(&self.items[row])).collect()
    }

    /// `None` if it has no figures.
    pub fn finish(self) -> Option<Table> {
        Some(self.table).filter(|table| table.columns.len() > 1)
    }
}
