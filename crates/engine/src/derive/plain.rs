//! A short cut for the orders that large event files are made of: known events, each naming its
//! product, none repeated. It gives what [`super::assemble`] would, without copying a row.

use milepost_model::{Overflow, sort};
use milepost_store::packed::NONE;

use super::{
    amounts::add_known,
    assemble::{Line, ordered_quantity, placings},
    repeats::{Event, may_repeat},
    rules::Rules,
};

/// Whether an order is plain. If so, its rows are left in the order of their lines and times.
#[inline(always)]
pub fn arrange(rules: &Rules, rows: &mut [Event]) -> bool {
    let place = |event: &Event| (event.item, event.stamp, event.step);
    if !rows.iter().fold(true, |all, event| all & event.is_plain) {
        return false;
    }
    if !rows.is_sorted_by(|a, b| place(a) < place(b)) {
        sort::by_key(rows, place);
        if !rows.is_sorted_by(|a, b| place(a) < place(b)) {
            return false;
        }
    }
    lines(rows).all(|events| !may_repeat(rules, events))
}

#[inline(always)]
pub fn lines<'r, 'a>(rows: &'r [Event<'a>]) -> impl Iterator<Item = &'r [Event<'a>]> {
    rows.chunk_by(|a, b| a.item == b.item)
}

#[inline(always)]
pub fn line(rules: &Rules, events: &[Event]) -> Result<Line, Overflow> {
    let quantity = rules.or_one(ordered_quantity(events)?);
    let mut amount = NONE;
    for placed in placings(events) {
        amount = add_known(amount, rules.formula.amount(placed.row, quantity)?)?;
    }
    let (moves, sources, priced) = Default::default();
    Ok(Line { moves, sources, priced, quantity, amount, refund: NONE, undated: None, flags: 0 })
}
