//! Where every row and all the money went.

use milepost_model::{Decimal, inventory::RowTally};
use milepost_words::{
    self as words, pack as said,
    page::{format, quality},
};

use super::context::Context;
use crate::{cell::Cell, document::Section, table::Table};

/// A folder can hold thousands of parts.
const MOST_FILES: usize = 20;

/// `left_out` names the chosen sections that have no figures.
pub fn section(context: Context, left_out: &[String]) -> Section {
    let inventory = &context.figures.inventory;
    let source =
        said::source(inventory.lines, inventory.files.len() as u64, inventory.rows_set_aside);
    let left_out = (!left_out.is_empty()).then(|| said::left_out(left_out));
    Section {
        title: said::TIE_OUT.to_owned(),
        message: format::sentences([source].into_iter().chain(left_out)),
        tables: [rows(context), money(context)].into_iter().flatten().collect(),
    }
}

fn rows(context: Context) -> Option<Table> {
    let files = &context.figures.inventory.files;
    let (listed, others) = files.split_at(MOST_FILES.min(files.len()));
    let mut rows: Vec<_> = listed.chunks(1).map(|file| (Cell::text(&file[0].name), file)).collect();
    rows.extend(
        (!others.is_empty()).then(|| (Cell::Text(said::others(others.len() as u64)), others)),
    );
    rows.extend((files.len() > 1).then(|| (Cell::text(quality::ALL_FILES), &files[..])));
    type Count = fn(RowTally) -> u64;
    let columns: [(&str, Count); 5] = [
        (quality::READ, |it| it.read),
        (quality::USED, |it| it.used),
        (quality::REPEATS, |it| it.repeats),
        (quality::SKIPPED, |it| it.skipped),
        (quality::SET_ASIDE, |it| it.set_aside),
    ];
    let table = Table::of(said::WHERE_ROWS_WENT, quality::FILE, rows)
        .note(quality::ROWS_NOTE)
        .total_if(files.len() > 1);
    let table = columns.into_iter().fold(table, |table, (heading, count)| {
        table.column(heading, |files| {
            Cell::Count(files.iter().filter_map(|it| it.rows).map(count).sum())
        })
    });
    table.finish()
}

fn money(context: Context) -> Option<Table> {
    let (rule, money) = (context.figures.inventory.amount_rule.as_ref()?, context.figures.money);
    let parts: [(&str, Decimal); 8] = [
        (quality::BOOKED, money.booked),
        (quality::CANCELLED, money.cancelled),
        (quality::REFUNDED, money.refunded),
        (quality::UNDATED, money.undated),
        (quality::AFTER_AS_OF, money.after_as_of),
        (quality::OTHER_CURRENCIES, money.other_currencies),
        (quality::IN_REPEATS, money.repeats),
        (quality::SET_ASIDE, money.set_aside),
    ];
    let parts = parts.into_iter().filter(|(_, amount)| *amount != Decimal::ZERO);
    let rows = parts.map(|(name, amount)| (Cell::text(name), amount));
    let rows = rows.chain([(Cell::text(quality::ORDERED), money.ordered)]).collect();
    Table::of(said::WHERE_MONEY_WENT, quality::DESTINATION, rows)
        .subtitle(context.with_currency(said::ALL_PERIODS.to_owned()))
        .column(quality::AMOUNT, |amount| Cell::money(*amount))
        .note(&quality::money_note(&words::terms::amount_rule(rule)))
        .total_if(true)
        .finish()
}
