//! Which column is a line's discount and which an order's.

use milepost_model::{Form, Role, plan::DiscountUnit};
use milepost_vocabulary::ideas::*;

use super::{
    approximate::near,
    draft::Draft,
    field::Field,
    figures::{Figure, Figures},
    identities::{Discount, count_agreeing},
    money_names::{Part, SUBJECT, SUM},
    scope::Scope,
};

pub const OF_LINE: [Role; 3] = [Role::Discount, Role::DiscountPercent, Role::DiscountPerUnit];

/// Gives its role to a discount that the arithmetic has proved.
pub fn assign_proven(draft: &mut Draft, scope: &Scope, discount: Discount) {
    let field = &draft.fields[discount.figure.index];
    if field.role.is_some() {
        return;
    }
    let is_of_order = scope.is_of_order(field) || scope.is_on_first_rows(field);
    let role = match discount.unit {
        DiscountUnit::Percent => Role::DiscountPercent,
        DiscountUnit::MoneyPerUnit => Role::DiscountPerUnit,
        DiscountUnit::Money if is_of_order || !scope.has_lines => Role::OrderDiscount,
        _ => Role::Discount,
    };
    draft.give(Some(field.index), role, Form::Value);
}

/// The same for a discount in money that comes off beside another.
pub fn assign_further(draft: &mut Draft, scope: &Scope, figure: &Figure) {
    let field = &draft.fields[figure.index];
    let is_of_order = scope.is_of_order(field) || scope.is_on_first_rows(field) || !scope.has_lines;
    let role = if is_of_order { Role::OrderDiscount } else { Role::Discount };
    draft.fields[figure.index].role.get_or_insert((role, Form::Value));
}

/// Gives the roles that are still open by the columns' names.
pub fn assign_named(draft: &mut Draft, figures: &Figures, scope: &Scope) {
    let allowed = SUBJECT | SUM | PERCENT | RATE | UNIT | PRICE | NET | VENDOR | CUSTOMER | UNKNOWN;
    let figure = |field: &Field| figures.at(field.index);
    let is_discount = |field: &Field| {
        let Field { name, values, .. } = field;
        let is_flag = name.any(UNKNOWN) && values.mostly(|text| matches!(text, "0" | "1"));
        let is_on_freight = figure(field).is_some_and(|it| it.part == Part::Fee);
        !is_on_freight
            && name.is(DISCOUNT, allowed)
            && values.may_be_numbers()
            && !(is_flag && values.distinct > 1)
    };
    let plainness = |f: &Field| {
        i32::from(f.name.any(NET))
            - 4 * i32::from(f.name.any(UNKNOWN))
            - i32::from(f.name.any(VENDOR))
    };
    let are_fractions = |f: &Field| figure(f).is_none_or(|it| it.nonzero().all(|v| v.abs() <= 1.0));
    let has_signs = |field: &Field| field.values.mostly(|text| text.ends_with('%'));
    let is_percent = |field: &Field| {
        field.name.any(PERCENT)
            || has_signs(field)
            || !are_fractions(field)
                && (field.name.any(RATE) || figure(field).is_some_and(looks_like_percentages))
    };
    let of_order = |field: &Field| {
        let is_money = field.name.any(SUM | ORDER) || !scope.has_lines && !are_fractions(field);
        !field.name.any(RATE)
            && (is_money && scope.is_of_order(field)
                || !are_fractions(field) && scope.is_on_first_rows(field))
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
    let role = match for_line.map(|index| &draft.fields[index]) {
        Some(field) if is_percent(field) => Role::DiscountPercent,
        Some(field) if field.name.any(UNIT) && !are_fractions(field) => Role::DiscountPerUnit,
        _ => Role::Discount,
    };
    // With no lines, a rate beside the money is the same discount again.
    let is_said = OF_LINE.iter().any(|role| draft.has(role))
        || !scope.has_lines && draft.has(&Role::OrderDiscount);
    draft.give(for_order.filter(|_| scope.has_lines || !is_said), Role::OrderDiscount, Form::Value);

    draft.give(for_line.filter(|_| !is_said), role, Form::Value);
}

/// Whether a discount is the gap between a higher price and this one, and so has come off already.
pub fn is_in_price(price: &Figure, quantity: Option<&Figure>, others: &[&Figure]) -> bool {
    let is_gap = |list: &Figure, discount: &Figure| {
        let is_given = |row: &usize| discount.values[*row].abs() > 0.0;
        let rows: Vec<usize> = (0..price.values.len()).filter(is_given).collect();
        let holds = |at: usize| {
            let row = rows[at];
            let (off, gap) = (discount.values[row].abs(), list.values[row] - price.values[row]);
            let (units, share) =
                (quantity.map_or(1.0, |it| it.values[row]), gap / list.values[row]);
            // Shops show a rate to the nearest percent.
            gap > 0.0
                && ([off, off / units].iter().any(|&money| near(money, gap))
                    || [off, off / 100.0].iter().any(|rate| (rate - share).abs() < 0.006))
        };
        count_agreeing(rows.len(), holds).is_some()
    };
    // The discount's column may be the whole order's, and then only its rows agree with the gap.
    let is_reduced_with = |list: &Figure, discount: &Figure| {
        let reduced: Vec<usize> =
            (0..price.values.len()).filter(|&row| price.values[row] < list.values[row]).collect();
        list.name.any(PRICE)
            && price.compare(&list.values).is_discounted()
            && reduced.len() >= 3
            && reduced.len() * 2 >= discount.nonzero().count()
            && discount.has_gaps()
            && count_agreeing(reduced.len(), |at| discount.or_zero(reduced[at]) != 0.0).is_some()
    };
    let lists = others.iter().filter(|it| matches!(it.part, Part::Value | Part::Unnamed));
    let discounts = others.iter().filter(|it| it.part == Part::Discount);
    lists
        .into_iter()
        .any(|list| discounts.clone().any(|it| is_gap(list, it) || is_reduced_with(list, it)))
}

/// The discount in money, where it is a rate beside it times `values`. Those are then what it comes off.
pub fn taken_at_rate<'f>(values: &[f64], others: &[&'f Figure]) -> Option<Discount<'f>> {
    let discounts = || others.iter().copied().filter(|it| it.part == Part::Discount);
    let is_share = |money: &Figure, rate: &Figure| {
        let rows: Vec<usize> = (0..values.len()).filter(|&row| money.or_zero(row) != 0.0).collect();
        let holds_for = |whole: f64| {
            let share = |row: usize| values[row] * rate.values[row] / whole;
            let holds = |at: usize| near(money.values[rows[at]].abs(), share(rows[at]).abs());
            count_agreeing(rows.len(), holds).is_some()
        };
        money.index != rate.index && rows.len() >= 3 && (holds_for(1.0) || holds_for(100.0))
    };
    let figure = discounts().find(|money| discounts().any(|rate| is_share(money, rate)))?;
    Some(Discount { figure, unit: DiscountUnit::Money })
}

/// Money off follows the prices, while a bare "discount" of 5, 10 or 15 whatever is sold doesn't.
fn looks_like_percentages(discount: &Figure) -> bool {
    discount.is_whole
        && !discount.name.any(SUM | PRICE)
        && discount.nonzero().count() >= 10
        && discount.nonzero().any(|value| value >= 5.0)
        && discount.nonzero().all(|value| (1.0..=75.0).contains(&value))
}
