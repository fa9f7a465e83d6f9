//! Chooses the sheets that hold the tables.

use std::{cmp::Reverse, collections::BTreeSet, ops::ControlFlow};

use milepost_ingest::{
    ReadError,
    format::{Layout, Slice},
    header::{self, TITLE_ROWS},
    limits::{MAX_COLUMNS, SAMPLE_ROWS},
    sample::Sample,
};
use milepost_model::{Kind, Mapping, Role};

use crate::{book::Book, cells::Spelling};

struct Candidate {
    index: usize,
    sample: Sample,
    header: Option<Spelling>,
}

impl Candidate {
    /// Familiar column names count first, since a report or a list of codes can be large too.
    fn rank(&self) -> impl Ord + use<> {
        let is_familiar = header::known_names(&self.sample.names) >= 3;
        let filled = self.sample.rows.iter().flatten().filter(|text| !text.is_empty()).count();
        (is_familiar && filled > 0, filled, Reverse(self.index))
    }
}

pub fn probe(book: &mut Book) -> Result<Layout, ReadError> {
    let sheets = book.sheets();
    let mut candidates = Vec::new();
    let mut refusal = ReadError::Empty;
    for (index, sheet) in sheets.iter().enumerate() {
        match sample_of(book, sheet) {
            Ok((sample, header)) => candidates.push(Candidate { index, sample, header }),
            Err(ReadError::Empty) => {}
            Err(too_wide @ ReadError::Limit(_)) => refusal = too_wide,
            Err(error) => return Err(error),
        }
    }
    candidates.sort_by_cached_key(|candidate| Reverse(candidate.rank()));
    let mut tables: Vec<Vec<Candidate>> = Vec::new();
    for candidate in candidates {
        let continued = |table: &&mut Vec<Candidate>| {
            candidate.header.is_some() && table[0].header == candidate.header
        };
        match tables.iter_mut().find(continued) {
            Some(table) => table.push(candidate),
            None => tables.push(vec![candidate]),
        }
    }
    let chosen = joined(
        &tables
            .iter()
            .map(|table| {
                milepost_infer::recognise::propose(&table[0].sample, &sheets[table[0].index])
            })
            .collect::<Vec<_>>(),
    );
    let mut layouts = chosen
        .iter()
        .filter_map(|&at| tables.get(at))
        .map(|table| (sheets[table[0].index].clone(), layout(table, &sheets)));
    let (_, mut main) = layouts.next().ok_or(refusal)?;
    main.companions = layouts.collect();
    let unread = tables.iter().enumerate().filter(|(at, _)| !chosen.contains(at));
    let unread = names(unread.flat_map(|(_, table)| table), &sheets);
    if !unread.is_empty() {
        main.description += &format!(" (not read: {unread})");
    }
    Ok(main)
}

/// Which tables to read, given the likeliest first: the orders, then their lines if they have
/// none, then a list of each thing that they refer to. Reports and copies would count twice.
fn joined(mappings: &[Mapping]) -> Vec<usize> {
    let first = |wanted: &dyn Fn(&Mapping) -> bool| {
        mappings.iter().position(|it| it.missing().is_empty() && wanted(it))
    };
    let is_dated = |it: &Mapping| matches!(it.kind, Kind::Events | Kind::MilestoneColumns);
    let is_part = |it: &Mapping| is_dated(it) || matches!(it.kind, Kind::OrderLines | Kind::Lookup);
    let Some(orders) = first(&is_dated).filter(|_| first(&is_part) == Some(0)) else {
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

/// The sheets of one table, the likeliest first.
fn layout(table: &[Candidate], sheets: &[String]) -> Layout {
    let first = table.iter().min_by_key(|sheet| sheet.index).unwrap_or(&table[0]);
    let last = table.iter().map(|sheet| sheet.index).max().unwrap_or(first.index);
    let plural = if table.len() > 1 { "s" } else { "" };
    Layout {
        description: format!("Workbook, sheet{plural} {}", names(table.iter(), sheets)),
        sample: Sample { rows_above: first.sample.rows_above, ..table[0].sample.clone() },
        slices: vec![Slice { start: first.index as u64, end: last as u64 + 1 }],
        ..Layout::default()
    }
}

fn names<'c>(listed: impl Iterator<Item = &'c Candidate>, sheets: &[String]) -> String {
    let indexes: BTreeSet<usize> = listed.map(|sheet| sheet.index).collect();
    indexes.into_iter().map(|index| &*sheets[index]).collect::<Vec<_>>().join(", ")
}

fn sample_of(book: &mut Book, sheet: &str) -> Result<(Sample, Option<Spelling>), ReadError> {
    let (mut top, mut spellings) = (None, Vec::<Spelling>::new());
    book.each_row(sheet, &mut |row| {
        let at = (row.index - *top.get_or_insert(row.index)) as usize;
        if at >= TITLE_ROWS + SAMPLE_ROWS {
            return ControlFlow::Break(());
        }
        spellings.resize(at, Spelling::new());
        spellings.push(row.spelling());
        if row.cells.len() > MAX_COLUMNS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    if spellings.iter().any(|row| row.len() > MAX_COLUMNS) {
        return Err(header::too_many_columns());
    }
    // A stray note in a far column doesn't make the table that wide.
    let near = |(column, _): &&(usize, String)| *column < MAX_COLUMNS;
    let width = spellings.iter().flatten().filter(near).map(|(column, _)| column + 1).max();
    let spread = |spelling: &Spelling| {
        let mut row = vec![String::new(); width.unwrap_or(0)];
        spelling.iter().filter(near).for_each(|(column, text)| row[*column].clone_from(text));
        row
    };
    let mut sample = header::sample_from_rows(spellings.iter().map(spread).collect())?;
    let header = sample.has_header.then(|| spellings.swap_remove(sample.rows_above as usize - 1));
    sample.rows_above += u64::from(top.unwrap_or(0));
    Ok((sample, header))
}
