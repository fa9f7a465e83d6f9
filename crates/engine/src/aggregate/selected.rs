//! A selection of lines across all blocks.

use std::{borrow::Cow, rc::Rc};

use milepost_model::{Arrange, Day, money::Money, query::DateRange, report::lines::LineId};
use milepost_store::ordering::compare_texts;

use super::{accumulator::Accumulator, batch::LineBatch, total::Total, valuation::Valuation};
use crate::{
    block::{BLOCK_BITS, BLOCK_LINES, Block},
    dataset::{Dataset, LineKind},
    line::Line,
};

/// Up to one line in so many is a few.
const FEW_IN: usize = 32;

/// For each block, the indexes of its selected lines. They borrow nothing, so they can be cached.
pub(super) type SelectionVectors = Rc<[Vec<u16>]>;

/// Some of the lines of one kind, as they stood at the end of a day. Clones are cheap.
#[derive(Clone)]
pub struct SelectedLines<'a> {
    pub(super) blocks: &'a [Block],
    pub(super) kind: LineKind,
    pub(super) as_of: Day,
    pub(super) vectors: SelectionVectors,
}

impl<'a> SelectedLines<'a> {
    /// The lines that have had their first event by `as_of`.
    pub(super) fn existing(blocks: &'a [Block], kind: LineKind, as_of: Day) -> SelectedLines<'a> {
        let longest = blocks.iter().map(|block| block.order.len()).max().unwrap_or(0);
        let every: Vec<u16> = (0..longest as u16).collect();
        let existing = |(block, first_id): (&Block, LineId)| {
            let first = &block.first[..];
            let all = LineBatch::new(block, kind, first_id, as_of, every[..first.len()].into());
            all.filter_by_index(move |index| first[index] <= as_of).into_indexes()
        };
        let vectors = blocks.iter().zip(first_ids()).map(existing).collect();
        SelectedLines { blocks, kind, as_of, vectors }
    }

    pub fn count(&self) -> usize {
        self.vectors.iter().map(Vec::len).sum()
    }

    /// In the order that they are stored in, so an order's lines follow each other.
    pub fn ids(&self) -> Vec<LineId> {
        let blocks = self.vectors.iter().zip(first_ids());
        blocks.flat_map(|(own, first)| own.iter().map(move |&at| first + u32::from(at))).collect()
    }

    /// Their ids, as [`Dataset::lines_by_order`] has them. A few are quicker to sort on their own.
    pub fn by_order_number(&self, data: &Dataset) -> Vec<LineId> {
        if self.count() * FEW_IN > data.line_count() {
            return self.in_order_of(data.lines_by_order());
        }
        let number = |id| data.catalog.orders.bytes(data.line(id, self.as_of).order() as usize);
        let mut lines: Vec<_> = self.ids().into_iter().map(|id| (number(id), id)).collect();
        lines.arrange_by(|a, b| compare_texts(a.0, b.0));
        lines.into_iter().map(|(_, id)| id).collect()
    }

    /// The selected lines' ids, in the order that they have in a list of all lines.
    pub fn in_order_of(&self, all: &[LineId]) -> Vec<LineId> {
        let mut is_selected = Vec::new();
        // Ids have gaps, so each block's flags start where those of the block before end.
        let mut starts = Vec::with_capacity(self.blocks.len());
        for (block, indexes) in self.blocks.iter().zip(self.vectors.iter()) {
            let start = is_selected.len();
            starts.push(start);
            is_selected.resize(start + block.order.len(), false);
            let own = &mut is_selected[start..];
            indexes.iter().for_each(|&index| own[usize::from(index)] = true);
        }
        // Writing every id and only advancing past the selected ones needs no branch, but one spare.
        let (mut ids, mut count) = (vec![0; self.count() + 1], 0);
        for &id in all {
            let (block, index) = ((id >> BLOCK_BITS) as usize, id as usize % BLOCK_LINES);
            ids[count] = id;
            count += usize::from(is_selected[starts[block] + index]);
        }
        ids.truncate(count);
        ids
    }

    pub fn filter(&self, wanted: impl Fn(Line) -> bool) -> SelectedLines<'a> {
        self.narrow(|batch| batch.filter(&wanted).into_indexes())
    }

    /// With no dates set, this keeps the lines that have no order date too.
    pub(super) fn ordered_in(&self, dates: DateRange) -> SelectedLines<'a> {
        if !dates.is_set() {
            return self.clone();
        }
        self.narrow(|batch| batch.ordered_in(dates).into_indexes())
    }

    /// Keeps the indexes that `kept` returns for each block.
    pub(super) fn narrow(&self, kept: impl Fn(LineBatch) -> Vec<u16>) -> SelectedLines<'a> {
        SelectedLines { vectors: self.batches().map(kept).collect(), ..*self }
    }

    pub fn value(&self, valuation: Valuation) -> Money {
        if valuation == Valuation::Ordered {
            return self.aggregate(Total::default()).amount;
        }
        self.batches().fold(Money::ZERO, |sum, batch| {
            batch.fold(sum, |sum, line| sum + valuation.amount(line))
        })
    }

    pub fn aggregate<A: Accumulator>(&self, mut accumulator: A) -> A::Output {
        self.add_to(&mut accumulator);
        accumulator.finish()
    }

    pub(super) fn add_to(&self, accumulator: &mut impl Accumulator) {
        self.batches().filter(|batch| batch.len() > 0).for_each(|batch| accumulator.add(&batch));
    }

    /// One for each block, even where none of its lines is selected.
    pub(super) fn batches(&self) -> impl Iterator<Item = LineBatch<'_>> {
        let blocks = self.blocks.iter().zip(first_ids());
        blocks.zip(self.vectors.iter()).map(|((block, first_id), indexes)| {
            LineBatch::new(block, self.kind, first_id, self.as_of, Cow::Borrowed(indexes))
        })
    }
}

/// The id of each block's first line.
fn first_ids() -> impl Iterator<Item = LineId> {
    (0..).map(|block: LineId| block << BLOCK_BITS)
}
