//! The rows that describe each line of a block.

use milepost_stage::{Row, RowId, Stage, StagedSegment};
use milepost_store::{field::Field, packed::NONE};

pub struct Sources<'a> {
    stage: &'a Stage,
    /// Line after line, the best first, and where each line's start.
    rows: Vec<RowId>,
    starts: Vec<u32>,
    /// Each line's best row, by its index in its segment.
    best: Vec<u32>,
    /// The segments of those rows, each with how many lines in turn it has the best row of.
    runs: Vec<(&'a StagedSegment, usize)>,
}

impl<'a> Sources<'a> {
    pub fn new(stage: &'a Stage) -> Sources<'a> {
        Sources { stage, rows: Vec::new(), starts: vec![0], best: Vec::new(), runs: Vec::new() }
    }

    /// Adds a line, which has at least one row.
    #[inline]
    pub fn push(&mut self, rows: impl Iterator<Item = RowId>) {
        self.rows.extend(rows);
        self.starts.push(self.rows.len() as u32);
    }

    /// To be called once every line is in, and before [`Sources::of_best`].
    pub fn find_best(&mut self) {
        for &start in &self.starts[..self.starts.len() - 1] {
            let Row { segment, index, .. } = self.stage.row(self.rows[start as usize]);
            self.best.push(index as u32);
            match self.runs.last_mut() {
                Some((last, lines)) if std::ptr::eq(*last, segment) => *lines += 1,
                _ => self.runs.push((segment, 1)),
            }
        }
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.starts.truncate(1);
        self.best.clear();
        self.runs.clear();
    }

    pub fn stage(&self) -> &'a Stage {
        self.stage
    }

    #[inline]
    pub fn of_line(&self, line: usize) -> impl Iterator<Item = Row<'a>> {
        let ids = &self.rows[self.starts[line] as usize..self.starts[line + 1] as usize];
        ids.iter().map(|&id| self.stage.row(id))
    }

    /// Each line's value in its best row, where `field` finds the column in a segment.
    pub fn of_best(&self, field: impl Fn(&'a StagedSegment) -> Option<&'a Field>) -> Vec<i64> {
        let mut values = Vec::with_capacity(self.best.len());
        for &(segment, lines) in &self.runs {
            let run = values.len()..values.len() + lines;
            match field(segment) {
                Some(field) => field.gather(&self.best[run], &mut values),
                None => values.resize(run.end, NONE),
            }
        }
        values
    }

    /// Each line's answer to a question about the segment of its best row.
    pub fn by_best<T: Clone>(&self, ask: impl Fn(&StagedSegment) -> T) -> Vec<T> {
        let mut answers = Vec::with_capacity(self.best.len());
        for &(segment, lines) in &self.runs {
            answers.resize(answers.len() + lines, ask(segment));
        }
        answers
    }

    /// The lines that have no value yet, and other rows to look for one in.
    pub fn lacking(&self, values: &[i64]) -> Vec<usize> {
        if self.rows.len() == values.len() {
            return Vec::new();
        }
        let has_others = |line: usize| self.starts[line + 1] > self.starts[line] + 1;
        (0..values.len()).filter(|&line| values[line] == NONE && has_others(line)).collect()
    }
}
