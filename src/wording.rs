//! Looks up the names that a query or a selection refers to, and has the catalogue describe it.

use leptos::prelude::ReadUntracked;
use milepost_model::{
    Query, Role,
    inventory::Inventory,
    query::{Booking, Dimension, Filter},
    report::{Member, lags::Step},
    selection::{LineSet, Passage, Selection},
};
use milepost_words::{self as words, labels, page::format};

use crate::state::{Shown, app};

/// A filter's description names at most this many of its values.
const MOST_VALUES: usize = 3;

/// A member's name with its key, which tells apart products of one name.
pub fn member(dimension: &Dimension, member: &Member) -> String {
    match &member.name {
        Some(name) if *name != member.key => words::page::common::name_and_key(name, &member.key),
        _ => labels::member(&app().inventory.read_untracked(), dimension, member),
    }
}

/// The name of the value that a query holds by this key.
fn name_of(dimension: &Dimension, key: &str) -> String {
    let member = Member { key: key.to_owned(), name: Some(app().name_of(dimension, key)) };
    labels::member(&app().inventory.read_untracked(), dimension, &member)
}

/// The attributes that name products, and so say nothing that the product doesn't.
pub fn product_name_columns(inventory: &Inventory) -> impl Iterator<Item = &str> {
    let columns = inventory.files.iter().flat_map(|file| &file.mapping.columns);
    columns.filter(|column| column.role == Role::ProductName).map(|column| column.name.as_str())
}

pub fn filter(Filter { dimension, values }: &Filter) -> String {
    let names: Vec<_> =
        values.iter().take(MOST_VALUES).map(|key| name_of(dimension, key)).collect();
    words::page::selection::filter(dimension, &names, values.len() - names.len())
}

/// `None` where sales are booked at the order date, as they are by default.
pub fn booking(booking: &Booking, inventory: &Inventory) -> Option<String> {
    let name = match booking {
        Booking::Order => return None,
        Booking::Milestone(key) => Some(labels::milestone(
            inventory,
            inventory.milestones.iter().find(|it| it.key == *key)?,
        )),
        Booking::Earliest => None,
    };
    Some(words::page::selection::booked_at(name.as_deref()))
}

/// `None` for calendar months.
pub fn weeks(query: &Query) -> Option<String> {
    query.weeks.pattern.map(|_| words::page::period::weeks_in_force(query.weeks))
}

/// The as-of date, the currency, the filters and the booking, and whether the figures are invented.
pub fn scope(shown: &Shown) -> String {
    let dates = shown.query.dates;
    let sample = shown.inventory.has_sample().then(|| words::page::sample::LABEL.to_owned());
    let mut labels = Vec::from_iter(sample);
    labels.push(words::page::common::as_of(shown.report.as_of));
    labels.extend(shown.currency().map(str::to_owned));
    labels.extend(shown.query.filters.iter().map(filter));
    labels.extend(dates.is_set().then(|| words::page::selection::order_dates(dates)));
    labels.extend(weeks(&shown.query));
    labels.extend(booking(&shown.query.balance.booking, &shown.inventory));
    format::side_by_side(labels)
}

/// Empty where every line is selected.
pub fn selection(shown: &Shown, Selection { set, member, except, ordered }: &Selection) -> String {
    let group = &shown.query.group;
    let mut labels = Vec::from_iter(line_set(shown, set));
    labels.extend(
        member.iter().map(|key| words::page::selection::member(group, &name_of(group, key))),
    );
    labels
        .extend((!except.is_empty()).then(|| words::page::selection::all_but(group, except.len())));
    labels.extend(ordered.is_set().then(|| words::page::selection::order_dates(*ordered)));
    format::side_by_side(labels)
}

/// With its statuses as the screen names them.
fn labelled(shown: &Shown, passage: &Passage) -> Passage {
    match passage {
        Passage::Took(path) => Passage::Took(labels::path(&shown.inventory, path)),
        Passage::Had(status) => Passage::Had(shown.status(status)),
        Passage::WaitsAt(status) => Passage::WaitsAt(shown.status(status)),
        Passage::Moved(from, to) => Passage::Moved(shown.status(from), shown.status(to)),
        Passage::Repeated | Passage::Held | Passage::StillHeld => passage.clone(),
    }
}

fn line_set(shown: &Shown, set: &LineSet) -> Option<String> {
    let name = |stage: Option<usize>| stage.map(|stage| shown.milestone(stage));
    Some(match *set {
        LineSet::All => return None,
        LineSet::Reached(milestone) => words::page::selection::reached(&shown.milestone(milestone)),
        LineSet::Cancelled => words::page::selection::CANCELLED.to_owned(),
        LineSet::Open { stage, idle } => words::page::selection::open(name(stage).as_deref(), idle),
        LineSet::Backlog { month, stage } => {
            words::page::selection::backlog(name(stage).as_deref(), month)
        }
        LineSet::Flow { month, flow } => words::page::selection::flow(flow, month),
        LineSet::Lag { from, to, lines } => {
            words::page::selection::lag(&shown.step(Step { from, to }), lines, shown.lag_unit())
        }
        LineSet::Moved { first, last } => words::page::selection::moved(first, last),
        LineSet::MovedOn { from, to } => words::page::selection::moved_on(from, to),
        LineSet::FlowValue { month, flow } => words::page::selection::flow_value(flow, month),
        LineSet::Undated => words::page::selection::UNDATED.to_owned(),
        LineSet::Due { from, to, on_time } => words::page::selection::due(from, to, on_time),
        LineSet::OpenOn(day) => words::page::period::open_on(day),
        LineSet::DueWithGrace { requested, grace_days, on_time } => {
            words::page::selection::due_with_grace(requested, grace_days, on_time)
        }
        LineSet::Rolled { from, to, term } => words::page::selection::rolled(from, to, term),
        LineSet::Standing(standing) => words::page::forecast::standing(standing).to_owned(),
        LineSet::AtRisk => words::page::forecast::OVERDUE_OR_LIKELY_LATE.to_owned(),
        LineSet::Passage(ref passage) => words::page::paths::passage(&labelled(shown, passage)),
        LineSet::Odd(oddity) => words::page::selection::oddity(oddity),
    })
}
