//! The account of the rows and the money that are in no line. Each partition keeps its own.

use milepost_model::{
    Day, Overflow,
    inventory::RowTally,
    plan::{Checks, Slot},
};
use milepost_stage::{RowId, RowProblem, Stage};
use milepost_store::packed::NONE;

use super::amounts::add_known;
use crate::block::Block;

#[derive(Debug, Clone)]
pub struct TieOut {
    /// By file, of the rows that the reader could use.
    pub rows: Vec<RowTally>,
    pub problems: Vec<RowProblem>,
    pub differences: Vec<Difference>,
    pub money_repeated: i64,
    pub money_set_aside: i64,
    pub checks: Checks,
}

/// Two extracts disagree about a row.
#[derive(Debug, Clone, Copy)]
pub struct Difference {
    /// The version that counts. If the row is gone, another row of the extract that lacks it.
    pub kept: RowId,
    pub dropped: RowId,
    /// `None` if the row is gone.
    pub slot: Option<Slot>,
}

impl TieOut {
    pub fn new(stage: &Stage) -> TieOut {
        TieOut {
            rows: vec![RowTally::default(); stage.files.len()],
            problems: Vec::new(),
            differences: Vec::new(),
            money_repeated: 0,
            money_set_aside: 0,
            checks: Checks::default(),
        }
    }

    pub fn merge(&mut self, other: TieOut) -> Result<(), Overflow> {
        for (own, other) in self.rows.iter_mut().zip(other.rows) {
            own.used += other.used;
            own.repeats += other.repeats;
            own.skipped += other.skipped;
            own.set_aside += other.set_aside;
        }
        self.problems.extend(other.problems);
        self.differences.extend(other.differences);
        self.money_repeated = add_known(self.money_repeated, other.money_repeated)?;
        self.money_set_aside = add_known(self.money_set_aside, other.money_set_aside)?;
        self.checks.merge(&other.checks);
        Ok(())
    }

    /// Takes in what inference wants to know of a block's lines.
    pub(super) fn check(&mut self, block: &Block) {
        self.count_late_starts(block);
        let checks = &mut self.checks;
        for (&amount, &ordered) in block.amount.iter().zip(&block.days[0]) {
            let size = if amount == NONE { 0 } else { amount.unsigned_abs() };
            checks.valued_lines += u64::from(size != 0);
            checks.undated_lines += u64::from((size != 0) & (ordered == Day::NEVER));
            checks.largest_amount = checks.largest_amount.max(size);
            // The build has found that the sum fits.
            checks.all_amounts += size;
            checks.negative_amounts += if amount < 0 { size } else { 0 };
        }
    }

    fn count_late_starts(&mut self, block: &Block) {
        let mut earliest_later = vec![Day::NEVER; block.order.len()];
        for days in &block.days[1..] {
            earliest_later.iter_mut().zip(days).for_each(|(low, &day)| *low = day.min(*low));
        }
        for (&ordered, later) in block.days[0].iter().zip(earliest_later) {
            let has_both = ordered.max(later) != Day::NEVER;
            self.checks.late_starts += u64::from(has_both & (later < ordered));
            self.checks.lines_with_steps += u64::from(has_both);
        }
    }
}
