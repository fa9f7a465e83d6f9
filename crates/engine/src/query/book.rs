//! How the order book rolled forward, month by month.

use milepost_model::{
    Day,
    report::{Tally, open::BookMonth},
    selection::Flow,
};
use milepost_store::packed::NONE;

use super::{open::sum, picks::Picks, scope::Scope};
use crate::{block::ALWAYS, hot, line::Line};

/// When and how a line left the book, if it has.
#[inline(always)]
pub fn departure(line: Line) -> Option<(Day, Flow)> {
    let (cancel, done) = (line.block.cancel[line.index], line.block.done[line.index]);
    Some((
        cancel.min(done).by(line.as_of)?,
        if cancel <= done { Flow::Cancelled } else { Flow::Completed },
    ))
}

/// Index 0 is the time before the first month, which holds the lines with no dates at all.
pub struct Book<'s> {
    scope: &'s Scope<'s>,
    ends: Vec<Day>,
    flows: Vec<[Tally; 3]>,
    /// What each month end adds to the one before, by stage, as (lines, amount).
    changes: Vec<(i64, i64)>,
}

impl<'s> Book<'s> {
    /// It starts with the unallocated money, and has yet to be given the scope's history.
    pub fn new(scope: &'s Scope<'s>) -> Book<'s> {
        let (data, count) = (scope.data, scope.data.months_through(scope.as_of));
        let end = |at: usize| data.month_at(at).plus(-1).last_day().min(scope.as_of);
        let mut book = Book {
            scope,
            ends: (0..=count).map(end).collect(),
            flows: vec![[Tally::default(); 3]; count + 1],
            changes: vec![(0, 0); (count + 2) * data.milestones.len()],
        };
        scope.unallocated.parts().for_each(|part| book.add(&part));
        book.flows.iter_mut().flatten().for_each(|tally| tally.lines = 0);
        book.changes.iter_mut().for_each(|change| change.0 = 0);
        book
    }

    #[inline(never)]
    pub fn add(&mut self, part: &Picks) {
        let (data, [settled, others]) = (self.scope.data, part.halves());
        for (block, picked) in settled.by_block() {
            for (flow, days) in [(Flow::Ordered, &block.first), (Flow::Completed, &block.done)] {
                let (month_of, amounts, flows) =
                    (data.months_of(days), &block.amount[..], &mut self.flows[1..]);
                hot::each_pair(picked, picked, move |index, _| {
                    let tally = &mut flows[usize::from(month_of(index.into()))][flow as usize];
                    let amount = amounts[usize::from(index)];
                    tally.lines += 1;
                    tally.amount.0 += if amount == NONE { 0 } else { amount };
                });
            }
        }
        part.warm(|block| &block.cancel);
        others.each(|line| self.add_flows(line));
        let over_a_month_end = settled.narrowed_by(|block| {
            let (entered, left) = (data.months_of(&block.first), data.months_of(&block.done));
            move |index| entered(index) < left(index)
        });
        [over_a_month_end, others]
            .iter()
            .for_each(|lines| lines.each(|line| self.add_backlog(line)));
    }

    #[inline(always)]
    fn index(&self, day: Day) -> usize {
        if day == ALWAYS { 0 } else { self.scope.data.month_index(day) + 1 }
    }

    /// When a line entered the book, and when it left, which is after the last month if it hasn't.
    #[inline(always)]
    fn stay(&self, line: Line) -> (usize, usize) {
        let left = departure(line).map_or(self.flows.len(), |(day, _)| self.index(day));
        (self.index(line.block.first[line.index]), left)
    }

    #[inline(always)]
    fn add_flows(&mut self, line: Line) {
        let (entered, left) = self.stay(line);
        // An order's amount is known from its own event, even if another came first.
        let valued = line.reached(0).map_or(entered, |day| self.index(day));
        let amount = line.amount().filter(|_| valued <= left).unwrap_or(0);
        self.flows[entered][Flow::Ordered as usize].lines += 1;
        self.flows[valued][Flow::Ordered as usize].amount.0 += amount;
        if let Some((_, flow)) = departure(line) {
            self.flows[left][flow as usize].lines += 1;
            self.flows[left][flow as usize].amount.0 += amount;
        }
    }

    #[inline(always)]
    fn add_backlog(&mut self, line: Line) {
        let ((mut month, left), stages) = (self.stay(line), line.block.days.len());
        while month < left {
            let then = line.on(self.ends[month]);
            let until =
                then.next_change().by(line.as_of).map_or(left, |day| self.index(day).min(left));
            let (stage, amount) = (then.stage(), then.amount().unwrap_or(0));
            for (at, sign) in [(month, 1), (until, -1)] {
                let change = &mut self.changes[at * stages + stage];
                *change = (change.0 + sign, change.1 + sign * amount);
            }
            month = until;
        }
    }

    pub fn months(self) -> Vec<BookMonth> {
        let Book { scope, flows, changes, .. } = self;
        let (data, stages) = (scope.data, scope.data.milestones.len());
        let dates = scope.query.dates;
        let mut backlog = vec![Tally::default(); stages];
        let mut months = Vec::new();
        for (at, [ordered, cancelled, completed]) in flows.into_iter().enumerate() {
            let opening = sum(&backlog);
            for (tally, change) in backlog.iter_mut().zip(&changes[at * stages..]) {
                (tally.lines, tally.amount.0) =
                    (tally.lines.wrapping_add_signed(change.0), tally.amount.0 + change.1);
            }
            let month = data.month_at(at).plus(-1);
            let has_begun = !months.is_empty() || opening.lines + ordered.lines > 0;
            if at > 0
                && has_begun
                && dates.from.is_none_or(|from| from.month() <= month)
                && dates.to.is_none_or(|to| month <= to.month())
            {
                months.push(BookMonth {
                    month,
                    opening,
                    ordered,
                    cancelled,
                    completed,
                    closing: sum(&backlog),
                    backlog: backlog.clone(),
                });
            }
        }
        months
    }
}
