//! One line's lag.

use milepost_model::{Day, Stamp, query::LagUnit, report::lags::Step};

use super::{
    picks::{Picks, extend},
    scope::Scope,
};
use crate::{block::Block, line::Line};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lag {
    /// It hasn't started, or never will finish.
    None,
    Negative,
    /// `short_by` is the seconds that rounding up to hours added.
    Finished {
        lag: u32,
        short_by: u32,
    },
    Waiting(u32),
}

impl Lag {
    /// Small, and in the order of the lags, so that it can index a table of counts.
    #[inline(always)]
    pub fn code(self) -> u32 {
        match self {
            Lag::None => 0,
            Lag::Negative => 1,
            Lag::Finished { lag, .. } => 2 + 2 * lag,
            Lag::Waiting(age) => 3 + 2 * age,
        }
    }

    #[inline(always)]
    fn short_by(self) -> u16 {
        if let Lag::Finished { short_by, .. } = self { short_by as u16 } else { 0 }
    }

    #[inline(always)]
    pub fn from_code(code: u32) -> Lag {
        match code {
            0 => Lag::None,
            1 => Lag::Negative,
            _ if code.is_multiple_of(2) => Lag::Finished { lag: code / 2 - 1, short_by: 0 },
            _ => Lag::Waiting(code / 2 - 1),
        }
    }
}

/// One step's lag for each line that a counter was given.
pub struct Observed {
    pub step: Step,
    pub codes: Vec<u32>,
    /// Empty unless the unit is hours.
    pub short_by: Vec<u16>,
}

pub struct Measure {
    pub unit: LagUnit,
    first_day: Day,
    /// For each day from the first, the working days up to and including it.
    worked: Vec<u32>,
}

impl Measure {
    pub fn new(scope: &Scope) -> Measure {
        let (unit, first_day) = (scope.query.lag.unit, scope.data.first_day);
        let days = (first_day.0..=scope.as_of.0).take_while(|_| unit == LagUnit::WorkingDays);
        let worked = days.scan(0, |sum, day| {
            *sum += u32::from(scope.settings.calendar.is_working(Day(day)));
            Some(*sum)
        });
        Measure { unit, first_day, worked: worked.collect() }
    }

    /// Adds the settled lines' lags, then the others'.
    pub fn observe<'a>(
        &self,
        [settled, others]: &[Picks<'a>; 2],
        Observed { step, codes, short_by }: &mut Observed,
    ) {
        let step = *step;
        let finished = |lag: u32| Lag::Finished { lag, short_by: 0 }.code();
        let ends = |block: &'a Block| (&block.days[step.from][..], &block.days[step.to][..]);
        match self.unit {
            LagUnit::Days => settled.gather(codes, |block| {
                let (starts, ends) = ends(block);
                let ends = &ends[..starts.len()];
                move |index| finished((ends[index].0 - starts[index].0) as u32)
            }),
            LagUnit::WorkingDays => settled.gather(codes, |block| {
                let ((starts, ends), worked) = (ends(block), self.working_days());
                move |index| finished(worked(starts[index], ends[index]))
            }),
            LagUnit::Hours => {
                let mut elapsed = Vec::new();
                for (block, picked) in settled.by_block() {
                    elapsed.clear();
                    let [from, to] = [step.from, step.to].map(|at| block.stamps[at].reader());
                    extend(&mut elapsed, picked, move |index| {
                        hours(Stamp(from.get(index)), Stamp(to.get(index)))
                    });
                    codes.extend(elapsed.iter().map(|lag| lag.code()));
                    short_by.extend(elapsed.iter().map(|lag| lag.short_by()));
                }
            }
        }
        others.each(|line| {
            let lag = self.lag(line, step);
            codes.push(lag.code());
            if self.unit == LagUnit::Hours {
                short_by.push(lag.short_by());
            }
        });
    }

    #[inline(always)]
    pub fn lag(&self, line: Line, step: Step) -> Lag {
        let Some(start) = line.reached(step.from) else { return Lag::None };
        let Some(end) = line.reached(step.to) else { return self.unfinished(line, step, start) };
        match self.unit {
            LagUnit::Hours => hours(line.stamp(step.from), line.stamp(step.to)),
            _ if end < start => Lag::Negative,
            LagUnit::Days => Lag::Finished { lag: (end.0 - start.0) as u32, short_by: 0 },
            LagUnit::WorkingDays => {
                Lag::Finished { lag: self.working_days()(start, end), short_by: 0 }
            }
        }
    }

    #[inline(always)]
    fn unfinished(&self, line: Line, step: Step, start: Day) -> Lag {
        let is_over = line.cancelled().is_some() || line.block.closed[line.index] <= line.as_of;
        if is_over || line.stage() >= step.to {
            return Lag::None;
        }
        Lag::Waiting(match self.unit {
            LagUnit::Days => (line.as_of.0 - start.0) as u32,
            LagUnit::WorkingDays => self.working_days()(start, line.as_of),
            LagUnit::Hours => {
                (seconds(line.stamp(step.from), Stamp::at(line.as_of, 86_399, 0, None)) / 3600)
                    as u32
            }
        })
    }

    #[inline]
    fn working_days(&self) -> impl Fn(Day, Day) -> u32 {
        let (worked, first) = (&self.worked[..], self.first_day.0);
        move |start, end| worked[(end.0 - first) as usize] - worked[(start.0 - first) as usize]
    }
}

#[inline(always)]
fn hours(start: Stamp, end: Stamp) -> Lag {
    let Ok(seconds) = u64::try_from(seconds(start, end)) else { return Lag::Negative };
    // Sixteenths fit 32 bits, whose division is much the quicker in a browser.
    let lag = (seconds.div_ceil(16) as u32).div_ceil(3600 / 16);
    Lag::Finished { lag, short_by: lag.wrapping_mul(3600).wrapping_sub(seconds as u32) }
}

/// A date with no time could be any hour of its day, so then only whole days count.
#[inline(always)]
fn seconds(start: Stamp, end: Stamp) -> i64 {
    if start.has_clock() && end.has_clock() {
        start.seconds_until(end)
    } else {
        i64::from(end.day().0 - start.day().0) * 86_400
    }
}
