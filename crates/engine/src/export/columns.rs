//! The snapshot's columns, for the export and the grid alike.

use std::{ops::Range, sync::Arc};

use foldhash::HashSet;
use milepost_model::plan::Slot;
use milepost_model::plan::step::CANCEL;
use milepost_model::{
    Arrange, Stamp,
    query::Measure,
    report::{
        lags::Step,
        lines::{COUNTED_AMOUNT, COUNTED_QUANTITY, ValueKind},
    },
};
use milepost_store::texts::Texts;
use milepost_words::en::reports;

use super::{forecast, lag_columns};
use crate::{
    aggregate::{Scope, Valuation},
    block::{ATTRIBUTES, CURRENCY, CUSTOMER},
    dataset::Dataset,
    line::{Line, Oddities},
    report::column::{self, Column},
};

pub fn all(data: &Dataset) -> Vec<Column> {
    with(data, Vec::new())
}

/// With what each line adds to the figure that selected it, where that isn't simply its amount,
/// and with its lag in the `step` that selected it.
pub fn listed(scope: &Scope, valuation: Valuation, step: Option<Step>) -> Vec<Column> {
    let Scope { data, query, .. } = *scope;
    let is_in_quantities = !data.has_amounts() || query.balance.measure == Measure::Quantity;
    let counted = match valuation {
        Valuation::Ordered => None,
        Valuation::NetSales { .. } if is_in_quantities => {
            Some(Column::decimal(COUNTED_QUANTITY, move |line| valuation.quantity(line)))
        }
        _ => data.has_amounts().then(|| {
            Column::decimal(COUNTED_AMOUNT, move |line| {
                line.amount().map(|_| valuation.amount(line))
            })
        }),
    };
    let lag = step.into_iter().flat_map(|step| lag_columns::of(scope, step));
    // The snapshot export ignores the query's selection, and so values lines as they were ordered.
    let is_forecast = valuation != Valuation::Ordered && query.lines.selection.set.is_forecast();
    let arrivals = if is_forecast { forecast::columns(&scope.forecast()) } else { Vec::new() };
    with(data, counted.into_iter().chain(lag).chain(arrivals).collect())
}

fn with(data: &Dataset, last: Vec<Column>) -> Vec<Column> {
    let mut columns = vec![column::order_number(data), column::product_code(data)];
    if data.catalog.any_file_has(Slot::LINE) {
        let numbers = data.catalog.line_numbers.clone();
        columns.push(Column::coded("line_number", numbers, |line| line.line_number()));
    }
    columns.extend([Column::dimension(data, "customer_number", CUSTOMER), column::order_amount()]);
    if data.texts(CURRENCY).len() > 1 {
        columns.push(Column::dimension(data, "currency", CURRENCY));
    }
    for at in 0..data.milestones.len() {
        columns.extend([column::milestone_date(data, at), milestone_quantity(data, at)]);
    }
    let cancel_kind = column::stamp_kind(data, CANCEL.into());
    columns.extend([
        Column::stamp("cancel_date", cancel_kind, |line| line.cancel_stamp()),
        Column::stamp("request_delivery_date", ValueKind::Date, |line| {
            line.requested().map(Stamp::date)
        }),
    ]);
    if [Slot::REFUND, Slot::RETURNED_QUANTITY].iter().any(|&it| data.catalog.any_file_has(it)) {
        columns.push(Column::decimal("refund_amount", |line| Some(line.refund()?.amount)));
    }
    let attributes =
        columns.len()..columns.len() + data.catalog.attributes.len() + data.catalog.measures.len();
    for (at, attribute) in data.catalog.attributes.iter().enumerate() {
        let column = Column::dimension(data, &attribute.name, ATTRIBUTES + at);
        let is_looked_up = attribute.subject.is_some();
        columns.push(if is_looked_up { column.showing_unknown() } else { column });
    }
    for (at, name) in data.catalog.measures.iter().enumerate() {
        columns.push(Column::decimal(name, move |line| line.measure(at)));
    }
    columns.extend(progress(data));
    columns.extend(last_dates(data));
    columns.extend(last);
    rename_clashes(&mut columns, attributes);
    columns
}

fn milestone_quantity(data: &Dataset, milestone: usize) -> Column {
    let name = format!("{}_quantity", data.milestones[milestone].name);
    Column::decimal(&name, move |line| match milestone {
        0 => line.quantity().filter(|_| line.reached(0).is_some() || line.amount().is_some()),
        _ => line.moved(milestone),
    })
}

/// How far each line has got. The states are fixed names, like those of the columns.
fn progress(data: &Dataset) -> [Column; 4] {
    let states = dictionary(["", "cancelled", "completed", "open"]);
    let state = |line: Line| match (line.cancelled(), line.is_open()) {
        (Some(_), _) => 1,
        (None, false) => 2,
        (None, true) => 3,
    };
    let names = data.milestones.iter().map(|milestone| milestone.name.as_str());
    let stages = dictionary([""].into_iter().chain(names));
    let flags = dictionary(Oddities::every_set().map(|set| reports::flags(set.iter())));
    let has_amounts = data.has_amounts();
    [
        Column::coded("state", states, state),
        Column::coded("stage", stages, |line| line.stage() as u32 + 1),
        Column::integer("idle_days", |line| line.is_open().then(|| line.idle_days())?),
        Column::coded("flags", flags, move |line| line.oddities(has_amounts).code()),
    ]
}

/// For each milestone after the first that some line reaches in several events.
fn last_dates(data: &Dataset) -> impl Iterator<Item = Column> {
    (1..data.milestones.len()).filter(|&at| data.has_repeated(at)).map(|at| {
        let name = format!("{}_last_date", data.milestones[at].name);
        Column::stamp(&name, column::stamp_kind(data, at), move |line| line.last_stamp(at))
    })
}

/// An attribute keeps its own name, unless another column has it. DuckDB, Spark and Excel's tables
/// take names that differ only in case for the same.
fn rename_clashes(columns: &mut [Column], attributes: Range<usize>) {
    let mut turns: Vec<usize> = (0..columns.len()).collect();
    turns.arrange_by_key(|at| attributes.contains(at).then(|| columns[*at].heading.name.clone()));
    let mut taken = HashSet::default();
    for at in turns {
        let name = &mut columns[at].heading.name;
        while !taken.insert(name.to_lowercase()) {
            *name += if attributes.contains(&at) { "_attribute" } else { "_2" };
        }
    }
}

fn dictionary<T: AsRef<str>>(entries: impl IntoIterator<Item = T>) -> Arc<Texts> {
    let mut texts = Texts::default();
    entries.into_iter().for_each(|entry| texts.push(entry.as_ref().as_bytes()));
    Arc::new(texts)
}
