//! What one row of a file is, given the keys and dates that were found.

use milepost_model::{Kind, Meaning, Role};

use super::{
    draft::Draft,
    false_keys,
    field::Field,
    keys, money,
    times::{self, MILESTONES, milestone},
    unnamed,
};
use milepost_vocabulary::{ideas::*, status_meaning};

/// Decides the kind, and settles the dates whose role depends on it.
pub fn settle(draft: &mut Draft) -> Kind {
    false_keys::drop_beside_lost_id(draft);
    unnamed::assign_history(draft);
    false_keys::drop_if_ticked(draft);
    if !draft.has(&Role::Order) && is_monthly(draft) {
        return Kind::MonthlySales;
    }
    if money::has_amount(draft) || draft.has(&Role::UnitPrice) && draft.has(&Role::Quantity) {
        times::take_month_as_date(draft);
    }
    if !draft.has(&Role::Order) && !has_transactions(draft) {
        return Kind::Lookup;
    }
    keys::assign_unnamed_order(draft);
    unnamed::prefer_fuller_order(draft);
    false_keys::drop_if_often_missing(draft);
    unnamed::assign_order(draft);
    unnamed::tell_lines_from_products(draft);
    keys::assign_unnamed_product(draft);
    if let Some(date) = event_date(draft) {
        if date != Role::Date {
            draft.recast(&Role::Date, None);
            draft.recast(&date, Some(Role::Date));
        }
        for field in &mut draft.fields {
            field.role.take_if(|held| matches!(held.0, Role::Milestone(_) | Role::LastModified));
        }
        return Kind::Events;
    }
    // Outside a history, an "event" whose values are no statuses is a fair or a holiday.
    let is_occasion = |it: &Field| {
        let known = it.values.known_statuses();
        it.name.is(EVENT, DESCRIPTOR | NAME)
            && (known == 0.0 || known < 0.5 && draft.has(&Role::Quantity))
    };
    if draft.holder(&Role::Status).is_some_and(is_occasion) {
        draft.recast(&Role::Status, None);
    }
    false_keys::drop_if_recurring(draft);
    settle_plain_date(draft);
    unnamed::assign_lines(draft);
    unnamed::assign_priced_product(draft);
    if !draft.has_milestone(|_| true) && (draft.names_products() || draft.has(&Role::Line)) {
        Kind::OrderLines
    } else {
        Kind::MilestoneColumns
    }
}

fn is_monthly(draft: &mut Draft) -> bool {
    if !draft.names_products() || !money::has_amount(draft) {
        return false;
    }
    let dated = [Role::Date, milestone("order")].into_iter().find(|role| draft.has(role));
    match dated {
        Some(role) if draft.holder(&role).is_some_and(|f| f.values.are_whole_months()) => {
            draft.recast(&role, Some(Role::Month));
        }
        Some(_) => return false,
        None => times::assign_month(draft),
    }
    if !draft.has(&Role::Month) {
        draft.pick(Role::Month, |field| {
            (field.values.numbers < 0.5 && field.values.are_whole_months()).then_some(0)
        });
    }
    draft.has(&Role::Month)
}

/// Whether a file with no order column still records sales or their steps.
fn has_transactions(draft: &Draft) -> bool {
    let is_listed = |role: Role| {
        draft.holder(&role).is_some_and(|key| key.index == 0 && key.values.is_unique())
    };
    if (is_listed(Role::Product) || is_listed(Role::Customer)) && !draft.has(&Role::Quantity) {
        return false;
    }
    let is_usual = |key: &str| milepost_vocabulary::USUAL_ORDER.contains(&key);
    let has_parent = draft.free().any(|field| field.name.ideas == PARENT | ID);
    let named_customer = draft
        .holder(&Role::Customer)
        .is_some_and(|f| f.name.any(CUSTOMER | USER) && (f.index > 0 || !f.values.is_unique()));
    let has_sales = money::has_amount(draft) || draft.has(&Role::Quantity) && named_customer;
    let has_steps = draft.has(&Role::Status) && (named_customer || has_parent || !has_names(draft));
    // Whatever its date is called, a row with a quantity and a price or an amount is a sale.
    let is_priced =
        draft.has(&Role::Quantity) && (draft.has(&Role::UnitPrice) || money::has_amount(draft));
    // A list of prices has dates too, but not those of transactions.
    let is_sold_singly = draft.has(&Role::UnitPrice)
        && draft.holder(&Role::Date).is_some_and(|date| date.name.any(DOCUMENT));
    let is_dated = draft.has(&Role::Date) || draft.has_milestone(|_| true);
    draft.has_milestone(is_usual)
        || draft.has(&Role::Date) && (has_sales || has_steps || is_sold_singly)
        || is_dated && is_priced
}

