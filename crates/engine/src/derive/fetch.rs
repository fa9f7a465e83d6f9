//! Reads what is needed of every row, for many orders at once. In a shuffled file each read misses
//! the cache, and in a loop this plain the misses overlap.

use milepost_model::{Kind, Stamp};
use milepost_store::packed::NONE;

use super::{
    assemble::WHOLE_ORDER,
    facts::{Facts, PAGE_BITS, Row, RowId, slot},
    repeats::Event,
    rules::{CLOSED, Rules},
};
use crate::store::Lane;

const FETCHED: [usize; 4] = [slot::PRODUCT, slot::STATUS, slot::DATE, slot::QUANTITY];

pub struct Fetcher<'a> {
    facts: &'a Facts,
    rules: &'a Rules,
    runs: Vec<Lanes<'a>>,
    /// By page of rows.
    is_touched: Vec<bool>,
    rows: Vec<Event<'a>>,
}

/// What is read of one run.
struct Lanes<'a> {
    first: Row<'a>,
    first_id: RowId,
    names_lines: bool,
    is_plain: bool,
    fields: [Lane<'a>; 4],
}

impl<'a> Fetcher<'a> {
    pub fn new(facts: &'a Facts, rules: &'a Rules) -> Fetcher<'a> {
        let lanes = |run| {
            let first = facts.row_in(run, 0);
            let (sheet, names_lines) = (first.sheet, first.sheet.names_lines);
            let is_plain = sheet.kind == Kind::Events
                && names_lines
                && !(sheet.has(slot::LINE) || rules.events_have_columns || rules.has_order_money);
            let fields = FETCHED.map(|at| run.fields[at].lane());
            Lanes { first, first_id: run.first_id, names_lines, is_plain, fields }
        };
        let (runs, is_touched) =
            (facts.runs.iter().map(lanes).collect(), vec![false; facts.pages.len()]);
        Fetcher { facts, rules, runs, is_touched, rows: Vec::new() }
    }

    /// Reading a page from end to end, when it is first met, is far quicker than missing on each
    /// of its cache lines in turn.
    #[inline(never)]
    fn touch(&mut self, ids: &[RowId]) {
        for page in ids.iter().map(|id| id >> PAGE_BITS) {
            if !std::mem::replace(&mut self.is_touched[page as usize], true) {
                let first = self.facts.row(page << PAGE_BITS);
                for at in FETCHED.into_iter().chain([slot::AMOUNT, slot::ID]) {
                    first.run.fields[at]
                        .as_raw()
                        .0
                        .touch(first.index..first.index + (1 << PAGE_BITS));
                }
            }
        }
    }

    #[inline(never)]
    pub fn fetch(&mut self, ids: &[RowId]) -> &mut [Event<'a>] {
        self.touch(ids);
        let (pages, runs, steps) = (&self.facts.pages[..], &self.runs[..], &self.rules.steps[..]);
        let ranks = &self.facts.product_ranks[..];
        self.rows.clear();
        self.rows.extend(ids.iter().map(|&id| {
            let lanes = &runs[pages[(id >> PAGE_BITS) as usize] as usize];
            let [product, status, date, quantity] = &lanes.fields;
            let index = (id - lanes.first_id) as usize;
            let (step, stamp) = (steps[status.code(index) as usize], date.number(index));
            let item = ranks[product.code(index) as usize];
            Event {
                item: if lanes.names_lines { item } else { WHOLE_ORDER },
                step,
                is_repeat: false,
                is_plain: lanes.is_plain & (step <= CLOSED) & (stamp != NONE),
                stamp: Stamp(stamp),
                quantity: quantity.number(index),
                row: Row { index, ..lanes.first },
            }
        }));
        &mut self.rows
    }
}
