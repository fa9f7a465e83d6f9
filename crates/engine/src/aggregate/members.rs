use milepost_model::query::DateRange;

use super::{
    accumulator::{Accumulator, merge_cells},
    axes::GroupBy,
    batch::LineBatch,
};
use crate::dataset::LineKind;

/// Counts the lines in each group, by code, that were ordered in a range of dates. Monthly sales of
/// any date count too, so that a product that only they name can be chosen in a filter.
pub struct MemberAccumulator {
    dimension: usize,
    dates: DateRange,
    lines: Vec<u64>,
}

impl MemberAccumulator {
    pub fn new(group: GroupBy, dates: DateRange) -> MemberAccumulator {
        MemberAccumulator { dimension: group.dimension, dates, lines: vec![0; group.count] }
    }
}

impl Accumulator for MemberAccumulator {
    type Output = Vec<u64>;

    #[inline(never)]
    fn add(&mut self, batch: &LineBatch) {
        let codes = match batch.kind {
            LineKind::Unallocated => return,
            LineKind::Order if self.dates.is_set() => {
                batch.ordered_in(self.dates).codes(self.dimension)
            }
            LineKind::Order | LineKind::MonthlySales => batch.codes(self.dimension),
        };
        codes.into_iter().for_each(|code| self.lines[code as usize] += 1);
    }

    fn merge(&mut self, later: Self) {
        merge_cells(&mut self.lines, later.lines, |lines, more| *lines += more);
    }

    fn finish(self) -> Vec<u64> {
        self.lines
    }
}
