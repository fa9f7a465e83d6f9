//! What someone who sees only the exports ought to be told.

use milepost_model::{
    notes::{Note, ProblemExample},
    report::quality::Finding,
};

use super::quality;
use crate::{
    aggregate::{Scope, sales::UndatedAccumulator},
    dataset::Dataset,
};

pub fn problems(data: &Dataset) -> Vec<Note> {
    let note = |finding: Finding| {
        let [file, row, column, value] = finding.examples.into_iter().next()?.try_into().ok()?;
        let column = Some(column).filter(|column| !column.is_empty());
        let first = ProblemExample { file, row: row.parse().ok()?, column, value };
        Some(Note::Problems { topic: finding.topic, count: finding.count, first })
    };
    quality::problem_findings(data).into_iter().filter_map(note).collect()
}

pub fn reservations(scope: &Scope) -> Vec<Note> {
    let undated = scope.aggregate(UndatedAccumulator::new(scope.booking_date()));
    let undated = (undated.lines > 0).then(|| Note::Undated(undated.into()));
    let future =
        scope.data.totals.last_day.filter(|&last| last > scope.data.today.max(scope.as_of));
    undated.into_iter().chain(future.map(|last| Note::FutureEvents { last })).collect()
}
