//! Orders that the table of lines lacks, and that have no value of their own.

use milepost_model::{
    Kind,
    plan::{Outcome, Ruling, Slot},
};
use milepost_stage::{OrderIndex, Stage, StagedFile};

use super::columns::money_sign;

/// They would be lines of nothing. Where the lines cover few orders, the orders are the subject
/// and all of them stay.
pub fn rule(stage: &Stage, orders: &OrderIndex) -> Vec<Ruling> {
    let files = || stage.files.iter().filter(|file| file.has_orders());
    let prices_lines = |file: &StagedFile| {
        file.names_lines && [Slot::AMOUNT, Slot::GROSS, Slot::PRICE].iter().any(|&at| file.has(at))
    };
    if files().any(|file| file.kind == Kind::Events)
        || files().all(|file| file.names_lines)
        || !files().any(prices_lines)
    {
        return Vec::new();
    }
    let (mut with_lines, mut without, mut rulings) = (0_u64, 0_u64, Vec::new());
    for (_, ids) in orders.iter() {
        let rows = || ids.iter().map(|&id| stage.row(id));
        if rows().any(|row| row.file.names_lines) {
            with_lines += 1;
            continue;
        }
        without += 1;
        if rows().all(|row| money_sign(row) == 0) {
            let outcome = Outcome::NoLines;
            rulings.extend(ids.iter().map(|&row| Ruling { row, slot: Slot::ORDER, outcome }));
        }
    }
    if with_lines > without * 2 { rulings } else { Vec::new() }
}
