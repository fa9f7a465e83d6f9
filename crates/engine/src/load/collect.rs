//! Collects a file's segments as the readers send them.

use std::sync::Arc;

use milepost_infer::recognise;
use milepost_ingest::{limits::MAX_ATTRIBUTE_VALUES, sample::Sample};
use milepost_model::{
    Form, Kind, Mapping, Role, Stamp, ValueType, inventory::RowTally, report::UNKNOWN,
    report::quality::Cause,
};
use milepost_store::{
    coder::Coder,
    field::Field,
    file_rows::{CodedSegment, FileRows, bytes_to_derive, holds_text},
    packed::{NONE, Packed},
    segment::{Problem, SET_ASIDE, SKIPPED, Segment, USED},
};

use super::stray_dates;

/// A file on its way in. Its rows count only once every slice has been read.
pub struct Collector {
    mapping: Mapping,
    dictionaries: Vec<Coder>,
    segments: Vec<CodedSegment>,
    rows: RowTally,
    crowded: Vec<usize>,
    rows_above: u64,
    /// Data rows in the slices that are complete.
    pub position: u64,
    order_above: i64,
    field_bytes: u64,
}

impl Collector {
    pub fn new(mapping: &Mapping, sample: &Sample) -> Collector {
        let titles = sample.rows_above - u64::from(sample.has_header).min(sample.rows_above);
        Collector {
            mapping: mapping.clone(),
            dictionaries: vec![Coder::default(); mapping.columns.len() + 1],
            segments: Vec::new(),
            rows: RowTally { read: titles, skipped: titles, ..RowTally::default() },
            crowded: Vec::new(),
            rows_above: sample.rows_above,
            position: 0,
            order_above: NONE,
            field_bytes: 0,
        }
    }

    /// What later slices still have to read.
    pub fn mapping(&self) -> &Mapping {
        &self.mapping
    }

    pub fn distinct(&self, role: &Role) -> usize {
        let column = self.mapping.position(role, Form::Value);
        column.map_or(0, |column| self.dictionaries[column].texts().len() - 1)
    }

    /// The row number, as a spreadsheet shows it, of a position in the current slice.
    pub fn row_number(&self, position: u64) -> u64 {
        self.rows_above + self.position + position + 1
    }

    /// What the file takes so far, and roughly what will be derived from it.
    pub fn bytes_needed(&self) -> u64 {
        let derived =
            bytes_to_derive(self.mapping.kind, self.rows.used, self.distinct(&Role::Order));
        let texts: u64 = self.dictionaries.iter().map(|d| d.texts().heap_bytes() as u64).sum();
        self.field_bytes + texts + derived
    }

    #[inline(never)]
    pub fn add(&mut self, segment: Segment) {
        let fields = segment.columns.into_iter().enumerate().map(|(index, column)| {
            if self.crowded.contains(&index) {
                return Field::blank();
            }
            let is_text = holds_text(&self.mapping, index);
            match is_text {
                true => self.dictionaries[index].field(column, segment.rows),
                false => Field::new(column.values, Vec::new()),
            }
        });
        let mut part = CodedSegment {
            rows: segment.rows,
            fields: fields.collect(),
            first_row: self.row_number(0),
            states: Arc::new(segment.states),
            gaps: segment.gaps,
            problems: segment.problems,
        };
        self.fill_down_orders(&mut part);
        self.name_local_currency(&mut part);
        if let Some(orders) = self.mapping.position(&Role::Order, Form::Value) {
            part.sort_if_scattered(orders);
        }
        part.count_into(&mut self.rows);
        self.rows.skipped += segment.skipped_outside;
        self.field_bytes += part.heap_bytes();
        self.segments.push(part);
        self.drop_crowded_attributes();
    }

    pub fn end_slice(&mut self, rows: u64) {
        self.position += rows;
        self.rows.read += rows;
    }

    pub fn finish(mut self) -> FileRows {
        for index in 0..self.mapping.columns.len() {
            let column = &self.mapping.columns[index];
            if column.role.value_type() == ValueType::Time && column.form == Form::Value {
                // A list's dates of validity often start at some far day on purpose.
                if matches!(column.role, Role::Milestone(_)) {
                    stray_dates::empty(&mut self.segments, index);
                }
                self.drop_empty_clocks(index);
            }
        }
        for &column in &self.crowded {
            self.mapping.columns[column].role = Role::Attribute;
        }
        // A format may pass over blank rows without a word.
        let RowTally { read, used, skipped, set_aside, .. } = self.rows;
        self.rows.skipped += read.saturating_sub(used + skipped + set_aside);
        FileRows {
            mapping: self.mapping,
            dictionaries: self.dictionaries.into_iter().map(|d| Arc::new(d.into_texts())).collect(),
            segments: self.segments,
            tally: self.rows,
            crowded: self.crowded,
        }
    }

