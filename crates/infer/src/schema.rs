//! Gives each column of each file its slot.

use std::collections::{BTreeMap, BTreeSet};

use milepost_ingest::header;
use milepost_model::{
    Arrange, Form, Kind, Mapping, Role, ValueType,
    plan::{Attribute, ExtractId, FileSchema, Schema, Slot},
    question::FilesFault,
};
use milepost_stage::SourceFile;
use milepost_store::file_rows::FileRows;
use milepost_vocabulary::{ideas::*, name::Name};

use crate::{
    joins::{self, Referrer},
    measures,
    pool::column_key,
    relate::references::KEY_WORDS,
    slots::columns_by_slot,
};

/// Every file's extract is left at the default.
pub fn decide(sources: &[SourceFile]) -> Schema {
    let referrers: Vec<_> = sources.iter().map(|it| joins::referrer(it, sources)).collect();
    let (attributes, attribute_columns) = attributes(sources, &referrers);
    let milestones: BTreeSet<&str> =
        sources.iter().flat_map(|it| it.rows.mapping.milestones()).collect();
    let dated_milestones = milestones.into_iter().map(Into::into).collect();
    let mut schema =
        Schema { attributes, dated_milestones, measures: measures::of(sources), files: Vec::new() };
    for ((source, attributes), referrer) in sources.iter().zip(&attribute_columns).zip(referrers) {
        let mut columns = columns_by_slot(&source.rows, &schema);
        for &(slot, column) in attributes {
            columns[slot].get_or_insert(column);
        }
        let joined = referrer.and_then(|Referrer { source, column }| {
            attribute_columns[source].iter().find(|it| it.1 == column)
        });
        let join_slot = joined.map_or(Slot::PRODUCT, |it| it.0);
        if referrer.is_some() {
            columns[Slot::PRODUCT] = None;
            columns[join_slot] = joins::key_of(source);
        }
        let mapping = &source.rows.mapping;
        schema.files.push(FileSchema {
            kind: mapping.kind,
            extract: ExtractId::default(),
            columns,
            join_slot,
            names_lines: mapping.names_lines(),
        });
    }
    find_names(&mut schema, sources);
    schema
}

