//! Cells that are merged over several rows. A sheet stores the value only in the first.

use std::collections::BTreeMap;

use calamine::Dimensions;

use crate::cells::{Row, SheetCell};

/// Hands merged cells down as a sheet's rows go by. A range that is several columns wide stays
/// in its first column, so a title across the table is still one cell.
pub struct Merges<'a> {
    /// The last row of each range, by its first row and column.
    last_rows: BTreeMap<(u32, usize), u32>,
    /// The cells whose ranges reach below the rows so far, each with its last row, by column.
    open: BTreeMap<usize, (u32, SheetCell<'a>)>,
}

impl<'a> Merges<'a> {
    pub fn new(ranges: &[Dimensions]) -> Merges<'a> {
        let tall = ranges.iter().filter(|range| range.end.0 > range.start.0);
        let last_rows = tall.map(|range| ((range.start.0, range.start.1 as usize), range.end.0));
        Merges { last_rows: last_rows.collect(), open: BTreeMap::new() }
    }

    /// Adds the cells that the row shares with rows above. Rows come from the top down.
    pub fn fill(&mut self, row: &mut Row<'a>) {
        if self.last_rows.is_empty() {
            return;
        }
        self.open.retain(|_, (last_row, _)| *last_row >= row.index);
        let own_count = row.cells.len();
        for (&column, (_, cell)) in &self.open {
            if row.cells[..own_count].iter().all(|own| own.column != column) {
                row.cells.push(SheetCell { is_inherited: true, ..cell.clone() });
            }
        }
        for cell in &row.cells[..own_count] {
            if let Some(&last_row) = self.last_rows.get(&(row.index, cell.column)) {
                self.open.insert(cell.column, (last_row, cell.clone()));
            }
        }
    }
}
