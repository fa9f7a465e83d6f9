//! The sink itself: converts each run of rows, classifies the odd ones, and emits segments.

use std::ops::RangeInclusive;

use milepost_model::Arrange;
use milepost_model::report::quality::Cause;

use super::{
    column::{ColumnBuilder, Fault},
    constant::Constant,
    convert::EvidenceCollector,
    instants::Localizer,
    triage::Triage,
};
use crate::{
    cell::{self, Rows},
    evidence::{Evidence, Witness},
    plan::{Conversion, Figure, ReadPlan},
    zone::OffsetAt,
};
use milepost_store::{
    dictionary::Dictionary,
    packed::{NONE, Packed},
    segment::{Problem, Problems, SET_ASIDE, SKIPPED, Segment, SegmentColumn, USED},
};

/// A segment is closed once it has about this many cells, or its slice ends. Until then each takes
/// eight bytes, so a wide table's segments have fewer rows.
const SEGMENT_CELLS: usize = 1_500_000;
const SEGMENT_ROWS: RangeInclusive<usize> = 32_000..=100_000;

/// Takes the rows of one slice, whatever its format, and emits them as segments.
///
/// Every row that is pushed or skipped is accounted for: used, skipped or set aside with a problem.
pub struct Sink<'a> {
    plan: &'a ReadPlan,
    emit: &'a mut dyn FnMut(Segment),
    /// How many of the columns are the file's own.
    file_width: usize,
    /// The values of the columns after those, unless the rows bring them.
    pub(super) constants: &'a [String],
    localizer: Localizer,
    triage: Triage,
    columns: Vec<Option<ColumnBuilder>>,
    /// For each row, the code of the currency sign in its money. Empty until a row has one.
    signs: Vec<u32>,
    sign_texts: Dictionary,
    /// This and the next three are the open segment's fields of the same names.
    states: Vec<u8>,
    gaps: Vec<i64>,
    skipped_outside: u64,
    problems: Problems,
    evidence: Evidence,
}

