//! Budgets, ledgers and opening balances. Only a name can tell one from sales, so it has to say so.

use milepost_ingest::sample::Sample;
use milepost_model::{Form, Kind, Mapping, Role};
use milepost_vocabulary::{
    ideas::*,
    name::Name,
    rows::{LEDGER, OPENING, PLAN},
};

use super::{draft::Draft, field::Field, keys, lookup::own_title, money_names::amount_rank, times};

pub fn statement(sample: &Sample, title: &str) -> Option<Mapping> {
    // Sales that stand beside their target, in a table of several columns, are still sales.
    let is_short = sample.names.len() <= 5;
    if role_named(title).is_none()
        && !(is_short && sample.names.iter().any(|it| role_named(it).is_some()))
    {
        return None;
    }
    let mut draft = Draft::new(sample);
    times::assign_month(&mut draft);
    draft.pick(Role::Month, |it| it.values.are_spelled_dates().then_some(0));
    draft.pick(Role::Month, |it| (it.values.numbers < 0.5 && it.values.are_months()).then_some(0));
    let is_figure = |it: &Field| {
        it.values.numbers > 0.8
            && !it.name.any(
                ID | CODE | KEY | SKU | YEAR | QUANTITY | COUNT | PERCENT | RATE | PRICE | COST,
            )
    };
    for role in Role::OF_STATEMENTS {
        let is_named = |it: &Field| role_named(&sample.names[it.column]).as_ref() == Some(&role);
        draft.pick(role.clone(), |it| {
            (is_figure(it) && is_named(it)).then_some(i32::from(it.name.any(SALES | AMOUNT)))
        });
    }
    let has_figures = |draft: &Draft| Role::OF_STATEMENTS.iter().any(|role| draft.has(role));
    let is_sum = |it: &Field| is_figure(it) && amount_rank(&it.name).is_some();
    match role_named(title) {
        Some(role) if !has_figures(&draft) => {
            let is_only = draft.free().filter(|it| is_figure(it)).count() == 1;
            draft.pick(role, |it| (is_sum(it) || is_only && is_figure(it)).then_some(0));
        }
        None if draft.free().any(is_sum) => return None,
        _ => {}
    }
    keys::assign(&mut draft);
    for field in &mut draft.fields {
        let is_key = |role: &Role| {
            matches!(
                role,
                Role::Product | Role::ProductName | Role::Customer | Role::Currency | Role::Month
            )
        };
        field.role.take_if(|(role, form)| {
            !is_key(role) && !Role::OF_STATEMENTS.contains(role) || *form == Form::Key
        });
    }
    // A ledger has entries on any day. Any other such table is a log, unless it is short and named so.
    let is_by_day = draft.holder(&Role::Month).is_some_and(|it| {
        it.values.are_spelled_dates() && !it.values.are_whole_months() && it.values.distinct > 12
    });
    let is_named_so = sample.names.len() <= 5 && role_named(own_title(title)).is_some();
    if is_by_day && !draft.has(&Role::Ledger) && !is_named_so {
        return None;
    }
    let mapping = draft.finish(Kind::Lookup);
    (mapping.is_statement() && mapping.missing().is_empty()).then_some(mapping)
}

fn role_named(name: &str) -> Option<Role> {
    match () {
        _ if OPENING.is_in(name) => Some(Role::OpeningBalance),
        _ if LEDGER.is_in(name) => Some(Role::Ledger),
        _ if PLAN.is_in(name) || Name::read(name).any(BUDGET) => Some(Role::Budget),
        _ => None,
    }
}
