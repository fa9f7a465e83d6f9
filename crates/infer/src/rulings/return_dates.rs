//! Returns that are recorded by nothing but their date.

use std::collections::BTreeSet;

use milepost_model::{
    Kind,
    plan::{Mark, Outcome, Ruling, Slot},
};
use milepost_stage::{Row, Stage, StagedFile};

use super::columns::money_sign;

/// With no sum or quantity beside the date, all of the line went back.
pub fn rule(stage: &Stage) -> Vec<Ruling> {
    let has_only_dates = |file: &StagedFile| {
        file.has_orders() && file.kind != Kind::Events && file.has(Slot::REFUND_DATE)
    };
    let says_how_much =
        |file: &StagedFile| file.has(Slot::REFUND) || file.has(Slot::RETURNED_QUANTITY);
    if stage.files.iter().any(says_how_much) {
        return Vec::new();
    }
    let is_dated = |row: &Row| row.value(Slot::REFUND_DATE).is_some();
    let returns: Vec<Row> = stage.rows_where(has_only_dates).filter(is_dated).collect();
    // What most customers bring back was hired, and a negative row takes the money back by itself.
    if returns.is_empty()
        || returns.len() as u64 * 2 > longest_table(stage)
        || returns.iter().any(|&row| money_sign(row) < 0)
    {
        return Vec::new();
    }
    let outcome = Outcome::Marked(Mark::Returned);
    returns.iter().map(|row| Ruling { row: row.id(), slot: Slot::ORDER, outcome }).collect()
}

/// How many rows the longest table of orders has.
fn longest_table(stage: &Stage) -> u64 {
    let files = || stage.files.iter().filter(|file| file.has_orders());
    let rows_of = |table| files().filter(|it| it.table == table).map(|it| it.rows.tally.used).sum();
    let tables: BTreeSet<usize> = files().map(|file| file.table).collect();
    tables.into_iter().map(rows_of).max().unwrap_or(0)
}
