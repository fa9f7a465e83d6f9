use milepost_model::report::{
    lines::ValueKind::{Integer, Text},
    quality::Topic,
};
use milepost_words::en::terms;

use super::rows::Body;
use crate::{build::Lineage, report::quality::PROBLEM_COLUMNS};

/// Every row and cell that couldn't be used, or only those of one topic.
pub fn body(lineage: &Lineage, only: Option<Topic>) -> Body<'_> {
    let [file, row, column, value] = PROBLEM_COLUMNS;
    let columns = [(file, Text), (row, Integer), (column, Text), (value, Text), ("problem", Text)];
    let problems =
        lineage.problems().filter(move |problem| only.is_none_or(|topic| problem.topic == topic));
    Body::row_by_row(&columns, problems, |batch, problem| {
        batch.push(
            &[problem.file, problem.column, problem.value, &terms::topic(problem.topic)],
            &[Some(problem.row as i64)],
        );
    })
}
