//! The lines that a search looks at.

use crate::{aggregate::Scope, line::Line, sample::Lottery};
use milepost_model::Day;

/// Older months say little about today, and each month costs a column in every table.
const MOST_MONTHS: usize = 120;

/// Whole orders, each with its lines next to each other.
pub struct Sample<'a> {
    pub lines: Vec<Line<'a>>,
    /// For each line, the place of its order month in `months`.
    pub month_places: Vec<u16>,
    /// The indexes of the scope's months that have lines, rising.
    pub months: Vec<usize>,
}

impl<'a> Sample<'a> {
    /// About `most` of the scope's lines that were ordered by a day, or all if they are no more.
    pub fn draw(scope: &Scope<'a>, until: Day, most: usize) -> Sample<'a> {
        let (lottery, mut lines) =
            (Lottery::new(scope.data, scope.lines.count(), most), Vec::new());
        scope.lines.visit(&mut |line| {
            if lottery.draws(line.order()) && line.reached(0).is_some_and(|day| day <= until) {
                lines.push(line);
            }
        });
        let month_of = |line: &Line| line.reached(0).map_or(0, |day| scope.months.of_day(day));
        let mut has_lines = vec![false; scope.months.count_through(scope.as_of.min(until))];
        lines.iter().for_each(|line| has_lines[month_of(line)] = true);
        let mut months: Vec<usize> = (0..has_lines.len()).filter(|&at| has_lines[at]).collect();
        months.drain(..months.len().saturating_sub(MOST_MONTHS));
        lines.retain(|line| month_of(line) >= months[0]);
        let place = |line: &Line| months.partition_point(|&month| month < month_of(line)) as u16;
        Sample { month_places: lines.iter().map(place).collect(), lines, months }
    }

    /// Each line's code in a dimension.
    pub fn codes(&self, dimension: usize) -> Vec<u32> {
        self.lines.iter().map(|line| line.code(dimension)).collect()
    }

    /// The lines of each order.
    pub fn orders(&self) -> impl Iterator<Item = &[Line<'a>]> {
        self.lines.chunk_by(|a, b| a.order() == b.order())
    }
}