fn has_names(draft: &Draft) -> bool {
    draft.names_products()
        || draft.has(&Role::Customer)
        || draft.free().any(|field| field.name.any(NAME | DESCRIPTION))
}

/// The role that now holds the events' date, if the rows are events.
fn event_date(draft: &Draft) -> Option<Role> {
    let status = draft.holder(&Role::Status)?;
    // With no number to tie them together, rows that each have a value are sales.
    let has_value = money::has_amount(draft) || draft.free().any(|it| it.name.all(TOTAL | COST));
    if !draft.has(&Role::Order) && has_value && status.values.known_statuses() == 0.0 {
        return None;
    }
    if status.name.any(EVENT) && draft.has(&milestone("complete")) {
        return Some(milestone("complete"));
    }
    let lines = draft.orders().concat();
    let changes = |role: &Role| {
        let Some(date) = draft.holder(role) else { return 0 };
        let varies = |cells: &[&str], rows: &[usize]| {
            rows.iter().any(|&row| !cells[row].is_empty() && cells[row] != cells[rows[0]])
        };
        let moved = |rows: &&Vec<usize>| {
            varies(&status.values.cells, rows) && varies(&date.values.cells, rows)
        };
        lines.iter().filter(moved).count()
    };
    let has_later_dates = draft.has_milestone(|key| key != "order");
    let has_dates = draft.has_milestone(|_| true);
    if let Some(date) = draft.holder(&Role::Date) {
        let is_log = date.name.any(STATUS | STATE | EVENT)
            || status.name.any(EVENT)
            || status.name.only(UNKNOWN) && date.name.only(UNKNOWN)
            || date.name.any(TIMESTAMP) && !money::has_amount(draft) && !draft.names_products();
        let history = changes(&Role::Date);
        // A till's "event type" is a payment or a refund, and never says that an order was placed.
        let places_orders =
            |text: &str| status_meaning(text) == Some(Meaning::Milestone("order".into()));
        let is_of_sales = status.name.any(EVENT)
            && date.name.only(times::WHEN)
            && money::has_amount(draft)
            && draft.has(&Role::Quantity);
        if is_of_sales && history * 20 <= lines.len() && status.values.share(places_orders) == 0.0 {
            return None;
        }
        // Among rows that each have a value, a few numbers that were used twice make no history.
        let is_enough = history * 10 > lines.len() || !has_dates && !money::has_amount(draft);
        let is_young = !has_dates && status.values.share(places_orders) > 0.3;
        if history > 0 && (is_enough || is_young) || is_log && !has_dates {
            return Some(Role::Date);
        }
    }
    let is_only_date = !has_dates && !draft.has(&Role::Date);
    [Role::LastModified, Role::EntryDate].into_iter().find(|role| {
        let history = changes(role);
        let is_log = is_only_date && (history > 0 || !draft.names_products());
        draft.has(role) && (is_log || !has_later_dates && history * 2 > lines.len())
    })
}

/// Outside event files, a date that doesn't say of what is the date of what the file lists.
fn settle_plain_date(draft: &mut Draft) {
    let order = milestone("order");
    let by_invoice =
        draft.holder(&Role::Order).is_none_or(|it| it.name.any(INVOICE) || it.name.only(ID | CODE));
    // A table of shipments, payments or refunds has their id, and names no buyer.
    let is_own_id = |field: &&Field| {
        field.name.any(ID | CODE) && field.values.is_unique() && !field.name.any(UNKNOWN)
    };
    let names_step = |field: &&Field| {
        field.name.any(REFUND) || MILESTONES.iter().any(|step| field.name.any(step.0))
    };
    let lists_orders = draft.has(&Role::Customer)
        && draft.holder(&Role::Order).is_some_and(|it| it.values.is_unique())
        || draft.has(&Role::UnitPrice)
        || draft.has_milestone(|key| key != "order") && money::has_amount(draft);
    let listed = draft
        .free()
        .filter(is_own_id)
        .find(names_step)
        .filter(|_| !lists_orders)
        .map(|field| &field.name);
    let step = MILESTONES.iter().find(|step| listed.is_some_and(|name| name.any(step.0)));
    let role = match draft.holder(&Role::Date) {
        Some(date) if date.name.any(STATUS | STATE) => Role::LastModified,
        _ if listed.is_some_and(|name| name.any(REFUND)) => Role::RefundDate,
        _ => step.map_or(order.clone(), |step| milestone(step.1)),
    };
    draft.recast(&Role::Date, Some(role).filter(|role| !draft.has(role)));
    if by_invoice && !draft.has(&order) {
        draft.recast(&milestone("invoice"), Some(order.clone()));
    }
    // An order is placed when it is entered, if nothing else says when.
    let is_entered = draft.holder(&Role::EntryDate).is_some_and(|field| field.name.any(ORDER));
    if is_entered && !draft.has(&order) {
        draft.recast(&Role::EntryDate, Some(order));
    }
}
