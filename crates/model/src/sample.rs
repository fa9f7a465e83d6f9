//! Tells the invented sample from real files, wherever it has been stored since.

pub const NAME: &str = "sample-orders.csv";

/// Cells of its first row, since a real file may have its name. They are the same in every language.
const FIRST_CELLS: [&str; 2] = ["SO-100001", "TN-600"];

pub fn is_sample(name: &str, first_row: &[String]) -> bool {
    name == NAME && FIRST_CELLS.iter().all(|cell| first_row.iter().any(|own| own == cell))
}
