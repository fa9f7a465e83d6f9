//! Orders that the table of lines lacks, and that have no value of their own.

use milepost_model::{
    Kind, Role,
    plan::{Outcome, Ruling, Slot},
};
use milepost_stage::{OrderIndex, Stage, StagedFile};

use super::columns::money_sign;

/// They would be lines of nothing. Where there are many, the lines are what is incomplete, and
/// all of them stay.
pub fn rule(stage: &Stage, orders: &OrderIndex) -> Vec<Ruling> {
    let files = || stage.files.iter().filter(|file| file.has_orders());
    let has_lines = files().any(|file| file.names_lines);
    let sells = |file: &StagedFile| {
        let figures = [Slot::AMOUNT, Slot::GROSS, Slot::PRICE, Slot::TOTAL];
        file.kind != Kind::Events && figures.iter().any(|&at| file.has(at))
    };
    let lists_lines = |file: &StagedFile| if has_lines { file.names_lines } else { sells(file) };
    if files().all(lists_lines) || !files().any(|file| lists_lines(file) && sells(file)) {
        return Vec::new();
    }
    let order_date = Role::Milestone("order".into());
    let is_document =
        |file: &StagedFile| file.kind != Kind::Events && !file.rows.mapping.has(&order_date);
    let has_only_documents_beside = files().all(|file| lists_lines(file) || is_document(file));
    let (mut listed, mut unlisted, mut rulings) = (0_u64, 0_u64, Vec::new());
    for (_, ids) in orders.iter() {
        let rows = || ids.iter().map(|&id| stage.row(id));
        if rows().any(|row| lists_lines(row.file)) {
            listed += 1;
            continue;
        }
        unlisted += 1;
        if rows().all(|row| money_sign(row) == 0) {
            let outcome = Outcome::NoLines;
            rulings.extend(ids.iter().map(|&row| Ruling { row, slot: Slot::ORDER, outcome }));
        }
    }
    // Events may come ahead of the next extract of orders, so only a few strays go.
    let has_events = files().any(|file| file.kind == Kind::Events);
    let times = if has_lines && !has_events || has_only_documents_beside { 2 } else { 100 };
    if listed > unlisted * times { rulings } else { Vec::new() }
}
