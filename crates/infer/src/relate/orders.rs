//! Finds the main table of orders, and the tables that share its key.

use std::cmp::Reverse;

use milepost_model::{Form, Kind, Role};
use milepost_vocabulary::ideas::*;

use super::{
    references::{KEY_WORDS, Likeness, best_reference, reference},
    table::{MONEY, Standing, Table},
};
use crate::recognise::Values;

/// Gives the tables of orders their standing. Without any, it changes nothing and says so.
pub fn gather(tables: &mut [Table]) -> bool {
    find_header_by_its_lines(tables);
    let Some(main) = main_table(tables) else { return false };
    tables[main].standing = Standing::Orders;
    // Lines alone don't show that they were sold, but the table of their orders does.
    let sales = tables.iter().find(|it| it.is_of_sales()).filter(|_| !tables[main].has_dates());
    let is_out = |table: &Table| {
        !table.is_settled && table.is_beside_the_point(sales.unwrap_or(&tables[main]))
    };
    let is_out: Vec<bool> = tables.iter().map(is_out).collect();
    let admit_any = |tables: &mut [Table], admit: fn(&mut [Table], usize) -> bool| {
        let admitted = (0..tables.len())
            .find(|&at| tables[at].standing == Standing::Apart && !is_out[at] && admit(tables, at));
        admitted.map(|at| tables[at].standing = Standing::Orders).is_some()
    };
    // The surest evidence is tried first each time, since a new member can bring more of it.
    while [shares_numbers, refers_to_orders, refers_to_document, is_named_alike]
        .into_iter()
        .any(|admit| admit_any(tables, admit))
    {}
    for at in 0..tables.len() {
        if tables[at].standing == Standing::Apart && is_independent(tables, at, main) {
            tables[at].standing = Standing::Independent;
        }
    }
    true
}

fn members<'t, 'a>(tables: &'t [Table<'a>]) -> impl Iterator<Item = (usize, &'t Table<'a>)> {
    tables.iter().enumerate().filter(|(_, it)| it.standing == Standing::Orders)
}

/// Whether another table's rows name this one's by something that is no order number.
fn is_referred_to_as_list(tables: &[Table], at: usize) -> bool {
    let keys: Vec<usize> = tables[at].keys().collect();
    let refers = |other: &Table| {
        best_reference(other, &tables[at], &keys).is_some_and(|(_, column, key)| {
            // Of two unique columns, the reference is the one that is named after the other's table.
            other.order() != Some(column)
                && (!other.columns()[column].is_unique || tables[at].order() == Some(key))
        })
    };
    tables
        .iter()
        .enumerate()
        .any(|(index, other)| index != at && other.has_order_rows() && refers(other))
}

fn main_table(tables: &[Table]) -> Option<usize> {
    let has_sales = tables.iter().any(Table::is_of_sales);
    let is_candidate = |&at: &usize| {
        let table = &tables[at];
        table.has_order_rows() && (table.order().is_some() || table.mapping.missing().is_empty())
    };
    (0..tables.len()).filter(is_candidate).max_by_key(|&at| {
        let table = &tables[at];
        let signs = [
            !(table.is_titled_no_orders() || has_sales && table.is_of_purchases()),
            table.names_its_orders() || !table.is_titled_customers(),
            table.names_its_orders() || table.is_titled_priced_orders(),
            table.dates_orders(),
            !table.is_titled_aside()
                && table.title_ideas() & REFUND == 0
                && table.title_ideas() & (PAY | ORDER) != PAY,
            table.names_its_orders() || !is_referred_to_as_list(tables, at),
            // A day's or a month's summary may be titled "sales" too.
            table.order().is_some()
                && table.mapping.names_products()
                && table.has_money()
                && table.step().is_none_or(|_| !table.names_its_orders()),
            table.step().is_none() || table.title_ideas() & (ORDER | SALES) != 0,
            table.title_ideas() & (ORDER | SALES) != 0,
            table.mapping.names_products() || table.mapping.has(&Role::Quantity),
            table.has_money(),
        ];
        (signs, table.sample.rows.len(), Reverse(table.title))
    })
}

