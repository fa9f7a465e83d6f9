//! Takes the role of the order's number from a column whose values show that it isn't one.

use foldhash::HashSet;
use milepost_ingest::dates;
use milepost_model::Role;
use milepost_vocabulary::ideas::*;

use super::{
    draft::Draft,
    field::Field,
    money,
    times::milestone,
    unnamed::{groups, holds_one_date, main_date, share_on_one_day},
};

fn doubtful_order<'d, 'a>(draft: &'d Draft<'a>) -> Option<&'d Field<'a>> {
    draft.holder(&Role::Order).filter(|_| !draft.known.contains(&Role::Order))
}

/// A till numbers its orders afresh each day. With the real id lost to rounding, that number is no key.
pub fn drop_beside_lost_id(draft: &mut Draft) {
    let has_lost_id = draft.free().any(|it| it.name.any(ORDER) && it.values.are_rounded_keys());
    if has_lost_id
        && draft.holder(&Role::Order).is_some_and(|it| !holds_one_date(draft, &it.values))
    {
        draft.recast(&Role::Order, None);
    }
}

/// Under "invoice" some people only tick off that there is one. No order has a third of all the
/// rows, on many days, and a word for its number.
pub fn drop_if_ticked(draft: &mut Draft) {
    let Some((order, date)) = doubtful_order(draft).zip(main_date(draft)) else { return };
    let is_tick = |rows: &Vec<usize>| {
        let days: HashSet<&str> = rows.iter().map(|&row| date.values.cells[row]).collect();
        rows.len() * 3 > order.values.filled
            && days.len() >= 5
            && !order.values.cells[rows[0]].contains(char::is_numeric)
    };
    if !draft.has(&Role::Status) && groups(&order.values).iter().any(is_tick) {
        draft.recast(&Role::Order, Some(Role::Attribute));
    }
}

/// A number that many dated rows lack is that of some other document.
pub fn drop_if_often_missing(draft: &mut Draft) {
    let Some((order, date)) = doubtful_order(draft).zip(main_date(draft)) else { return };
    let is_dated = |text: &str| text.len() > 5 && dates::parse(text.as_bytes()).is_some();
    // Fees and payouts have dates and no order, but nothing was sold in them.
    let goods = [Role::Quantity, Role::Product, Role::ProductName].map(|role| draft.holder(&role));
    let is_lacking = |&row: &usize| {
        order.values.cells[row].is_empty()
            && is_dated(date.values.cells[row])
            && goods.iter().flatten().all(|it| !it.values.cells[row].is_empty())
    };
    if (0..order.values.cells.len()).filter(is_lacking).count() * 5 > date.values.filled.max(20) {
        draft.recast(&Role::Order, Some(Role::Attribute));
    }
}

/// Small numbers that come back day after day, in rows that each have their own value, are a till's
/// daily count or no order's number at all. Outside a history, an order is placed on one day.
pub fn drop_if_recurring(draft: &mut Draft) {
    let placed = draft.holder(&milestone("order")).or(draft.holder(&Role::Date));
    let Some((order, date)) = doubtful_order(draft).zip(placed) else { return };
    let values = &order.values;
    let recurring = groups(values);
    if values.mostly(|text| text.len() <= 4 && text.parse::<u16>().is_ok())
        && values.distinct * 3 <= values.filled
        && recurring.len() >= 5
        && share_on_one_day(&recurring, &date.values) < 0.3
        && money::has_amount(draft)
    {
        draft.recast(&Role::Order, Some(Role::Attribute));
    }
}
