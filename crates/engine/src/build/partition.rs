//! Builds the lines of one range of order codes.
//!
//! No rule looks beyond one order, so partitions share nothing but what they read. They can be
//! built in any order or side by side, and one can be built again by itself.

use std::ops::Range;

use milepost_model::{Day, Overflow, plan::Schema};
use milepost_stage::{OrderIndex, Stage};
use milepost_store::{packed::NONE, stretch::stretch};

use super::{
    assemble::Assembler, describe::Describer, fast_path, fetch::Fetcher, keyed_row::KeyedRow,
    lookups::Lookup, rules::Rules, summary::Summary, tie_out::TieOut, unallocated, write::Writer,
};
use crate::block::Block;

/// As many rows as stay in the cache between being fetched and being assembled.
pub const FETCHED_ROWS: usize = 512;

pub struct Partition {
    pub lines: Vec<Block>,
    /// Shares of order totals that belong to no product.
    pub unallocated: Vec<Block>,
    pub tie_out: TieOut,
    pub summary: Summary,
}

impl Partition {
    pub fn empty(stage: &Stage) -> Partition {
        let (lines, unallocated, summary) = Default::default();
        Partition { lines, unallocated, tie_out: TieOut::new(stage), summary }
    }

    /// Appends the partition of the next orders.
    pub fn merge(&mut self, next: Partition) -> Result<(), Overflow> {
        self.lines.extend(next.lines);
        self.unallocated.extend(next.unallocated);
        self.tie_out.merge(next.tie_out)?;
        self.summary.merge(&next.summary)
    }
}

/// What every partition reads.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub stage: &'a Stage,
    pub schema: &'a Schema,
    pub orders: &'a OrderIndex,
    pub lookups: &'a [Lookup<'a>],
    pub rules: &'a Rules,
    pub today: Day,
    pub fast_path: bool,
}

impl<'a> Builder<'a> {
    pub fn partition(self, orders: Range<u32>) -> Result<Partition, Overflow> {
        let most_lines = self.orders.rows_in(orders.clone()).len();
        let new_writer = || {
            let describer = Describer::new(self.stage, self.schema, self.lookups);
            Writer::new(describer, self.rules, most_lines, self.today)
        };
        let (mut writer, mut shares) = (new_writer(), None);
        let mut assembler = Assembler::new(self.stage, self.rules);
        let mut fetcher = Fetcher::new(self.stage, self.rules);

        for batch in self.orders.batches(orders, FETCHED_ROWS) {
            let mut fetched = fetcher.fetch(self.orders.rows_in(batch.clone()));
            stretch(|| {
                for order in batch {
                    let count = self.orders.rows_of(order).len();
                    let Some(rows) = fetched.split_off_mut(..count).filter(|_| count > 0) else {
                        continue;
                    };
                    if self.fast_path && fast_path::arrange(self.rules, rows) {
                        self.write_quickly(order, rows, &mut assembler.tie_out, &mut writer)?;
                        continue;
                    }
                    assembler.assemble(rows)?;
                    if assembler.is_unallocated {
                        shares.get_or_insert_with(new_writer).write(order, &assembler)?;
                        assembler
                            .lines
                            .iter_mut()
                            .for_each(|line| (line.amount, line.refund) = (NONE, NONE));
                    }
                    writer.write(order, &assembler)?;
                }
                Ok(())
            })?;
        }

        let (lines, mut summary) = writer.finish();
        let (mut unallocated, of_shares) = shares.map(Writer::finish).unwrap_or_default();
        summary.merge_money(&of_shares)?;
        unallocated::strip_to_orders(&mut unallocated);
        let mut tie_out = assembler.tie_out;
        lines.iter().for_each(|block| tie_out.check(block));
        Ok(Partition { lines, unallocated, tie_out, summary })
    }

    #[inline(always)]
    fn write_quickly(
        self,
        order: u32,
        rows: &[KeyedRow],
        tie_out: &mut TieOut,
        writer: &mut Writer,
    ) -> Result<(), Overflow> {
        for same in rows.chunk_by(|a, b| std::ptr::eq(a.row.file, b.row.file)) {
            tie_out.rows[same[0].row.segment.file].used += same.len() as u64;
        }
        writer.make_room(|| fast_path::lines(rows).count(), rows.len());
        for events in fast_path::lines(rows) {
            writer.write_events(order, &fast_path::line(self.rules, events)?, events)?;
        }
        Ok(())
    }
}
