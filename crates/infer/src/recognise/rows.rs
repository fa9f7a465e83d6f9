//! Columns that say how much of a line was sold, and how far it has got.

use milepost_model::{Kind, Role};
use milepost_vocabulary::ideas::*;

use super::{date_values, draft::Draft, field::Field, times::milestone};

const SUBJECT: Ideas = ORDER | LINE | ITEM | SALES;

pub fn assign(draft: &mut Draft, kind: Kind) {
    if kind == Kind::Events {
        return;
    }
    if kind == Kind::MilestoneColumns {
        take_only_date(draft);
        date_values::review_steps(draft);
    }
    assign_cancelled_quantity(draft);
    // A column of refunds says what went back, also where nothing did.
    if !draft.has(&Role::Refund) {
        let returned = part_of_quantity(draft, |it| {
            it.name.all(REFUND) && it.name.is(QUANTITY, REFUND | SUBJECT) || counts_returns(it)
        });
        let returned = returned.filter(|&index| !is_already_taken_off(draft, &draft.fields[index]));
        draft.give(returned, Role::ReturnedQuantity, Default::default());
    }
    // With no date for a later step, only what is left to deliver tells an open line.
    if draft.has(&milestone("order")) && !draft.has_milestone(|key| key != "order") {
        let steps = SHIP | DELIVERY | RECEIVE;
        let open = part_of_quantity(draft, |Field { name, .. }| {
            let is_to_come = name.any(OUTSTANDING) || name.any(steps) && name.has_word("to");
            is_to_come && name.is(QUANTITY, OUTSTANDING | steps | SUBJECT)
        });
        draft.give(open, Role::OpenQuantity, Default::default());
    }
}

/// A list of orders with a single date, which every order has, was placed on that date.
fn take_only_date(draft: &mut Draft) {
    let has_money =
        [Role::Amount, Role::GrossAmount, Role::OrderTotal].iter().any(|it| draft.has(it));
    if draft.has_milestone(|_| true) || !has_money {
        return;
    }
    let fits = |role: &Role| {
        draft.holder(role).is_some_and(|Field { name, values, .. }| {
            values.filled == values.cells.len()
                && values.distinct > 1
                && name.any(ORDER | SALES | ENTRY)
        })
    };
    if let Some(role) = [Role::EntryDate, Role::RequestedDate].into_iter().find(fits) {
        draft.recast(&role, Some(milestone("order")));
    }
}

fn assign_cancelled_quantity(draft: &mut Draft) {
    let found = part_of_quantity(draft, |it| {
        it.name.all(CANCEL | QUANTITY)
            && it.name.only(CANCEL | QUANTITY | SUBJECT)
            && !it.name.has_word("rejected")
    });
    let found = found.filter(|&index| !is_already_taken_off(draft, &draft.fields[index]));
    draft.give(found, Role::CancelledQuantity, Default::default());
}

/// Whether some amount is that of the quantity that remains.
fn is_already_taken_off(draft: &Draft, cancelled: &Field) -> bool {
    let figures = [Role::Quantity, Role::UnitPrice, Role::Amount]
        .map(|role| draft.holder(&role).map(|field| field.values.amounts()));
    let [Some(quantities), Some(prices), Some(amounts)] = figures else { return false };
    cancelled.values.amounts().into_iter().enumerate().any(|(row, cancelled)| {
        let gap = || {
            let rest = quantities[row]? - cancelled.filter(|&it| it > 0.0)?;
            Some(rest * prices[row].filter(|&it| it > 0.0)? - amounts[row].filter(|_| rest > 0.0)?)
        };
        gap().is_some_and(|gap| gap.abs() < 0.01)
    })
}

/// A bare "returned" counts units if it is whole, and more than a yes or a no.
pub fn counts_returns(field: &Field) -> bool {
    field.name.is(REFUND, SUBJECT) && field.values.are_integers() && field.values.distinct > 2
}

/// A free column so named, whose numbers never exceed the ordered quantity.
pub fn part_of_quantity(draft: &Draft, is_named: impl Fn(&Field) -> bool) -> Option<usize> {
    let ordered = draft.holder(&Role::Quantity)?.values.amounts();
    draft.best(|field| {
        let is_within = |(part, whole): (Option<f64>, &Option<f64>)| {
            part.zip(*whole).is_none_or(|(part, whole)| part.abs() <= whole.abs())
        };
        let fits = is_named(field)
            && field.values.may_be_numbers()
            && field.values.amounts().into_iter().zip(&ordered).all(is_within);
        fits.then_some(0)
    })
}
