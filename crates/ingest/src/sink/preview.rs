//! Runs a sample through the same conversions as the file, to show and to plan by.

use milepost_model::{
    Stamp,
    inventory::{CellPreview, ColumnPreview},
    report::quality::Cause,
};

use super::builder::Sink;
use crate::{
    cell::{Cell, Rows},
    evidence::Evidence,
    plan::{Conversion, ReadPlan},
};
use milepost_store::{packed::NONE, segment::Segment};

const SHOWN_ROWS: usize = 6;

struct SampleRows<'a>(&'a [Vec<String>]);

impl Rows for SampleRows<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn each_cell(&self, column: usize, mut take: impl FnMut(Cell<'_>)) {
        self.0.iter().for_each(|row| take(Cell::Text(row[column].as_bytes())));
    }

    fn text(&self, row: usize, column: usize) -> String {
        self.0[row][column].clone()
    }

    fn position(&self, row: usize) -> u64 {
        row as u64
    }
}

/// How the first of these rows read under the plan, and what all of them say about it.
///
/// The rows include the cells of the constant columns. Instants are shown as they are written.
pub fn preview(plan: &ReadPlan, rows: &[Vec<String>]) -> (Vec<ColumnPreview>, Evidence) {
    let mut segments = Vec::new();
    let mut keep = |segment| segments.push(segment);
    let mut sink = Sink::new(plan, &mut keep);
    sink.constants = &[];
    sink.push(&SampleRows(rows));
    let evidence = sink.finish();
    let column = |index: usize| {
        let cell = |(row, cells): (usize, &Vec<String>)| CellPreview {
            written: cells[index].chars().take(80).collect(),
            read: read_back(plan, &segments[0], row, index, &cells[index]),
        };
        ColumnPreview {
            cells: rows.iter().take(SHOWN_ROWS).enumerate().map(cell).collect(),
            note: None,
        }
    };
    ((0..plan.columns.len()).map(column).collect(), evidence)
}

fn read_back(
    plan: &ReadPlan,
    segment: &Segment,
    row: usize,
    index: usize,
    written: &str,
) -> Result<String, Cause> {
    let mut problems = segment.problems.entries.iter();
    if let Some(problem) =
        problems.find(|p| (p.position, p.column) == (row as u32, Some(index as u16)))
    {
        return Err(problem.cause);
    }
    let value = segment.columns[index].values.get(row);
    let is_anchor = plan.split_dates.iter().any(|split| split.anchor == index);
    Ok(match plan.columns[index].conversion {
        Some(_) if value == NONE => String::new(),
        Some(Conversion::Number(figure)) => {
            Cell::Decimal { digits: value.into(), scale: figure.places() }.to_text()
        }
        Some(Conversion::Time { .. }) => Stamp(value).to_string(),
        Some(Conversion::Part(_)) if is_anchor => Stamp(value).to_string(),
        _ => written.chars().take(80).collect(),
    })
}
