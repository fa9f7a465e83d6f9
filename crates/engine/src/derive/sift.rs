//! Which of an order's rows count, and the account of those that don't.

use milepost_model::{Kind, Overflow, report::quality::Cause, sort};
use milepost_store::packed::NONE;

use super::{
    amounts::add_known,
    assemble::Assembler,
    facts::{Row, RowProblem, slot},
    repeats::{self, Event, Record},
    rules::{IGNORED, NO_STATUS, QUOTED, UNKNOWN},
};

impl<'a> Assembler<'a> {
    /// Leaves the events in order of line and time, and the records in order of line.
    pub(super) fn sort_out(
        &mut self,
        rows: &[Event<'a>],
        events: &mut Vec<Event<'a>>,
        records: &mut Vec<Record<'a>>,
    ) {
        events.clear();
        records.clear();
        let (mut has_lines, mut all_numbered, mut is_quoted) = (false, true, false);
        for fetched @ &Event { item, step, stamp, row, .. } in rows {
            let is_event = row.sheet.kind == Kind::Events;
            let tally = &mut self.ledger.rows[row.run.sheet];
            if is_event && step < IGNORED && stamp.0 != NONE {
                events.push(*fetched);
            } else if !is_event && step != QUOTED {
                if step == UNKNOWN {
                    self.report_status(row, false);
                }
                records.push(Record { item, line: 0, is_repeat: false, row });
            } else {
                match step {
                    _ if is_event && stamp.0 == NONE => tally.set_aside += 1,
                    UNKNOWN => self.set_aside(row),
                    _ => tally.skipped += 1,
                }
                is_quoted |= step == QUOTED;
                continue;
            }
            has_lines |= row.sheet.names_lines;
            all_numbered &= !row.sheet.names_lines || row.sheet.has(slot::LINE);
        }
        if is_quoted
            && events.is_empty()
            && records.iter().all(|record| record.row.sheet.kind == Kind::OrderLines)
        {
            // These are the lines of a quotation that no other row makes an order.
            records
                .drain(..)
                .for_each(|record| self.ledger.rows[record.row.run.sheet].skipped += 1);
        }
        self.has_lines = has_lines;
        if all_numbered {
            let item = |row: Row, by_product: u32| match row.code(slot::LINE) {
                _ if !has_lines => 0,
                0 => by_product,
                number => 1 << 31 | number,
            };
            events.iter_mut().for_each(|event| event.item = item(event.row, event.item));
            records.iter_mut().for_each(|record| record.item = item(record.row, record.item));
        }
        if !events.is_sorted_by(|a, b| (a.item, a.stamp) < (b.item, b.stamp)) {
            sort::by(events, |a, b| repeats::by_time(self.facts, a, b));
        }
        sort::by_key(records, |record| record.item);
    }

    fn set_aside(&mut self, row: Row) {
        self.ledger.rows[row.run.sheet].set_aside += 1;
        self.report_status(row, true);
    }

    fn report_status(&mut self, row: Row, cost_row: bool) {
        let (slot, cause) = (slot::STATUS, Cause::UnknownStatus);
        self.ledger.problems.push(RowProblem { row: row.id(), slot, cause, cost_row });
    }

    pub(super) fn drop_repeats(
        &mut self,
        events: &mut Vec<Event<'a>>,
        records: &mut Vec<Record<'a>>,
    ) -> Result<(), Overflow> {
        let mut any_dropped = false;
        for line in events.chunk_by_mut(|a, b| a.item == b.item) {
            repeats::mark_events(self.facts, self.rules, line);
            // Rows from before a status column existed have no status, and are their line's only one.
            let is_lone = line[0].step == NO_STATUS
                && line.iter().filter(|event| !event.is_repeat).count() == 1;
            let mut ordered_on = None;
            for event in line {
                event.step = if is_lone { 0 } else { event.step };
                if event.step == NO_STATUS {
                    self.set_aside(event.row);
                    self.ledger.blank_statuses += 1;
                    event.is_repeat = true;
                } else {
                    let day = event.stamp.day();
                    let is_sale = event.step == 0 && *ordered_on.get_or_insert(day) == day;
                    self.count(event.row, event.is_repeat, is_sale)?;
                }
                any_dropped |= event.is_repeat;
            }
        }
        for item in records.chunk_by_mut(|a, b| a.item == b.item) {
            repeats::mark_records(self.facts, self.rules, item);
            for record in item {
                self.count(record.row, record.is_repeat, true)?;
                any_dropped |= record.is_repeat;
            }
        }
        if any_dropped {
            events.retain(|event| !event.is_repeat);
            records.retain(|record| !record.is_repeat);
        }
        Ok(())
    }

    #[inline]
    fn count(&mut self, row: Row, is_repeat: bool, is_sale: bool) -> Result<(), Overflow> {
        let tally = &mut self.ledger.rows[row.run.sheet];
        *(if is_repeat { &mut tally.repeats } else { &mut tally.used }) += 1;
        if is_repeat && is_sale && (row.sheet.names_lines || !self.has_lines) {
            self.ledger.repeated = add_known(self.ledger.repeated, self.worth(row)?)?;
        }
        Ok(())
    }

    /// What a row that won't be used would have added.
    pub fn worth(&self, row: Row) -> Result<i64, Overflow> {
        let amount = self.rules.formula.amount(row, NONE)?;
        Ok(if amount == NONE && !row.sheet.names_lines { row.get(slot::TOTAL) } else { amount })
    }
}
