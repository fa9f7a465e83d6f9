//! Gives the columns of money their roles, from what the arithmetic shows.

use milepost_model::{Form, Kind, Role};
use milepost_vocabulary::ideas::*;

pub use super::factors::{assign as assign_quantity_and_price, assign_price};
use super::{
    discounts,
    draft::Draft,
    factors::may_hold_numbers,
    field::Field,
    figures::{Figure, Figures},
    goods_value::{self, DiscountState, Finding},
    identities::Start,
    included_tax,
    line_price::{is_for_one_unit, is_price_of_line},
    money_names::{Part, Rank, SUBJECT, SUM, amount_rank, part},
    refunds,
    scope::Scope,
    times::{MILESTONES, milestone},
};

pub fn has_amount(draft: &Draft) -> bool {
    draft.free().any(|field| amount_rank(&field.name).is_some() && field.values.may_be_numbers())
}

pub fn assign(draft: &mut Draft, kind: Kind) {
    if kind != Kind::Events {
        assign_milestone_quantities(draft);
    }
    let mut figures = Figures::of(draft);
    refunds::assign(draft);
    if is_price_of_line(draft, &figures) {
        let price = draft.holder(&Role::UnitPrice).map(|field| field.index);
        let is_price = |it: &&mut Figure| Some(it.index) == price;
        figures.all.iter_mut().filter(is_price).for_each(|it| it.rank = Some(Rank::Gross));
        draft.recast(&Role::UnitPrice, None);
    }
    rank_costs_of_purchases(draft, &mut figures);

    let scope = Scope::new(draft, &figures, kind);
    let others = figures.free(draft);
    let Findings { mut line, mut order, priced } = find_values(draft, &figures, &scope, kind);
    for found in [&mut line, &mut order] {
        found.column = total_of_unseen_discount(draft, &figures, found.column).or(found.column);
    }
    for found in [&line, &order] {
        if let DiscountState::Pending(discount) = found.discount {
            discounts::assign_proven(draft, &scope, discount);
            for &figure in &found.further_discounts {
                discounts::assign_further(draft, &scope, figure);
            }
        }
    }
    discounts::assign_named(draft, &figures, &scope);
    assign_order_total(draft, &order, &scope);
    assign_line_amount(draft, &figures, &line, priced.as_ref(), kind);
    if matches!(kind, Kind::MilestoneColumns | Kind::OrderLines) {
        let values = line.column.map(|it| &it.values).or(priced.as_ref().map(|it| &it.values));
        assign_included_tax(draft, &others, (&line, values), &order);
        super::discounted_total::share(draft, &figures);
    }
    refunds::drop_if_taken_off(draft, &figures, priced.as_ref());
    super::base_currency::prefer(draft, &figures);
    // With neither products nor quantities, a "price" is no better than the order's own amount.
    if draft.has(&Role::OrderTotal) && !scope.has_lines {
        draft.recast(&Role::UnitPrice, None);
    }
    assign_unsampled_amount(draft, &scope, kind);
    super::by_product::assign_unnamed_amount(draft, &figures);
    super::by_product::assign_unnamed_quantity(draft, &figures);
}

/// What the arithmetic shows of a line's value and of an order's.
struct Findings<'f> {
    line: Finding<'f>,
    order: Finding<'f>,
    /// Price × quantity, where there is a price.
    priced: Option<Start>,
}

fn find_values<'f>(draft: &Draft, figures: &'f Figures, scope: &Scope, kind: Kind) -> Findings<'f> {
    let others = figures.free(draft);
    let (price, quantity) =
        (figures.holder(draft, &Role::UnitPrice), figures.holder(draft, &Role::Quantity));
    let is_sum = |it: &&Figure| {
        it.rank.is_some() || price.is_some() && matches!(it.part, Part::Value | Part::Unnamed)
    };
    let is_of_order = |it: &&Figure| {
        it.rank.is_some()
            && kind != Kind::MonthlySales
            && scope.is_of_order(&draft.fields[it.index])
    };
    let (of_order, mut of_line): (Vec<_>, Vec<_>) =
        others.iter().copied().filter(is_sum).partition(is_of_order);
    let order = goods_value::among(&of_order, None, &others);

    let Some(price) = price else {
        let is_part_payment = |sum: &Figure, total: &Figure| {
            sum.rank < total.rank.min(Some(Rank::Gross))
                && goods_value::is_part_of(sum, total, &others)
        };
        of_line.retain(|sum| !order.column.is_some_and(|total| is_part_payment(sum, total)));
        let line = goods_value::among(&of_line, quantity, &others);
        return Findings { line, order, priced: None };
    };
    if let Some(quantity) = quantity {
        of_line.retain(|sum| !is_for_one_unit(sum, price, quantity));
    }
    // Beside a net price, a gross figure is what the line would have cost.
    of_line.retain(|sum| !(price.name.any(NET) && sum.name.all(GROSS | PRICE)));
    let priced = Start::priced(price, quantity);
    let mut line = goods_value::beside_price(&priced, &of_line, &others);
    if matches!(line.discount, DiscountState::Unproven) {
        // Where each order is one line, its total shows what became of the discount too.
        let by_totals = goods_value::beside_price(&priced, &of_order, &others);
        line.is_taxed_later |= by_totals.is_taxed_later;
        line.discount = match by_totals.discount {
            DiscountState::Pending(_) if line.column.is_none() => by_totals.discount,
            _ if discounts::is_in_price(price, quantity, &others) => DiscountState::Spent,
            _ => DiscountState::Unproven,
        };
    }
    Findings { line, order, priced: Some(priced) }
}

