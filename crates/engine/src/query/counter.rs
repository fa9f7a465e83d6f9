//! Counts lags by month and by group.

use milepost_model::{
    query::LagSort,
    report::lags::{LagFigures, Step},
};

use super::{
    histogram::{self, Histogram},
    measure::{Lag, Measure, Observed},
    picks::Picks,
    scope::Scope,
};
use crate::hot;

/// Each line's order month, group, and lag in all the steps of a query.
pub struct Counter<'s> {
    scope: &'s Scope<'s>,
    dimension: usize,
    measure: Measure,
    /// For each step.
    pub observed: Vec<Observed>,
    /// In the order of [`Observed`]. Lines with no order date have the index after the last month.
    months: Vec<u16>,
    month_count: usize,
    groups: Vec<u32>,
    group_count: usize,
}

/// One step's lags.
pub struct Counted {
    pub step: Step,
    pub target: Option<u32>,
    pub all: Histogram,
    pub by_month: Vec<Histogram>,
    pub by_slot: Vec<Histogram>,
}

impl Counted {
    pub fn figures(&self) -> LagFigures {
        self.all.figures(self.target)
    }
}

impl<'s> Counter<'s> {
    pub fn new(scope: &'s Scope<'s>, dimension: usize, steps: &[Step]) -> Counter<'s> {
        let (data, lines) = (scope.data, scope.lines.count());
        let unobserved =
            |&step| Observed { step, codes: Vec::with_capacity(lines), short_by: Vec::new() };
        Counter {
            scope,
            dimension,
            measure: Measure::new(scope),
            observed: steps.iter().map(unobserved).collect(),
            months: Vec::with_capacity(lines),
            month_count: data.months_through(scope.as_of),
            groups: Vec::with_capacity(lines),
            group_count: data.texts(dimension).len(),
        }
    }

    pub fn of_every_line(scope: &'s Scope<'s>, dimension: usize, steps: &[Step]) -> Counter<'s> {
        let mut counter = Counter::new(scope, dimension, steps);
        scope.lines.parts().for_each(|part| counter.add(&part));
        counter
    }

    pub fn add(&mut self, part: &Picks<'s>) {
        let (data, halves) = (self.scope.data, part.halves());
        let [settled, others] = &halves;
        settled.gather(&mut self.months, |block| data.months_of(&block.days[0]));
        others.each(|line| {
            let month = line.reached(0).map_or(self.month_count, |day| data.month_index(day));
            self.months.push(month as u16);
        });
        halves.iter().for_each(|half| self.groups.extend_from_slice(&half.codes(self.dimension)));
        part.warm(|block| &block.cancel);
        part.warm(|block| &block.closed);
        // The last milestone first, as a line's stage depends on the later ones.
        self.observed.iter_mut().rev().for_each(|step| self.measure.observe(&halves, step));
    }

    /// The indexes of the months from the first order's to the last's.
    pub fn order_months(&self) -> std::ops::Range<usize> {
        let mut is_seen = vec![false; self.month_count + 1];
        let seen = &mut is_seen[..];
        hot::each_pair(&self.months, &self.months, move |month, _| seen[usize::from(month)] = true);
        let end =
            is_seen[..self.month_count].iter().rposition(|&seen| seen).map_or(0, |last| last + 1);
        is_seen.iter().position(|&seen| seen).unwrap_or(0).min(end)..end
    }

    /// Each step by month, and for each group in `shown`.
    pub fn count(&self, shown: &[u32]) -> Vec<Counted> {
        let slots = self.scope.slots(shown);
        // The shown groups often have few of the lines, so those are listed once.
        let (lines, slots) = in_slots(&self.groups, &slots, shown.len());
        let count = |observed: &Observed| {
            let (codes, short_by) = (&observed.codes[..], &observed.short_by[..]);
            let by_month =
                Histogram::for_each_key(self.month_count + 1, &self.months, codes, short_by);
            let by_slot = if lines.len() == codes.len() {
                Histogram::for_each_key(shown.len(), &slots, codes, short_by)
            } else {
                Histogram::for_each_key(
                    shown.len(),
                    &slots,
                    &chosen(codes, &lines),
                    &chosen(short_by, &lines),
                )
            };
            let step = observed.step;
            Counted {
                step,
                target: self.target(step),
                all: Histogram::merged(&by_month),
                by_month,
                by_slot,
            }
        };
        self.observed.iter().map(count).collect()
    }

    /// By code, how many lines have finished the step or are waiting in it.
    pub fn group_sizes(&self, observed: &Observed) -> Vec<u32> {
        let mut sizes = vec![0; self.group_count];
        let tally = &mut sizes[..];
        hot::each_pair(&self.groups, &observed.codes, move |group, code| {
            tally[group as usize] += u32::from(code > Lag::Negative.code());
        });
        sizes
    }

    /// By code, every group's figures, and then those of all lines.
    pub fn every_group(&self, observed: &Observed) -> (Vec<LagFigures>, LagFigures) {
        let target = self.target(observed.step);
        let all = Histogram::of(
            &observed.codes,
            observed.short_by.iter().map(|&short| u64::from(short)).sum(),
        );
        let figures = |codes: &mut [u32], short| Histogram::of(codes, short).figures(target);
        (self.map_groups(observed, figures), all.figures(target))
    }

    /// By code, the one figure that groups are sorted by. Cheaper than all figures of all groups.
    pub fn sort_keys(&self, observed: &Observed, sort: LagSort) -> Vec<Option<i64>> {
        let mut finished = Vec::new();
        self.map_groups(observed, |codes, seconds_short| {
            let lags = || codes.iter().map(|&code| Lag::from_code(code));
            if sort == LagSort::Waiting {
                return Some(lags().filter(|lag| matches!(lag, Lag::Waiting(_))).count() as i64);
            }
            finished.clear();
            finished.extend(lags().filter_map(|lag| {
                if let Lag::Finished { lag, .. } = lag { Some(u64::from(lag)) } else { None }
            }));
            if sort == LagSort::Mean {
                return histogram::mean(
                    finished.iter().sum(),
                    seconds_short,
                    finished.len() as u64,
                )
                .map(|mean| mean.0);
            }
            let place = (finished.len() * if sort == LagSort::P50 { 5 } else { 9 })
                .div_ceil(10)
                .checked_sub(1)?;
            Some(*finished.select_nth_unstable(place).1 as i64)
        })
    }

    /// Gives `of_group` each group's codes, and the seconds by which they were rounded up.
    fn map_groups<T>(
        &self,
        observed: &Observed,
        mut of_group: impl FnMut(&mut [u32], u64) -> T,
    ) -> Vec<T> {
        let mut ends = vec![0_u32; self.group_count + 1];
        self.groups.iter().for_each(|&group| ends[group as usize + 1] += 1);
        (1..ends.len()).for_each(|group| ends[group] += ends[group - 1]);
        let (mut codes, mut short) = (vec![0; self.groups.len()], vec![0; self.group_count]);
        for (&group, &code) in self.groups.iter().zip(&observed.codes) {
            codes[ends[group as usize] as usize] = code;
            ends[group as usize] += 1;
        }
        self.groups
            .iter()
            .zip(&observed.short_by)
            .for_each(|(&group, &by)| short[group as usize] += u64::from(by));
        let mut start = 0;
        let group = |(&end, short): (&u32, u64)| {
            of_group(&mut codes[std::mem::replace(&mut start, end as usize)..end as usize], short)
        };
        ends.iter().zip(short).map(group).collect()
    }

    fn target(&self, step: Step) -> Option<u32> {
        let key = |milestone: usize| &self.scope.data.milestones[milestone].key;
        let mut targets = self.scope.settings.targets.iter();
        targets
            .find(|t| (&t.from, &t.to, t.unit) == (key(step.from), key(step.to), self.measure.unit))
            .map(|target| target.limit)
    }
}

/// The lines whose groups have one of the first `count` slots, and those slots.
fn in_slots(groups: &[u32], slots: &[u32], count: usize) -> (Vec<u32>, Vec<u16>) {
    let (mut lines, mut listed) = (vec![0; groups.len()], 0);
    for (part, groups) in groups.chunks(hot::STRETCH).enumerate() {
        let lines = &mut lines[..];
        listed = hot::stretch(move || {
            (groups.iter().zip(part * hot::STRETCH..)).fold(listed, |listed, (&group, line)| {
                lines[listed] = line as u32;
                listed + usize::from((slots[group as usize] as usize) < count)
            })
        });
    }
    lines.truncate(listed);
    let slots = hot::mapped(&lines, move |line| slots[groups[line as usize] as usize] as u16);
    (lines, slots)
}

/// The values of some lines, unless there are no values.
fn chosen<T: Copy>(values: &[T], lines: &[u32]) -> Vec<T> {
    hot::mapped(if values.is_empty() { &[] } else { lines }, move |line| values[line as usize])
}
