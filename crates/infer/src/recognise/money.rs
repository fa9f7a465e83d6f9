//! Quantities, prices, discounts, and which column is the amount.

use milepost_model::{Form, Kind, Role};

use super::{
    draft::Draft,
    field::Field,
    figures::{Scope, is_price_of_line, is_total_before_discount},
    times::{MILESTONES, milestone},
};
use milepost_vocabulary::{
    ideas::*,
    name::{Name, Pattern},
};

const OF_LINE: Ideas = LINE | ITEM | PRODUCT;
const SUBJECT: Ideas = OF_LINE | ORDER | SALES | DOCUMENT | MONTH;
const SUM: Ideas = AMOUNT | TOTAL | SUBTOTAL;

const QUANTITIES: &[Pattern] = &[
    (QUANTITY | ORDER, SUBJECT | TOTAL, 90),
    (QUANTITY, SUBJECT | UNIT, 80),
    (QUANTITY, SUBJECT | TOTAL | NET | REQUESTED, 70),
    (UNIT | SALES, 0, 60),
    (COUNT | ITEM, ORDER | TOTAL, 50),
    (COUNT | PRODUCT, ORDER | TOTAL, 50),
    (COUNT | SALES, 0, 50),
    (QUANTITY, SUBJECT | UNKNOWN, 30),
];
const PRICES: &[Pattern] = &[
    (PRICE | NET, SUBJECT | UNIT, 90),
    (PRICE | UNIT, SUBJECT | ACTUAL, 85),
    (PRICE, SUBJECT | ACTUAL, 80),
    (UNIT | AMOUNT, SUBJECT | NET, 60),
    (PRICE | UNIT, SUBJECT | GROSS | TAXED | LIST | UNKNOWN, 50),
    (PRICE, SUBJECT | TAXED | LIST | UNKNOWN, 40),
];

fn number(patterns: &'static [Pattern]) -> impl Fn(&Field) -> Option<i32> {
    move |Field { name, values, .. }| {
        // What is the line's own beats what is the product's in general.
        let score = name.fit(patterns)? + i32::from(name.any(LINE | ITEM));
        let is_clear = score >= 80 && values.are_placeholders();
        (values.may_be_numbers() || is_clear)
            .then_some(score - 55 * i32::from(values.numbers == 0.0))
    }
}

/// How surely a name means the value sold: net of discount, without tax and freight.
fn amount_rank(name: &Name) -> Option<i32> {
    let is_sum =
        name.any(SUM) || name.any(SALES | NET) && !name.any(PRICE) || name.all(GROSS | PRICE);
    let plain = SUM | SUBJECT | PRICE | ACTUAL | CUSTOMER | CURRENCY | NET;
    let ranks = [
        (plain, if name.any(NET) { 5 } else { 4 }),
        (plain | GROSS, 3),
        (plain | GRAND | PAY | INVOICE, if name.any(NET) { 4 } else { 2 }),
        (plain | GRAND | PAY | INVOICE | TAXED | PROMISED, 1),
        (plain | UNKNOWN, 0),
    ];
    ranks.into_iter().find(|rank| is_sum && name.only(rank.0)).map(|rank| rank.1)
}

pub fn assign_quantity_and_price(draft: &mut Draft) {
    draft.pick(Role::Quantity, number(QUANTITIES));
    assign_price(draft);
}

pub fn assign_price(draft: &mut Draft) {
    draft.pick(Role::UnitPrice, number(PRICES));
}

pub fn has_amount(draft: &Draft) -> bool {
    draft.free().any(|field| amount_rank(&field.name).is_some() && field.values.may_be_numbers())
}

pub fn assign(draft: &mut Draft, kind: Kind) {
    if kind != Kind::Events {
        for (ideas, key) in MILESTONES {
            if draft.has(&milestone(key)) {
                draft.pick(
                    Role::MilestoneQuantity(key.into()),
                    |Field { name, values, .. }| {
                        let fits = name.any(ideas) && name.is(QUANTITY, ideas | SUBJECT | ACTUAL);
                        (fits && values.may_be_numbers()).then_some(0)
                    },
                );
            }
        }
    }
    if is_price_of_line(draft) == Some(true) {
        draft.recast(&Role::UnitPrice, (!has_amount(draft)).then_some(Role::GrossAmount));
    }
    let scope = Scope::new(draft, kind);
    assign_discounts(draft, &scope);
    draft.pick(Role::Refund, |Field { name, values, .. }| {
        let flags = !name.any(SUM) && values.mostly(|text| matches!(text, "0" | "1"));
        let is_money = values.may_be_numbers() || name.any(SUM);
        let fits = name.is(REFUND, SUM | SUBJECT) && is_money && !flags;
        fits.then_some(i32::from(name.any(SUM)))
    });
    assign_amounts(draft, &scope, kind);
    if is_total_before_discount(draft) {
        draft.recast(&Role::OrderTotal, (!scope.has_lines).then_some(Role::GrossAmount));
    }
}

