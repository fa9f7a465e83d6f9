//! Where no file says what a line was worth, a product list's prices do.

use milepost_model::Kind;
use milepost_store::packed::NONE;

use super::facts::{Facts, Sheet, slot};
use crate::store::Field;

pub fn lend_list_prices(facts: &mut Facts) {
    let lists_lines = |sheet: &Sheet| sheet.has_orders() && sheet.has(slot::PRODUCT);
    let has_money =
        |sheet: &Sheet| [slot::AMOUNT, slot::GROSS, slot::PRICE].iter().any(|&at| sheet.has(at));
    let is_list = |sheet: &Sheet| sheet.kind == Kind::Lookup && sheet.has(slot::PRICE);
    let Some(list) = facts.sheets.iter().rfind(|sheet| is_list(sheet)) else { return };
    if facts.sheets.iter().any(|sheet| lists_lines(sheet) && has_money(sheet)) {
        return;
    }
    let key = list.product_slot;
    // A product with several prices has none, as a line doesn't say which was paid.
    let mut prices: Vec<Option<i64>> = vec![None; facts.texts_in(key).len()];
    for row in facts
        .rows_where(|sheet| is_list(sheet) && sheet.product_slot == key)
        .filter(|row| row.get(slot::PRICE) != NONE)
    {
        let (known, price) = (&mut prices[row.code(key) as usize], row.get(slot::PRICE));
        *known = Some(if known.is_none_or(|known| known == price) { price } else { NONE });
    }
    prices[0] = None;
    facts.list_price = list.column_name(slot::PRICE).map(|name| format!("{name} in {}", list.name));
    for run in facts.runs.iter_mut().filter(|run| lists_lines(&facts.sheets[run.sheet])) {
        let products = run.fields[key].values(run.rows);
        run.fields[slot::PRICE] =
            Field::collect(products.map(|code| prices[code as u32 as usize].unwrap_or(NONE)));
    }
    for sheet in facts.sheets.iter_mut().filter(|sheet| lists_lines(sheet)) {
        sheet.columns[slot::PRICE] = sheet.columns[slot::PRODUCT];
    }
}
