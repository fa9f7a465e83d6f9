//! Values that only say how far a line has got, as "open" or an empty carrier does.

use super::witnesses::Witnesses;
use crate::{
    dataset::Dataset,
    line::{END_OF_TIME, Line},
};

/// Fewer orders than this that fit a pattern may be chance.
const LEAST_ORDERS: u32 = 15;

/// By code, how many of some lines have it.
fn counts(codes: impl Iterator<Item = usize>, count: usize) -> Vec<u32> {
    let mut counts = vec![0; count];
    codes.for_each(|code| counts[code] += 1);
    counts
}

pub struct Progress<'a> {
    witnesses: Witnesses<'a>,
    /// For each way of being unfinished, whether each witness is. The first is to end up cancelled.
    states: Vec<Vec<bool>>,
}

impl<'a> Progress<'a> {
    pub fn among(data: &'a Dataset, sample: &[Line<'a>]) -> Progress<'a> {
        let (witnesses, mut states) = (Witnesses::among(data, sample), Vec::new());
        let mut add = |holds: &dyn Fn(Line) -> bool| {
            states.push(witnesses.lines.iter().map(|line| holds(line.on(END_OF_TIME))).collect());
            // A value that a later event gives is empty at the as-of date.
            states.push(witnesses.lines.iter().map(|&line| holds(line)).collect());
        };
        add(&|line| line.cancelled().is_some());
        (1..data.milestones.len()).for_each(|milestone| add(&|line| line.stage() < milestone));
        states.dedup();
        Progress { witnesses, states }
    }

    /// By code, whether a value only says that a line is unfinished.
    pub fn unfinished_values(&self, dimension: usize) -> Vec<bool> {
        let (codes, count) = self.witnesses.codes(dimension);
        let mut is_marker = vec![false; count];
        for state in &self.states {
            let marked = markers(state, &codes, count);
            is_marker.iter_mut().zip(marked).for_each(|(is, lines)| *is |= lines > 0);
        }
        is_marker
    }

    /// Whether some common value only says that a line was cancelled.
    pub fn marks_cancelled(&self, dimension: usize) -> bool {
        let (codes, count) = self.witnesses.codes(dimension);
        markers(&self.states[0], &codes, count).into_iter().any(|lines| lines >= LEAST_ORDERS)
    }
}

/// By code, how many lines in a state a value marks. Such values have hardly any other lines, and
/// between them have most of those.
fn markers(state: &[bool], codes: &[usize], count: usize) -> Vec<u32> {
    let of = |wanted: bool| {
        counts(codes.iter().zip(state).filter(|it| *it.1 == wanted).map(|it| *it.0), count)
    };
    let (mut marked, others) = (of(true), of(false));
    let in_state: u32 = marked.iter().sum();
    marked.iter_mut().zip(others).for_each(|(own, others)| *own *= u32::from(others * 19 <= *own));
    if marked.iter().sum::<u32>() * 5 < in_state * 4 {
        marked.fill(0);
    }
    marked
}

/// Where lines are when the files end, which shows at what stage a column gets its value.
pub struct Stages<'a> {
    pub data: &'a Dataset,
    /// By stage.
    pub waiting: Vec<Vec<Line<'a>>>,
    pub delivered: Vec<Line<'a>>,
}

impl Stages<'_> {
    /// The first stage at which a dimension has its final value. It is past the last if there is none.
    pub fn filled_from(&self, dimension: usize) -> usize {
        let delivered = self.counts(&self.delivered, dimension);
        let mut trusted = self.waiting.len();
        for (stage, lines) in self.waiting.iter().enumerate().rev() {
            if self.changes_later(lines, dimension, &delivered) {
                return trusted;
            } else if !lines.is_empty() {
                trusted = stage;
            }
        }
        0
    }

    fn counts(&self, lines: &[Line], dimension: usize) -> Vec<u32> {
        let codes = lines.iter().map(|line| line.code(dimension) as usize);
        counts(codes, self.data.texts(dimension).len().max(1))
    }

    /// Whether the lines that wait at a stage have values that delivered lines don't, or all have
    /// one value where many delivered lines have another.
    fn changes_later(&self, lines: &[Line], dimension: usize, delivered: &[u32]) -> bool {
        let Some(first) = lines.first().map(|line| line.code(dimension) as usize) else {
            return false;
        };
        let waiting = self.counts(lines, dimension);
        let is_foreign = |line: &&Line| {
            let code = line.code(dimension) as usize;
            waiting[code] > 2 * delivered[code]
        };
        let orders = lines.chunk_by(|a, b| a.order() == b.order()).count();
        let others = 1.0 - f64::from(delivered[first]) / self.delivered.len().max(1) as f64;
        // An empty cell is what an unfilled column looks like, so it takes less evidence.
        let too_many = if first == 0 { 2.0 } else { f64::from(LEAST_ORDERS) };
        lines.iter().filter(is_foreign).count() * 2 > lines.len()
            || waiting[first] as usize == lines.len() && others * orders as f64 >= too_many
    }
}
