//! What a figure does where one product is sold in different quantities: a price stays, and an amount grows.

use foldhash::{HashMap, HashSet};
use milepost_model::{Form, Role};
use milepost_vocabulary::ideas::*;

use super::{
    draft::Draft,
    field::Field,
    figures::{Figure, Figures},
    money_names::Part,
};

/// How many rows are compared by product.
const COMPARED_ROWS: usize = 400;
/// How many columns are tried in each part, where no name is known.
const MOST_TRIED: usize = 6;

/// How a figure behaves where one product is sold in different quantities.
#[derive(Default)]
pub struct Behaviour {
    pub compared: usize,
    pub constant: usize,
    pub proportional: usize,
}

pub fn behaviour(
    draft: &Draft,
    figures: &Figures,
    [product, quantity, field]: [&Field; 3],
) -> Behaviour {
    let (mut found, mut last) = (Behaviour::default(), HashMap::default());
    let order = |row: usize| draft.holder(&Role::Order).map(|it| it.values.cells[row]);
    // A line's events repeat its amount whatever their quantities, so only its first row counts.
    let mut lines = HashSet::default();
    let keys = product.values.cells.iter().enumerate().filter(|&(row, key)| {
        !key.is_empty() && order(row).is_none_or(|order| lines.insert((order, key)))
    });
    for (row, key) in keys.take(COMPARED_ROWS) {
        let pair = figures.cell(field, row).zip(figures.cell(quantity, row));
        let Some((value @ 0.01.., units)) = pair else { continue };
        // Prices change over time, so each sale is compared with the one before.
        let Some((last_value, last_units)) = last.insert(key, (value, units)) else {
            continue;
        };
        if units != last_units {
            found.compared += 1;
            found.constant += usize::from(value == last_value);
            // Shared among a thousand units, any two prices are within a cent.
            let is_alike = (value / units * last_units / last_value - 1.0).abs() < 0.01;
            found.proportional += usize::from(is_alike && value != last_value);
        }
    }
    found
}

pub fn product<'d, 'a>(draft: &'d Draft<'a>) -> Option<&'d Field<'a>> {
    draft.holder(&Role::Product).or(draft.holder(&Role::ProductName))
}

/// Where no name gives any money away, an amount is what grows in step with a quantity for each product.
pub fn assign_unnamed_amount(draft: &mut Draft, figures: &Figures) {
    let money = [Role::Amount, Role::GrossAmount, Role::UnitPrice, Role::OrderTotal];
    // A weight grows with the quantity too, so beside a quantity whose name is known this proves nothing.
    if draft.has(&Role::Quantity) || money.iter().any(|role| draft.has(role)) {
        return;
    }
    let mut unnamed = figures.free(draft);
    unnamed.retain(|it| it.part == Part::Unnamed && it.name.only(UNKNOWN) && it.varies());
    unnamed.truncate(MOST_TRIED);
    let quantities = unnamed.iter().filter(|it| it.is_whole);
    let is_code = |it: &&Field| {
        it.name.only(UNKNOWN | ID | CODE | NAME) && !it.values.is_unique() && !it.is_date()
    };
    let products: Vec<&Field> = match product(draft) {
        Some(product) => vec![product],
        None => draft.free().filter(is_code).take(MOST_TRIED).collect(),
    };
    let grows = |product: &Field, quantity: &Figure, amount: &Figure| {
        let fields = [product, &draft.fields[quantity.index], &draft.fields[amount.index]];
        let Behaviour { compared, proportional, .. } = behaviour(draft, figures, fields);
        amount.size > quantity.size && compared >= 3 && proportional * 10 >= compared * 9
    };
    let pairs =
        quantities.flat_map(|&quantity| unnamed.iter().map(move |&amount| (quantity, amount)));
    let found: Vec<_> = pairs
        .filter_map(|(quantity, amount)| {
            let product = products.iter().find(|it| grows(it, quantity, amount))?;
            Some([product.index, quantity.index, amount.index])
        })
        .collect();
    // Of several, only the user can tell the value from the cost or the weight.
    if let [[product, quantity, amount]] = found[..] {
        draft.give((!draft.names_products()).then_some(product), Role::Product, Form::Value);
        draft.give(Some(quantity), Role::Quantity, Form::Value);
        draft.give(Some(amount), Role::Amount, Form::Value);
    }
}

/// Beside a known amount, the quantity is the whole number that it grows in step with for each product.
pub fn assign_unnamed_quantity(draft: &mut Draft, figures: &Figures) {
    let Some((product, amount)) = product(draft).zip(draft.holder(&Role::Amount)) else { return };
    if draft.has(&Role::Quantity) || draft.has(&Role::UnitPrice) {
        return;
    }
    let value = figures.all.iter().find(|it| it.index == amount.index).map_or(0.0, |it| it.size);
    let counts = |figure: &&Figure| {
        let fields = [product, &draft.fields[figure.index], amount];
        let Behaviour { compared, proportional, .. } = behaviour(draft, figures, fields);
        compared >= 10 && proportional * 2 > compared
    };
    let mut unnamed = figures.free(draft);
    // A tax or a cost is in step with the amount too, but is seldom so small a part of it.
    unnamed.retain(|it| it.is_whole && it.name.only(UNKNOWN) && it.size * 50.0 < value);
    let found: Vec<&Figure> = unnamed.into_iter().take(MOST_TRIED).filter(counts).collect();
    if let [quantity] = found[..] {
        draft.give(Some(quantity.index), Role::Quantity, Form::Value);
    }
}
