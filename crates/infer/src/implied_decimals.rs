//! Money that is stored at another scale than it is spoken of. Payment systems count in cents. SAP's
//! tables hold every amount with two decimals, so 30,000 yen are stored as 300.00 (SAP Note 1240163).

use milepost_model::{Decimal, plan::Slot};
use milepost_stage::{Row, Stage, StagedFile, StagedSegment};
use milepost_store::packed::NONE;
use milepost_vocabulary::rows::CENTS;

use crate::amount::PRICE_SCALE;

/// The fields that hold an order's or a line's value.
const RAW_FIELDS: [&str; 1] = ["NETWR"];
const WITHOUT_DECIMALS: [&str; 5] = ["JPY", "KRW", "VND", "CLP", "ISK"];
const SUMS: [Slot; 2] = [Slot::AMOUNT, Slot::TOTAL];

/// The codes of the currencies whose amounts in this table are a hundredth of their value. A report
/// under the same field names has converted them, so it takes a fraction of a yen to tell.
pub fn currencies(stage: &Stage, table: usize) -> Vec<u32> {
    if !stage.files.iter().any(|file| file.table == table && is_raw(file)) {
        return Vec::new();
    }
    let has_fraction =
        |row: &Row| SUMS.iter().any(|&it| row.value(it).is_some_and(|v| v % Decimal::SCALE != 0));
    let is_stored_small = |&(code, name): &(u32, &str)| {
        let mut rows = stage.rows_where(is_raw).filter(|row| row.code(Slot::CURRENCY) == code);
        WITHOUT_DECIMALS.contains(&name) && rows.any(|row| has_fraction(&row))
    };
    (0..)
        .zip(stage.texts_in(Slot::CURRENCY).iter())
        .filter(is_stored_small)
        .map(|it| it.0)
        .collect()
}

/// The slots whose columns are named for cents, and hold whole numbers only.
pub fn cents(stage: &Stage, table: usize) -> Vec<Slot> {
    const MONEY: [Slot; 8] = [
        Slot::AMOUNT,
        Slot::GROSS,
        Slot::PRICE,
        Slot::DISCOUNT,
        Slot::ORDER_DISCOUNT,
        Slot::TOTAL,
        Slot::REFUND,
        Slot::TAX,
    ];
    let Some(file) = stage.files.iter().find(|file| file.table == table) else { return Vec::new() };
    let is_in_cents = |&slot: &Slot| {
        let one =
            if matches!(slot, Slot::PRICE | Slot::DISCOUNT) { PRICE_SCALE } else { Decimal::SCALE };
        let is_whole = |it: &StagedSegment| {
            it.fields[slot].all_of(it.used_rows(), |value| value == NONE || value % one == 0)
        };
        file.column_name(slot).is_some_and(|name| CENTS.is_in(name))
            && stage.segments_where(|file| file.table == table).all(is_whole)
    };
    MONEY.into_iter().filter(is_in_cents).collect()
}

fn is_raw(file: &StagedFile) -> bool {
    let mut names = SUMS.iter().filter_map(|&slot| file.column_name(slot));
    file.has(Slot::CURRENCY)
        && names.any(|name| RAW_FIELDS.iter().any(|field| name.to_uppercase().ends_with(field)))
}
