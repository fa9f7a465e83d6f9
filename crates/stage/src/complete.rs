//! Fills in what the plan says that rows have without spelling it out.

use milepost_model::{
    Form, Kind, Role,
    plan::{FirstRowFields, Plan, Slot},
};
use milepost_store::{field::Field, packed::NONE, stretch::stretch};

use crate::{
    first_rows::{self, Follower},
    order_index::OrderIndex,
    rows::{Stage, StagedFile, StagedSegment},
};

/// Needs the plan's tables and its price list.
pub fn complete(stage: &mut Stage, orders: &OrderIndex, plan: &Plan) {
    for file in &mut stage.files {
        let table = &plan.tables[file.table];
        (file.discount, file.has_subtotals) = (table.discount, table.has_subtotals);
        file.repeats_order_fields |= table.first_row_fields.is_some();
    }
    for (table, fields) in plan.tables.iter().enumerate() {
        if let Some(fields) = &fields.first_row_fields {
            inherit(stage, orders, table, fields);
        }
    }
    for segment in &mut stage.segments {
        let file = &stage.files[segment.file];
        if plan.tables[file.table].has_a_row_per_order {
            segment.fields[Slot::ID] = segment.fields[Slot::ORDER].clone();
        } else if file.kind == Kind::OrderLines
            && file.has(Slot::ORDER_KEY)
            && !file.has(Slot::ID)
            && file.rows.mapping.position(&Role::Order, Form::Value).is_some()
        {
            // The key by which other tables name a line tells a copy of it from a second line.
            segment.fields[Slot::ID] = segment.fields[Slot::ORDER_KEY].clone();
        }
    }
    reverse_ledger_signs(stage, plan);
    drop_restated_refunds(stage);
    restore_hundreds(stage, plan);
    convert_cents(stage, plan);
    sign_returns_once(stage, plan);
    if let Some(list) = plan.price_list {
        lend_list_prices(stage, stage.files[list].join_slot);
    }
}

fn reverse_ledger_signs(stage: &mut Stage, plan: &Plan) {
    let is_affected = |file: &StagedFile| plan.tables[file.table].has_ledger_signs;
    for segment in stage.segments.iter_mut().filter(|it| is_affected(&stage.files[it.file])) {
        for slot in [Slot::AMOUNT, Slot::GROSS, Slot::TOTAL, Slot::TAX] {
            let values = segment.fields[slot].values(segment.rows);
            segment.fields[slot] =
                Field::collect(values.map(|it| if it == NONE { it } else { -it }));
        }
    }
}

/// A row whose amount is negative is the refund itself, and would otherwise take it back twice.
fn drop_restated_refunds(stage: &mut Stage) {
    let has_both = |file: &StagedFile| file.has(Slot::REFUND) && file.has(Slot::AMOUNT);
    for segment in stage.segments.iter_mut().filter(|it| has_both(&stage.files[it.file])) {
        let values = |slot: Slot| segment.fields[slot].values(segment.rows);
        let kept = |(refund, amount): (i64, i64)| {
            if (NONE + 1..0).contains(&amount) { NONE } else { refund }
        };
        let field = Field::collect(values(Slot::REFUND).zip(values(Slot::AMOUNT)).map(kept));
        segment.fields[Slot::REFUND] = field;
    }
}

fn sign_returns_once(stage: &mut Stage, plan: &Plan) {
    let is_affected = |file: &StagedFile| plan.tables[file.table].signs_returns_twice;
    for segment in stage.segments.iter_mut().filter(|it| is_affected(&stage.files[it.file])) {
        let values = |slot: Slot| segment.fields[slot].values(segment.rows);
        let price = |(price, quantity): (i64, i64)| {
            if price != NONE && (NONE + 1..0).contains(&quantity) { price.abs() } else { price }
        };
        let field = Field::collect(values(Slot::PRICE).zip(values(Slot::QUANTITY)).map(price));
        segment.fields[Slot::PRICE] = field;
    }
}

