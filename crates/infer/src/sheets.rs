//! Chooses the sheets of a workbook that are read. Reports and pivot tables would count twice.

use std::cmp::Reverse;

use foldhash::HashMap;
use milepost_ingest::{dates, header::known_names, limits::SAMPLE_ROWS, sample::Sample};
use milepost_model::{Arrange, Kind, Mapping, Role};

use crate::{
    pool::{self, FileSample},
    relate::{self, Standing, Table},
    tables,
};

/// The indexes of the sheets to read, rising.
pub fn choose(sheets: &[FileSample]) -> Vec<usize> {
    if let [_] = sheets {
        return vec![0];
    }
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
    tables.arrange_by_key(|table| Reverse(table.iter().map(rank).max()));
    let wanted = match tables.len() {
        0 | 1 => (0..tables.len()).collect(),
        _ => {
            let pooled = |table: &Vec<usize>| {
                pool::pooled(&table.iter().map(|&index| &sheets[index]).collect::<Vec<_>>())
            };
            let samples: Vec<_> = tables.iter().map(pooled).collect();
            let related = tables
                .iter()
                .zip(&samples)
                .map(|(table, sample)| Table::new(sample, &sheets[table[0]].place.title, None));
            joined(related.collect())
        }
    };
    let mut chosen: Vec<usize> =
        wanted.into_iter().flat_map(|table| tables[table].clone()).collect();
    chosen.arrange();
    let is_extract_of =
        |part: usize, whole: usize| is_extract(sheets[part].sample, sheets[whole].sample);
    let stands_alone = |&part: &usize| !chosen.iter().any(|&whole| is_extract_of(part, whole));
    chosen.iter().copied().filter(stands_alone).collect()
}

/// Whether a sheet only repeats some of a longer one's rows, as a project's sheet does beside that
/// of all projects. Texts get retyped in such copies, so rows are compared by their dates and figures.
fn is_extract(part: &Sample, whole: &Sample) -> bool {
    const LEAST_ROWS: usize = 10;
    let is_complete = (LEAST_ROWS..SAMPLE_ROWS).contains(&part.rows.len());
    if !is_complete || part.names != whole.names || part.rows.len() >= whole.rows.len() {
        return false;
    }
    let is_figure = |text: &&String| text.parse::<f64>().is_ok();
    let values = |row: &Vec<String>| -> Option<Vec<String>> {
        let is_date = |text: &&String| !is_figure(text) && is_iso_date(text);
        let date = row.iter().find(is_date)?;
        Some(row.iter().filter(is_figure).chain([date]).cloned().collect())
    };
    let mut unmatched: HashMap<Vec<String>, usize> = HashMap::default();
    whole.rows.iter().filter_map(values).for_each(|row| *unmatched.entry(row).or_default() += 1);
    let dated: Vec<_> = part.rows.iter().filter_map(values).collect();
    let take = |row: &Vec<String>| {
        let left = unmatched.get_mut(row).filter(|left| **left > 0 && row.len() > 2);
        left.map(|left| *left -= 1).is_some()
    };
    // The one row that may have no date is a total.
    dated.len() + 1 >= part.rows.len() && dated.iter().all(take)
}

/// A workbook's dates are spelled so in its sample.
fn is_iso_date(text: &str) -> bool {
    dates::common::iso(text.as_bytes()).is_some()
}

/// Which tables to read, given the likeliest first: the orders, whatever shares their key and adds
/// lines or dates that they lack, and the lists that describe what they refer to.
fn joined(mut tables: Vec<Table>) -> Vec<usize> {
    relate::settle(&mut tables);
    let has_orders =
        |table: &Table| table.standing == Standing::Orders && table.mapping.missing().is_empty();
    let is_dated = |table: &Table| has_orders(table) && table.mapping.kind != Kind::OrderLines;
    let orders = tables
        .iter()
        .position(|it| is_dated(it) && it.dates_orders())
        .or(tables.iter().position(is_dated));
    let Some(orders) = orders else { return vec![0] };
    let mut wanted = vec![orders];
    for (index, table) in tables.iter().enumerate() {
        let mapping = &table.mapping;
        let is_read =
            |test: &dyn Fn(&Mapping) -> bool| wanted.iter().any(|&at| test(&tables[at].mapping));
        let is_new = |role: &Role| !is_read(&|other| other.has(role));
        let adds = match table.standing {
            Standing::Orders | Standing::Independent if table.continues(&tables[orders]) => true,
            Standing::Orders if has_orders(table) && index != orders => {
                mapping.names_products()
                    && !is_read(&|it| it.kind != Kind::Lookup && it.names_products())
                    || !mapping.has(&Role::Milestone("order".into()))
                        && mapping.milestones().any(|key| is_new(&Role::Milestone(key.into())))
                    || table.has_money() && !wanted.iter().any(|&at| tables[at].has_money())
                    || mapping.kind == Kind::Events && !is_read(&|it| it.kind == Kind::Events)
            }
            Standing::Statement => true,
            Standing::List => {
                let describes = [
                    Role::Attribute,
                    Role::ProductName,
                    Role::StatusName,
                    Role::UnitPrice,
                    Role::Date,
                ];
                let subject = mapping.lookup_subject().filter(|it| *it != Role::ListKey);
                describes.iter().any(|role| mapping.has(role))
                    && !is_read(&|it| {
                        it.kind == Kind::Lookup
                            && subject.is_some()
                            && it.lookup_subject() == subject
                    })
            }
            _ => false,
        };
        wanted.extend(adds.then_some(index));
    }
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(days: std::ops::Range<u32>, year: &str) -> Sample {
        let row = |day| {
            [format!("2016-03-{day:02}"), format!("{day}/{year}"), "2".into(), format!("{day}.5")]
        };
        let names = ["date", "invoice", "quantity", "amount"].map(String::from).into();
        Sample { names, rows: days.map(|day| row(day).into()).collect(), ..Sample::default() }
    }

    #[test]
    fn a_sheet_is_an_extract_only_if_the_other_has_all_its_rows() {
        let whole = sheet(1..25, "2016");
        assert!(is_extract(&sheet(5..17, "16"), &whole));
        assert!(!is_extract(&sheet(14..26, "16"), &whole));
        assert!(!is_extract(&whole, &whole));
    }
}
