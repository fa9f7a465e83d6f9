//! Tips, which shops list as if they were a product.

use milepost_model::{
    Decimal, Kind,
    plan::{Outcome, Ruling, Schema, Slot},
};
use milepost_stage::{OrderIndex, Row, Stage, StagedFile};
use milepost_vocabulary::rows::TIP;

use super::columns::order_of;

/// A product may be called a tip too, but it has a code or sells several at a time.
pub fn rule(stage: &Stage, orders: &OrderIndex, schema: &Schema) -> Vec<Ruling> {
    let lists_lines =
        |file: &StagedFile| file.has_orders() && file.kind != Kind::Events && file.names_lines;
    if !stage.files.iter().any(lists_lines) {
        return Vec::new();
    }
    let names = stage.texts_in(Slot::PRODUCT).iter();
    let is_tip: Vec<bool> = names.map(|name| name.len() < 16 && TIP.has(name)).collect();
    if !is_tip.contains(&true) {
        return Vec::new();
    }
    let is_tip = |row: &Row| is_tip[row.code(Slot::PRODUCT) as usize];
    let tips: Vec<Row> = stage.rows_where(lists_lines).filter(is_tip).collect();
    if tips.iter().any(|row| row.value(Slot::QUANTITY).is_some_and(|it| it > Decimal::SCALE)) {
        return Vec::new();
    }
    // The row that alone carries its order's total has to stay.
    let can_go = |row: &Row| {
        let mut goods = order_of(stage, orders, *row).filter(|other| !is_tip(other));
        goods.any(|other| {
            other.get(Slot::TOTAL) == row.get(Slot::TOTAL) || row.value(Slot::TOTAL).is_none()
        })
    };
    let is_named = schema.attributes.first().is_some_and(|it| it.is_product_name);
    let ruling = |row: Row| {
        let name = Slot::attribute(0);
        let slot = if is_named && row.file.has(name) { name } else { Slot::PRODUCT };
        Ruling { row: row.id(), slot, outcome: Outcome::NoSale }
    };
    tips.into_iter().filter(can_go).map(ruling).collect()
}
