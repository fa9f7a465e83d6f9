//! The lines on each path.

use milepost_model::report::paths::Days;

use super::visits;
use crate::{aggregate::lags::Histogram, line::Line, trail::Visit};

#[derive(Clone, Default)]
pub struct PathTally {
    pub cancelled: u64,
    pub open: u64,
    /// The lines that had some status more than once.
    pub repeating: u64,
    /// For each line, the code of its lag. A histogram for each of many paths would take more room.
    lags: Vec<u32>,
}

impl PathTally {
    pub fn lines(&self) -> u64 {
        self.lags.len() as u64
    }

    /// From a line's first date to its last.
    pub fn days(&self) -> Option<Days> {
        visits::days(&Histogram::of(&self.lags, 0))
    }
}

/// Gives a tally for each path's code.
pub struct PathAccumulator(Vec<PathTally>);

impl PathAccumulator {
    pub fn new(paths: usize) -> PathAccumulator {
        PathAccumulator(vec![PathTally::default(); paths])
    }

    pub fn add(&mut self, line: Line, visits: &[Visit]) {
        let tally = &mut self.0[visits::path(visits) as usize];
        tally.repeating += u64::from(visits::repeats(visits));
        tally.cancelled += u64::from(line.cancelled().is_some());
        tally.open += u64::from(line.is_open());
        // One date says nothing of how long a path of several statuses took.
        let mut dates = visits.iter().filter_map(|visit| visit.date());
        let first = dates.next();
        let last = if visits.len() == 1 { first } else { dates.next_back() };
        tally.lags.push(visits::between(first, last).code());
    }

    pub fn finish(self) -> Vec<PathTally> {
        self.0
    }
}
