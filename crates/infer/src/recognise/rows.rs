//! Columns that say which rows are sales, and how far each has got.

use milepost_model::Kind;

use super::draft::Draft;

pub fn assign(_draft: &mut Draft, _kind: Kind) {}
