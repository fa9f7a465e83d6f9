//! Turns the rows of one order into its lines.

use std::ops::Range;

use milepost_model::{
    Kind, Overflow, Stamp,
    plan::{
        Slot,
        step::{CANCEL, CLOSED, Step},
    },
};
use milepost_stage::{Row, Stage};
use milepost_store::{ordering::compare_texts, packed::NONE};

use super::{
    amounts::{self, add_known},
    classify::OrderRows,
    keyed_row::{Fate, KeyedRow, WHOLE_ORDER},
    line::AssembledLine,
    marks,
    order_money::{self, OrderMoney},
    repeats::Record,
    rules::Rules,
    shared::{self, SharedRows},
    tie_out::TieOut,
};

/// Reused from order to order, so that nothing is allocated for each.
pub struct Assembler<'a> {
    pub stage: &'a Stage,
    pub rules: &'a Rules,
    pub tie_out: TieOut,
    pub lines: Vec<AssembledLine>,
    pub moves: Vec<KeyedRow<'a>>,
    /// The events of one step that several lines share, each as a range of `moves`.
    pub series: Vec<Range<usize>>,
    /// Indexes into `series`, line after line.
    pub series_of_lines: Vec<usize>,
    pub sources: Vec<Row<'a>>,
    shared_sources: Vec<Row<'a>>,
    pub priced: Vec<Row<'a>>,
    /// Whether the lines' amounts are mere shares of a total that is [`super::unallocated`].
    pub is_unallocated: bool,
    rows: OrderRows<'a>,
}

/// The rows of one line, or of the whole order.
#[derive(Clone, Copy)]
struct Rows<'r, 'a> {
    events: &'r [KeyedRow<'a>],
    records: &'r [Record<'a>],
}

