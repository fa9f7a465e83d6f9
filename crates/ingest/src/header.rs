//! Finds the header among title rows, or that there is none.

use std::cell::RefCell;

use milepost_model::Arrange;
use milepost_model::reading::Limit;
use milepost_vocabulary::{ideas::UNKNOWN, name::Name};

use crate::{
    ReadError, cell,
    dates::{self, WrittenDate},
    limits::{MAX_COLUMNS, SAMPLE_ROWS},
    numbers,
    sample::Sample,
};

/// How far down a header can be.
pub const TITLE_ROWS: usize = 100;

/// `rows` are a table's first rows in plain spelling, from row 1, blank ones included.
/// The first data row is `rows[sample.rows_above]`.
pub fn sample_from_rows(mut rows: Vec<Vec<String>>) -> Result<Sample, ReadError> {
    if rows.iter().any(|row| row.len() > MAX_COLUMNS) {
        return Err(too_many_columns());
    }
    for text in rows.iter_mut().flatten() {
        *text = cell::for_sample(text);
    }
    let (first, has_header) = locate(&rows).ok_or(ReadError::Empty)?;
    let width = rows[first].len();
    let names = has_header.then(|| rows[first].clone());
    let rows_above = first + usize::from(has_header);
    let mut rows: Vec<_> = (rows.into_iter().skip(rows_above))
        .filter(|row| filled(row) > usize::from(width > 2) && Some(row) != names.as_ref())
        .filter(|row| !row.iter().all(|text| cell::is_idle_formula(text)))
        .filter(|row| row.iter().skip(width).all(String::is_empty))
        .take(SAMPLE_ROWS)
        .collect();
    rows.iter_mut().for_each(|row| row.resize(width, String::new()));
    let names = distinct_names(names.unwrap_or_else(|| vec![String::new(); width]));
    Ok(Sample { names, has_header, rows_above: rows_above as u64, rows, unusable: Vec::new() })
}

pub fn too_many_columns() -> ReadError {
    ReadError::Limit(Limit::Columns { most: MAX_COLUMNS as u64 })
}

pub fn unnamed(index: usize) -> String {
    format!("column {}", index + 1)
}

/// Names the unnamed columns by position, and numbers the names that recur.
pub fn distinct_names(names: Vec<String>) -> Vec<String> {
    let mut distinct: Vec<String> = Vec::with_capacity(names.len());
    for (index, name) in names.into_iter().enumerate() {
        let base = if name.trim().is_empty() { unnamed(index) } else { name };
        let numbered = (2..).map(|number| format!("{base} ({number})"));
        let mut candidates = std::iter::once(base.clone()).chain(numbered);
        distinct.extend(candidates.find(|candidate| !distinct.contains(candidate)));
    }
    distinct
}

/// How many cells read like column names: at least half of their words are known.
pub fn known_names(cells: &[String]) -> usize {
    thread_local! {
        /// Reading names is slow, and a table's files, which may be thousands, all have the same.
        static LAST: RefCell<(Vec<String>, usize)> = RefCell::default();
    }
    LAST.with_borrow_mut(|last| {
        if last.0 != cells {
            *last = (cells.to_vec(), count_known_names(cells));
        }
        last.1
    })
}

fn count_known_names(cells: &[String]) -> usize {
    let is_known = |(cell, name): &(&String, Name)| {
        let is_value = dates::parse(cell.as_bytes()).is_some()
            || name.any(UNKNOWN) && cell.contains(|c: char| c.is_ascii_digit());
        !is_value && name.is_mostly_known()
    };
    cells.iter().zip(Name::read_all(cells)).filter(is_known).count()
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|text| !text.is_empty()).count()
}

fn values_in(row: &[String]) -> usize {
    let is_value = |text: &[u8]| {
        numbers::parse(text).is_some()
            || dates::parse(text).is_some_and(|d| d != WrittenDate::Empty)
    };
    row.iter().filter(|text| is_value(text.as_bytes())).count()
}

/// Few of its cells are values. Dates, which often head columns, may be up to half if none is a number.
fn could_be_header(row: &[String]) -> bool {
    let (values, filled) = (values_in(row), filled(row));
    let has_numbers = || row.iter().any(|text| numbers::parse(text.as_bytes()).is_some());
    values * 4 <= filled || values * 2 <= filled && filled >= 10 && !has_numbers()
}

/// The table's first row, and whether it is a header.
fn locate(rows: &[Vec<String>]) -> Option<(usize, bool)> {
    let mut named = (0, 0);
    for (index, row) in rows.iter().enumerate().take(TITLE_ROWS) {
        // Reading cells as names is slow, so only a row that could beat the best so far is read.
        if filled(row) > named.1 && could_be_header(row) {
            named = std::cmp::max_by_key((index, known_names(row)), named, |it| it.1);
        }
    }
    if let (index, 2..) = named {
        return Some((index, true));
    }
    let mut widths: Vec<usize> = rows.iter().map(|row| filled(row)).filter(|&n| n > 0).collect();
    widths.arrange();
    let usual = *widths.get(widths.len() / 2)?;
    let first = rows.iter().position(|row| filled(row) * 3 >= usual * 2)?;
    Some((first, values_in(&rows[first]) == 0))
}