fn restore_hundreds(stage: &mut Stage, plan: &Plan) {
    for segment in &mut stage.segments {
        let currencies = &plan.tables[stage.files[segment.file].table].in_hundreds;
        if currencies.is_empty() {
            continue;
        }
        let restored = |(value, currency): (i64, i64)| {
            let is_small = value != NONE && currencies.contains(&(currency as u32));
            if is_small { value.saturating_mul(100) } else { value }
        };
        for slot in [Slot::AMOUNT, Slot::PRICE, Slot::TOTAL] {
            let values = |slot: Slot| segment.fields[slot].values(segment.rows);
            let field = Field::collect(values(slot).zip(values(Slot::CURRENCY)).map(restored));
            segment.fields[slot] = field;
        }
    }
}

fn convert_cents(stage: &mut Stage, plan: &Plan) {
    for segment in &mut stage.segments {
        for &slot in &plan.tables[stage.files[segment.file].table].in_cents {
            let cents = segment.fields[slot].values(segment.rows);
            segment.fields[slot] =
                Field::collect(cents.map(|it| if it == NONE { it } else { it / 100 }));
        }
    }
}

fn inherit(stage: &mut Stage, orders: &OrderIndex, table: usize, fields: &FirstRowFields) {
    let followers = first_rows::followers(stage, orders, table, fields.marker);
    for (index, followers) in followers.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
        // Each row's source in the same segment, and the few followers whose source is in another.
        let StagedSegment { first_id, rows, .. } = stage.segments[index];
        let (mut sources, mut distant) = (Vec::from_iter(0..rows as u32), Vec::new());
        stretch(|| {
            for follower in followers {
                match follower.first.wrapping_sub(first_id) {
                    source if source < rows as u32 => sources[follower.index as usize] = source,
                    _ => distant.push(follower),
                }
            }
        });
        for &slot in &fields.inherited {
            let value = |it: &&Follower| (it.index as usize, stage.row(it.first).get(slot));
            let patches: Vec<_> = distant.iter().map(value).collect();
            let field = &mut stage.segments[index].fields[slot];
            if !field.is_blank() || patches.iter().any(|&(_, value)| value != NONE) {
                *field = field.reordered_and_patched(&sources, &patches);
            }
        }
    }
}

/// `key` is the slot that the lists are joined by.
fn lend_list_prices(stage: &mut Stage, key: Slot) {
    let is_list = |file: &StagedFile| {
        file.kind == Kind::Lookup && file.has(Slot::PRICE) && file.join_slot == key
    };
    // The newest list that has the product counts. If it has several prices the product has none,
    // as a line doesn't say which was paid.
    let mut prices: Vec<Option<(u32, i64)>> = vec![None; stage.texts_in(key).len()];
    for row in stage.rows_where(is_list).filter(|row| row.get(Slot::PRICE) != NONE) {
        let (recency, price) = (row.file.recency, row.get(Slot::PRICE));
        let known = &mut prices[row.code(key) as usize];
        *known = match *known {
            Some((newest, _)) if newest > recency => *known,
            Some((same, other)) if same == recency && other != price => Some((recency, NONE)),
            _ => Some((recency, price)),
        };
    }
    prices[0] = None;

    let lists_lines = |file: &StagedFile| file.has_orders() && file.has(Slot::PRODUCT);
    for segment in stage.segments.iter_mut().filter(|it| lists_lines(&stage.files[it.file])) {
        let products = segment.fields[key].values(segment.rows);
        let price = |code: i64| prices[code as u32 as usize].map_or(NONE, |(_, price)| price);
        segment.fields[Slot::PRICE] = Field::collect(products.map(price));
    }
    for file in stage.files.iter_mut().filter(|file| lists_lines(file)) {
        file.columns[Slot::PRICE] = file.columns[Slot::PRODUCT];
    }
}
