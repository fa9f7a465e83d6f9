//! Finds the row that carries an order's fields, in tables that give them only once.

use milepost_model::plan::Slot;
use milepost_store::packed::NONE;

use crate::{
    order_index::OrderIndex,
    rows::{Row, Stage},
};

/// Gives `take` each row of the table that lacks `marker`, and the row of its order that has it:
/// the one in its own extract or, if the order is split among files, the newest.
pub fn each_follower<'a>(
    stage: &'a Stage,
    orders: &OrderIndex,
    table: usize,
    marker: Slot,
    mut take: impl FnMut(Row<'a>, Row<'a>),
) {
    let mut marked: Vec<Row> = Vec::new();
    for (_, ids) in orders.iter().filter(|(_, ids)| ids.len() > 1) {
        let rows = ids.iter().map(|&id| stage.row(id)).filter(|row| row.file.table == table);
        marked.clear();
        marked.extend(rows.clone().filter(|row| row.get(marker) != NONE));
        marked.sort_by_key(|row| row.file.recency);
        if marked.windows(2).any(|pair| pair[0].file.extract == pair[1].file.extract) {
            continue;
        }
        for row in rows.filter(|row| row.get(marker) == NONE) {
            let own = marked.iter().find(|first| first.file.extract == row.file.extract);
            if let Some(&first) = own.or(marked.last()) {
                take(row, first);
            }
        }
    }
}
