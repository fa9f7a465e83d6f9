//! Fits a table to the width of the paper. Text wraps, and a figure never does, so a table with too
//! many figures is cut into parts, each of which repeats the first column.

use std::ops::Range;

use crate::{
    cell::Cell,
    font,
    table::{Column, Table},
};

/// In pixels: the 178 mm that A4 and Letter both have between their margins.
pub const WIDTH: f64 = 672.0;
/// Between two columns. It is more than their padding, for a total in bold or a wider font.
const GAP: f64 = 14.0;
/// Text that is longer than this wraps, if the figures need the room.
const NARROW_TEXT: f64 = 150.0;
/// Text that is longer than this wraps, if a bar could use the room.
const WIDE_TEXT: f64 = 290.0;
/// A heading's longest word is broken beyond this.
const LONGEST_WORD: f64 = 84.0;
const BAR: Range<f64> = 64.0..280.0;

/// Some columns, with the first before them, that are printed as one table.
pub struct Part {
    /// Each column's place in the table, and its width.
    pub columns: Vec<(usize, f64)>,
    /// The column that has bars before it, and their width.
    pub bars: Option<(usize, f64)>,
}

/// The least width that a column can do with, and the most that it has use for.
#[derive(Clone, Copy)]
struct Need {
    least: f64,
    most: f64,
}

fn need(column: &Column) -> Need {
    let room = |text: &str| font::width(text).ceil() + GAP;
    let cells = column.cells.iter().map(|cell| room(&cell.shown())).fold(0.0, f64::max);
    let heading = column.heading.shown();
    let word = match column.heading {
        Cell::Text(_) => heading.split(' ').map(room).fold(0.0, f64::max).min(LONGEST_WORD + GAP),
        _ => room(&heading),
    };
    let least = word.max(if column.is_text() { cells.min(NARROW_TEXT) } else { cells });
    Need { least, most: cells.max(room(&heading)) }
}

pub fn parts(table: &Table) -> Vec<Part> {
    let needs: Vec<Need> = table.columns.iter().map(need).collect();
    let others: Vec<usize> = (1..needs.len()).collect();
    let fits =
        |part: &[usize]| part.iter().chain(&[0]).map(|&at| needs[at].least).sum::<f64>() <= WIDTH;
    // Parts of about equal size look better than full ones with a scrap after them.
    let sizes = (1..=others.len()).map(|parts| others.len().div_ceil(parts));
    let size = sizes.into_iter().find(|&size| others.chunks(size).all(fits)).unwrap_or(1);
    others.chunks(size).map(|columns| part(table, &needs, columns)).collect()
}

fn part(table: &Table, needs: &[Need], others: &[usize]) -> Part {
    let places = [0].iter().chain(others);
    let mut columns: Vec<(usize, f64)> = places.map(|&at| (at, needs[at].least)).collect();
    let mut spare = WIDTH - columns.iter().map(|(_, width)| width).sum::<f64>();
    spare -= widen(&mut columns, spare, |at| match table.columns[at].is_text() {
        true => needs[at].most.min(WIDE_TEXT),
        false => 0.0,
    });
    // Bars stand next to the names. Between two columns of figures they could belong to either.
    let drawn = table.drawn().map(|(at, ..)| at).find(|&at| at == 1 && others[0] == 1);
    let has_room = table.timeline.is_none() && table.rows_before_total() > 1 && spare >= BAR.start;
    let bars = drawn.filter(|_| has_room).map(|at| (at, (spare * 0.7).clamp(BAR.start, BAR.end)));
    spare -= bars.map_or(0.0, |(_, width)| width);
    spare -= widen(&mut columns, spare, |at| needs[at].most);
    let share = spare.max(0.0) / columns.len() as f64;
    columns.iter_mut().for_each(|(_, width)| *width += share);
    Part { columns, bars }
}

/// Takes each column the same part of the way to the width that it wants. Gives the room used.
fn widen(columns: &mut [(usize, f64)], spare: f64, wanted: impl Fn(usize) -> f64) -> f64 {
    let lack = |&(at, width): &(usize, f64)| (wanted(at) - width).max(0.0);
    let lacking: f64 = columns.iter().map(lack).sum();
    let used = lacking.min(spare).max(0.0);
    if used > 0.0 {
        columns.iter_mut().for_each(|column| column.1 += lack(column) * used / lacking);
    }
    used
}

#[cfg(test)]
mod tests {
    use milepost_model::{Decimal, Month};

    use super::*;

    #[test]
    fn a_wide_table_is_cut_into_parts_that_fit_and_lose_no_column() {
        let rows = vec![(Cell::Text("Industrial pump housing assembly ".repeat(9)), ())];
        let months = Month::new(2024, 1).through(Month::new(2024, 12));
        let table = months.fold(Table::of("", "Product", rows), |table, month| {
            table.column_of_month(month, |()| Cell::money(Decimal(i64::MIN + 1)))
        });
        let (table, figure) = (table.finish().unwrap(), font::width("−922,337,203,685,477.58"));
        let parts = parts(&table);
        let listed: Vec<_> = parts.iter().flat_map(|it| &it.columns[1..]).map(|it| it.0).collect();
        assert_eq!(listed, Vec::from_iter(1..=12));
        for Part { columns, .. } in parts {
            assert!(columns.iter().map(|it| it.1).sum::<f64>() < WIDTH + 0.01);
            assert!(columns[1..].iter().all(|it| it.1 > figure));
        }
    }
}
