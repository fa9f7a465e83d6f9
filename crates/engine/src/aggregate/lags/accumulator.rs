use super::{
    measure::{LagColumn, LagMeasure},
    table::{LagTable, StepColumn, TargetedStep},
};
use crate::{
    aggregate::{accumulator::Accumulator, axes::Axes, batch::LineBatch},
    dataset::{LineKind, MonthIndex},
};

/// Lists each line's lags rather than counting them. Which groups are shown depends on all the
/// lines, and a histogram for every group could be far larger than the list.
pub struct LagAccumulator<'a> {
    months: &'a MonthIndex,
    measure: LagMeasure,
    table: LagTable,
}

impl<'a> LagAccumulator<'a> {
    pub fn new(
        axes: Axes<'a>,
        measure: LagMeasure,
        steps: impl Iterator<Item = TargetedStep>,
        expected_lines: usize,
    ) -> LagAccumulator<'a> {
        let empty = |TargetedStep { step, target }| {
            let codes = Vec::with_capacity(expected_lines);
            StepColumn { step, target, lags: LagColumn { codes, roundings: Vec::new() } }
        };
        let table = LagTable {
            steps: steps.map(empty).collect(),
            months: Vec::with_capacity(expected_lines),
            month_count: axes.month_count(),
            groups: Vec::with_capacity(expected_lines),
            group: axes.group,
        };
        LagAccumulator { months: axes.months, measure, table }
    }
}

impl Accumulator for LagAccumulator<'_> {
    type Output = LagTable;

    /// Every column takes the batch's settled lines first, and then the others.
    #[inline(never)]
    fn add(&mut self, batch: &LineBatch) {
        if batch.kind != LineKind::Order {
            return;
        }
        let (table, months, unsettled) = (&mut self.table, self.months, batch.unsettled());
        batch.settled().gather(&mut table.months, months.of_column(&batch.block.days[0]));
        unsettled.for_each(|line| {
            let month = line.reached(0).map_or(table.month_count, |day| months.of_day(day));
            table.months.push(month as u16);
        });
        table.groups.extend_from_slice(&batch.settled_codes(table.group.dimension));
        table.groups.extend(unsettled.codes(table.group.dimension));
        batch.prefetch(&batch.block.cancel);
        batch.prefetch(&batch.block.closed);
        // A waiting line's stage is read from the later milestones' columns. Going backwards, the
        // steps before have already brought those into the cache.
        for column in table.steps.iter_mut().rev() {
            self.measure.append(batch, column.step, &mut column.lags);
        }
    }

    fn merge(&mut self, later: Self) {
        let (table, later) = (&mut self.table, later.table);
        table.months.extend(later.months);
        table.groups.extend(later.groups);
        for (column, later) in table.steps.iter_mut().zip(later.steps) {
            column.lags.codes.extend(later.lags.codes);
            column.lags.roundings.extend(later.lags.roundings);
        }
    }

    fn finish(self) -> LagTable {
        self.table
    }
}
