//! Reads what is needed of every row, for many orders at once. In a shuffled file each read misses
//! the cache, and in a loop this plain the misses overlap.

use milepost_model::{
    Kind, Stamp,
    plan::{Slot, step::CLOSED},
};
use milepost_stage::{PAGE_BITS, Row, RowId, Stage};
use milepost_store::{field::FieldReader, packed::NONE};

use super::{
    keyed_row::{Fate, KeyedRow, WHOLE_ORDER},
    rules::Rules,
};

const FETCHED: [Slot; 4] = [Slot::PRODUCT, Slot::STATUS, Slot::DATE, Slot::QUANTITY];

pub struct Fetcher<'a> {
    stage: &'a Stage,
    rules: &'a Rules,
    segments: Vec<SegmentReader<'a>>,
    /// By page of rows.
    is_touched: Vec<bool>,
    rows: Vec<KeyedRow<'a>>,
}

/// What is read of one segment.
struct SegmentReader<'a> {
    first: Row<'a>,
    first_id: RowId,
    names_lines: bool,
    is_ordinary: bool,
    fields: [FieldReader<'a>; 4],
}

impl<'a> Fetcher<'a> {
    pub fn new(stage: &'a Stage, rules: &'a Rules) -> Fetcher<'a> {
        let reader = |segment| {
            let first = stage.row_in(segment, 0);
            let (file, names_lines) = (first.file, first.file.names_lines);
            let is_ordinary = file.kind == Kind::Events
                && names_lines
                && !(file.has(Slot::LINE) || rules.events_have_columns || rules.has_order_money);
            let fields = FETCHED.map(|at| segment.fields[at].reader());
            SegmentReader { first, first_id: segment.first_id, names_lines, is_ordinary, fields }
        };
        let (segments, is_touched) =
            (stage.segments.iter().map(reader).collect(), vec![false; stage.pages.len()]);
        Fetcher { stage, rules, segments, is_touched, rows: Vec::new() }
    }

    /// Whether each row of an order is one event of one line.
    pub fn has_only_events(&self) -> bool {
        self.segments.iter().all(|it| it.is_ordinary || !it.first.file.has_orders())
    }

    /// Reading a page from end to end, when it is first met, is far quicker than missing on each
    /// of its cache lines in turn.
    #[inline(never)]
    fn touch(&mut self, ids: &[RowId]) {
        for page in ids.iter().map(|id| id >> PAGE_BITS) {
            if !std::mem::replace(&mut self.is_touched[page as usize], true) {
                let first = self.stage.row(page << PAGE_BITS);
                for at in FETCHED.into_iter().chain([Slot::AMOUNT, Slot::ID]) {
                    first.segment.fields[at]
                        .as_raw()
                        .0
                        .touch(first.index..first.index + (1 << PAGE_BITS));
                }
            }
        }
    }

    #[inline(never)]
    pub fn fetch(&mut self, ids: &[RowId]) -> &mut [KeyedRow<'a>] {
        self.touch(ids);
        let (pages, segments, steps) =
            (&self.stage.pages[..], &self.segments[..], &self.rules.steps[..]);
        let ranks = &self.stage.product_ranks[..];
        self.rows.clear();
        self.rows.extend(ids.iter().map(|&id| {
            let reader = &segments[pages[(id >> PAGE_BITS) as usize] as usize];
            let [product, status, date, quantity] = &reader.fields;
            let index = (id - reader.first_id) as usize;
            let (step, stamp) = (steps[status.code(index) as usize], date.number(index));
            let item = ranks[product.code(index) as usize];
            KeyedRow {
                item: if reader.names_lines { item } else { WHOLE_ORDER },
                step,
                fate: Fate::Kept,
                is_ordinary: reader.is_ordinary & (step <= CLOSED) & (stamp != NONE),
                stamp: Stamp(stamp),
                quantity: quantity.number(index),
                row: Row { index, ..reader.first },
            }
        }));
        &mut self.rows
    }
}
