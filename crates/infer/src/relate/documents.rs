//! Shipments, invoices, payments and the like name an order, and add only their dates to it.

use milepost_model::{Arrange, Form, Kind, Meaning, Role};
use milepost_vocabulary::{ideas::*, rows::SUCCESS, status_meaning};

use super::table::{MONEY, Standing, Table};

pub fn restrict(tables: &mut [Table]) {
    date_by_bills_before_payments(tables);
    let is_member = |table: &Table| table.standing == Standing::Orders;
    let header = (0..tables.len())
        .filter(|&at| is_member(&tables[at]) && tables[at].dates_orders())
        .max_by_key(|&at| {
            let table = &tables[at];
            (
                table.step().is_none()
                    && table.title_ideas() & REFUND == 0
                    && !table.is_titled_no_orders(),
                table.title_ideas() & PAY == 0,
                names_order_date(table),
                table.title_ideas() & (ORDER | SALES) != 0,
                table.title_ideas() & (ITEM | LINE) == 0,
                table.has_money(),
            )
        });
    let Some(header) = header else { return };
    keep_to_orders(tables, header);
    drop_guessed_products(tables);
    keep_schedules_to_dates(tables);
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
        let is_counted = others().any(|it| it.has_money() && it.mapping.has(&Role::Quantity));
        let has_status = others().any(|it| it.mapping.has(&Role::Status));
        // Where the orders are receipts or invoices, a table with that title has their lines.
        let is_of_header = tables[at].step().is_some()
            && tables[at].step() == tables[header].step()
            && tables[at].mapping.names_lines();
        let is_by_line = tells_which_line(&tables[at], others());
        let table = &mut tables[at];
        if table.is_titled_no_orders() {
            table.leave_unused();
            continue;
        }
        flatten_bills(table);
        if is_document(table) && !is_of_header {
            keep_to_dates(table, Orders { is_priced, has_status, is_by_line });
        }
        // What was issued, inspected or counted isn't what was ordered.
        if is_counted && !table.has_money() && table.mapping.kind != Kind::Events {
            table.recast(&Role::Quantity, Role::Ignore);
        }
        if table.mapping.missing().is_empty() {
            continue;
        }
        // With no dates and no products, it is worth reading only for the orders' value.
        if !is_priced && table.has_money() {
            table.mapping.kind = Kind::OrderLines;
            if !table.mapping.has(&Role::Amount) && !table.mapping.has(&Role::UnitPrice) {
                table.recast(&Role::OrderTotal, Role::Amount);
            }
        } else {
            table.leave_unused();
        }
    }
}

/// Where only payments would date the orders, the bills that they pay do.
fn date_by_bills_before_payments(tables: &mut [Table]) {
    let billed = Role::Milestone("invoice".into());
    let mut dating =
        tables.iter().filter(|it| it.standing == Standing::Orders && it.dates_orders());
    if !dating.all(|it| it.title_ideas() & (PAY | ORDER | SALES) == PAY) {
        return;
    }
    let has_bills = |it: &&mut Table| {
        it.standing == Standing::Orders
            && !it.is_settled
            && !it.dates_orders()
            && it.has_money()
            && it.mapping.has(&billed)
    };
    if let Some(bills) = tables.iter_mut().find(has_bills) {
        bills.recast(&billed, Role::Milestone("order".into()));
    }
}

