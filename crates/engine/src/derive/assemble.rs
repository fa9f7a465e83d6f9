//! Turns the rows of one order into its lines.

use std::ops::Range;

use milepost_model::{Kind, Overflow, Stamp, sort};
use milepost_store::packed::NONE;

use super::{
    amounts::add_known,
    facts::{Facts, Row, slot},
    keys::compare_texts,
    ledger::Ledger,
    repeats::{Event, Record},
    rules::{CANCEL, CLOSED, Rules, Step},
};

/// The item of rows that are about the whole order. It sorts last.
pub const WHOLE_ORDER: u32 = u32::MAX;

pub struct Line {
    /// Each step's are in order of time.
    pub moves: Range<usize>,
    /// The rows that describe it, best first.
    pub sources: Range<usize>,
    /// The rows whose amounts add up to the line's.
    pub priced: Range<usize>,
    pub quantity: i64,
    pub amount: i64,
    pub refund: i64,
    /// Its current status, where that has no date.
    pub undated: Option<Step>,
    pub flags: u16,
}

/// Reused from order to order, so that nothing is allocated for each.
pub struct Assembler<'a> {
    pub facts: &'a Facts,
    pub rules: &'a Rules,
    pub ledger: Ledger,
    pub lines: Vec<Line>,
    pub moves: Vec<Event<'a>>,
    pub sources: Vec<Row<'a>>,
    pub priced: Vec<Row<'a>>,
    /// Whether some row names a line. If none does, the order's rows are its lines.
    pub has_lines: bool,
    /// Whether the lines' amounts are mere shares of a total that is [`super::unallocated`].
    pub is_unallocated: bool,
    events: Vec<Event<'a>>,
    records: Vec<Record<'a>>,
}

/// The rows of one line, or of the whole order.
#[derive(Clone, Copy)]
struct Rows<'r, 'a> {
    events: &'r [Event<'a>],
    records: &'r [Record<'a>],
}

