//! Rows that name a parent: the parts of a bundle, and the refunds of an order.

use foldhash::HashMap;
use milepost_model::plan::{Mark, Outcome, Ruling, Slot};
use milepost_stage::{OrderIndex, Row};
use milepost_vocabulary::{ideas::*, name::Name, rows::REFUNDED};

use super::columns::{TextColumn, money_sign, order_of};

/// Whether a column of this name holds another line's or order's number.
pub fn names_parent(name: &str) -> bool {
    Name::read(name).is(PARENT, ID | CODE | ORDER | LINE | ITEM)
}

pub fn rule(column: TextColumn, orders: &OrderIndex) -> Vec<Ruling> {
    match names_parent(column.name) {
        false => Vec::new(),
        true if Name::read(column.name).any(LINE | ITEM) => parts(column, orders),
        true => refunds(column),
    }
}

/// A part counts by itself where its parent has no value.
fn parts(column: TextColumn, orders: &OrderIndex) -> Vec<Ruling> {
    let numbers = column.stage.texts_in(Slot::LINE);
    let is_part = |row: &Row| {
        let is_parent = |other: Row| {
            numbers.get(other.code(Slot::LINE) as usize) == column.text(*row)
                && other.code(Slot::LINE) != row.code(Slot::LINE)
                && money_sign(other) != 0
        };
        column.code(*row) != 0 && order_of(column.stage, orders, *row).any(is_parent)
    };
    column.rows().filter(is_part).map(|row| column.ruling(row, Outcome::PartOfLine)).collect()
}

/// A negative row takes its parent's money back, so neither is reversed for being "refunded".
fn refunds(column: TextColumn) -> Vec<Ruling> {
    let mut refunds: HashMap<&str, Vec<Row>> = HashMap::default();
    for row in column.rows().filter(|&row| column.code(row) != 0 && money_sign(row) < 0) {
        refunds.entry(column.text(row)).or_default().push(row);
    }
    let text = |row: Row, slot| column.stage.texts_in(slot).get(row.code(slot) as usize);
    let mut rulings = Vec::new();
    for parent in column.rows() {
        let Some(own) = refunds.get(text(parent, Slot::ORDER)) else { continue };
        let rows = own.iter().copied().chain([parent]);
        let refunded = rows.filter(|&row| REFUNDED.has(text(row, Slot::STATUS)));
        rulings
            .extend(refunded.map(|row| column.ruling(row, Outcome::Marked(Mark::RefundedApart))));
    }
    rulings
}
