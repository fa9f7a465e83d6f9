//! Refunds that are rows of their own, with the status "refunded" and a negative value.

use milepost_model::{
    Kind,
    plan::{Mark, Outcome, Ruling, Slot},
};
use milepost_stage::{OrderIndex, Row, Stage, StagedFile};
use milepost_vocabulary::rows::REFUNDED;

use super::columns::{money_sign, order_of};

/// Reversing such a row would undo the refund, and reversing its sale too would take it twice.
pub fn rule(stage: &Stage, orders: &OrderIndex) -> Vec<Ruling> {
    let is_refunded: Vec<bool> =
        stage.texts_in(Slot::STATUS).iter().map(|text| REFUNDED.has(text)).collect();
    if !is_refunded.contains(&true) {
        return Vec::new();
    }
    let is_flat = |file: &StagedFile| file.kind == Kind::MilestoneColumns && file.has(Slot::STATUS);
    let is_refunded = |row: &Row| is_flat(row.file) && is_refunded[row.code(Slot::STATUS) as usize];
    let mut sales = Vec::new();
    let (mut refunds, mut lone_sales) = (Vec::new(), 0);
    for row in stage.rows_where(is_flat).filter(is_refunded) {
        let is_its_refund = |other: Row| {
            money_sign(other) < 0
                && is_refunded(&other)
                && other.get(Slot::PRODUCT) == row.get(Slot::PRODUCT)
        };
        match money_sign(row) {
            -1 => refunds.push(row),
            1 if order_of(stage, orders, row).any(is_its_refund) => sales.push(row),
            1 => lone_sales += 1,
            _ => {}
        }
    }
    // Where sales are marked as refunded too, and nothing links the two, reversing both comes out right.
    if lone_sales > 0 {
        return Vec::new();
    }
    let outcome = Outcome::Marked(Mark::RefundedApart);
    let ruling = |row: Row| Ruling { row: row.id(), slot: Slot::STATUS, outcome };
    refunds.into_iter().chain(sales).map(ruling).collect()
}
