//! Orders and documents that the table of lines lacks, and that have no value of their own.

use milepost_model::{
    Kind, Role,
    plan::{Outcome, Ruling, Slot},
};
use milepost_stage::{OrderIndex, Row, Stage, StagedFile};

use super::columns::money_sign;

/// Each of an order's rows is held against all its lines, so only this many are.
const MOST_MATCHED: usize = 1_000;

/// They would be lines of nothing. Where many are dated orders, the lines are what is incomplete,
/// and all of them stay.
pub fn rule(stage: &Stage, orders: &OrderIndex) -> Vec<Ruling> {
    let files = || stage.files.iter().filter(|file| file.has_orders());
    let has_lines = files().any(|file| file.names_lines);
    let sells = |file: &StagedFile| {
        let figures = [Slot::AMOUNT, Slot::GROSS, Slot::PRICE, Slot::TOTAL];
        file.kind != Kind::Events && figures.iter().any(|&at| file.has(at))
    };
    // A shipment may name products too, but the table that prices them says which lines there are.
    let are_priced = files().any(|file| file.names_lines && sells(file));
    let order_date = Role::Milestone("order".into());
    let is_document = |file: &StagedFile| {
        file.kind != Kind::Events && !file.rows.mapping.has(&order_date) && !sells(file)
    };
    let lists_lines = |file: &StagedFile| match has_lines {
        true => file.names_lines && !(are_priced && is_document(file)),
        false => sells(file),
    };
    if files().all(lists_lines) || !files().any(|file| lists_lines(file) && sells(file)) {
        return Vec::new();
    }
    let has_itemised_documents = files().any(|file| file.names_lines && !lists_lines(file));
    let set_aside =
        |row: Row| Ruling { row: row.id(), slot: Slot::ORDER, outcome: Outcome::NoLines };
    let (mut listed, mut unlisted) = (0_u64, 0_u64);
    let (mut strays, mut empty_orders) = (Vec::new(), Vec::new());
    for (_, ids) in orders.iter() {
        let rows = || ids.iter().map(|&id| stage.row(id));
        if rows().any(|row| lists_lines(row.file)) {
            listed += 1;
            if has_itemised_documents {
                let lines = rows().filter(|row| lists_lines(row.file));
                let is_stray = |row: &Row| {
                    let is_of_line = |line: Row| describes(*row, line);
                    row.file.names_lines && !lists_lines(row.file) && !lines.clone().any(is_of_line)
                };
                strays.extend(rows().take(MOST_MATCHED).filter(is_stray).map(set_aside));
            }
        } else if rows().all(|row| is_document(row.file)) {
            strays.extend(rows().map(set_aside));
        } else {
            unlisted += 1;
            if rows().all(|row| money_sign(row) == 0) {
                empty_orders.extend(rows().map(set_aside));
            }
        }
    }
    // Events may come ahead of the next extract of orders, so only a few strays go.
    let has_events = files().any(|file| file.kind == Kind::Events);
    let times = if has_lines && !has_events { 2 } else { 100 };
    if listed > unlisted * times {
        strays.extend(empty_orders);
    }
    strays
}

/// Whether a document's row is about this line: by its number where both have one, or else by its product.
fn describes(row: Row, line: Row) -> bool {
    let key = if row.file.has(Slot::LINE) && line.file.has(Slot::LINE) {
        Slot::LINE
    } else {
        Slot::PRODUCT
    };
    row.value(key).is_none_or(|code| line.value(key).is_none_or(|own| own == code))
}