fn assign_discounts(draft: &mut Draft, scope: &Scope) {
    let allowed = SUBJECT | SUM | PERCENT | RATE | UNIT | PRICE | NET | UNKNOWN;
    let is_discount = |Field { name, values, .. }: &Field| {
        let is_flag = name.any(UNKNOWN) && values.mostly(|text| matches!(text, "0" | "1"));
        name.is(DISCOUNT, allowed) && values.may_be_numbers() && !(is_flag && values.distinct > 1)
    };
    let plainness = |f: &Field| i32::from(f.name.any(NET)) - 4 * i32::from(f.name.any(UNKNOWN));
    let is_percent = |Field { name, values, .. }: &Field| {
        let above_one = || values.amounts().iter().flatten().any(|&rate| rate > 1.0);
        name.any(PERCENT) || values.mostly(|t| t.ends_with('%')) || name.any(RATE) && above_one()
    };
    let of_order = |field: &Field| {
        let is_money = field.name.any(SUM | ORDER) || !scope.has_lines && !are_fractions(field);
        is_money && !field.name.any(RATE) && scope.is_of_order(field)
    };
    let for_order = draft.best(|f| {
        (is_discount(f) && !is_percent(f) && of_order(f))
            .then(|| 2 * plainness(f) + i32::from(f.name.any(ORDER)))
    });
    // A line has one discount: money where it is given, since a rate would have to be rounded.
    let for_line = draft.best(|field| {
        let fits = is_discount(field) && (is_percent(field) || !of_order(field));
        fits.then(|| plainness(field) + 2 * i32::from(!is_percent(field) && !field.name.any(RATE)))
    });
    let percent = for_line.is_some_and(|index| is_percent(&draft.fields[index]));
    draft.give(for_order, Role::OrderDiscount, Form::Value);
    draft.give(for_line, if percent { Role::DiscountPercent } else { Role::Discount }, Form::Value);
}

fn are_fractions(field: &Field) -> bool {
    field.values.amounts().iter().flatten().all(|rate| (0.0..=1.0).contains(rate))
}

/// The best name wins. Among equals the smallest does, since tax, freight and a discount not yet
/// taken all add to a value.
fn assign_amounts(draft: &mut Draft, scope: &Scope, kind: Kind) {
    let (mut of_line, mut of_order) = (Vec::new(), Vec::new());
    let usable = |Field { name, values, .. }: &&Field| {
        values.may_be_numbers() || values.are_placeholders() && name.is(AMOUNT, SUBJECT | NET)
    };
    for field in draft.free().filter(usable) {
        let Some(rank) = amount_rank(&field.name) else { continue };
        let size: f64 = field.values.amounts().iter().flatten().map(|value| value.abs()).sum();
        let rank = if size == 0.0 { rank - 6 } else { rank };
        if kind != Kind::MonthlySales && scope.is_of_order(field) {
            let goods = field.name.any(SUBTOTAL | PRODUCT) && !field.name.any(TAXED | UNKNOWN);
            of_order.push((-2 * rank - i32::from(goods), size as u64, field.index));
        } else if !scope.includes_extras(draft, field) && (rank > 2 || scope.priced.is_empty()) {
            of_line.push((-rank, size as u64, field.index));
        }
    }
    let best = |candidates: Vec<(i32, u64, usize)>| candidates.into_iter().min().map(|c| c.2);
    let amount = best(of_line);
    let gross = amount.is_some_and(|index| draft.fields[index].name.any(GROSS));
    let role = if gross && kind != Kind::MonthlySales { Role::GrossAmount } else { Role::Amount };
    draft.give(amount, role, Form::Value);
    draft.give(best(of_order), Role::OrderTotal, Form::Value);
}
