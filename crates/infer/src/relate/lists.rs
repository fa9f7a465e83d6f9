//! A table whose key another table's column holds is a list of those things.

use foldhash::HashMap;
use milepost_model::{Form, Kind, Role};
use milepost_vocabulary::ideas::*;

use super::{
    references::{KEY_WORDS, best_reference},
    table::{Standing, Table},
};
use crate::recognise::{self, Values};

pub fn join(tables: &mut [Table]) {
    for at in 0..tables.len() {
        if tables[at].standing == Standing::Apart && is_known_list(tables, at) {
            tables[at].standing = Standing::List;
        }
    }
    // Each list that joins may refer to more, as products do to categories.
    while (0..tables.len())
        .any(|at| tables[at].standing == Standing::Apart && join_by_key(tables, at))
    {}
    for table in
        tables.iter_mut().filter(|it| it.standing == Standing::Apart && names_its_subject(it))
    {
        table.standing = Standing::List;
    }
    join_price_list(tables);
    price_purchases_at_cost(tables);
    (0..tables.len()).for_each(|at| count_amounts_below_prices(tables, at));
}

fn lists_products(table: &Table) -> bool {
    table.standing == Standing::List && table.mapping.lookup_subject() == Some(Role::Product)
}

/// Whatever it is called, a table of prices that has every product's number is their list.
fn join_price_list(tables: &mut [Table]) {
    let lines = tables.iter().filter(|it| it.standing == Standing::Orders);
    let products = lines
        .into_iter()
        .find_map(|it| Some(&it.columns()[it.mapping.anchor(&Role::Product)?].distinct));
    let Some(products) = products.filter(|it| it.len() > 1 && !tables.iter().any(lists_products))
    else {
        return;
    };
    let key_in = |table: &Table| {
        let has_prices = (0..table.columns().len()).any(|at| table.ideas_of(at) & PRICE != 0);
        let covers = |key: &usize| {
            table.ideas_of(*key) & KEY_WORDS != 0
                && table.columns()[*key].distinct.is_superset(products)
        };
        table.keys().find(covers).filter(|_| {
            has_prices
                && table.standing == Standing::Apart
                && !table.is_settled
                && !table.has_dates()
        })
    };
    if let Some((at, key)) = tables.iter().enumerate().find_map(|(at, it)| Some((at, key_in(it)?)))
    {
        tables[at].mapping = recognise::propose_list(tables[at].sample, key, Role::Product);
        tables[at].standing = Standing::List;
    }
}

/// Orders that name a supplier and no customer are purchases, and are worth what the goods cost.
fn price_purchases_at_cost(tables: &mut [Table]) {
    let orders = || tables.iter().filter(|it| it.standing == Standing::Orders);
    let names = |idea: Ideas| {
        orders().any(|it| (0..it.columns().len()).any(|at| it.ideas_of(at) & idea != 0))
    };
    if !names(VENDOR) || names(CUSTOMER | USER | SALES) {
        return;
    }
    for list in tables.iter_mut().filter(|it| lists_products(it) && !it.is_settled) {
        let is_cost = |&at: &usize| {
            list.ideas_of(at) & COST != 0
                && list.ideas_of(at) & !(COST | PRICE | UNIT) == 0
                && list.columns()[at].are_numbers
        };
        if let Some(cost) = (0..list.columns().len()).find(is_cost) {
            list.mapping.assign(cost, Role::UnitPrice, Form::Value);
        }
    }
}

/// A whole "amount" that is mostly less than one unit's list price counts units.
fn count_amounts_below_prices(tables: &mut [Table], at: usize) {
    fn figures<'a>(table: &Table<'a>, role: &Role) -> Option<Vec<(&'a str, f64)>> {
        let products = Values::of(&table.sample.rows, table.mapping.anchor(&Role::Product)?).cells;
        let values = Values::of(&table.sample.rows, table.mapping.anchor(role)?).amounts();
        Some(
            products
                .into_iter()
                .zip(values)
                .filter_map(|(key, value)| Some((key, value?)))
                .collect(),
        )
    }
    let table = &tables[at];
    let is_bare = table
        .mapping
        .anchor(&Role::Amount)
        .is_some_and(|it| table.ideas_of(it) & !(ORDER | ITEM | PRODUCT) == AMOUNT);
    if !is_bare
        || table.is_settled
        || table.mapping.has(&Role::Quantity)
        || table.mapping.has(&Role::UnitPrice)
    {
        return;
    }
    let prices =
        tables.iter().filter(|it| lists_products(it)).find_map(|it| figures(it, &Role::UnitPrice));
    let prices: HashMap<&str, f64> = prices.into_iter().flatten().collect();
    let amounts = figures(table, &Role::Amount).unwrap_or_default();
    let shares: Vec<f64> =
        amounts.iter().filter_map(|(key, amount)| Some(amount / prices.get(key)?)).collect();
    let are_whole = amounts.iter().all(|(_, amount)| amount.fract() == 0.0);
    // No discount is that deep on most lines.
    if are_whole
        && shares.len() >= 5
        && shares.iter().filter(|&&share| share < 0.7).count() * 2 > shares.len()
    {
        tables[at].recast(&Role::Amount, Role::Quantity);
    }
}

