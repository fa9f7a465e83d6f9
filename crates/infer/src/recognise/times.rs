//! Which date each date column gives.

use milepost_model::{Arrange, Form, Meaning, Milestone, Role};

use super::{date_values, draft::Draft, field::Field, values::is_whole_table};
use milepost_ingest::dates::{self, WrittenDate};
use milepost_vocabulary::{ideas::*, name::Name, status_meaning};

/// Ideas that say only that a column is a date, or a part of one.
pub const WHEN: Ideas = DATE | TIME | TIMESTAMP | ZONE | YEAR | MONTH | DAY | KEY | ID;
const SUBJECT: Ideas = ORDER | SALES | DOCUMENT | LINE | ITEM | CASE;

/// Where a name has two, as in "payment received", the earlier here decides.
pub const MILESTONES: [(Ideas, &str); 9] = [
    (PAY, "pay"),
    (INVOICE, "invoice"),
    (ALLOCATE, "allocate"),
    (PICK, "pick"),
    (PACK, "packing"),
    (RECEIVE | DELIVERY, "receive"),
    (SHIP, "ship"),
    (CONFIRM, "confirm"),
    (COMPLETE, "complete"),
];

pub fn milestone(key: &str) -> Role {
    Role::Milestone(key.into())
}

/// A date's role and how well its name fits. [`Role::Date`] is a date that doesn't say of what.
fn meaning(name: &Name) -> Option<(Role, i32)> {
    let plain = |ideas: Ideas| name.only(ideas | WHEN | SUBJECT);
    let stray = -10 * i32::from(name.any(UNKNOWN | DESCRIPTOR));
    if name.any(PERSONAL | LIMIT | VALID) {
        return None;
    }
    if name.any(REQUESTED | PROMISED | PLANNED) {
        let firmness = [PLANNED, PROMISED, REQUESTED].iter().rposition(|&idea| name.any(idea))?;
        let score = 50 + 10 * firmness as i32 - 25 * i32::from(name.any(SHIP)) + stray;
        let other_step = PAY | INVOICE | PICK | PACK | ALLOCATE | CANCEL | REFUND | START;
        let is_other =
            name.any(other_step) || name.any(UNKNOWN) && !name.any(SHIP | DELIVERY | RECEIVE);
        return (!is_other).then_some((Role::RequestedDate, score));
    }
    for (idea, role) in [(CANCEL, Role::CancelDate), (REFUND, Role::RefundDate)] {
        if name.any(idea) {
            return Some((role, 50 + stray));
        }
    }
    if name.any(STATUS | STATE | EVENT)
        && plain(STATUS | STATE | EVENT | MODIFIED | CREATED | START | END | COMPLETE)
    {
        return Some((Role::Date, 90 - 10 * i32::from(name.any(START))));
    }
    if name.any(MODIFIED) {
        return Some((Role::LastModified, if plain(MODIFIED | LAST) { 50 } else { 20 }));
    }
    if name.any(ENTRY) {
        return plain(ENTRY | ROW).then_some((Role::EntryDate, 50));
    }
    if name.all(ORDER | SENT | VENDOR) {
        return Some((milestone("order"), 60));
    }
    if name.any(CARRIER) && name.any(RECEIVE | DELIVERY | PICK | SENT)
        || name.any(SENT) && plain(SENT)
    {
        return Some((milestone("ship"), 45));
    }
    if let Some(&(ideas, key)) = MILESTONES.iter().find(|step| name.any(step.0)) {
        let bonus = 10 * i32::from(name.any(ACTUAL)) + 5 * i32::from(name.any(ideas & !DELIVERY));
        let aside = 8 * i32::from(!plain(ideas | ACTUAL | CUSTOMER));
        return Some((milestone(key), 50 + bonus + stray - aside));
    }
    if name.any(ORDER | SALES) && plain(CREATED | UNKNOWN) {
        return Some((milestone("order"), 80 + stray * 3 + 5 * i32::from(name.any(ORDER))));
    }
    if plain(CREATED | START | END | ROW) {
        let score = 50 + 5 * i32::from(name.any(DOCUMENT)) - 20 * i32::from(name.any(START | END));
        return Some((Role::Date, score + i32::from(name.any(END))));
    }
    let key = Milestone::key_for(&name.words_without(WHEN | SUBJECT | ACTUAL));
    let of_something_else = name.any(START | END | LAST | PRODUCT | USER | PRICE | TAX)
        || name.any(CUSTOMER | VENDOR) && !name.any(SENT);
    let is_word = key.contains(char::is_alphabetic) && !key.starts_with("column");
    match (is_word, of_something_else) {
        (true, false) => Some((Role::Milestone(key), 10)),
        (false, _) => Some((Role::Date, 10)),
        _ => None,
    }
}

