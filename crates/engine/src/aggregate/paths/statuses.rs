//! The lines that had each status, and those that went from one straight to another.

use milepost_model::report::{
    lags::Estimate,
    paths::{Move, StatusKind},
};

use super::visits;
use crate::{
    aggregate::lags::{Histogram, Lag},
    line::Line,
    trail::Visit,
};

/// Counts lines, though one line may be added several times, and keeps the lag of each time.
#[derive(Clone, Default)]
struct Passages {
    lines: u64,
    /// The number of the line that was last added. Lines are numbered from 1.
    last_line: u32,
    lags: Histogram,
}

impl Passages {
    /// Whether this is the line's first time.
    #[inline(always)]
    fn add(&mut self, line: u32, lag: Lag) -> bool {
        let is_new = std::mem::replace(&mut self.last_line, line) != line;
        self.lines += u64::from(is_new);
        self.lags.add(lag.code());
        is_new
    }
}

#[derive(Clone, Default)]
pub struct StatusTally {
    stays: Passages,
    pub cancelled: u64,
    pub waiting: u64,
    /// For each line, how many milestones into the process it was when it first had the status.
    progress: u64,
}

impl StatusTally {
    pub fn lines(&self) -> u64 {
        self.stays.lines
    }

    pub fn stay(&self) -> Option<Estimate> {
        self.stays.lags.adjusted().map(|it| it.p50)
    }

    /// How many milestones into the process lines usually are when it comes.
    pub fn usual_progress(&self) -> usize {
        ((self.progress + self.lines() / 2) / self.lines().max(1)) as usize
    }
}

/// Gives a tally for the code of each status's name.
pub struct StatusAccumulator<'a> {
    kinds: &'a [StatusKind],
    tallies: Vec<StatusTally>,
    lines: u32,
}

impl StatusAccumulator<'_> {
    pub fn new(kinds: &[StatusKind]) -> StatusAccumulator<'_> {
        StatusAccumulator { kinds, tallies: vec![StatusTally::default(); kinds.len()], lines: 0 }
    }

    pub fn add(&mut self, line: Line, visits: &[Visit]) {
        self.lines += 1;
        let (is_cancelled, mut progress) = (line.cancelled().is_some(), 0);
        for (at, visit) in visits.iter().enumerate() {
            if let StatusKind::Milestone(milestone) = self.kinds[visit.status as usize] {
                progress = milestone as u64 + 1;
            }
            let tally = &mut self.tallies[visit.status as usize];
            tally.waiting += u64::from(visits::is_waiting_at(line, visits, at));
            if tally.stays.add(self.lines, visits::stay(line, visits, at)) {
                tally.cancelled += u64::from(is_cancelled);
                tally.progress += progress;
            }
        }
    }

    pub fn finish(self) -> Vec<StatusTally> {
        self.tallies
    }
}

/// Gives the moves between a few statuses.
pub struct MoveAccumulator {
    /// By the code of its name, a status's place among those few.
    places: Vec<Option<usize>>,
    shown: usize,
    /// A row for each status that is left, and a column for each that follows.
    moves: Vec<Passages>,
    lines: u32,
}

impl MoveAccumulator {
    /// `shown` are some of the codes below `names`.
    pub fn new(names: usize, shown: &[u32]) -> MoveAccumulator {
        let mut places = vec![None; names];
        shown.iter().enumerate().for_each(|(place, &code)| places[code as usize] = Some(place));
        let moves = vec![Passages::default(); shown.len().pow(2)];
        MoveAccumulator { places, shown: shown.len(), moves, lines: 0 }
    }

    #[inline]
    pub fn add(&mut self, visits: &[Visit]) {
        self.lines += 1;
        for [from, to] in visits.array_windows() {
            let places = self.places[from.status as usize].zip(self.places[to.status as usize]);
            if let Some((row, column)) = places {
                let lag = visits::between(from.date(), to.date());
                self.moves[row * self.shown + column].add(self.lines, lag);
            }
        }
    }

    /// The moves between some of its statuses, each of which goes by its place in `codes`.
    pub fn between(&self, codes: &[u32]) -> Vec<Move> {
        let places = || codes.iter().filter_map(|&code| self.places[code as usize]).enumerate();
        let mut moves = Vec::new();
        for (from, row) in places() {
            for (to, column) in places() {
                let Passages { lines, ref lags, .. } = self.moves[row * self.shown + column];
                moves.extend((lines > 0).then(|| Move {
                    from,
                    to,
                    lines,
                    days: visits::days(lags),
                }));
            }
        }
        moves
    }
}
