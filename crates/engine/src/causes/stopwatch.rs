//! How long a line counts for in one step, so that old and recent months compare fairly.

use milepost_model::{query::LagUnit, report::lags::Step};

use super::sample::Sample;
use crate::{
    aggregate::{
        Scope,
        lags::{Lag, LagMeasure},
    },
    line::Line,
};

const LOWEST_CEILING_DAYS: u32 = 30;

pub struct Stopwatch {
    pub step: Step,
    measure: LagMeasure,
    /// No line counts for longer, so that a mistyped year or a forgotten line explains nothing.
    pub ceiling: u32,
    /// The days that nine in ten finished lines took. Of lines that began the step more recently,
    /// only the quick ones have shown how long they take, and some extracts hold no others.
    days_to_judge: i32,
}

/// A line that has finished the step or is waiting in it.
pub struct Reading {
    /// Its lag or its age. `None` if it began the step too recently to be judged.
    pub time: Option<u32>,
    /// Whether it takes longer than that.
    pub is_cut_short: bool,
}

/// The days that each of some lines took to finish a step.
pub struct FinishedDays {
    /// Rising.
    days: Vec<u32>,
    /// For each place in `days` and for their end, the sum of those before it.
    sums: Vec<u64>,
}

impl FinishedDays {
    pub fn of<'a>(lines: impl Iterator<Item = Line<'a>>, step: Step) -> FinishedDays {
        let days =
            |line: Line| u32::try_from(line.reached(step.to)?.0 - line.reached(step.from)?.0).ok();
        let mut days: Vec<u32> = lines.filter_map(days).collect();
        days.sort_unstable();
        let mut sums = vec![0];
        days.iter().enumerate().for_each(|(at, &days)| sums.push(sums[at] + u64::from(days)));
        FinishedDays { days, sums }
    }

    /// 0 if no line has finished.
    pub fn percentile(&self, percent: usize) -> u32 {
        self.days.get(self.days.len().saturating_sub(1) * percent / 100).copied().unwrap_or(0)
    }

    /// The mean of the lines that took at least so many days, or that number if none did.
    pub fn mean_from(&self, least: u32) -> f64 {
        let (first, all) = (self.days.partition_point(|&days| days < least), self.days.len());
        let total = (self.sums[all] - self.sums[first]) as f64;
        if first == all { least.into() } else { total / (all - first) as f64 }
    }
}

impl Stopwatch {
    pub fn new(scope: &Scope, sample: &Sample, step: Step) -> Stopwatch {
        let finished = FinishedDays::of(sample.lines.iter().copied(), step);
        let per_day = if scope.query.lag.unit == LagUnit::Hours { 24 } else { 1 };
        Stopwatch {
            step,
            measure: scope.lag_measure(),
            ceiling: LOWEST_CEILING_DAYS.max(2 * finished.percentile(99)) * per_day,
            days_to_judge: finished.percentile(90) as i32,
        }
    }

    pub fn read(&self, line: Line) -> Option<Reading> {
        let (time, is_waiting) = match self.measure.lag(line, self.step) {
            Lag::Finished { lag, .. } => (lag, false),
            Lag::Waiting(age) => (age, true),
            Lag::None | Lag::Negative => return None,
        };
        let can_be_judged = line.as_of.0 - line.reached(self.step.from)?.0 >= self.days_to_judge;
        Some(Reading {
            time: can_be_judged.then_some(time.min(self.ceiling)),
            is_cut_short: is_waiting || time > self.ceiling,
        })
    }
}