impl<'a> Assembler<'a> {
    pub fn new(stage: &'a Stage, rules: &'a Rules) -> Assembler<'a> {
        let (lines, moves, series, series_of_lines, sources, shared_sources, priced, rows) =
            Default::default();
        Assembler {
            stage,
            rules,
            tie_out: TieOut::new(stage),
            lines,
            moves,
            series,
            series_of_lines,
            sources,
            shared_sources,
            priced,
            is_unallocated: false,
            rows,
        }
    }

    /// Takes one order's rows, as fetched.
    #[inline(never)]
    pub fn assemble(&mut self, rows: &[KeyedRow<'a>]) -> Result<(), Overflow> {
        self.is_unallocated = false;
        self.lines.clear();
        self.moves.clear();
        self.series.clear();
        self.series_of_lines.clear();
        self.sources.clear();
        self.shared_sources.clear();
        self.priced.clear();
        let mut classified = std::mem::take(&mut self.rows);
        classified.classify(rows, &mut self.tie_out);
        classified.drop_repeats(self.stage, self.rules, &mut self.tie_out)?;

        let mut own = Rows { events: &classified.events, records: &classified.records };
        let order = self.share(own.split_off_order());
        while let Some(item) = own.take_item() {
            if item.records.last().is_none_or(|record| record.line == 0) {
                self.add_line(item, None, &order)?;
                continue;
            }
            let of_item = self.share(Rows { records: &[], ..item });
            // The last event may have columns of dates, which each line weighs against its own.
            let events = &item.events[item.events.len().saturating_sub(1)..];
            for records in item.records.chunk_by(|a, b| a.line == b.line) {
                self.add_line(Rows { events, records }, Some(&of_item), &order)?;
            }
        }
        self.rows = classified;
        if self.lines.len() > 1 {
            self.sort_lines();
        }
        if self.rules.has_order_money && !self.lines.is_empty() {
            let Assembler { rules, lines, sources, priced, tie_out, rows, .. } = self;
            let mut money = OrderMoney {
                has_discounts: order_money::has_discounts(sources),
                rules,
                lines,
                sources,
                priced,
                records: &rows.records,
                has_lines: rows.has_lines,
                checks: &mut tie_out.checks,
                is_unallocated: false,
            };
            money.settle()?;
            self.is_unallocated = money.is_unallocated;
        }
        if self.rules.has_marks {
            for line in &mut self.lines {
                let (sources, moves) = (line.sources.clone(), line.moves.clone());
                marks::apply(self.rules, line, &self.sources[sources], &self.moves[moves])?;
            }
        }
        Ok(())
    }

    /// The rows about the whole order that are no events.
    pub fn order_records(&self) -> impl Iterator<Item = Row<'a>> {
        self.rows.records.iter().filter(|it| it.item == WHOLE_ORDER).map(|it| it.row)
    }

    /// See [`OrderRows::side_events`].
    pub fn side_events(&self) -> &[KeyedRow<'a>] {
        &self.rows.side_events
    }

    /// Works out once what rows say of every line that they belong to. Their quantities are no one line's.
    #[inline]
    fn share(&mut self, rows: Rows<'_, 'a>) -> SharedRows {
        if rows.events.is_empty() && rows.records.is_empty() {
            return SharedRows::default();
        }
        let (moves, series, sources) =
            (self.moves.len(), self.series.len(), self.shared_sources.len());
        let all = rows.records.iter().map(|it| it.row).chain(rows.events.iter().map(|it| it.row));
        shared::add_sources(self.stage, &self.rules.measures, all, &mut self.shared_sources);
        let mut given = 0;
        self.add_events(rows.events, false, &mut given);
        // An item's columns of dates are read line by line.
        let is_of_order = rows.events.first().is_none_or(|event| event.item == WHOLE_ORDER);
        let status = is_of_order.then(|| self.add_columns(rows, false, &mut given)).flatten();
        self.moves[moves..].sort_by_key(|moved| moved.step);
        let mut start = moves;
        for events in self.moves[moves..].chunk_by(|a, b| a.step == b.step) {
            self.series.push(start..start + events.len());
            start += events.len();
        }
        SharedRows {
            sources: sources..self.shared_sources.len(),
            series: series..self.series.len(),
            status,
        }
    }

    /// Gives the line being added the shared rows, and their events of the steps not yet `given`.
    #[inline]
    fn add_shared(&mut self, shared: &SharedRows, given: &mut u32) {
        self.sources.extend_from_slice(&self.shared_sources[shared.sources.clone()]);
        for at in shared.series.clone() {
            let first = self.moves[self.series[at].start];
            if *given & 1 << first.step == 0 {
                *given |= 1 << first.step;
                self.moves.push(first);
                self.series_of_lines.extend((self.series[at].len() > 1).then_some(at));
            }
        }
    }

    /// `of_item` stands for the line's events where they also belong to another line.
    #[inline]
    fn add_line(
        &mut self,
        own: Rows<'_, 'a>,
        of_item: Option<&SharedRows>,
        of_order: &SharedRows,
    ) -> Result<(), Overflow> {
        let (moves, sources, priced) = (self.moves.len(), self.sources.len(), self.priced.len());
        let (series, mut given) = (self.series_of_lines.len(), 0);
        self.sources.extend(own.records.iter().map(|record| record.row));
        if let Some(of_item) = of_item {
            self.add_shared(of_item, &mut given);
        } else {
            self.sources.extend(own.events.iter().map(|event| event.row));
            self.add_events(own.events, true, &mut given);
        }
        let own_sources = sources..self.sources.len();
        let status = self.add_columns(own, of_item.is_none(), &mut given);
        self.add_shared(of_order, &mut given);
        let undated = if of_order.status == Some(CANCEL) {
            of_order.status
        } else {
            status.or(of_order.status)
        };

        let placed = placings(self.rules, if of_item.is_some() { &[] } else { own.events });
        let (mut quantity, mut amount) =
            (placed.clone().try_fold(NONE, |sum, it| add_known(sum, it.quantity))?, NONE);
        self.priced.extend(placed.map(|event| event.row));
        let is_dated_by_column = |row: &&Row| {
            self.rules.columns.first().is_some_and(|&(step, at)| step == 0 && row.get(at) != NONE)
        };
        let mut described = self.sources[own_sources]
            .iter()
            .filter(|row| row.file.kind != Kind::Events || is_dated_by_column(row));
        if quantity == NONE {
            quantity = described.clone().find_map(|row| row.value(Slot::QUANTITY)).unwrap_or(NONE);
        }
        quantity = self.rules.or_one(quantity);
        if own.events.len() > 2 && quantity != NONE {
            count_goods_once(&mut self.moves[moves..], quantity);
        }
        for &row in &self.priced[priced..] {
            amount = add_known(amount, amounts::of_row(self.rules.formula, row, quantity)?)?;
        }
        while let Some(&row) = described.next().filter(|_| amount == NONE) {
            amount = amounts::of_row(self.rules.formula, row, quantity)?;
            self.priced.truncate(priced);
            self.priced.push(row);
        }
        self.lines.push(AssembledLine {
            moves: moves..self.moves.len(),
            series: series..self.series_of_lines.len(),
            sources: sources..self.sources.len(),
            priced: priced..self.priced.len(),
            quantity,
            amount,
            refund: NONE,
            undated: undated.filter(|step| given & 1 << step == 0),
            is_awaited: false,
            flags: 0,
        });
        Ok(())
    }

    #[inline]
    fn add_events(&mut self, events: &[KeyedRow<'a>], with_quantities: bool, given: &mut u32) {
        for &event in events {
            let quantity = if with_quantities { event.quantity } else { NONE };
            self.moves.push(KeyedRow { quantity, ..event });
            *given |= 1 << event.step;
        }
    }

    /// Adds what the rows' columns say of the steps not yet `given`, and returns the current status.
    #[inline]
    fn add_columns(
        &mut self,
        rows: Rows<'_, 'a>,
        with_quantities: bool,
        given: &mut u32,
    ) -> Option<Step> {
        if rows.records.is_empty() && !self.rules.events_have_columns {
            return None;
        }
        let last_event = rows.events.last().map(|event| event.row);
        let fated = || {
            rows.records
                .iter()
                .map(|it| (it.row, it.fate))
                .chain(last_event.map(|row| (row, Fate::Kept)))
        };
        let described = || fated().map(|(row, _)| row);
        let (known, columns) = (*given, &self.rules.columns_by_file);
        let is_open = |column: &&(Step, Slot)| known & 1 << column.0 == 0;
        if let ([only], None) = (rows.records, last_event) {
            for &column in columns[only.row.segment.file].iter().filter(is_open) {
                *given |= add_dated(&mut self.moves, only.row, column, with_quantities);
            }
        } else {
            for &column in
                self.rules.columns.iter().chain(&[(CANCEL, Slot::CANCEL)]).filter(is_open)
            {
                let Some((best, fate)) = fated().find(|it| it.0.file.has(column.1)) else {
                    continue;
                };
                let start = self.moves.len();
                for (row, _) in
                    fated().filter(|it| it.0.file.family == best.file.family && it.1 == fate)
                {
                    *given |= add_dated(&mut self.moves, row, column, with_quantities);
                }
                self.moves[start..].sort_by_key(|moved| (moved.stamp, moved.quantity));
            }
        }
        if described()
            .find(|row| row.file.has(Slot::CANCEL_FLAG))
            .is_some_and(|row| row.get(Slot::CANCEL_FLAG) != NONE)
        {
            return Some(CANCEL);
        }
        let current = rows.records.iter().find(|record| record.row.file.has(Slot::STATUS))?;
        Some(self.rules.steps[current.row.code(Slot::STATUS) as usize])
            .filter(|&step| step <= CLOSED)
    }

    /// Codes depend on the order of loading, so lines are put in the order of their texts.
    fn sort_lines(&mut self) {
        let code = |line: &AssembledLine, at: Slot| {
            let sources = &self.sources[line.sources.clone()];
            sources.iter().find_map(|row| row.value(at)).unwrap_or(0) as usize
        };
        let product = |line: &AssembledLine| self.stage.product_ranks[code(line, Slot::PRODUCT)];
        let number =
            |line: &AssembledLine| self.stage.texts_in(Slot::LINE).bytes(code(line, Slot::LINE));
        self.lines.sort_by(|a, b| {
            product(a).cmp(&product(b)).then_with(|| compare_texts(number(a), number(b)))
        });
    }
}

