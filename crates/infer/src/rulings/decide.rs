//! Gathers every kind of ruling.

use milepost_model::{Kind, plan::Plan};
use milepost_stage::{OrderIndex, Stage};

use super::{
    activities, columns::TextColumn, credit_notes, empty_orders, fan_out, parents, refunds,
    return_dates, row_types, side_statuses, snapshots, tips,
};

/// Needs the plan's schema, and rows that have inherited their orders' fields.
pub fn decide(stage: &Stage, orders: &OrderIndex, plan: &mut Plan) {
    let mut rulings = Vec::new();
    for column in TextColumn::attributes(stage, &plan.schema) {
        if column.file.kind == Kind::Events {
            rulings.extend(activities::starts(column, orders));
        } else {
            rulings.extend(row_types::rule(column, orders, &plan.schema));
            rulings.extend(side_statuses::rule(column, &plan.schema));
            rulings.extend(parents::rule(column, orders));
        }
    }
    rulings.extend(tips::rule(stage, orders, &plan.schema));
    rulings.extend(credit_notes::rule(stage));
    rulings.extend(refunds::rule(stage, orders));
    rulings.extend(return_dates::rule(stage));
    rulings.extend(fan_out::rule(stage, orders, &plan.schema, &rulings));
    rulings.extend(empty_orders::rule(stage, orders));
    rulings.sort_by_key(|ruling| ruling.row);
    plan.rulings = rulings;
    plan.tables_of_snapshots = snapshots::tables(stage, orders, &plan.schema);
}
