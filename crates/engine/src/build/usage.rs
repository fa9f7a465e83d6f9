//! Which of the files' columns and rows the lines are made from.

use milepost_model::plan::Slot;
use milepost_stage::StagedSegment;

use super::{classify::OrderRows, fetch::Fetcher, lineage::Lineage, tie_out::TieOut};

impl Lineage {
    /// The name of the attribute that a source's column gives.
    pub fn attribute_in(&self, file: usize, column: usize) -> Option<&str> {
        let gives =
            |index: &usize| self.stage.files[file].columns[Slot::attribute(*index)] == Some(column);
        let attributes = &self.plan.schema.attributes;
        (0..attributes.len()).find(gives).map(|index| attributes[index].name.as_str())
    }

    /// The sources that are lists joined by this column.
    pub fn lists_joined_by(&self, file: usize, column: usize) -> impl Iterator<Item = usize> {
        let files = &self.stage.files;
        (0..files.len()).filter(move |&list| {
            list != file && files[file].columns[files[list].join_slot] == Some(column)
        })
    }

    /// By source and then by part, the rows that are neither skipped nor set aside.
    pub fn rows_in_use(&self) -> Vec<Vec<Vec<u32>>> {
        let Lineage { stage, rules, .. } = self;
        let mut counts = vec![false; stage.row_ids()];
        let (mut fetcher, mut rows, mut unused) =
            (Fetcher::new(stage, rules), OrderRows::default(), TieOut::new(stage));
        for (_, ids) in self.orders.iter() {
            rows.classify(fetcher.fetch(ids), &mut unused);
            rows.classified().for_each(|row| counts[row.id() as usize] = true);
        }
        for segment in stage.segments_where(|file| !file.has_orders()) {
            counts[segment.first_id as usize..][..segment.rows].fill(true);
        }
        let lost = self.tie_out.problems.iter().filter(|problem| problem.cost_row);
        lost.for_each(|problem| counts[problem.row as usize] = false);

        let in_use = |segment: &StagedSegment| {
            let rows = segment.used_rows().filter(|row| counts[segment.first_id as usize + row]);
            rows.map(|row| row as u32).collect()
        };
        let mut files = vec![Vec::new(); stage.files.len()];
        stage.segments.iter().for_each(|segment| files[segment.file].push(in_use(segment)));
        files
    }
}