/// Beside a table of lines, an order's "price" is its total, and its "main product" is no line.
fn keep_to_orders(tables: &mut [Table], header: usize) {
    let is_titled_lines = |table: &Table| table.title_ideas() & (ITEM | LINE) != 0;
    let lines = || {
        let others = tables
            .iter()
            .enumerate()
            .filter(|&(at, it)| at != header && it.standing == Standing::Orders);
        others
            .map(|it| it.1)
            .filter(|it| it.mapping.names_lines() && it.mapping.kind != Kind::Events)
    };
    let own = &tables[header];
    let has_a_row_per_order = own.order().is_some_and(|order| own.columns()[order].is_unique);
    let is_header = match own.mapping.names_lines() {
        false => lines().next().is_some() && !own.mapping.has(&Role::Quantity),
        true => {
            has_a_row_per_order
                && !is_titled_lines(own)
                && lines().any(|it| {
                    is_titled_lines(it)
                        && it.has_money()
                        && it.mapping.names_products()
                        && !is_document(it)
                })
        }
    };
    let own = &mut tables[header];
    if is_header && !own.is_settled && own.mapping.kind == Kind::MilestoneColumns {
        [Role::Product, Role::ProductName, Role::Line]
            .iter()
            .for_each(|role| own.recast(role, Role::Attribute));
        for role in [Role::Amount, Role::UnitPrice] {
            let is_per_unit = role == Role::UnitPrice && own.mapping.has(&Role::Quantity);
            let is_total = !is_per_unit && !own.mapping.has(&Role::OrderTotal);
            own.recast(&role, if is_total { Role::OrderTotal } else { Role::Ignore });
        }
        own.recast(&Role::Quantity, Role::Ignore);
    }
}

/// Only one table need name the products. Where it does, a guess at another's that has none of them is wrong.
fn drop_guessed_products(tables: &mut [Table]) {
    let product = |table: &Table| {
        table.mapping.anchor(&Role::Product).filter(|_| table.standing == Standing::Orders)
    };
    let is_named = |table: &Table, column| table.ideas_of(column) & (PRODUCT | ITEM | SKU) != 0;
    let Some((named, column)) = tables
        .iter()
        .enumerate()
        .find_map(|(at, it)| Some((at, product(it).filter(|&column| is_named(it, column))?)))
    else {
        return;
    };
    for at in 0..tables.len() {
        let (table, known) = (&tables[at], &tables[named].columns()[column].distinct);
        let is_wrong =
            |own: usize| !is_named(table, own) && table.columns()[own].distinct.is_disjoint(known);
        if !table.is_settled
            && table.mapping.has(&Role::Line)
            && product(table).is_some_and(is_wrong)
        {
            [Role::Product, Role::ProductName]
                .iter()
                .for_each(|role| tables[at].recast(role, Role::Attribute));
        }
    }
}

/// A table that numbers lines but has neither products nor money, such as a delivery schedule, only
/// describes the lines of the table that has both.
fn keep_schedules_to_dates(tables: &mut [Table]) {
    let line = |table: &Table| {
        table.mapping.anchor(&Role::Line).filter(|_| table.standing == Standing::Orders)
    };
    let sells = |it: &&Table| it.mapping.names_products() && it.has_money() && !is_document(it);
    let Some(lines) = tables.iter().position(|it| sells(&it) && line(it).is_some()) else { return };
    for at in 0..tables.len() {
        let (table, lines) = (&tables[at], &tables[lines]);
        let Some((own, other)) = line(table).zip(line(lines)) else { continue };
        let is_schedule = table.mapping.kind != Kind::Events
            && !table.mapping.names_products()
            && !table.has_money();
        if table.is_settled || !is_schedule {
            continue;
        }
        if table.columns()[own].distinct.is_disjoint(&lines.columns()[other].distinct) {
            tables[at].leave_unused();
        } else if lines.mapping.has(&Role::Quantity) && table.step().is_none() {
            tables[at].recast(&Role::Quantity, Role::Ignore);
        }
    }
}

/// An order's invoices differ in their date and status, as events do. But those are each invoice's own.
fn flatten_bills(table: &mut Table) {
    let title = table.title_ideas();
    let tells_of_goods = |text: &&str| matches!(status_meaning(text), Some(Meaning::Milestone(key)) if key != "order" && key != "pay");
    let statuses = table.mapping.anchor(&Role::Status).map(|at| &table.columns()[at].distinct);
    // Transactions that only succeed or fail are attempts to pay.
    let are_attempts = title & DOCUMENT != 0
        && statuses.is_some_and(|it| {
            it.iter().any(|text| SUCCESS.has(text)) && !it.iter().any(tells_of_goods)
        });
    if table.mapping.kind == Kind::Events
        && (title & (INVOICE | PAY) != 0 || are_attempts)
        && title & (EVENT | STATUS | STATE | ROW) == 0
    {
        table.mapping.kind = Kind::MilestoneColumns;
        table.recast(&Role::Date, table.step().unwrap_or(Role::Ignore));
    }
}