/// Adds a step if the row has a date in its slot, and returns its bit.
#[inline(always)]
fn add_dated<'a>(
    moves: &mut Vec<KeyedRow<'a>>,
    row: Row<'a>,
    (step, at): (Step, Slot),
    with_quantity: bool,
) -> u32 {
    let stamp = Stamp(row.get(at));
    if stamp.0 == NONE {
        return 0;
    }
    let has_quantity = with_quantity && step != 0 && step != CANCEL && row.file.has(at.quantity());
    let quantity = if has_quantity { row.get(at.quantity()) } else { NONE };
    moves.push(KeyedRow {
        item: 0,
        step,
        fate: Fate::Kept,
        is_ordinary: false,
        stamp,
        quantity,
        row,
    });
    1 << step
}

/// The events that place a line: those of the first day, under one status. Extracts repeat the
/// amount on every status row, orders re-enter "new", and a shop may log both "new" and "pending".
fn placings<'r, 'a>(
    rules: &Rules,
    events: &'r [KeyedRow<'a>],
) -> impl Iterator<Item = &'r KeyedRow<'a>> + Clone + use<'r, 'a> {
    let day = events.iter().find(|event| event.step == 0).map(|event| event.stamp.day());
    let of_day =
        events.iter().filter(move |event| event.step == 0 && Some(event.stamp.day()) == day);
    let has_amount =
        |event: &&KeyedRow| rules.formula.base_in(|slot| event.row.get(slot) != NONE).is_some();
    let status = of_day
        .clone()
        .find(has_amount)
        .or(of_day.clone().next())
        .map(|it| it.row.get(Slot::STATUS));
    of_day.filter(move |event| Some(event.row.get(Slot::STATUS)) == status)
}

