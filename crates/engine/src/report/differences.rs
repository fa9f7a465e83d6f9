//! Where overlapping extracts disagree.

use milepost_model::{
    FileId,
    report::quality::{Finding, Topic},
};

use crate::build::{DifferenceRow, Lineage};

const EXAMPLES: usize = 5;

pub const COLUMNS: [&str; 9] = [
    "order_number",
    "product_code",
    "column",
    "used_value",
    "dropped_value",
    "used_file",
    "dropped_file",
    "used_row",
    "dropped_row",
];
/// A finding's examples leave out the rows, to fit the page.
const SHOWN_COLUMNS: usize = 7;

/// Those that involve a file whose id is `since` or later. `None` if there are none.
pub fn finding(lineage: &Lineage, since: FileId) -> Option<Finding> {
    let count = lineage.count_differences(since) as u64;
    let example = |DifferenceRow { order, product, column, used, dropped, .. }| {
        [order, product, column, &used.value, &dropped.value, used.file, dropped.file]
            .map(String::from)
            .into()
    };
    (count > 0).then(|| Finding {
        topic: Topic::Difference,
        count,
        headings: COLUMNS[..SHOWN_COLUMNS].iter().map(|&name| name.into()).collect(),
        examples: lineage
            .differences()
            .filter(|it| it.last_loaded >= since)
            .take(EXAMPLES)
            .map(example)
            .collect(),
    })
}
