//! Shipments, invoices, payments and the like name an order, and add only their dates to it.

use milepost_model::{Form, Kind, Role};
use milepost_vocabulary::ideas::*;

use super::{
    orders::OPINIONS_AND_PLANS,
    table::{MONEY, Standing, Table},
};
use crate::recognise::step_named;

pub fn restrict(tables: &mut [Table]) {
    let is_member = |table: &Table| table.standing == Standing::Orders;
    let header = (0..tables.len())
        .filter(|&at| is_member(&tables[at]) && tables[at].dates_orders())
        .max_by_key(|&at| {
            let table = &tables[at];
            (
                step_in_title(table).is_none()
                    && table.title_ideas() & (OPINIONS_AND_PLANS | REFUND) == 0,
                names_order_date(table),
                table.title_ideas() & (ORDER | SALES) != 0,
                table.has_money(),
            )
        });
    let Some(header) = header else { return };
    let has_lines = tables.iter().any(|it| is_member(it) && it.mapping.names_lines());
    let own = &mut tables[header];
    // Beside a table of lines, an order's "price" is its total.
    if has_lines
        && !own.is_settled
        && !own.mapping.names_lines()
        && !own.mapping.has(&Role::Quantity)
        && !own.mapping.has(&Role::OrderTotal)
    {
        own.recast(&Role::UnitPrice, Role::OrderTotal);
    }
    for at in (0..tables.len()).filter(|&at| at != header) {
        if !is_member(&tables[at]) || tables[at].is_settled {
            continue;
        }
        let others = || {
            tables
                .iter()
                .enumerate()
                .filter(|&(index, it)| {
                    index != at && is_member(it) && (index == header || !is_document(it))
                })
                .map(|it| it.1)
        };
        let is_priced = others().any(|it| {
            it.has_money() && (it.mapping.names_lines() || !tables[at].mapping.names_lines())
        });
        let has_status = others().any(|it| it.mapping.has(&Role::Status));
        let table = &mut tables[at];
        if table.title_ideas() & OPINIONS_AND_PLANS != 0 {
            table.leave_unused();
            continue;
        }
        if is_document(table) {
            keep_to_dates(table, is_priced, has_status);
        }
        // Lines that lack something are asked about, since their sales would be missed.
        let is_needed = !is_priced && table.has_money() && table.mapping.has(&Role::Quantity);
        if !table.mapping.missing().is_empty() && !is_needed {
            table.leave_unused();
        }
    }
}

fn step_in_title(table: &Table) -> Option<Role> {
    step_named(table.title_ideas())
}

fn names_order_date(table: &Table) -> bool {
    let date = table.mapping.anchor(&Role::Milestone("order".into()));
    date.is_some_and(|date| table.ideas_of(date) & (ORDER | SALES) != 0)
}

/// Whether it is neither the orders' lines, their history nor another export of them.
fn is_document(table: &Table) -> bool {
    let is_titled = step_in_title(table).is_some() || table.title_ideas() & REFUND != 0;
    let has_only_references = !table.has_money()
        && !table.mapping.has(&Role::Status)
        && !table.mapping.has(&Role::Customer);
    table.mapping.kind != Kind::Events
        && !names_order_date(table)
        && (is_titled
            || !table.mapping.names_lines() && (!table.dates_orders() || has_only_references))
}

fn keep_to_dates(table: &mut Table, is_priced: bool, has_status: bool) {
    let is_refund = table.title_ideas() & REFUND != 0;
    // A date that doesn't say of what is the date of what the file lists.
    let step = if is_refund { Some(Role::RefundDate) } else { step_in_title(table) };
    let is_usual = |key: &str| key != "order" && milepost_vocabulary::USUAL_ORDER.contains(&key);
    let mut unexplained: Vec<String> =
        table.mapping.milestones().filter(|key| !is_usual(key)).map(Into::into).collect();
    unexplained.sort_by_key(|key| (key != "order", key.clone()));
    for key in unexplained {
        let role = step.clone().filter(|step| !table.mapping.has(step));
        table.recast(&Role::Milestone(key.into()), role.unwrap_or(Role::Ignore));
    }
    if let Some(Role::Milestone(key)) = step.filter(|step| table.mapping.has(step)) {
        let moved = Role::MilestoneQuantity(key);
        if is_priced && !table.mapping.has(&moved) {
            table.recast(&Role::Quantity, moved);
        }
    }
    if is_refund {
        let amount = [Role::Refund, Role::Amount, Role::OrderTotal]
            .iter()
            .find_map(|role| table.mapping.anchor(role));
        let Some(amount) = amount else { return table.leave_unused() };
        table.mapping.assign(amount, Role::Refund, Form::Value);
        table.recast(&Role::Quantity, Role::Ignore);
    }
    if is_priced || is_refund {
        let discounts = [
            Role::Discount,
            Role::DiscountPercent,
            Role::DiscountPerUnit,
            Role::OrderDiscount,
            Role::IncludedTax,
        ];
        MONEY.iter().chain(&discounts).for_each(|role| table.recast(role, Role::Ignore));
    }
    if has_status {
        table.recast(&Role::Status, Role::Ignore);
    }
}
