//! Finds the row that carries an order's fields, in tables that give them only once.

use milepost_model::plan::Slot;
use milepost_store::packed::NONE;

use crate::{
    order_index::OrderIndex,
    rows::{Row, RowId, Stage},
};

/// A row that lacks its order's fields.
#[derive(Clone, Copy)]
pub struct Follower {
    /// Within its segment.
    pub index: u32,
    /// The row that has them.
    pub first: RowId,
}

/// By segment, each row of the table that lacks `marker`, with the row of its order that has it:
/// the one in its own extract or, if the order is split among files, the newest.
pub fn followers(
    stage: &Stage,
    orders: &OrderIndex,
    table: usize,
    marker: Slot,
) -> Vec<Vec<Follower>> {
    let mut followers = vec![Vec::new(); stage.segments.len()];
    let (mut marked, mut unmarked): (Vec<Row>, Vec<Row>) = Default::default();
    orders.for_each(2, |_, ids| {
        marked.clear();
        unmarked.clear();
        for &id in ids {
            let row = stage.row(id);
            if row.file.table == table {
                if row.get(marker) == NONE { &mut unmarked } else { &mut marked }.push(row);
            }
        }
        if marked.len() > 1 {
            marked.sort_by_key(|row| row.file.recency);
            if marked.windows(2).any(|pair| pair[0].file.extract == pair[1].file.extract) {
                return;
            }
        }
        for row in &unmarked {
            let own = marked.iter().find(|first| first.file.extract == row.file.extract);
            if let Some(first) = own.or(marked.last()) {
                let follower = Follower { index: row.index as u32, first: first.id() };
                followers[stage.segment_of(row.id())].push(follower);
            }
        }
    });
    followers
}
