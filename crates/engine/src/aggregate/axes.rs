use milepost_model::Day;

use crate::dataset::{Dataset, MonthIndex};

/// What accumulators break their figures down by: months, stages and groups.
#[derive(Clone, Copy)]
pub struct Axes<'a> {
    pub months: &'a MonthIndex,
    /// The months end with this day's.
    pub as_of: Day,
    pub milestones: usize,
    pub group: GroupBy,
}

impl Axes<'_> {
    pub fn month_count(&self) -> usize {
        self.months.count_through(self.as_of)
    }
}

/// A dimension to group lines by. A group is known by its code in that dimension.
#[derive(Clone, Copy)]
pub struct GroupBy {
    pub dimension: usize,
    /// One more than the highest code.
    pub count: usize,
}

impl GroupBy {
    pub fn new(data: &Dataset, dimension: usize) -> GroupBy {
        GroupBy { dimension, count: data.texts(dimension).len() }
    }

    /// By code, each group's place in `shown`. All other groups have the place after the last.
    pub(super) fn places(self, shown: &[u32]) -> Vec<u32> {
        let mut places = vec![shown.len() as u32; self.count];
        shown.iter().zip(0..).for_each(|(&code, place)| places[code as usize] = place);
        places
    }
}