/// Where no sampled row has a discount, a subtotal and its total are equal. With nothing else that
/// could part them, the total is right in the rows that do have one.
fn total_of_unseen_discount<'f>(
    draft: &Draft,
    figures: &'f Figures,
    sum: Option<&Figure>,
) -> Option<&'f Figure> {
    let sum = sum.filter(|it| it.name.any(SUBTOTAL | GROSS))?;
    let has = |wanted: &[Part]| {
        draft.free().any(|it| {
            it.values.may_be_numbers() && part(&it.name).is_some_and(|part| wanted.contains(&part))
        })
    };
    let is_unseen =
        has(&[Part::Discount]) && figures.all.iter().all(|it| it.part != Part::Discount);
    let is_total = |it: &&Figure| {
        it.rank == Some(Rank::Plain)
            && it.name.any(TOTAL | NET)
            && it.index != sum.index
            && it.size == sum.size
    };
    figures
        .all
        .iter()
        .find(is_total)
        .filter(|_| is_unseen && !has(&[Part::Tax, Part::Freight, Part::Fee]))
}

fn assign_milestone_quantities(draft: &mut Draft) {
    for (ideas, key) in MILESTONES {
        if draft.has(&milestone(key)) {
            draft.pick(Role::MilestoneQuantity(key.into()), |Field { name, values, .. }| {
                let fits = name.any(ideas) && name.is(QUANTITY, ideas | SUBJECT | ACTUAL);
                (fits && values.may_be_numbers()).then_some(0)
            });
        }
    }
}

/// In purchase orders, which have no other money, the cost is the value.
fn rank_costs_of_purchases(draft: &Draft, figures: &mut Figures) {
    let is_priced_otherwise = draft.holder(&Role::UnitPrice).is_some_and(|it| !it.name.any(COST));
    let is_of_goods = draft.has(&Role::Quantity)
        || draft.names_products()
        || draft.fields.iter().any(|field| field.name.any(VENDOR));
    if is_of_goods && !is_priced_otherwise && figures.all.iter().all(|it| it.rank.is_none()) {
        let is_sum =
            |it: &&mut Figure| it.name.any(COST) && it.name.only(COST | SUM | SUBJECT | NET);
        for cost in figures.all.iter_mut().filter(is_sum) {
            (cost.part, cost.rank) = (Part::Value, Some(Rank::Plain));
        }
    }
}