/// Marks the attributes by which products, customers and the keys of lists are shown.
fn find_names(schema: &mut Schema, sources: &[SourceFile]) {
    let mut found: BTreeMap<Slot, (i32, usize)> = BTreeMap::new();
    let mut previous = None;
    for (file, source) in schema.files.iter().zip(sources) {
        let mapping = &source.rows.mapping;
        // Only a list's rows have a say, so further files of a table of orders add nothing.
        if previous.replace(mapping) == Some(mapping) && mapping.kind != Kind::Lookup {
            continue;
        }
        let subject = mapping.lookup_subject().filter(|_| mapping.kind == Kind::Lookup);
        for (index, slot) in schema.attribute_slots().enumerate() {
            let Some(column) = file.columns[slot].map(|at| &mapping.columns[at]) else { continue };
            let name = Name::read_qualified(&column.name);
            let of_list = [
                (NAME, 0, 3),
                (NAME, UNKNOWN | DESCRIPTOR | VENDOR | CARRIER | CUSTOMER, 2),
                (DESCRIPTION, 0, 1),
            ];
            let (keys, score) = match (&column.role, &subject) {
                (Role::ProductName, _) => (Slot::PRODUCT, Some(0)),
                (Role::Attribute, Some(Role::ListKey)) => (file.join_slot, name.fit(&of_list)),
                (Role::Attribute, Some(Role::Customer)) if !name.all(CUSTOMER | NAME) => {
                    (Slot::CUSTOMER, name.fit(&of_list))
                }
                (Role::Attribute, None | Some(Role::Customer)) => {
                    (Slot::CUSTOMER, name.fit(&[(CUSTOMER | NAME, 0, 4)]))
                }
                _ => continue,
            };
            // A first name or a brand's name is shared by many keys, and so names none of them.
            let distinct =
                source.rows.dictionaries[file.columns[slot].unwrap_or_default()].len() as u64;
            let is_distinctive = subject.is_none()
                || keys == Slot::PRODUCT
                || distinct * 10 > source.rows.tally.used * 9;
            if let Some(score) = score.filter(|_| is_distinctive) {
                let best = found.entry(keys).or_insert((score, index));
                *best = if score > best.0 { (score, index) } else { *best };
            }
        }
    }
    found.into_iter().for_each(|(keys, (_, index))| schema.attributes[index].names = Some(keys));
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
fn attributes(
    sources: &[SourceFile],
    referrers: &[Option<Referrer>],
) -> (Vec<Attribute>, Vec<Vec<(Slot, usize)>>) {
    let mut found = Vec::new();
    let name = |(source, referrer): (&SourceFile, &Option<Referrer>)| match source
        .rows
        .mapping
        .has(&Role::ListKey)
    {
        true => referrer.map_or(Vec::new(), |referrer| {
            name_list_attributes(source, sources, referrer, &mut found)
        }),
        false => name_attributes(&source.rows, &mut found),
    };
    let columns: Vec<_> = sources.iter().zip(referrers).map(name).collect();
    let mut sorted = found.clone();
    sorted.arrange_by_key(|it| (!it.is_product_name, it.name.to_lowercase(), it.name.clone()));
    let slots: Vec<Slot> = (found.iter())
        .map(|own| Slot::attribute(sorted.iter().position(|it| it == own).expect("the same list")))
        .collect();
    let with_slots = |pairs: Vec<(usize, usize)>| {
        pairs.into_iter().map(|(attribute, column)| (slots[attribute], column)).collect()
    };
    (sorted, columns.into_iter().map(with_slots).collect())
}

/// A store's `city` is not the customer's, so a name that another table has too, or that says as
/// little as `name`, starts with what the list is of.
fn name_list_attributes(
    list: &SourceFile,
    sources: &[SourceFile],
    referrer: Referrer,
    known: &mut Vec<Attribute>,
) -> Vec<(usize, usize)> {
    let referring = &sources[referrer.source].rows.mapping.columns[referrer.column].name;
    let subject = Some(Name::read(referring).words_without(KEY_WORDS)).filter(|it| !it.is_empty());
    let subject = subject.as_ref().unwrap_or(referring);
    let is_elsewhere = |name: &str| {
        let others = sources
            .iter()
            .filter(|it| it.table != list.table)
            .flat_map(|it| &it.rows.mapping.columns);
        others
            .filter(|it| matches!(it.role, Role::Attribute | Role::ProductName))
            .any(|it| column_key(&it.name) == column_key(name))
    };
    let columns = list.rows.mapping.columns.iter().enumerate();
    let attribute = |(index, column): (usize, &milepost_model::Column)| {
        let is_vague =
            Name::read(&column.name).is(NAME | DESCRIPTION, 0) || is_elsewhere(&column.name);
        let name =
            if is_vague { format!("{subject} {}", column.name) } else { column.name.clone() };
        let at = known.iter().position(|it| it.name == name).unwrap_or_else(|| {
            known.push(Attribute {
                name,
                is_product_name: false,
                names: None,
                subject: Some(Role::ListKey),
            });
            known.len() - 1
        });
        (at, index)
    };
    columns.filter(|(_, it)| it.role == Role::Attribute).map(attribute).collect()
}

/// Adds the file's attributes to those known, and pairs the index of each with its column.
fn name_attributes(rows: &FileRows, known: &mut Vec<Attribute>) -> Vec<(usize, usize)> {
    let mapping = &rows.mapping;
    let subject = mapping.lookup_subject().filter(|_| mapping.kind == Kind::Lookup);
    let prefix = match subject {
        _ if mapping.is_statement() => return Vec::new(),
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
        let namesake = known.iter().position(|other| other.name == name && !is_product_name);
        let at = namesake.or_else(|| known.iter().position(is_same)).unwrap_or_else(|| {
            known.push(Attribute { name, is_product_name, names: None, subject: None });
            known.len() - 1
        });
        known[at].is_product_name |= is_product_name;
        known[at].subject = known[at].subject.take().or(subject.clone());
        pairs.push((at, index));
    }
    pairs
}