    /// Left blank, the company's own currency would be added to the only one that is named.
    fn name_local_currency(&mut self, part: &mut CodedSegment) {
        let Some(column) = recognise::currency_left_blank_if_local(&self.mapping) else { return };
        let local = self.dictionaries[column].dictionary().code(b"LOCAL").into();
        let codes = part.fields[column].values(part.rows);
        part.fields[column] = Field::collect(codes.map(|it| if it == NONE { local } else { it }));
    }

    /// Some systems write an order's number on its first line only. Lines that have a date of their
    /// own and no number make one order for each day, so that overlapping extracts agree on them.
    fn fill_down_orders(&mut self, part: &mut CodedSegment) {
        let can_continue = matches!(self.mapping.kind, Kind::MilestoneColumns | Kind::OrderLines);
        let Some(column) =
            self.mapping.position(&Role::Order, Form::Value).filter(|_| can_continue)
        else {
            return;
        };
        let field = &part.fields[column];
        if part.states.constant() == Some(USED.into())
            && field.all_of(0..part.rows, |order| order != NONE)
        {
            let last = part.rows.checked_sub(1);
            self.order_above = last.map_or(self.order_above, |row| field.get(row));
            return;
        }
        let mut orders: Vec<i64> = field.values(part.rows).collect();
        let mut states: Vec<i64> = part.states.values(part.rows).collect();
        let date = self.mapping.anchor(&Role::Milestone("order".into()));
        let mut changed = false;
        for (row, (order, state)) in orders.iter_mut().zip(&mut states).enumerate() {
            let own_date = date.map(|date| part.fields[date].get(row)).filter(|&it| it != NONE);
            if *state == i64::from(USED) && *order == NONE {
                let unnumbered = |stamp| {
                    let name = format!("{UNKNOWN} {}", Stamp(stamp).day());
                    self.dictionaries[column].dictionary().code(name.as_bytes()).into()
                };
                (*order, changed) = (own_date.map_or(self.order_above, unnumbered), true);
                if *order == NONE {
                    *state = SET_ASIDE.into();
                    let position = (part.row_number(row) - part.first_row) as u32;
                    let (column, cause) = (Some(column as u16), Cause::Empty);
                    part.problems.push(Problem { position, column, cause, cost_row: true }, "");
                }
            }
            // A heading among an order's lines has no number and no date, and doesn't end the order.
            let is_heading = *order == NONE && date.is_some() && own_date.is_none();
            if *state != i64::from(SKIPPED) && !is_heading {
                self.order_above = *order;
            }
        }
        if changed {
            part.fields[column] = Field::collect(orders.into_iter());
            part.states = Arc::new(Packed::new(&states));
        }
    }

    fn drop_crowded_attributes(&mut self) {
        for (index, column) in self.mapping.columns.iter_mut().enumerate() {
            if column.role == Role::Attribute
                && self.dictionaries[index].texts().len() > MAX_ATTRIBUTE_VALUES + 1
                && !milepost_infer::names_parent(&column.name)
            {
                column.role = Role::Ignore;
                self.crowded.push(index);
                self.dictionaries[index] = Coder::default();
                self.segments.iter_mut().for_each(|part| part.fields[index] = Field::blank());
            }
        }
    }

    /// A column in which every time is midnight holds dates.
    fn drop_empty_clocks(&mut self, column: usize) {
        let stamps =
            |part: &CodedSegment| -> Vec<i64> { part.fields[column].values(part.rows).collect() };
        let is_midnight = |value| value == NONE || Stamp(value).is_midnight();
        let is_date = |value| value == NONE || !Stamp(value).has_clock();
        let mut clocked = Vec::new();
        for (index, CodedSegment { fields, rows, .. }) in self.segments.iter().enumerate() {
            if !fields[column].all_of(0..*rows, is_date) {
                if !fields[column].all_of(0..*rows, is_midnight) {
                    return;
                }
                clocked.push(index);
            }
        }
        for index in clocked {
            let date = |value| if value == NONE { NONE } else { Stamp::date(Stamp(value).day()).0 };
            let dates = stamps(&self.segments[index]).into_iter().map(date);
            self.segments[index].fields[column] = Field::collect(dates);
        }
    }
}