/// The columns that give one date, the first of which names it.
fn parts(draft: &Draft, field: &Field) -> Option<Vec<(usize, Form)>> {
    let Field { index, name, values, .. } = field;
    if name.any(DATE) && name.any(KEY | ID) && !values.are_spelled_dates() {
        let form = if values.are_long_number_dates() { Form::Value } else { Form::Key };
        return Some(vec![(*index, form)]);
    }
    if field.is_date()
        && (!name.any(MONTH | YEAR) || name.any(DATE | DAY) && values.are_spelled_dates())
    {
        return Some(vec![(*index, Form::Value)]);
    }
    let is_compact = |text: &str| {
        text.len() == 8 && text.starts_with("20") && dates::parse(text.as_bytes()).is_some()
    };
    // Numbers that only start like dates, as order numbers may, soon run past a month's end.
    if name.only(UNKNOWN)
        && values.distinct > 2
        && values.share(is_compact) > 0.98
        && !values.is_unique()
    {
        return Some(vec![(*index, Form::Value)]);
    }
    let sibling = |idea: Ideas| {
        let mut named = draft.free().filter(|other| other.name.any(idea) && other.index != *index);
        let is_part = |other: &&Field| idea == DAY || !other.name.any(DAY | YEAR);
        named.find(|other| is_part(other) && same_subject(name, &other.name)).map(|f| f.index)
    };
    (name.any(YEAR) && !name.any(MONTH) && values.are_integers()).then_some(())?;
    Some(vec![(*index, Form::Year), (sibling(MONTH)?, Form::Month), (sibling(DAY)?, Form::Day)])
}

fn same_subject(a: &Name, b: &Name) -> bool {
    (a.ideas ^ b.ideas) & !WHEN == 0
        && (!a.any(UNKNOWN) || a.words_without(WHEN) == b.words_without(WHEN))
}

pub fn assign(draft: &mut Draft) {
    let has_dates = draft.fields.iter().any(|field| field.values.are_spelled_dates());
    let candidate = |field: &Field| {
        let parts = parts(draft, field)?;
        let (role, score) = meaning(&field.name)?;
        // Of two columns for one date, the one with values wins, then the plainer form.
        let indirect = i32::from(parts[0].1 != Form::Value) + i32::from(field.name.any(KEY | ZONE));
        // Every sale has a date of its own, so one that many rows lack is something else.
        let is_own = role == Role::Date || role == milestone("order");
        let rows = field.values.cells.len();
        let is_whole = rows > 0 && is_whole_table(rows);
        let has_lines = draft.has(&Role::Order) && draft.names_products();
        if is_own && field.values.is_empty() && (has_dates || is_whole && has_lines) {
            return None;
        }
        let score = score
            - 12 * i32::from(is_own && field.values.filled * 10 < field.values.cells.len() * 9);
        Some((score - 2 * indirect - 7 * i32::from(field.values.is_empty()), role, parts))
    };
    let mut candidates: Vec<_> = draft.free().filter_map(candidate).collect();
    candidates.arrange_by_key(|candidate| -candidate.0);
    for (_, mut role, parts) in candidates {
        let name = &draft.fields[parts[0].0].name;
        // Beside the day it was delivered, a bare "delivery date" is the day it was meant to be.
        let beside = |actual: &Field| {
            name.is(DELIVERY, WHEN | SUBJECT | if actual.name.any(ACTUAL) { UNKNOWN } else { 0 })
        };
        if role == milestone("receive") && draft.holder(&role).is_some_and(beside) {
            role = Role::RequestedDate;
        }
        if !draft.has(&role) {
            parts.into_iter().for_each(|(index, form)| draft.give(Some(index), role.clone(), form));
        }
    }
    assign_unnamed_order_date(draft);
    take_date_of_issue(draft);
    let is_actual = |date: &Field| date.name.is(ACTUAL, WHEN);
    if draft.has(&Role::RequestedDate)
        && (draft.has(&milestone("order")) || draft.has(&Role::Date))
        && !draft.has(&milestone("receive"))
    {
        if draft.has(&milestone("order")) && draft.holder(&Role::Date).is_some_and(is_actual) {
            draft.recast(&Role::Date, None);
        }
        // Beside the day that the goods were due, the "actual date" is the day that they came.
        draft.pick(milestone("receive"), |it| (it.is_date() && is_actual(it)).then_some(0));
    }
    assign_clocks(draft);
    if is_delivery_promised(draft) {
        draft.recast(&Role::RequestedDate, None);
        draft.recast(&milestone("receive"), Some(Role::RequestedDate));
    }
}

/// In a file that sells something, the earliest date that every row has is the row's own, whatever
/// it is called. A side file's date, such as that of an inspection, stays a step.
fn assign_unnamed_order_date(draft: &mut Draft) {
    let is_money = |field: &Field| {
        let is_named = field.name.any(AMOUNT | TOTAL | SUBTOTAL | PRICE | SALES);
        field.values.numbers > 0.7 && is_named && !field.name.any(ID | CODE | KEY)
    };
    let lists_orders = |order: &Field| order.values.is_unique() && draft.has(&Role::Customer);
    let sells = draft.holder(&Role::Order).is_none_or(lists_orders) || draft.free().any(is_money);
    if !sells || draft.has(&Role::Date) || draft.has(&milestone("order")) {
        return;
    }
    if let Some(index) = date_values::earliest_unknown(draft) {
        draft.fields[index].role = Some((Role::Date, Form::Value));
    }
}