/// Whether its names alone make it a list, with one row or one history for each key.
fn names_its_subject(table: &Table) -> bool {
    let mapping = &table.mapping;
    let Some(subject) = mapping.lookup_subject().filter(|_| mapping.kind == Kind::Lookup) else {
        return false;
    };
    let key = mapping.position(&subject, Form::Key).or(mapping.position(&subject, Form::Value));
    let has_versions = mapping.has(&Role::EffectiveDate) || mapping.has(&Role::ExpiryDate);
    // Stock by store or by month repeats most products. A list repeats one or two by mistake.
    let is_keyed = key
        .is_some_and(|key| table.columns()[key].distinct.len() * 3 >= table.sample.rows.len() * 2);
    table.is_settled || has_versions || is_keyed
}

/// A list that needs no search: the orders already have a column for its subject.
fn is_known_list(tables: &[Table], at: usize) -> bool {
    let list = &tables[at];
    let Some(subject) = list.mapping.lookup_subject().filter(|_| names_its_subject(list)) else {
        return false;
    };
    let is_code =
        list.mapping.anchor(&subject).is_none_or(|key| list.ideas_of(key) & (KEY_WORDS | SKU) != 0);
    let has_column = |table: &Table| table.can_refer() && table.mapping.has(&subject);
    list.is_settled
        || matches!(subject, Role::Date | Role::Month | Role::Status)
        || is_code
            && tables.iter().any(has_column)
            && !is_known_by_another_key(tables, list, &subject)
}

/// Whether the orders hold, say, the list's names and none of its ids.
fn is_known_by_another_key(tables: &[Table], list: &Table, subject: &Role) -> bool {
    let Some(own) = list.mapping.anchor(subject) else { return false };
    let orders = || tables.iter().filter(|it| it.standing == Standing::Orders);
    let is_seen = |key: usize| {
        orders().any(|it| best_reference(it, list, &[key]).is_some_and(|found| found.0.is_seen))
    };
    let is_held = |key: usize| {
        let mut held = orders().filter_map(|it| Some(&it.columns()[it.mapping.anchor(subject)?]));
        held.any(|column| !column.distinct.is_disjoint(&list.columns()[key].distinct))
    };
    !is_held(own) && !is_seen(own) && list.keys().any(|key| is_held(key) && is_seen(key))
}

fn join_by_key(tables: &mut [Table], at: usize) -> bool {
    let list = &tables[at];
    let keys: Vec<usize> = list
        .keys()
        .filter(|&key| list.ideas_of(key) & ORDER == 0 || list.order() != Some(key))
        .collect();
    let referrers = tables.iter().enumerate().filter(|(_, it)| it.can_refer() && !list.is_settled);
    let found = referrers.filter_map(|(index, table)| {
        let (reference, column, key) = best_reference(table, list, &keys)?;
        let role = &table.mapping.columns[column].role;
        // A table with a row for each order has every status's number among its own.
        let joins = *role == Role::Status && list.is_whole()
            || matches!(role, Role::Attribute | Role::Product | Role::ProductName | Role::Customer);
        joins.then_some(((table.standing != Standing::List, reference), index, column, key))
    });
    let Some((_, referrer, column, key)) = found.max() else { return false };

    let held = tables[referrer].mapping.columns[column].role.clone();
    let subject = match held {
        Role::Attribute => missing_subject(tables, referrer, column, at).unwrap_or(Role::ListKey),
        Role::ProductName => Role::Product,
        _ => held.clone(),
    };
    if held == Role::Attribute && subject != Role::ListKey {
        tables[referrer].propose_with(column, subject.clone());
    }
    let list = &mut tables[at];
    list.mapping = recognise::propose_list(list.sample, key, subject);
    list.standing = Standing::List;
    true
}

/// The product or the customer, if the orders have none and the list is one of them.
fn missing_subject(tables: &[Table], referrer: usize, column: usize, list: usize) -> Option<Role> {
    let (table, list) = (&tables[referrer], &tables[list]);
    if table.is_settled || !table.has_order_rows() {
        return None;
    }
    let about = table.ideas_of(column) | list.title_ideas();
    let has_prices = (0..list.columns().len()).any(|at| list.ideas_of(at) & PRICE != 0);
    let is_product = about & (PRODUCT | ITEM | SKU) != 0 && about & DESCRIPTOR == 0
        || has_prices && (table.mapping.has(&Role::Quantity) || table.has_money());
    [(is_product, Role::Product), (about & CUSTOMER != 0, Role::Customer)]
        .into_iter()
        .find(|(is_it, role)| *is_it && !table.mapping.has(role))
        .map(|it| it.1)
}