/// Where no table has a known name for the order, it is the key of the dated table that the rows
/// with quantities refer to.
fn find_header_by_its_lines(tables: &mut [Table]) {
    if tables.iter().any(|it| it.names_its_orders() || it.is_settled && it.has_order_rows()) {
        return;
    }
    let counts =
        |table: &Table| (0..table.columns().len()).any(|at| table.ideas_of(at) & QUANTITY != 0);
    let mut found = Vec::new();
    for lines in tables.iter().filter(|it| !it.has_dates() && counts(it)) {
        for (at, header) in tables.iter().enumerate().filter(|(_, it)| it.has_dates()) {
            let is_of_list = |&key: &usize| {
                let subject = if header.ideas_of(key) & !KEY_WORDS == 0 {
                    header.title_ideas()
                } else {
                    header.ideas_of(key)
                };
                subject & (PRODUCT | ITEM | SKU | CUSTOMER | USER | VENDOR) != 0
            };
            let keys: Vec<usize> = header.keys().filter(|key| !is_of_list(key)).collect();
            found.extend(
                best_reference(lines, header, &keys)
                    .map(|(_, _, key)| (header.sample.rows.len(), at, key)),
            );
        }
    }
    if let Some((_, header, key)) = found.into_iter().max() {
        tables[header].propose_with(key, Role::Order);
    }
}

/// Its order numbers are among the members'.
fn shares_numbers(tables: &mut [Table], at: usize) -> bool {
    let table = &tables[at];
    let Some(own) = table.order() else { return false };
    members(tables).any(|(_, member)| {
        let Some(other) = member.order() else { return false };
        let (a, b) = (&table.columns()[own], &member.columns()[other]);
        let is_linked = |reference: Option<_>| reference.is_some();
        // Bare ids count from 1 in every table, so it takes more than that to be the same ones.
        let completes = |header: &Table, lines: &Table| {
            lines.names_its_orders() && !lines.dates_orders() && header.dates_orders()
        };
        !a.distinct.is_disjoint(&b.distinct)
            && (!a.are_numbers
                || table.names_its_orders()
                    && member.names_its_orders()
                    && !has_better_key(member, table, own)
                || is_linked(reference(table, own, member, other))
                || is_linked(reference(member, other, table, own))
                || completes(table, member)
                    && !members(tables).any(|(_, it)| it.dates_orders())
                    && !is_referred_to_as_list(tables, at))
    })
}

/// Whether `header` has both a number and an id, and `lines` holds more of the ids.
fn has_better_key(header: &Table, lines: &Table, column: usize) -> bool {
    let found = |key: usize| reference(lines, column, header, key).map_or(0, |it| it.percent_found);
    let held = header.order().map_or(0, |order| {
        let (own, listed) = (&lines.columns()[column].distinct, &header.columns()[order].distinct);
        100 * own.intersection(listed).count() / own.len().max(1)
    });
    header.keys().any(|key| found(key) > held + 20)
}

/// Another of its columns holds the members' order numbers.
fn refers_to_orders(tables: &mut [Table], at: usize) -> bool {
    let table = &tables[at];
    let columns = members(tables).filter_map(|(_, member)| {
        let order = member.order()?;
        let keyed = table.keys().filter(|_| !member.dates_orders() && table.has_dates());
        let as_header = keyed.filter_map(|key| Some((reference(member, order, table, key)?, key)));
        let as_lines = best_reference(table, member, &[order])
            .map(|(reference, column, _)| (reference, column));
        as_header.chain(as_lines).max()
    });
    let is_sure = |(reference, column): &(super::references::Reference, usize)| {
        table.order() != Some(*column)
            && (reference.is_seen || reference.likeness == Likeness::Namesake)
    };
    let Some((_, column)) = columns.max().filter(is_sure).filter(|_| !table.is_settled) else {
        return false;
    };
    // A customer's first or last order doesn't make the list of customers one of orders.
    if table.mapping.kind == Kind::Lookup && table.ideas_of(column) & LAST != 0 {
        return false;
    }
    tables[at].propose_with(column, Role::Order);
    true
}

