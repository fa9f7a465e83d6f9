//! Reads the snapshot a line at a time.

use milepost_model::{Day, Stamp, report::quality::Oddity};
use milepost_store::packed::NONE;

use crate::block::{ALWAYS, Block, HAS_LATER, Later, REQUESTED, Refund};

/// The entries for one line, in a list that is sorted by line.
#[inline]
fn entries_of<T>(
    list: &[T],
    line: usize,
    line_of: impl Fn(&T) -> u32 + Copy,
) -> impl Iterator<Item = &T> {
    let start = list.partition_point(|entry| (line_of(entry) as usize) < line);
    list[start..].iter().take_while(move |entry| line_of(entry) as usize == line)
}

/// One line, as it stood at the end of a day.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub block: &'a Block,
    pub index: usize,
    pub as_of: Day,
}

impl<'a> Line<'a> {
    #[inline(always)]
    pub fn on(self, as_of: Day) -> Line<'a> {
        Line { as_of, ..self }
    }

    #[inline(always)]
    pub fn exists(self) -> bool {
        self.block.first[self.index] <= self.as_of
    }

    #[inline(always)]
    pub fn order(self) -> u32 {
        self.block.order[self.index]
    }

    #[inline(always)]
    pub fn reached(self, milestone: usize) -> Option<Day> {
        self.block.days[milestone][self.index].by(self.as_of)
    }

    #[inline]
    pub fn stamp(self, milestone: usize) -> Stamp {
        Stamp(self.block.stamps[milestone].get(self.index))
    }

    #[inline(always)]
    pub fn cancelled(self) -> Option<Day> {
        self.block.cancel[self.index].by(self.as_of)
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.block.cancel[self.index].min(self.block.done[self.index]) > self.as_of
    }

    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.block.settled[self.index] <= self.as_of
    }

    /// A value that comes with the order's own event isn't known before that.
    #[inline(always)]
    fn once_ordered(self, value: i64) -> Option<i64> {
        let ordered = self.block.days[0][self.index];
        (value != NONE && (ordered <= self.as_of || ordered == Day::NEVER)).then_some(value)
    }

    #[inline(always)]
    pub fn amount(self) -> Option<i64> {
        self.once_ordered(self.block.amount[self.index])
    }

    #[inline(always)]
    pub fn quantity(self) -> Option<i64> {
        self.once_ordered(self.block.quantity[self.index])
    }

    #[inline(always)]
    fn is_known(self, dimension: usize) -> bool {
        self.block.late.is_empty() || !self.comes_later(dimension)
    }

    fn comes_later(self, dimension: usize) -> bool {
        entries_of(&self.block.late, self.index, |late| late.line)
            .any(|late| late.dimension == dimension && late.day > self.as_of)
    }

    #[inline(always)]
    pub fn code(self, dimension: usize) -> u32 {
        if self.is_known(dimension) {
            self.block.codes[dimension].get(self.index) as u32
        } else {
            0
        }
    }

    #[inline(always)]
    pub fn requested(self) -> Option<Day> {
        Some(self.block.requested[self.index])
            .filter(|&day| day != Day::NEVER && self.is_known(REQUESTED))
    }

    #[inline]
    pub fn refund(self) -> Option<&'a Refund> {
        entries_of(&self.block.refunds, self.index, |refund| refund.line)
            .find(|refund| refund.day <= self.as_of)
    }

    fn later_events(self) -> impl Iterator<Item = &'a Later> {
        let list = if self.block.flags.get(self.index) & i64::from(HAS_LATER) == 0 {
            &[]
        } else {
            &self.block.later[..]
        };
        entries_of(list, self.index, |later| later.line)
            .filter(move |later| later.stamp.day() <= self.as_of)
    }

    /// The quantity that has reached a milestone.
    pub fn moved(self, milestone: usize) -> Option<i64> {
        self.reached(milestone)?;
        let later = self.later_events().filter(|later| usize::from(later.milestone) == milestone);
        let quantities =
            later.map(|later| later.quantity).chain([self.block.moved[milestone].get(self.index)]);
        quantities.filter(|&quantity| quantity != NONE).reduce(|a, b| a + b).or(self.quantity())
    }

    /// The stamp of a milestone's last event.
    pub fn last_stamp(self, milestone: usize) -> Option<Stamp> {
        self.reached(milestone)?;
        let later = self.later_events().filter(|later| usize::from(later.milestone) == milestone);
        Some(later.last().map_or(self.stamp(milestone), |later| later.stamp))
    }

    /// The furthest milestone.
    #[inline]
    pub fn stage(self) -> usize {
        let dated =
            self.block.days.iter().rposition(|days| days[self.index] <= self.as_of).unwrap_or(0);
        let mut undated = entries_of(&self.block.undated_stages, self.index, |stage| stage.0);
        undated.find(|stage| stage.2 <= self.as_of).map_or(dated, |stage| dated.max(stage.1.into()))
    }

    /// The next day on which its stage or amount changes.
    pub fn next_change(self) -> Day {
        let dated = self.block.days.iter().map(|days| days[self.index]);
        let undated = entries_of(&self.block.undated_stages, self.index, |stage| stage.0)
            .map(|stage| stage.2);
        dated.chain(undated).filter(|&day| day > self.as_of).min().unwrap_or(Day::NEVER)
    }

    /// Days since its last event. A line with no dates has waited longer than any other.
    pub fn idle_days(self) -> Option<u32> {
        let firsts = (0..self.block.days.len()).filter_map(|milestone| self.reached(milestone));
        let last = firsts.chain(self.later_events().map(|later| later.stamp.day())).max()?;
        Some(self.as_of.0.abs_diff(last.0))
    }

    #[inline]
    pub fn has_flag(self, oddity: Oddity) -> bool {
        self.block.flags.get(self.index) & 1 << oddity as u16 != 0
    }

    /// A bit for each [`Oddity`].
    pub fn oddities(self, amounts_expected: bool) -> u16 {
        let (mut skipped, mut unsorted, mut surplus, mut gap, mut latest) =
            (false, false, false, false, ALWAYS);
        let has_later = self.later_events().next().is_some();
        let ordered = self.quantity().map_or(i64::MAX, i64::abs);
        for milestone in 0..self.block.days.len() {
            let Some(day) = self.reached(milestone) else {
                gap |= milestone > 0;
                continue;
            };
            (skipped, unsorted, latest) =
                (skipped | gap, unsorted | (day < latest), latest.max(day));
            let moved = if has_later {
                self.moved(milestone).unwrap_or(0)
            } else {
                self.block.moved[milestone].get(self.index)
            };
            surplus |= milestone > 0 && moved > ordered;
        }
        let is_dated = self.reached(0).is_some();
        let found = [
            (Oddity::NoOrderDate, !is_dated),
            (Oddity::SkippedMilestone, skipped),
            (Oddity::OutOfSequence, unsorted),
            (Oddity::MoreThanOrdered, surplus),
            (Oddity::NoAmount, amounts_expected && is_dated && self.amount().is_none()),
        ];
        let stored = self.block.flags.get(self.index) as u16 & !HAS_LATER;
        found
            .into_iter()
            .fold(stored, |bits, (oddity, holds)| bits | u16::from(holds) << oddity as u16)
    }
}
