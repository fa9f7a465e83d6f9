use milepost_model::report::{
    lines::ValueKind::{self, Integer, Text},
    quality::Topic,
};

use super::{Body, Rows, headings};
use crate::derive::Origins;

pub const COLUMNS: [(&str, ValueKind); 5] =
    [("file", Text), ("row", Integer), ("column", Text), ("value", Text), ("problem", Text)];

pub(super) fn body(origins: &Origins, only: Option<Topic>) -> Body<'_> {
    let headings = headings(&COLUMNS);
    let problems =
        origins.problems().filter(move |problem| only.is_none_or(|topic| problem.topic == topic));
    let batches = Rows::batches(&headings, problems, |rows, problem| {
        rows.push(
            &[problem.file, problem.column, problem.value, &problem.topic.title()],
            &[problem.row as i64],
        );
    });
    (headings, None, batches)
}