impl<'a> Assembler<'a> {
    pub fn new(facts: &'a Facts, rules: &'a Rules, ledger: Ledger) -> Assembler<'a> {
        let (lines, moves, sources, priced, events, records) = Default::default();
        Assembler {
            facts,
            rules,
            ledger,
            lines,
            moves,
            sources,
            priced,
            has_lines: false,
            is_unallocated: false,
            events,
            records,
        }
    }

    /// Takes one order's rows, as fetched.
    #[inline(never)]
    pub fn assemble(&mut self, rows: &[Event<'a>]) -> Result<(), Overflow> {
        self.is_unallocated = false;
        self.lines.clear();
        self.moves.clear();
        self.sources.clear();
        self.priced.clear();
        let (mut events, mut records) =
            (std::mem::take(&mut self.events), std::mem::take(&mut self.records));
        self.sort_out(rows, &mut events, &mut records);
        self.drop_repeats(&mut events, &mut records)?;

        let mut own = Rows { events: &events, records: &records };
        let order = own.split_off_order();
        while let Some(item) = own.take_item() {
            let mut lines = item.records.chunk_by(|a, b| a.line == b.line);
            let is_shared = item.records.last().is_some_and(|record| record.line > 0);
            self.add_line(
                Rows { records: lines.next().unwrap_or_default(), ..item },
                order,
                is_shared,
            )?;
            for records in lines {
                self.add_line(Rows { records, ..item }, order, is_shared)?;
            }
        }
        (self.events, self.records) = (events, records);
        if self.lines.len() > 1 {
            self.sort_lines();
        }
        if self.rules.has_order_money && !self.lines.is_empty() {
            self.settle_order_money()?;
        }
        Ok(())
    }

    /// `is_shared`: the events also belong to another line, so their quantities aren't this one's.
    #[inline]
    fn add_line(
        &mut self,
        own: Rows<'_, 'a>,
        order: Rows<'_, 'a>,
        is_shared: bool,
    ) -> Result<(), Overflow> {
        let (moves, sources, priced) = (self.moves.len(), self.sources.len(), self.priced.len());
        self.sources.extend(own.records.iter().map(|record| record.row));
        self.sources.extend(own.events.iter().map(|event| event.row));
        let own_sources = sources..self.sources.len();
        let mut given = 0;
        let mut undated = self.add_moves(own, !is_shared, &mut given);
        if !(order.events.is_empty() && order.records.is_empty()) {
            self.sources.extend(order.records.iter().map(|record| record.row));
            self.sources.extend(order.events.iter().map(|event| event.row));
            let of_order = self.add_moves(order, false, &mut given);
            undated = if of_order == Some(CANCEL) { of_order } else { undated.or(of_order) };
        }

        let placed = if is_shared { &[] } else { own.events };
        let (mut quantity, mut amount) = (ordered_quantity(placed)?, NONE);
        self.priced.extend(placings(placed).map(|event| event.row));
        let is_dated_by_column = |row: &&Row| {
            self.rules.columns.first().is_some_and(|&(step, at)| step == 0 && row.get(at) != NONE)
        };
        let mut described = self.sources[own_sources]
            .iter()
            .filter(|row| row.sheet.kind != Kind::Events || is_dated_by_column(row));
        if quantity == NONE {
            quantity = described.clone().find_map(|row| row.value(slot::QUANTITY)).unwrap_or(NONE);
        }
        quantity = self.rules.or_one(quantity);
        for &row in &self.priced[priced..] {
            amount = add_known(amount, self.rules.formula.amount(row, quantity)?)?;
        }
        while let Some(&row) = described.next().filter(|_| amount == NONE) {
            amount = self.rules.formula.amount(row, quantity)?;
            self.priced.truncate(priced);
            self.priced.push(row);
        }
        self.lines.push(Line {
            moves: moves..self.moves.len(),
            sources: sources..self.sources.len(),
            priced: priced..self.priced.len(),
            quantity,
            amount,
            refund: NONE,
            undated: undated.filter(|step| given & 1 << step == 0),
            flags: 0,
        });
        Ok(())
    }

    /// Adds what the rows say of the steps not yet `given`, events before columns, and returns
    /// the current status.
    #[inline]
    fn add_moves(
        &mut self,
        rows: Rows<'_, 'a>,
        with_quantities: bool,
        given: &mut u32,
    ) -> Option<Step> {
        let earlier = *given;
        for &event in rows.events.iter().filter(|event| earlier & 1 << event.step == 0) {
            let quantity = if with_quantities { event.quantity } else { NONE };
            self.moves.push(Event { quantity, ..event });
            *given |= 1 << event.step;
        }
        if rows.records.is_empty() && !self.rules.events_have_columns {
            return None;
        }
        let last_event = rows.events.last().map(|event| event.row);
        let described = || rows.records.iter().map(|record| record.row).chain(last_event);
        let (known, columns) = (*given, &self.rules.columns_by_sheet);
        let is_open = |column: &&(Step, usize)| known & 1 << column.0 == 0;
        if let ([only], None) = (rows.records, last_event) {
            for &column in columns[only.row.run.sheet].iter().filter(is_open) {
                *given |= add_dated(&mut self.moves, only.row, column, with_quantities);
            }
        } else {
            for &column in
                self.rules.columns.iter().chain(&[(CANCEL, slot::CANCEL)]).filter(is_open)
            {
                let Some(best) = described().find(|row| row.sheet.has(column.1)) else { continue };
                let start = self.moves.len();
                for row in described().filter(|row| row.sheet.whole == best.sheet.whole) {
                    *given |= add_dated(&mut self.moves, row, column, with_quantities);
                }
                sort::by_key(&mut self.moves[start..], |moved| (moved.stamp, moved.quantity));
            }
        }
        if described()
            .find(|row| row.sheet.has(slot::CANCEL_FLAG))
            .is_some_and(|row| row.get(slot::CANCEL_FLAG) != NONE)
        {
            return Some(CANCEL);
        }
        let current = rows.records.iter().find(|record| record.row.sheet.has(slot::STATUS))?;
        Some(self.rules.steps[current.row.code(slot::STATUS) as usize])
            .filter(|&step| step <= CLOSED)
    }

    /// Codes depend on the order of loading, so lines are put in the order of their texts.
    fn sort_lines(&mut self) {
        let code = |line: &Line, at: usize| {
            let sources = &self.sources[line.sources.clone()];
            sources.iter().find_map(|row| row.value(at)).unwrap_or(0) as usize
        };
        let product = |line: &Line| self.facts.product_ranks[code(line, slot::PRODUCT)];
        let number = |line: &Line| self.facts.texts_in(slot::LINE).bytes(code(line, slot::LINE));
        sort::by(&mut self.lines, |a, b| {
            product(a).cmp(&product(b)).then_with(|| compare_texts(number(a), number(b)))
        });
    }
}

/// Adds a step if the row has a date in its slot, and returns its bit.
#[inline(always)]
fn add_dated<'a>(
    moves: &mut Vec<Event<'a>>,
    row: Row<'a>,
    (step, at): (Step, usize),
    with_quantity: bool,
) -> u32 {
    let stamp = Stamp(row.get(at));
    if stamp.0 == NONE {
        return 0;
    }
    let has_quantity = with_quantity && step != 0 && step != CANCEL && row.sheet.has(at + 1);
    let quantity = if has_quantity { row.get(at + 1) } else { NONE };
    moves.push(Event { item: 0, step, is_repeat: false, is_plain: false, stamp, quantity, row });
    1 << step
}

/// The events that place a line's order: those of the first day. Extracts repeat the amount on
/// every status row, and orders re-enter "new".
#[inline(always)]
pub fn placings<'r, 'a>(events: &'r [Event<'a>]) -> impl Iterator<Item = &'r Event<'a>> {
    let mut ordered_on = None;
    events.iter().filter(move |event| {
        event.step == 0 && *ordered_on.get_or_insert(event.stamp.day()) == event.stamp.day()
    })
}

#[inline(always)]
pub fn ordered_quantity(events: &[Event]) -> Result<i64, Overflow> {
    placings(events).try_fold(NONE, |sum, event| add_known(sum, event.quantity))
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