fn assign_line_amount(
    draft: &mut Draft,
    figures: &Figures,
    line: &Finding,
    priced: Option<&Start>,
    kind: Kind,
) {
    let is_given = |role: &Role| figures.holder(draft, role).is_some();
    let is_priced = line.column.zip(priced).is_some_and(|(sum, priced)| {
        let comparison = sum.compare(&priced.values);
        comparison.equal * 10 >= comparison.rows() * 9
    });
    // A "subtotal" that is the line's value for most lines and more for the rest is a shipment's.
    let is_of_several = line.column.zip(priced).is_some_and(|(sum, priced)| {
        let comparison = sum.compare(&priced.values);
        sum.name.any(SUBTOTAL)
            && comparison.below == 0
            && (1..comparison.equal).contains(&comparison.above)
    });
    if is_of_several && is_given(&Role::Quantity) {
        return;
    }
    // Money that was taken off a line isn't in a total that is just its price × quantity.
    let has_money_off = draft.holder(&Role::Discount).is_some_and(|discount| {
        let is_money = |it: &Figure| it.nonzero().any(|value| value.abs() > 1.0);
        discount.name.any(AMOUNT) || figures.at(discount.index).is_some_and(is_money)
    });
    let is_gross = match line.discount {
        DiscountState::Pending(_) => true,
        DiscountState::Spent => false,
        DiscountState::Unproven => line.column.is_some_and(|it| {
            it.name.any(GROSS)
                || it.rank == Some(Rank::Gross)
                || is_priced && it.name.any(SUBTOTAL) && discounts::OF_LINE.iter().any(is_given)
                || is_priced && !it.name.any(NET | SALES) && has_money_off
                // No line's price × quantity knows of a discount on the whole order.
                || is_priced && is_given(&Role::OrderDiscount) && !draft.has(&Role::OrderTotal)
        }),
    };
    let role =
        if is_gross && kind != Kind::MonthlySales { Role::GrossAmount } else { Role::Amount };
    draft.give(line.column.map(|it| it.index), role, Form::Value);
    if line.column.is_none() && matches!(line.discount, DiscountState::Spent) {
        discounts::OF_LINE.iter().for_each(|role| draft.recast(role, None));
    }
}

fn assign_order_total(draft: &mut Draft, order: &Finding, scope: &Scope) {
    let Some(total) = order.column else { return };
    let is_gross = match order.discount {
        DiscountState::Pending(_) => true,
        DiscountState::Spent => false,
        DiscountState::Unproven => {
            let has_discount =
                discounts::OF_LINE.iter().chain([&Role::OrderDiscount]).any(|it| draft.has(it));
            !scope.has_lines && total.name.any(GROSS | SUBTOTAL) && has_discount
        }
    };
    match is_gross {
        false => draft.give(Some(total.index), Role::OrderTotal, Form::Value),
        // A total before its discount is nothing that lines could be checked against.
        true if scope.has_lines => {}
        true => draft.give(Some(total.index), Role::GrossAmount, Form::Value),
    }
}

fn assign_included_tax(
    draft: &mut Draft,
    others: &[&Figure],
    (line, line_values): (&Finding, Option<&Vec<f64>>),
    order: &Finding,
) {
    let has_price = draft.has(&Role::UnitPrice);
    let inside = |found: &Finding, values: Option<&Vec<f64>>| {
        let is_net = line.is_taxed_later
            || order.is_taxed_later
            || found.column.is_some_and(|it| it.name.any(NET));
        let by_rate =
            || included_tax::find(values.filter(|_| !is_net)?, others, found.is_never_taxed);
        let by_name = || {
            included_tax::in_charged_total(found.column.filter(|_| !is_net && !has_price)?, others)
        };
        found.included.map(|it| vec![it.index]).or_else(by_rate).or_else(by_name)
    };
    let of_order = inside(order, order.column.map(|it| &it.values)).filter(|_| {
        // Lines that fall short of such a total are without the tax already.
        let is_in_lines = |(total, lines): (&Figure, &Vec<f64>)| total.compare(lines).equal > 0;
        order.column.zip(line_values).is_none_or(is_in_lines)
    });
    let of_line = inside(line, line_values);
    let taxes = of_order.or(of_line).unwrap_or_default();
    if let Some(&first) = taxes.first().filter(|&&tax| draft.fields[tax].role.is_none()) {
        draft.give(Some(first), Role::IncludedTax, Form::Value);
        taxes.iter().for_each(|&tax| draft.add_to(tax, first));
    }
}

/// A clearly named amount may be zero throughout the sample, or blank until later rows.
fn assign_unsampled_amount(draft: &mut Draft, scope: &Scope, kind: Kind) {
    let money = [Role::Amount, Role::GrossAmount, Role::UnitPrice, Role::OrderTotal];
    if !money.iter().any(|role| draft.has(role)) {
        let is_of_line = scope.has_lines || kind == Kind::MonthlySales;
        draft.pick(if is_of_line { Role::Amount } else { Role::OrderTotal }, |field| {
            let rank = amount_rank(&field.name)?;
            // In the wrong encoding, a currency's sign is a letter. Reading it leads to that question.
            let is_garbled = rank == Rank::Plain
                && field.values.mostly(|text| !text.is_ascii() && text.contains(char::is_numeric));
            (is_garbled
                || may_hold_numbers(field, rank == Rank::Plain)
                    && (rank > Rank::Vague || field.values.is_empty()))
            .then_some(rank as i32)
        });
    }
}