/// In a table with no other date for them, what was "issued" or "sent" is the orders, and not their goods.
fn take_date_of_issue(draft: &mut Draft) {
    let is_of_issue = |date: &Field| {
        date.name.is(SENT, WHEN | SUBJECT) && date.values.filled * 10 >= date.values.cells.len() * 9
    };
    let is_undated = !draft.has(&Role::Date) && !draft.has(&milestone("order"));
    if is_undated
        && draft.free().any(|it| it.name.any(PRICE | AMOUNT | TOTAL))
        && draft.holder(&milestone("ship")).is_some_and(is_of_issue)
    {
        draft.recast(&milestone("ship"), Some(Role::Date));
    }
}

/// A bare "delivery date" is a promise where orders that are only placed have one, and no status
/// says delivered.
fn is_delivery_promised(draft: &Draft) -> bool {
    let date = draft.holder(&milestone("receive")).filter(|f| f.name.is(DELIVERY, WHEN | SUBJECT));
    let Some((date, status)) = date.zip(draft.holder(&Role::Status)) else { return false };
    let means =
        |text: &str, key: &str| status_meaning(text) == Some(Meaning::Milestone(key.into()));
    let rows =
        status.values.cells.iter().zip(&date.values.cells).filter(|row| means(row.0, "order"));
    let is_day =
        |text: &str| !matches!(dates::parse(text.as_bytes()), None | Some(WrittenDate::Empty));
    let dated: Vec<bool> = rows.map(|row| is_day(row.1)).collect();
    let is_firm = |field: &Field| field.name.any(REQUESTED | PROMISED | DELIVERY);
    dated.iter().filter(|dated| **dated).count() * 10 > dated.len()
        && status.values.share(|text| means(text, "receive")) == 0.0
        && !draft.holder(&Role::RequestedDate).is_some_and(is_firm)
        && !draft.has(&milestone("ship"))
}

/// A time of day joins the date of the same name or, if it is just "time", the row's own date.
fn assign_clocks(draft: &mut Draft) {
    for index in 0..draft.fields.len() {
        let Field { name, values, role, .. } = &draft.fields[index];
        let digits = |text: &str| text.len() == 6 && dates::parse_clock(text.as_bytes()).is_some();
        if role.is_some() || !(values.are_clocks() || name.any(TIME) && values.mostly(digits)) {
            continue;
        }
        let dated = |field: &&Field| {
            field.role.is_some() && (field.is_date() || field.name.any(YEAR | DAY))
        };
        let named = draft.fields.iter().filter(dated).find(|f| same_subject(name, &f.name));
        let own = draft
            .holder(&Role::Date)
            .or(draft.holder(&milestone("order")))
            .filter(|_| name.only(WHEN));
        if let Some((role, _)) = named.or(own).and_then(|field| field.role.clone()) {
            draft.give(Some(index), role, Form::Time);
        }
    }
}

/// Orders that have a year and a month, and no day, are dated by the month's first.
pub fn take_month_as_date(draft: &mut Draft) {
    if draft.has(&Role::Date) || draft.has_milestone(|_| true) {
        return;
    }
    assign_month(draft);
    let is_split = draft.fields.iter().any(|it| it.role == Some((Role::Month, Form::Year)));
    draft.recast(&Role::Month, is_split.then(|| milestone("order")));
}

/// The month of monthly sales or of a month dimension, in one column or two.
pub fn assign_month(draft: &mut Draft) {
    let plain = WHEN | ORDER | SALES | CODE | NAME | START | END | UNKNOWN;
    let is_month = |field: &Field| field.name.any(MONTH) && field.name.only(plain);
    let whole = |f: &Field| (is_month(f) && f.values.are_months() && !f.name.any(KEY)).then_some(0);
    let key = draft.best(|f| (is_month(f) && f.name.any(KEY)).then_some(0));
    let spelled = key.is_some_and(|key| draft.fields[key].values.are_whole_months());
    draft.pick(Role::Month, whole);
    draft.give(key, Role::Month, if spelled { Form::Value } else { Form::Key });
    let year =
        draft.best(|f| (f.name.is(YEAR, plain & !MONTH) && f.values.are_integers()).then_some(0));
    let month = draft.best(|field| {
        let of_year = |text: &str| dates::parse_month_of_year(text.as_bytes()).is_some();
        (is_month(field) && field.values.mostly(of_year)).then_some(0)
    });
    let has_value = draft.fields.iter().any(|f| f.role == Some((Role::Month, Form::Value)));
    if year.is_some() && month.is_some() && !has_value {
        draft.give(year, Role::Month, Form::Year);
        draft.give(month, Role::Month, Form::Month);
    }
}