impl<'a> Sink<'a> {
    pub fn new(plan: &'a ReadPlan, emit: &'a mut dyn FnMut(Segment)) -> Sink<'a> {
        Sink {
            plan,
            emit,
            file_width: plan.file_width(),
            constants: &plan.constants,
            localizer: Localizer::default(),
            triage: Triage::new(plan),
            columns: plan.columns.iter().map(|c| c.conversion.map(ColumnBuilder::new)).collect(),
            signs: Vec::new(),
            sign_texts: Dictionary::default(),
            states: Vec::new(),
            gaps: Vec::new(),
            skipped_outside: 0,
            problems: Problems::default(),
            evidence: Evidence::default(),
        }
    }

    pub(crate) fn set_zone(&mut self, zone: OffsetAt) {
        self.localizer.zone = Some(zone);
    }

    /// Whether a column has to be decoded.
    pub fn wants(&self, column: usize) -> bool {
        self.columns.get(column).is_some_and(Option::is_some)
    }

    /// What kind of figure a column holds, if it holds any.
    pub fn figure(&self, column: usize) -> Option<Figure> {
        match self.plan.columns.get(column)?.conversion? {
            Conversion::Number(figure) => Some(figure),
            _ => None,
        }
    }

    /// Takes a run of rows, which may hold blank rows, repeated headers and totals.
    pub fn push(&mut self, rows: &impl Rows) {
        let (start, count) = (self.states.len(), rows.count());
        let mut faults = Vec::new();
        for column in 0..self.columns.len() {
            match self.constant(column) {
                Some(text) => self.convert(&Constant { text, rows }, column, &mut faults),
                None => self.convert(rows, column, &mut faults),
            }
        }
        self.join_dates(start, count, &mut faults);
        self.states.resize(start + count, USED);
        self.gaps.extend((0..count).map(|row| rows.position(row) as i64 - (start + row) as i64));

        faults.arrange_by_key(|fault| fault.row);
        for row in self.suspects(start, count, &faults) {
            let own = &faults
                [faults.partition_point(|f| f.row < row)..faults.partition_point(|f| f.row <= row)];
            self.states[start + row] = self.classify(rows, row, start + row, own);
        }
        let most_rows = (SEGMENT_CELLS / self.columns.len().max(1))
            .clamp(*SEGMENT_ROWS.start(), *SEGMENT_ROWS.end());
        if self.states.len() + self.problems.entries.len() / 4 >= most_rows {
            self.flush();
        }
    }

    /// Accounts for rows that hold nothing, and were never pushed.
    pub fn skip_blank(&mut self, rows: u64) {
        self.skipped_outside += rows;
    }

    /// Whether a row that ends after `fields` fields lacks only what can fairly be empty.
    pub(crate) fn can_pad(&self, fields: usize) -> bool {
        fields >= self.triage.least_width.max(2)
    }

    /// Accounts for a row of the wrong width, none of whose values can be trusted.
    pub(crate) fn push_ragged(&mut self, position: u64, cells: &[String], written: &str) {
        if self.triage.is_not_data(cells) {
            return self.skip_blank(1);
        }
        let cause =
            if cells.len() > self.file_width { Cause::TooManyFields } else { Cause::TooFewFields };
        let problem = Problem { position: position as u32, column: None, cause, cost_row: true };
        self.problems.push(problem, written);
    }

    /// Notes a doubt about a cell's quotes, whether or not its column is in use.
    pub(crate) fn report_quote(
        &mut self,
        position: u64,
        column: usize,
        cause: Cause,
        written: &str,
    ) {
        let column = (column < self.file_width).then_some(column as u16);
        let problem = Problem { position: position as u32, column, cause, cost_row: false };
        self.problems.push(problem, written);
    }

    /// Emits what is left.
    pub fn finish(mut self) -> Evidence {
        if !self.states.is_empty() || self.skipped_outside > 0 || !self.problems.entries.is_empty()
        {
            self.flush();
        }
        Evidence { instants: self.localizer.seen, ..self.evidence }
    }

    fn constant(&self, column: usize) -> Option<&'a str> {
        self.constants.get(column.checked_sub(self.file_width)?).map(String::as_str)
    }

    fn convert(&mut self, rows: &impl Rows, column: usize, faults: &mut Vec<Fault>) {
        let Some(builder) = &mut self.columns[column] else { return };
        let start = builder.values.len();
        let Evidence { dates, numbers, .. } = &mut self.evidence;
        let mut collector =
            EvidenceCollector::new(if builder.holds_times() { dates } else { numbers });
        let mut set_sign = |row: usize, sign: &str| {
            self.signs.resize(self.signs.len().max(start + row + 1), 0);
            self.signs[start + row] = self.sign_texts.code(sign.as_bytes());
        };
        if builder.holds_money() {
            rows.each_currency(column, &mut set_sign);
        }
        builder.push(rows, column, self.plan, faults, &mut collector, set_sign);
        // A split date is localized as it is joined.
        if builder.holds_times() && self.plan.split_dates.iter().all(|split| split.anchor != column)
        {
            self.localizer.localize(&mut builder.values[start..], rows.has_local_zone(column));
        }
        let witness =
            |row| Witness { position: rows.position(row), column, value: rows.text(row, column) };
        let votes = collector.votes;
        votes.ambiguous = votes.ambiguous.take().or_else(|| collector.ambiguous.map(witness));
        votes.contrary = votes.contrary.take().or_else(|| collector.contrary.map(witness));
    }

    fn join_dates(&mut self, start: usize, count: usize, faults: &mut Vec<Fault>) {
        for split in &self.plan.split_dates {
            for row in 0..count {
                let value = |column: usize| {
                    self.columns[column].as_ref().map_or(NONE, |c| c.values[start + row])
                };
                let joined = split.join(value, &mut self.localizer);
                if joined.is_none() {
                    faults.push(Fault { row, column: split.anchor, cause: Cause::NotADate });
                }
                if let Some(anchor) = &mut self.columns[split.anchor] {
                    anchor.values[start + row] = joined.unwrap_or(NONE);
                }
            }
        }
    }

    /// The rows of the run that need a second look, in order.
    fn suspects(&self, start: usize, count: usize, faults: &[Fault]) -> Vec<usize> {
        if self.plan.row_rules.subtotal_labels.is_some() {
            return (0..count).collect();
        }
        let mut suspects: Vec<usize> = faults.iter().map(|fault| fault.row).collect();
        for &column in &self.triage.watched {
            let Some(builder) = &self.columns[column] else { continue };
            let name = self.plan.columns[column].name.as_bytes();
            let empty = builder.empty_value();
            let header = builder.code_of(name).unwrap_or(empty);
            let values = builder.values[start..start + count].iter().enumerate();
            suspects
                .extend(values.filter(|(_, v)| **v == empty || **v == header).map(|(row, _)| row));
        }
        if self.triage.watches_last_row {
            suspects.extend(count.checked_sub(1));
        }
        suspects.sort_unstable();
        suspects.dedup();
        suspects
    }

    /// The state of row `row` of the run, which is row `at` of the segment. Reports its faults.
    fn classify(&mut self, rows: &impl Rows, row: usize, at: usize, faults: &[Fault]) -> u8 {
        let (columns, constants, file_width) = (&self.columns, self.constants, self.file_width);
        let is_empty = |column: usize| {
            columns[column].as_ref().is_none_or(|c| c.values[at] == c.empty_value())
        };
        let text = |column: usize| {
            let constant = column.checked_sub(file_width).and_then(|at| constants.get(at));
            let written = constant.cloned().unwrap_or_else(|| rows.text(row, column));
            String::from_utf8_lossy(cell::trim(written.as_bytes())).into_owned()
        };
        let is_faulty = |column: usize| faults.iter().any(|fault| fault.column == column);
        // Most suspects are data with one empty cell. A date shows that without formatting every cell.
        let has_date =
            columns[..file_width].iter().flatten().any(|c| c.holds_times() && c.values[at] != NONE);
        let continues = self.triage.continuation.as_ref().is_some_and(|c| {
            let blank = |column: &usize| is_empty(*column) && !is_faulty(*column);
            let is_dated = c.own_date.is_some_and(|date| !is_empty(date));
            // A line whose order's number was rounded has lost that number, and was still sold.
            let is_rounded = |it: &Fault| it.column == c.key && it.cause == Cause::RoundedKey;
            is_dated && faults.iter().any(is_rounded)
                || blank(&c.key) && !is_empty(c.detail) && (is_dated || c.dates.iter().all(blank))
        });
        let lacking = self.plan.row_rules.required.iter().copied().find(|&column| is_empty(column));
        // A remark under a line stands where its product would, and has none of its figures.
        let mut figures = self.plan.row_rules.figures.iter().peekable();
        let has_no_figures = figures.peek().is_some() && figures.all(|&at| is_empty(at));
        if continues && !has_date && has_no_figures && faults.is_empty() {
            return SKIPPED;
        }
        if (!has_date || lacking.is_some())
            && self.triage.is_not_data(&(0..file_width).map(text).collect::<Vec<_>>())
        {
            return SKIPPED;
        }
        if self
            .plan
            .row_rules
            .subtotal_labels
            .is_some_and(|column| milepost_vocabulary::is_totals_label(&text(column)))
        {
            return SKIPPED;
        }
        let position = rows.position(row) as u32;
        let mut report = |column: usize, cause, cost_row| {
            let written = text(column);
            let cause = if cell::is_error(written.as_bytes()) { Cause::ErrorCell } else { cause };
            let problem = Problem { position, column: Some(column as u16), cause, cost_row };
            self.problems.push(problem, &written);
        };
        if let Some(fault) =
            faults.first().filter(|f| f.column < file_width && rows.was_padded(row))
        {
            report(fault.column, Cause::TooFewFields, true);
            return SET_ASIDE;
        }
        if let Some(column) = lacking.filter(|_| !continues) {
            let fault = faults.iter().find(|fault| fault.column == column);
            report(column, fault.map_or(Cause::Empty, |fault| fault.cause), true);
            return SET_ASIDE;
        }
        // With no key to miss, only its lack of any date or figure tells a page's heading from a row.
        let rules = &self.plan.row_rules;
        let says_nothing = rules.required.is_empty() && rules.typed.iter().all(|&at| is_empty(at));
        if let Some(&first) = rules.typed.first().filter(|_| says_nothing) {
            let (column, cause) =
                faults.first().map_or((first, Cause::Empty), |it| (it.column, it.cause));
            report(column, cause, true);
            return SET_ASIDE;
        }
        faults.iter().for_each(|fault| report(fault.column, fault.cause, false));
        USED
    }

    fn flush(&mut self) {
        let rows = self.states.len();
        let blank = || SegmentColumn::of_numbers(Packed::blank());
        let mut columns: Vec<_> = self
            .columns
            .iter_mut()
            .map(|c| c.as_mut().map_or_else(blank, ColumnBuilder::close))
            .collect();
        self.signs.resize(if self.signs.is_empty() { 1 } else { rows }, 0);
        columns.push(SegmentColumn {
            values: Packed::of_codes(&self.signs, self.sign_texts.texts().len()),
            texts: self.sign_texts.take_texts(),
            are_distinct: true,
        });
        (self.emit)(Segment {
            rows,
            states: Packed::of_codes(
                &self.states,
                usize::from(self.states.iter().fold(0, |all, state| all | state)) + 1,
            ),
            gaps: Packed::new(&self.gaps),
            columns,
            skipped_outside: std::mem::take(&mut self.skipped_outside),
            problems: std::mem::take(&mut self.problems),
        });
        self.signs.clear();
        self.states.clear();
        self.gaps.clear();
    }
}
