//! Most orders in a large event file have one row for each date of their lines, and no other. The
//! blocks then say all that the rows would, and reading rows is what tracing spends its time on.

use milepost_model::{Day, plan::step::Step};

use super::names::StatusNames;
use crate::{
    block::Block,
    trail::{Origin, Visit},
};

/// Goes through the lines, an order at a time.
pub struct ShortCut<'t> {
    /// By milestone, the name of its status, if it has only one.
    statuses: Vec<Option<u32>>,
    /// The next line is in the first of these, at `index`.
    blocks: &'t [Block],
    index: usize,
}

impl<'t> ShortCut<'t> {
    /// Every row of the `blocks`' orders must be one event of one line. `steps` is by status code.
    pub fn new(blocks: &'t [Block], steps: &[Step], names: &StatusNames) -> ShortCut<'t> {
        let only_name = |milestone: usize| {
            let all = steps.iter().zip(&names.by_status);
            let mut own = all.filter(|it| usize::from(*it.0) == milestone).map(|it| *it.1);
            let first = own.next().filter(|&name| name != 0)?;
            own.all(|name| name == first).then_some(first)
        };
        let milestones = blocks.first().map_or(0, |block| block.days.len());
        ShortCut { statuses: (0..milestones).map(only_name).collect(), blocks, index: 0 }
    }

    /// How many lines the next order has, or 0 if its `rows` have to be read.
    #[inline]
    pub fn lines_of(&mut self, order: u32, rows: usize) -> usize {
        let (mut lines, mut dates) = (0, Some(0));
        while let [block, later @ ..] = self.blocks
            && block.order[self.index] == order
        {
            dates = dates.and_then(|so_far| Some(so_far + self.dates_in_turn(block, self.index)?));
            (lines, self.index) = (lines + 1, self.index + 1);
            if self.index == block.order.len() {
                (self.blocks, self.index) = (later, 0);
            }
        }
        if dates == Some(rows) { lines } else { 0 }
    }

    /// How many milestones a line has reached, if it did so in their order and each has one name.
    #[inline(always)]
    fn dates_in_turn(&self, block: &Block, index: usize) -> Option<usize> {
        let (mut count, mut last) = (0, None::<(usize, Day)>);
        for (milestone, days) in block.days.iter().enumerate() {
            let day = days[index];
            if day == Day::NEVER {
                continue;
            }
            self.statuses[milestone]?;
            let stamp = |milestone: usize| block.stamps[milestone].get(index);
            if let Some((earlier, then)) = last
                && (then > day || then == day && stamp(earlier) > stamp(milestone))
            {
                return None;
            }
            (count, last) = (count + 1, Some((milestone, day)));
        }
        Some(count)
    }

    /// Replaces `visits` with those of a line that [`ShortCut::lines_of`] has counted.
    #[inline]
    pub fn read(&self, block: &Block, index: usize, visits: &mut Vec<Visit>) {
        visits.clear();
        for (days, status) in block.days.iter().zip(&self.statuses) {
            if let Some(status) = status.filter(|_| days[index] != Day::NEVER) {
                visits.push(Visit { status, path: 0, day: days[index], origin: Origin::Event });
            }
        }
    }
}
