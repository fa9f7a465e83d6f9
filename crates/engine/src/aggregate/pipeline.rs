//! How far lines have got.

use milepost_model::query::DateRange;

use super::{
    accumulator::{Accumulator, merge_cells},
    batch::LineBatch,
    total::Total,
};
use crate::dataset::LineKind;

#[derive(Debug)]
pub struct Pipeline {
    /// By milestone, how many lines have reached it.
    pub reached: Vec<u64>,
    pub cancelled: Total,
}

pub struct PipelineAccumulator(Pipeline);

impl PipelineAccumulator {
    pub fn new(milestones: usize) -> PipelineAccumulator {
        PipelineAccumulator(Pipeline { reached: vec![0; milestones], cancelled: Total::default() })
    }
}

impl Accumulator for PipelineAccumulator {
    type Output = Pipeline;

    #[inline(never)]
    fn add(&mut self, batch: &LineBatch) {
        if batch.kind == LineKind::MonthlySales {
            return;
        }
        let (settled, unsettled) = (batch.settled(), batch.unsettled());
        self.0.cancelled.add(&unsettled.cancelled());
        for (milestone, reached) in self.0.reached.iter_mut().enumerate() {
            let lines = settled.len() + unsettled.reaching(milestone, DateRange::default()).len();
            *reached += lines as u64 * batch.line_weight();
        }
    }

    fn merge(&mut self, PipelineAccumulator(later): Self) {
        merge_cells(&mut self.0.reached, later.reached, |lines, more| *lines += more);
        self.0.cancelled += later.cancelled;
    }

    fn finish(self) -> Pipeline {
        self.0
    }
}