fn names_order_date(table: &Table) -> bool {
    let date = table.mapping.anchor(&Role::Milestone("order".into()));
    date.is_some_and(|date| table.ideas_of(date) & (ORDER | SALES) != 0)
}

/// Whether it is neither the orders' lines, their history nor another export of them.
fn is_document(table: &Table) -> bool {
    let is_titled = table.step().is_some() || table.title_ideas() & REFUND != 0;
    let has_only_references = !table.has_money()
        && !table.mapping.has(&Role::Status)
        && !table.mapping.has(&Role::Customer);
    // A list of payments may repeat each order's date.
    let lists_payments =
        table.title_ideas() & (PAY | ORDER | SALES) == PAY && !table.mapping.names_lines();
    table.mapping.kind != Kind::Events
        && (lists_payments || !names_order_date(table))
        && (is_titled
            || !table.mapping.names_lines() && (!table.dates_orders() || has_only_references))
}

/// Whether each of a document's rows is about one line: it names a product or a line's own key, or
/// no order has more than one line.
fn tells_which_line<'t, 'a: 't>(
    document: &Table,
    orders: impl Iterator<Item = &'t Table<'a>>,
) -> bool {
    let has_key = |table: &Table| table.mapping.position(&Role::Order, Form::Key).is_some();
    let mut lines = orders.filter(|it| it.mapping.names_lines());
    document.mapping.names_lines()
        || lines.all(|it| {
            has_key(document) && has_key(it) && it.mapping.names_products()
                || it.order().is_some_and(|order| it.columns()[order].is_unique)
        })
}

/// What the orders' own tables are to a document.
#[derive(Clone, Copy)]
struct Orders {
    is_priced: bool,
    has_status: bool,
    /// See [`tells_which_line`].
    is_by_line: bool,
}

fn keep_to_dates(table: &mut Table, Orders { is_priced, has_status, is_by_line }: Orders) {
    let is_refund = table.title_ideas() & REFUND != 0;
    // A date that doesn't say of what is the date of what the file lists.
    let step = if is_refund { Some(Role::RefundDate) } else { table.step() };
    let is_usual = |key: &str| key != "order" && milepost_vocabulary::USUAL_ORDER.contains(&key);
    let mut unexplained: Vec<String> =
        table.mapping.milestones().filter(|key| !is_usual(key)).map(Into::into).collect();
    unexplained.arrange_by_key(|key| (key != "order", key.clone()));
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
        match amount {
            Some(amount) => table.mapping.assign(amount, Role::Refund, Form::Value),
            None if is_by_line && let Some(quantity) = returned_quantity(table) => {
                table.mapping.assign(quantity, Role::ReturnedQuantity, Form::Value)
            }
            // With neither a sum nor a quantity, all of the line went back.
            None if is_by_line && table.mapping.has(&Role::RefundDate) => {}
            None => return table.leave_unused(),
        }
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
    // An order may have several such documents, and no one of them gives the order's figure.
    if !table.order().is_some_and(|order| table.columns()[order].is_unique) {
        [Role::Measure, Role::OrderMeasure].iter().for_each(|it| table.recast(it, Role::Ignore));
    }
    // A payment or a delivery that failed leaves the order standing, and a refused return all of its value.
    let status = table.mapping.anchor(&Role::Status);
    let is_own = status.is_some_and(|at| table.ideas_of(at) & (PAY | SHIP | DELIVERY) != 0);
    if is_refund || is_own && is_priced && !has_status {
        table.recast(&Role::Status, Role::Attribute);
    } else if has_status {
        table.recast(&Role::Status, Role::Ignore);
    }
}

fn returned_quantity(table: &Table) -> Option<usize> {
    let is_named =
        |&at: &usize| table.columns()[at].are_numbers && table.ideas_of(at) == REFUND | QUANTITY;
    (0..table.columns().len()).find(is_named).or(table.mapping.anchor(&Role::Quantity))
}
