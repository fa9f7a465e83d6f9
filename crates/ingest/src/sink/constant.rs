//! A column that isn't in the file, and has one value in every row.

use crate::cell::{Cell, Rows, Window, Windows};

/// Stands in for `rows` while a constant column is converted. Every column of it is `text`.
pub struct Constant<'a, R> {
    pub text: &'a str,
    pub rows: &'a R,
}

impl<R: Rows> Rows for Constant<'_, R> {
    fn count(&self) -> usize {
        self.rows.count()
    }

    fn each_cell(&self, _: usize, mut take: impl FnMut(Cell<'_>)) {
        (0..self.count()).for_each(|_| take(Cell::Text(self.text.as_bytes())));
    }

    fn fill_quickly(
        &self,
        _: usize,
        values: &mut [i64],
        mut quick: impl FnMut(&Window, usize) -> Option<i64>,
    ) -> bool {
        let windows = Windows::on(self.text.as_bytes());
        let value = windows.at(0).and_then(|window| quick(window, self.text.len()));
        value.map(|value| values.fill(value)).is_some()
    }

    fn text(&self, _: usize, _: usize) -> String {
        self.text.to_owned()
    }

    fn position(&self, row: usize) -> u64 {
        self.rows.position(row)
    }
}
