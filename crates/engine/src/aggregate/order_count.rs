use std::hint::select_unpredictable;

use super::{accumulator::Accumulator, batch::LineBatch};
use crate::{dataset::LineKind, line::Line};

/// Counts distinct orders. An order's lines are adjacent, so that needs no set, only a count of the
/// changes of order.
#[derive(Debug, Clone, Copy, Default)]
pub struct OrderCount {
    count: u32,
    /// The first and the last order counted, which a merge compares. Each is an order's code plus
    /// one, so that zero is no order and the loops need no branch.
    first: u32,
    last: u32,
}

impl OrderCount {
    /// With this line's order, if `counts`.
    #[inline(always)]
    pub(super) fn with(self, line: Line, counts: bool) -> OrderCount {
        let last = select_unpredictable(counts, line.order() + 1, self.last);
        let first = select_unpredictable(self.count == 0, last, self.first);
        OrderCount { count: self.count + u32::from(last != self.last), first, last }
    }
}

impl Accumulator for OrderCount {
    type Output = u64;

    fn add(&mut self, batch: &LineBatch) {
        let (LineKind::Order, Some(&first)) = (batch.kind, batch.indexes().first()) else { return };
        let first = batch.block.order[usize::from(first)];
        let (changes, last) = batch.fold((0, first), |(changes, last), line| {
            (changes + u32::from(line.order() != last), line.order())
        });
        self.merge(OrderCount { count: changes + 1, first: first + 1, last: last + 1 });
    }

    fn merge(&mut self, later: OrderCount) {
        if self.count == 0 {
            *self = later;
        } else if later.count > 0 {
            // An order that spans the cut was counted on both sides.
            self.count += later.count - u32::from(later.first == self.last);
            self.last = later.last;
        }
    }

    fn finish(self) -> u64 {
        self.count.into()
    }
}
