//! Gives each column of each file its slot.

use std::collections::BTreeSet;

use milepost_ingest::header;
use milepost_model::{
    Form, Kind, Mapping, Role, ValueType,
    plan::{Attribute, ExtractId, FileSchema, Schema, Slot},
    question::FilesFault,
};
use milepost_stage::SourceFile;
use milepost_store::file_rows::FileRows;

use crate::{joins, pool::column_key, slots::columns_by_slot};

/// Every file's extract is left at the default.
pub fn decide(sources: &[SourceFile]) -> Schema {
    let (attributes, attribute_columns) = attributes(sources);
    let milestones: BTreeSet<&str> =
        sources.iter().flat_map(|it| it.rows.mapping.milestones()).collect();
    let dated_milestones = milestones.into_iter().map(Into::into).collect();
    let mut schema = Schema { attributes, dated_milestones, files: Vec::new() };
    for (source, attributes) in sources.iter().zip(&attribute_columns) {
        let mut columns = columns_by_slot(&source.rows, &schema);
        for &(slot, column) in attributes {
            columns[slot].get_or_insert(column);
        }
        let product_slot = joins::product_slot(&source.rows, sources, &attribute_columns);
        columns[product_slot] = columns[Slot::PRODUCT].take();
        let mapping = &source.rows.mapping;
        schema.files.push(FileSchema {
            kind: mapping.kind,
            extract: ExtractId::default(),
            columns,
            product_slot,
            names_lines: mapping.names_lines(),
        });
    }
    schema
}

/// A column of a warehouse's date keys, where no file says which dates they stand for.
pub fn unexplained_date_keys(sources: &[SourceFile]) -> Option<FilesFault> {
    let is_calendar = |mapping: &Mapping| {
        let explains = |role| {
            mapping.lookup_subject().as_ref() == Some(role) && mapping.anchor(role).is_some()
        };
        mapping.kind == Kind::Lookup && [Role::Date, Role::Month].iter().any(explains)
    };
    if sources.iter().any(|source| is_calendar(&source.rows.mapping)) {
        return None;
    }
    sources.iter().filter(|source| source.rows.mapping.kind != Kind::Lookup).find_map(|source| {
        let mut columns = source.rows.mapping.columns.iter();
        let keys =
            columns.find(|it| it.form == Form::Key && it.role.value_type() == ValueType::Time)?;
        Some(FilesFault::UnexplainedDateKeys {
            name: source.place.name.clone(),
            column: keys.name.clone(),
        })
    })
}

/// All attributes, and for each source the slot of each column that gives one.
fn attributes(sources: &[SourceFile]) -> (Vec<Attribute>, Vec<Vec<(Slot, usize)>>) {
    let mut found = Vec::new();
    let columns: Vec<_> = sources.iter().map(|it| name_attributes(&it.rows, &mut found)).collect();
    let mut sorted = found.clone();
    sorted.sort_by_cached_key(|it| (!it.is_product_name, it.name.to_lowercase(), it.name.clone()));
    let slots: Vec<Slot> = (found.iter())
        .map(|own| Slot::attribute(sorted.iter().position(|it| it == own).expect("the same list")))
        .collect();
    let with_slots = |pairs: Vec<(usize, usize)>| {
        pairs.into_iter().map(|(attribute, column)| (slots[attribute], column)).collect()
    };
    (sorted, columns.into_iter().map(with_slots).collect())
}

/// Adds the file's attributes to those known, and pairs the index of each with its column.
fn name_attributes(rows: &FileRows, known: &mut Vec<Attribute>) -> Vec<(usize, usize)> {
    let mapping = &rows.mapping;
    let subject = mapping.lookup_subject().filter(|_| mapping.kind == Kind::Lookup);
    let prefix = match subject {
        None => None,
        Some(Role::Product) => Some("product"),
        Some(Role::Customer) => Some("customer"),
        Some(_) => return Vec::new(),
    };
    let mut pairs = Vec::new();
    for (index, column) in mapping.columns.iter().enumerate() {
        let is_product_name = column.role == Role::ProductName;
        // A margin or a trailing separator makes a column with no name and no values.
        let is_margin =
            rows.dictionaries[index].len() == 1 && column.name == header::unnamed(index);
        if column.role != Role::Attribute && !is_product_name || is_margin {
            continue;
        }
        // A product's `name` and a customer's `name` are different things.
        let clashes = |other: &Attribute| {
            other.name == column.name && other.subject.is_some() && other.subject != subject
        };
        let name = match prefix.filter(|_| known.iter().any(clashes)) {
            Some(prefix) => format!("{prefix} {}", column.name),
            None => column.name.clone(),
        };
        let is_same = |other: &Attribute| {
            column_key(&other.name) == column_key(&name)
                && (other.name == name || !mapping.names().contains(&other.name))
                || is_product_name && other.is_product_name
        };
        let at = known.iter().position(is_same).unwrap_or_else(|| {
            known.push(Attribute { name, is_product_name, subject: None });
            known.len() - 1
        });
        known[at].is_product_name |= is_product_name;
        known[at].subject = known[at].subject.take().or(subject.clone());
        pairs.push((at, index));
    }
    pairs
}
