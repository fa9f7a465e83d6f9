//! What the templates need to know of the source table's columns.

use milepost_model::{
    Column, DateOrder, DecimalMark, Form, Kind, Mapping, Milestone, Role, Settings, ValueType,
    script::Unsupported,
};

use crate::{quote, template::Values};

/// The roles that the script reads, and what it calls them.
const FIELDS: [(Role, &str); 16] = [
    (Role::Order, "order_number"),
    (Role::Line, "line_number"),
    (Role::Product, "product_code"),
    (Role::ProductName, "product_name"),
    (Role::Customer, "customer_number"),
    (Role::Currency, "currency"),
    (Role::Status, "status"),
    (Role::EventId, "event_id"),
    (Role::Date, "event_time"),
    (Role::EntryDate, "entry_time"),
    (Role::LastModified, "modified_time"),
    (Role::RequestedDate, "requested_time"),
    (Role::Quantity, "quantity"),
    (Role::Amount, "net_amount"),
    (Role::GrossAmount, "gross_amount"),
    (Role::UnitPrice, "unit_price"),
];

/// [`FIELDS`] and, for a table with a date column per milestone, those columns. Milestones count from 1.
fn fields(mapping: &Mapping, milestones: &[&Milestone]) -> Vec<(Role, String)> {
    let mut fields: Vec<_> = FIELDS.into_iter().map(|(role, field)| (role, field.into())).collect();
    if mapping.kind != Kind::Events {
        fields.push((Role::CancelDate, "cancel_time".into()));
        for (Milestone { key, .. }, n) in milestones.iter().zip(1..) {
            fields.push((Role::Milestone(key.clone()), format!("date_{n}")));
            fields.extend(
                (n > 1).then(|| (Role::MilestoneQuantity(key.clone()), format!("quantity_{n}"))),
            );
        }
    }
    fields
}

/// A year-first date, perhaps with a time to the millisecond. An offset never moves a date.
const ISO: &str = "'^([0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[ T](?:[01]?[0-9]|2[0-3]):[0-9]{2}\
    (?::[0-5][0-9](?:[.][0-9]{1,3})?)?)?)(?:(?<=[.][0-9]{3})[0-9]*)?(?:Z| UTC| ?[-+][0-9:]{2,5})?$'";

pub fn has_amounts(mapping: &Mapping) -> bool {
    [Role::Amount, Role::GrossAmount, Role::UnitPrice].iter().any(|role| mapping.has(role))
}

/// Each attribute's column, and its name in the script.
pub fn attributes(mapping: &Mapping) -> impl Iterator<Item = (&Column, String)> {
    (mapping.columns.iter())
        .filter(|column| matches!(column.role, Role::Attribute | Role::ProductName))
        .zip(1..)
        .map(|(column, number): (_, u32)| (column, format!("attribute_{number}")))
}

/// The columns whose role the script can't express.
pub fn refused(mapping: &Mapping) -> impl Iterator<Item = Unsupported> {
    let is_net = !mapping.has(&Role::GrossAmount) && !mapping.has(&Role::UnitPrice);
    mapping.columns.iter().filter_map(move |column| {
        let (name, role) = (column.name.clone(), column.role.clone());
        match column.role {
            Role::Ignore | Role::Measure | Role::OrderMeasure | Role::Rate => None,
            // A discount never applies to a net amount.
            Role::Discount | Role::DiscountPercent | Role::DiscountPerUnit if is_net => None,
            _ if column.form == Form::Key => Some(Unsupported::SurrogateKey { column: name }),
            _ if column.form != Form::Value => {
                Some(Unsupported::PartOfValue { column: name, role })
            }
            Role::Attribute => None,
            Role::Milestone(_) | Role::MilestoneQuantity(_) | Role::CancelDate
                if mapping.kind != Kind::Events =>
            {
                None
            }
            _ if FIELDS.iter().any(|field| field.0 == column.role) => None,
            _ => Some(Unsupported::Role { column: name, role }),
        }
    })
}

