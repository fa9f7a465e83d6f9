//! Chooses the sheets of a workbook that are read. Reports and pivot tables would count twice.

use std::cmp::Reverse;

use milepost_ingest::header::known_names;
use milepost_model::{Kind, Mapping, Role};

use crate::{
    pool::{self, FileSample},
    recognise::propose,
    tables,
};

/// The indexes of the sheets to read, rising.
pub fn choose(sheets: &[FileSample]) -> Vec<usize> {
    // Familiar column names count first, since a report or a list of codes can be large too.
    let rank = |&index: &usize| {
        let FileSample { sample, place, .. } = sheets[index];
        let filled = sample.rows.iter().flatten().filter(|text| !text.is_empty()).count();
        (
            known_names(&sample.names) >= 3 && filled > 0,
            !place.is_hidden_sheet,
            filled,
            Reverse(index),
        )
    };
    let mut tables = tables::group(sheets);
    tables.sort_by_cached_key(|table| Reverse(table.iter().map(rank).max()));
    let mapping = |table: &Vec<usize>| {
        let members: Vec<&FileSample> = table.iter().map(|&index| &sheets[index]).collect();
        propose(&pool::pooled(&members), &members[0].place.title)
    };
    let wanted = match tables.len() {
        0 | 1 => (0..tables.len()).collect(),
        _ => joined(&tables.iter().map(mapping).collect::<Vec<_>>()),
    };
    let mut chosen: Vec<usize> =
        wanted.into_iter().flat_map(|table| tables[table].clone()).collect();
    chosen.sort_unstable();
    chosen
}

/// Which tables to read, given the likeliest first: the orders, then their lines if they have
/// none, then a list of each thing that they refer to.
fn joined(mappings: &[Mapping]) -> Vec<usize> {
    let first = |wanted: &dyn Fn(&Mapping) -> bool| {
        mappings.iter().position(|it| it.missing().is_empty() && wanted(it))
    };
    let is_dated = |it: &Mapping| matches!(it.kind, Kind::Events | Kind::MilestoneColumns);
    let joins = |it: &Mapping| is_dated(it) || matches!(it.kind, Kind::OrderLines | Kind::Lookup);
    let Some(orders) = first(&is_dated).filter(|_| first(&joins) == Some(0)) else {
        return vec![0];
    };
    let lines =
        first(&|it| it.kind == Kind::OrderLines).filter(|_| !mappings[orders].names_products());
    let list = |role: Role| {
        first(&|it| {
            let describes = [Role::Attribute, Role::ProductName, Role::StatusName]
                .iter()
                .any(|role| it.has(role));
            it.kind == Kind::Lookup && it.lookup_subject().as_ref() == Some(&role) && describes
        })
    };
    let lists = [Role::Product, Role::Customer, Role::Status].map(list);
    [Some(orders), lines].into_iter().chain(lists).flatten().collect()
}