/// It names a member's own key, as a payment names an invoice that names the order.
fn refers_to_document(tables: &mut [Table], at: usize) -> bool {
    let table = &tables[at];
    let is_titled = table.step().is_some() || table.title_ideas() & REFUND != 0;
    let own = table.order();
    if table.is_settled || own.is_none() && !is_titled {
        return false;
    }
    let linking = |member: &Table| {
        member.mapping.position(&Role::Order, Form::Key).filter(|_| member.order().is_some())
    };
    let taken = members(tables).find_map(|(index, member)| Some((index, linking(member)?)));
    let references =
        members(tables).filter(|(_, it)| it.order().is_some()).flat_map(|(index, member)| {
            // All such keys share one slot, so only one table's can be followed.
            let is_free = move |key: &usize| match taken {
                Some(taken) => taken == (index, *key),
                None => {
                    !member.is_settled
                        && member.order() != Some(*key)
                        && member.ideas_of(*key)
                            & (CUSTOMER | USER | PRODUCT | SKU | NAME | DESCRIPTION)
                            == 0
                }
            };
            let columns = move || {
                (0..table.columns().len())
                    .filter(move |&column| Some(column) == own || !table.names_its_orders())
            };
            member.keys().filter(is_free).flat_map(move |key| {
                columns().filter_map(move |column| {
                    Some((reference(table, column, member, key)?, index, key, column))
                })
            })
        });
    let is_document = |column: usize| {
        Some(column) == own && table.ideas_of(column) & !KEY_WORDS != 0 || !table.dates_orders()
    };
    let Some((_, member, key, column)) = references
        .filter(|it| {
            it.0.is_seen
                && (it.0.percent_found >= 50 || !tables[it.1].is_whole())
                && is_document(it.3)
        })
        .max()
    else {
        return false;
    };
    tables[member].mapping.assign(key, Role::Order, Form::Key);
    tables[at].propose_with(column, Role::Order);
    tables[at].mapping.columns[column].form = Form::Key;
    true
}

/// Large files' first rows may have no order in common, and then the names have to do.
fn is_named_alike(tables: &mut [Table], at: usize) -> bool {
    let table = &tables[at];
    let Some(own) = table.order() else { return false };
    if members(tables).any(|(_, it)| is_document_apart(table, it) || is_numbered_apart(table, it)) {
        return false;
    }
    members(tables).any(|(_, member)| {
        let Some(other) = member.order() else { return false };
        // With all their rows in sight, two tables that share no number list different documents.
        let is_no_order = !table.dates_orders() || table.is_barer_than(member);
        if table.is_whole() && member.is_whole() && is_no_order && member.has_money() {
            return false;
        }
        let is_linked =
            || reference(table, own, member, other).or(reference(member, other, table, own));
        table.names_its_orders() && member.names_its_orders() || is_linked().is_some()
    })
}

/// Whether it lists other documents than the orders' table does: deliveries, payments, or purchases
/// beside sales. An ERP calls every document's number by one name, so only shared numbers link these.
fn is_document_apart(table: &Table, orders: &Table) -> bool {
    let is_step = table.step().is_some()
        && table.step() != orders.step()
        && table.title_ideas() & (ORDER | SALES) == 0;
    is_step && orders.is_whole() || table.is_of_purchases() && orders.is_of_sales()
}

/// Whether it has no money, and calls its orders `C-17` where the priced table has bare numbers, or
/// the reverse. It could only add lines that are worth nothing.
fn is_numbered_apart(table: &Table, orders: &Table) -> bool {
    let are_numbers = |it: &Table| Some(it.columns()[it.order()?].are_numbers);
    let spellings = are_numbers(table).zip(are_numbers(orders));
    !table.has_money() && orders.has_money() && spellings.is_some_and(|(own, other)| own != other)
}

/// Credit notes with numbers of their own, whose amounts are negative already.
fn is_all_credit(table: &Table) -> bool {
    let amounts = MONEY.iter().find_map(|role| table.mapping.anchor(role));
    amounts.is_some_and(|at| Values::of(&table.sample.rows, at).mostly(|it| it.starts_with('-')))
}

fn is_independent(tables: &[Table], at: usize, main: usize) -> bool {
    let (table, main) = (&tables[at], &tables[main]);
    if table.is_settled {
        return table.mapping.kind != Kind::Lookup;
    }
    let plans = |column: usize| table.ideas_of(column) & (BUDGET | PLANNED) != 0;
    if table.is_titled_no_orders()
        || table.is_beside_the_point(main)
        || is_document_apart(table, main)
        || is_numbered_apart(table, main)
        || table.is_barer_than(main)
        || table.title_ideas() & PLANNED != 0
        || table.title_ideas() & REFUND != 0 && !is_all_credit(table)
        || !table.mapping.missing().is_empty()
    {
        return false;
    }
    if table.mapping.kind == Kind::MonthlySales {
        return table.mapping.anchor(&Role::Amount).is_some_and(|amount| !plans(amount));
    }
    let sells =
        table.mapping.names_products() && table.mapping.has(&Role::Quantity) && table.has_money();
    table.has_order_rows()
        && table.dates_orders()
        && (table.names_its_orders()
            || (table.has_layout_of(main)
                || table.has_other_sales_than(main)
                || sells && table.title_ideas() & (ORDER | SALES) != 0)
                && !is_referred_to_as_list(tables, at))
}
