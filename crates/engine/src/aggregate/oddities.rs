//! Which lines are odd, and how.

use milepost_model::{
    Day,
    report::{lines::LineId, quality::Oddity},
};

use super::{accumulator::Accumulator, batch::LineBatch};
use crate::{
    dataset::{Dataset, LineKind},
    line::{END_OF_TIME, Line, Oddities},
};

/// Lists each line's oddities at a date, in the order that it is given the lines. It needs the lines
/// that don't exist yet too, since having only future events is an oddity.
pub struct OddityAccumulator<'a> {
    as_of: Day,
    amounts_expected: bool,
    /// Every line's oddities after its last event, by its position in this dataset.
    at_last: Option<(&'a Dataset, &'a [Oddities])>,
    found: Vec<Oddities>,
}

impl<'a> OddityAccumulator<'a> {
    pub fn new(as_of: Day, amounts_expected: bool) -> OddityAccumulator<'a> {
        OddityAccumulator { as_of, amounts_expected, at_last: None, found: Vec::new() }
    }

    /// Nothing more happens to a settled line, so its oddities can be copied from `at_last`.
    pub fn reusing(self, data: &'a Dataset, at_last: &'a [Oddities]) -> OddityAccumulator<'a> {
        let found = Vec::with_capacity(at_last.len());
        OddityAccumulator { at_last: Some((data, at_last)), found, ..self }
    }
}

impl Accumulator for OddityAccumulator<'_> {
    type Output = Vec<Oddities>;

    fn add(&mut self, batch: &LineBatch) {
        if batch.kind != LineKind::Order {
            return;
        }
        let (block, as_of, amounts_expected) = (batch.block, self.as_of, self.amounts_expected);
        let at_last = self.at_last.map(|(data, all)| &all[data.position(batch.first_id)..]);
        batch.gather(&mut self.found, move |index| {
            let line = Line { block, index, as_of };
            match at_last {
                Some(at_last) if line.is_settled() => at_last[index],
                _ if line.exists() => line.oddities(amounts_expected),
                _ => line.stored_oddities().only(Oddity::AfterToday),
            }
        });
    }

    fn merge(&mut self, later: Self) {
        self.found.extend(later.found);
    }

    fn finish(self) -> Vec<Oddities> {
        self.found
    }
}

/// The oddities of all a dataset's lines at a date.
pub struct OddLines<'a> {
    pub(super) data: &'a Dataset,
    pub(super) as_of: Day,
    pub(super) by_position: Vec<Oddities>,
}

impl OddLines<'_> {
    /// The lines that have any, by order number.
    pub fn iter(&self) -> impl Iterator<Item = (LineId, Oddities)> {
        let ids = self.data.lines_by_order().iter();
        let all = ids.map(|&id| (id, self.by_position[self.data.position(id)]));
        all.filter(|(_, oddities)| !oddities.is_empty())
    }

    /// The day to show an oddity's lines at. Events after today only show at a later one.
    pub fn shown_on(&self, oddity: Oddity) -> Day {
        if oddity == Oddity::AfterToday { END_OF_TIME } else { self.as_of }
    }
}
