use milepost_model::report::lines::ValueKind::{Integer, Text};

use super::rows::Body;
use crate::{build::Lineage, report::differences::COLUMNS};

/// Everything that overlapping extracts disagree about.
pub fn body(lineage: &Lineage) -> Body<'_> {
    let columns = COLUMNS.map(|name| (name, if name.ends_with("_row") { Integer } else { Text }));
    Body::row_by_row(&columns, lineage.differences(), |batch, it| {
        batch.push(
            &[
                it.order,
                it.product,
                it.column,
                &it.used.value,
                &it.dropped.value,
                it.used.file,
                it.dropped.file,
            ],
            &[it.used.row, it.dropped.row].map(|row| row.map(|row| row as i64)),
        );
    })
}