/// Two statuses can mean one milestone, as "dispatched" and "shipped" do. Once the ordered quantity
/// has moved, an event under another status only tells of the same goods again.
fn count_goods_once(moves: &mut [KeyedRow], ordered: i64) {
    let mut so_far: [Option<(i64, i64)>; CANCEL as usize] = [None; _];
    for event in moves.iter_mut().filter(|it| (1..CANCEL).contains(&it.step) && it.quantity != NONE)
    {
        let status = event.row.get(Slot::STATUS);
        let (first_status, moved) = so_far[usize::from(event.step)].get_or_insert((status, 0));
        if event.row.file.kind == Kind::Events
            && status != *first_status
            && moved.abs() >= ordered.abs()
        {
            event.quantity = 0;
        }
        *moved = moved.saturating_add(event.quantity);
    }
}

impl<'r, 'a> Rows<'r, 'a> {
    #[inline]
    fn split_off_order(&mut self) -> Rows<'r, 'a> {
        let (events, records);
        (self.events, events) =
            self.events.split_at(self.events.partition_point(|e| e.item != WHOLE_ORDER));
        (self.records, records) =
            self.records.split_at(self.records.partition_point(|r| r.item != WHOLE_ORDER));
        Rows { events, records }
    }

    /// Takes off the rows of the first item.
    #[inline]
    fn take_item(&mut self) -> Option<Rows<'r, 'a>> {
        let item = self
            .events
            .first()
            .map(|e| e.item)
            .into_iter()
            .chain(self.records.first().map(|r| r.item))
            .min()?;
        let (events, records);
        (events, self.events) =
            self.events.split_at(self.events.iter().take_while(|e| e.item == item).count());
        (records, self.records) =
            self.records.split_at(self.records.iter().take_while(|r| r.item == item).count());
        Some(Rows { events, records })
    }
}
