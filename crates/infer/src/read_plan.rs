//! Tells the readers, which know nothing of orders, how to convert the columns of a mapping.

use milepost_model::{Column, DateOrder, DecimalMark, Form, Kind, Mapping, Role, ValueType};

use milepost_ingest::plan::{
    ColumnPlan, Continuation, Conversion, DatePart, Figure, ReadPlan, RowRules, SplitDate,
};

/// The plan has no constants and no time zone. They can be set afterwards.
pub fn read_plan(mapping: &Mapping) -> ReadPlan {
    let column_plan =
        |column: &Column| ColumnPlan { name: column.name.clone(), conversion: conversion(column) };
    ReadPlan {
        columns: mapping.columns.iter().map(column_plan).collect(),
        split_dates: (0..mapping.columns.len()).filter_map(|at| split_date(mapping, at)).collect(),
        row_rules: row_rules(mapping),
        date_order: mapping.date_order.unwrap_or(DateOrder::Dmy),
        decimal_mark: mapping.decimal_mark.unwrap_or(DecimalMark::Point),
        constants: Vec::new(),
        time_zone: None,
    }
}

fn conversion(column: &Column) -> Option<Conversion> {
    let role = &column.role;
    Some(match (role.value_type(), column.form) {
        _ if *role == Role::Ignore => return None,
        (ValueType::Text, _) | (ValueType::Time, Form::Key) => Conversion::Text {
            is_key: matches!(role, Role::Order | Role::Product | Role::Customer | Role::ListKey),
        },
        (ValueType::Time, Form::Value) => Conversion::Time { is_month: *role == Role::Month },
        (ValueType::Time, Form::Year) => Conversion::Part(DatePart::Year),
        (ValueType::Time, Form::Month) => Conversion::Part(DatePart::Month),
        (ValueType::Time, Form::Day) => Conversion::Part(DatePart::Day),
        (ValueType::Time, Form::Time) => Conversion::Part(DatePart::Time),
        (ValueType::Number, _) => Conversion::Number(match role {
            Role::Quantity | Role::MilestoneQuantity(_) => Figure::Quantity,
            Role::CancelledQuantity | Role::ReturnedQuantity | Role::OpenQuantity => {
                Figure::Quantity
            }
            Role::UnitPrice => Figure::UnitPrice,
            Role::DiscountPercent => Figure::Percentage,
            Role::Discount | Role::DiscountPerUnit => Figure::FractionOrMoney,
            _ if role.is_measure() => Figure::Incidental,
            _ => Figure::Money,
        }),
        (ValueType::Identity, _) => Conversion::Identity,
    })
}

/// The split date whose anchor is the column at `index`, if there is one.
fn split_date(mapping: &Mapping, index: usize) -> Option<SplitDate> {
    let Column { role, form, .. } = &mapping.columns[index];
    let find = |form| mapping.position(role, form);
    let is_anchor = role.value_type() == ValueType::Time && mapping.anchor(role) == Some(index);
    let (anchor_is_year, time) = (*form == Form::Year, find(Form::Time));
    let (month, day) = (find(Form::Month), find(Form::Day));
    (is_anchor && (anchor_is_year || time.is_some())).then_some(SplitDate {
        anchor: index,
        anchor_is_year,
        month,
        day,
        time,
    })
}

fn row_rules(mapping: &Mapping) -> RowRules {
    let column = |role: &Role| mapping.anchor(role).or_else(|| mapping.position(role, Form::Key));
    let columns_where = |test: fn(&Role) -> bool| {
        (0..mapping.columns.len()).filter(|&at| test(&mapping.columns[at].role)).collect()
    };
    let lookup_key = |role: Role| mapping.position(&role, Form::Key).or_else(|| column(&role));
    let required = match mapping.kind {
        Kind::Events => [column(&Role::Order), column(&Role::Date)],
        Kind::MilestoneColumns | Kind::OrderLines => [column(&Role::Order), None],
        Kind::MonthlySales => [column(&Role::Month), column(&Role::Amount)],
        Kind::Lookup if mapping.is_statement() => [column(&Role::Month), None],
        Kind::Lookup => [mapping.lookup_subject().and_then(lookup_key), None],
    };
    let product = column(&Role::Product).or_else(|| column(&Role::ProductName));
    let dates: Vec<usize> =
        mapping.milestones().filter_map(|key| column(&Role::Milestone(key.into()))).collect();
    let own_date = column(&Role::Milestone("order".into()));
    let order_date = own_date.or(dates.first().copied());
    RowRules {
        required: required.into_iter().flatten().collect(),
        watched: required.into_iter().chain([product, order_date]).flatten().collect(),
        reserve: column(&Role::Status),
        essential: columns_where(is_essential),
        typed: columns_where(|role| role.value_type() != ValueType::Text && !role.is_measure()),
        figures: columns_where(|role| role.value_type() == ValueType::Number && !role.is_measure()),
        continuation: (column(&Role::Order).zip(product))
            .filter(|_| mapping.kind != Kind::Events)
            .map(|(key, detail)| Continuation { key, detail, dates, own_date }),
        subtotal_labels: product
            .filter(|_| mapping.kind == Kind::MonthlySales || mapping.is_statement()),
        is_list: mapping.kind == Kind::Lookup && !mapping.is_statement(),
    }
}

/// A milestone's date or quantity is empty while a line waits for it, so a writer may leave it out.
fn is_essential(role: &Role) -> bool {
    match role {
        Role::MilestoneQuantity(_)
        | Role::CancelledQuantity
        | Role::ReturnedQuantity
        | Role::OpenQuantity => false,
        Role::Order | Role::Product | Role::Status | Role::Date | Role::Currency => true,
        other => other.value_type() == ValueType::Number && !other.is_measure(),
    }
}
