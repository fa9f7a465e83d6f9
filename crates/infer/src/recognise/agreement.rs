//! How well the columns that were chosen bear each other out, to tell the user why.

use milepost_ingest::sample::Sample;
use milepost_model::{Mapping, Role, inventory::Agreement};

use super::values::Values;

/// The share of the sampled rows in which quantity × price is the amount, if that is most of them.
pub fn agreement(sample: &Sample, mapping: &Mapping) -> Option<Agreement> {
    let amount = mapping.anchor(&Role::Amount).or(mapping.anchor(&Role::GrossAmount))?;
    let columns = [mapping.anchor(&Role::Quantity)?, mapping.anchor(&Role::UnitPrice)?, amount];
    let [quantities, prices, amounts] =
        columns.map(|column| Values::of(&sample.rows, column).amounts());
    let agrees = |row: usize| {
        // A price that was rounded to the cent is off by half a cent for each unit.
        Some(
            (quantities[row]? * prices[row]? - amounts[row]?).abs()
                <= 0.01 + 0.005 * quantities[row]?.abs(),
        )
    };
    let rows: Vec<bool> = (0..sample.rows.len()).filter_map(agrees).collect();
    let percent = (100 * rows.iter().filter(|agrees| **agrees).count()).checked_div(rows.len())?;
    let [quantity, price, amount] = columns.map(|column| sample.names[column].clone());
    (percent > 50).then_some(Agreement {
        quantity,
        price,
        amount,
        percent: percent as u8,
        rows: rows.len() as u64,
    })
}
