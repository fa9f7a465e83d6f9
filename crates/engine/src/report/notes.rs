//! What someone who sees only the exports ought to be told.

use milepost_model::{
    notes::{DifferenceExample, Note, ProblemExample},
    report::quality::{Finding, Topic},
};

use super::quality;
use crate::{
    aggregate::{Scope, sales::UndatedAccumulator},
    dataset::Dataset,
};

pub fn problems(data: &Dataset) -> Vec<Note> {
    let note = |finding: Finding| {
        if finding.topic == Topic::Difference {
            return difference_note(finding);
        }
        let [file, row, column, value] = finding.examples.into_iter().next()?.try_into().ok()?;
        let column = Some(column).filter(|column| !column.is_empty());
        let first = ProblemExample { file, row: row.parse().ok()?, column, value };
        Some(Note::Problems { topic: finding.topic, count: finding.count, first })
    };
    quality::problem_findings(data).into_iter().filter_map(note).collect()
}

fn difference_note(finding: Finding) -> Option<Note> {
    let example = |cells: Vec<String>| {
        let [order, product, column, used, dropped, used_file, dropped_file] =
            cells.try_into().ok()?;
        let column = Some(column).filter(|column| !column.is_empty());
        Some(DifferenceExample { order, product, column, used, dropped, used_file, dropped_file })
    };
    let first = finding.examples.into_iter().map(example).collect::<Option<_>>()?;
    Some(Note::Differences { count: finding.count, first })
}

pub fn reservations(scope: &Scope) -> Vec<Note> {
    let undated = scope.aggregate(UndatedAccumulator::new(scope.booking_date()));
    let undated = (undated.lines > 0).then(|| Note::Undated(undated.into()));
    let future =
        scope.data.summary.last_day.filter(|&last| last > scope.data.today.max(scope.as_of));
    undated.into_iter().chain(future.map(|last| Note::FutureEvents { last })).collect()
}
