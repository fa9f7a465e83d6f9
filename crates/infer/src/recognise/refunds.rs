//! The column of refunds, unless the amount is net of them already.

use milepost_model::Role;
use milepost_vocabulary::ideas::*;

use super::{
    draft::Draft,
    field::Field,
    figures::{Figure, Figures},
    identities::{Start, explain},
    money_names::{SUBJECT, SUM},
    rows::{counts_returns, part_of_quantity},
};

pub fn assign(draft: &mut Draft) {
    let count = part_of_quantity(draft, counts_returns);
    draft.pick(Role::Refund, |Field { name, values, index, .. }| {
        let flags = !name.any(SUM)
            && values.share(|text| matches!(text, "0" | "1")) > 0.0
            && values.distinct <= 2;
        let is_money = values.may_be_numbers() || name.any(SUM);
        let fits = name.is(REFUND, SUM | SUBJECT) && is_money && !flags && Some(*index) != count;
        fits.then_some(i32::from(name.any(SUM)))
    });
}

/// It has come off if the amount needs it back to equal price × quantity, or some gross sum, less discounts.
pub fn drop_if_taken_off(draft: &mut Draft, figures: &Figures, priced: Option<&Start>) {
    let held = |role: Role| figures.holder(draft, &role);
    let Some((refund, amount)) =
        held(Role::Refund).zip(held(Role::Amount).or(held(Role::OrderTotal)))
    else {
        return;
    };
    // A row that is nothing but a refund proves nothing of the others.
    let with_refund = |times: f64| {
        let value = |(amount, refund): (&f64, &f64)| {
            if refund.abs() > 0.0 && *amount >= 0.0 {
                amount + times * refund.abs()
            } else {
                f64::NAN
            }
        };
        Figure {
            values: amount.values.iter().zip(&refund.values).map(value).collect(),
            ..amount.clone()
        }
    };
    let (restored, as_given) = (with_refund(1.0), with_refund(0.0));
    let is_other = |it: &&Figure| {
        ![refund.index, amount.index].contains(&it.index)
            && Some(it.index) != held(Role::Quantity).map(|it| it.index)
    };
    let others: Vec<&Figure> = figures.all.iter().filter(is_other).collect();
    let sums: Vec<Start> = others
        .iter()
        .filter(|it| it.rank.is_some())
        .map(|it| Start::of(it, held(Role::Quantity)))
        .collect();
    let leads_to = |start: &Start, sum: &Figure| {
        explain(start, sum, &others).is_some_and(|it| it.is_goods_only())
    };
    if priced
        .into_iter()
        .chain(&sums)
        .any(|start| leads_to(start, &restored) && !leads_to(start, &as_given))
    {
        draft.recast(&Role::Refund, None);
    }
}
