//! The lines that a column is held against.

use crate::{dataset::Dataset, line::Line};

/// This many orders are enough to see whether a column follows from an outcome.
const MOST_ORDERS: usize = 6_000;

/// One line of each order, since its other lines would only repeat it.
pub struct Witnesses<'a> {
    data: &'a Dataset,
    pub lines: Vec<Line<'a>>,
}

impl<'a> Witnesses<'a> {
    /// `sample` has each order's lines next to each other.
    pub fn among(data: &'a Dataset, sample: &[Line<'a>]) -> Witnesses<'a> {
        let orders = || sample.chunk_by(|a, b| a.order() == b.order());
        let stride = orders().count().div_ceil(MOST_ORDERS).max(1);
        Witnesses { data, lines: orders().step_by(stride).map(|order| order[0]).collect() }
    }

    /// Each one's code in a dimension, and how many codes that has.
    pub fn codes(&self, dimension: usize) -> (Vec<usize>, usize) {
        let codes = self.lines.iter().map(|line| line.code(dimension) as usize).collect();
        (codes, self.data.texts(dimension).len().max(1))
    }
}