pub fn describe(
    mapping: &Mapping,
    settings: &Settings,
    milestones: &[&Milestone],
    values: &mut Values,
) {
    // Beeline heads every column of an extract with its table's name.
    let table = mapping.columns[0].name.split_inclusive('.').next().filter(|table| {
        table.ends_with('.') && mapping.columns.iter().all(|c| c.name.starts_with(table))
    });
    let in_table = |column: &Column| quote::name(&column.name[table.map_or(0, str::len)..]);
    let date_order = mapping.date_order.or(settings.date_order);
    let has_commas = mapping.decimal_mark.or(settings.decimal_mark) == Some(DecimalMark::Comma);

    for (role, field) in &fields(mapping, milestones) {
        let field = field.as_str();
        let Some(column) = mapping.columns.iter().find(|column| column.role == *role) else {
            let (list, kind) = match role.value_type() {
                ValueType::Time => ("absent_figures", "TIMESTAMP_NTZ"),
                ValueType::Number => ("absent_figures", "DECIMAL(19, 4)"),
                _ => ("absent", ""),
            };
            values.add(list, &[("field", field), ("type", kind)]);
            continue;
        };
        let (name, column) = (quote::text(&column.name), in_table(column));
        let lists: &[&str] = match role.value_type() {
            ValueType::Time if date_order.is_some() => &["figures", "all_times", "local_times"],
            ValueType::Time => &["figures", "all_times", "times"],
            ValueType::Number if has_commas => &["figures", "all_numbers", "comma_numbers"],
            ValueType::Number => &["figures", "all_numbers", "point_numbers"],
            _ => &["texts"],
        };
        let digits = if *role == Role::UnitPrice { "18, 6" } else { "19, 4" };
        let item = [("field", field), ("name", &name), ("column", &column), ("digits", digits)];
        lists.iter().for_each(|list| values.add(list, &item));
        match role {
            Role::Order => values.set("order_name", &name),
            Role::Status => values.set("status_name", &name),
            Role::Date => {
                values.set("date_name", &name);
                values.set("date_column", &column);
            }
            _ => {}
        }
    }
    let has_events = mapping.kind == Kind::Events;
    values.flag("events", has_events);
    values.set("lacks_status", if has_events { "counts AND step = 0" } else { "false" });
    // The first value that is set counts, so these serve only a table that lacks the column.
    values.set("status_name", "''");
    values.set("date_column", "NULL");
    for (column, field) in attributes(mapping) {
        values.add("texts", &[("field", &field), ("column", &in_table(column))]);
    }

    values.set("spaces", r"' \t\r\n\u00a0\u202f\u3000\u200b\ufeff'");
    let nulls = r"'', '\\N', 'NULL', 'null', '(null)', '(unknown)', '#N/A'";
    values.set("nulls", nulls);
    values.set("blanks", &(nulls.to_ascii_lowercase() + ", 'na', 'n/a', 'nan', 'nat', 'none'"));
    values.set("iso", ISO);
    let is_day_first = date_order == Some(DateOrder::Dmy);
    values.set("year_first", if is_day_first { "'$3-$2-$1'" } else { "'$3-$1-$2'" });

    let (has_quantities, has_amounts) = (mapping.has(&Role::Quantity), has_amounts(mapping));
    values.set("price_quantity", if has_quantities { "quantity" } else { "1" });
    values.set("no_sales", if has_amounts { "0" } else { "NULL" });
    values.flag(if has_quantities { "with_quantities" } else { "without_quantities" }, true);
    values.flag("with_amounts", has_amounts);
    values.flag(if mapping.has(&Role::EventId) { "ids" } else { "without_ids" }, true);
    values.flag("line_numbers", mapping.has(&Role::Line));
    values.flag("currency_column", mapping.has(&Role::Currency));
    values.flag("currencies", mapping.has(&Role::Currency) && has_amounts);
}
