//! Event logs that have a row for an activity's start, and another for its end.

use milepost_model::plan::{Outcome, Ruling, Slot};
use milepost_stage::{OrderIndex, Row};
use milepost_vocabulary::rows::{ACTIVITY_BEGUN, ACTIVITY_DONE};

use super::columns::{TextColumn, order_of};

/// A start with no end stays, as it is the only sign of its activity.
pub fn starts(column: TextColumn, orders: &OrderIndex) -> Vec<Ruling> {
    let read =
        column.read(|text| ACTIVITY_BEGUN.has(text)).zip(column.read(|it| ACTIVITY_DONE.has(it)));
    let Some((begun, done)) = read.filter(|it| it.0.contains(&true) && it.1.contains(&true)) else {
        return Vec::new();
    };
    let is_ended = |row: &Row| {
        let is_same = |other: Row| {
            [Slot::STATUS, Slot::PRODUCT, Slot::LINE].iter().all(|&at| other.get(at) == row.get(at))
        };
        let mut order = order_of(column.stage, orders, *row);
        begun[column.code(*row)] && order.any(|other| done[column.code(other)] && is_same(other))
    };
    column.rows().filter(is_ended).map(|row| column.ruling(row, Outcome::ActivityBegun)).collect()
}
