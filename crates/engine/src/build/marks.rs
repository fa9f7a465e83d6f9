//! What columns beside the status do to a line: marks, and quantities that were cancelled, returned or are open.

use milepost_model::{
    Decimal, Overflow,
    plan::{
        Mark, Slot,
        step::{CANCEL, CLOSED},
    },
};
use milepost_stage::Row;
use milepost_store::packed::NONE;

use super::{keyed_row::KeyedRow, line::AssembledLine, rules::Rules};

/// Comes after the order's money is shared out, since totals are of all that was ordered.
pub fn apply(
    rules: &Rules,
    line: &mut AssembledLine,
    sources: &[Row],
    moves: &[KeyedRow],
) -> Result<(), Overflow> {
    let is_dated = |step| moves.iter().any(|moved| moved.step == step);
    let is_delivered = rules.milestones > 1 && is_dated(rules.milestones as u8 - 1);
    let finished = if is_delivered { line.undated } else { Some(CLOSED) };
    let mark = sources.iter().filter_map(|row| Mark::numbered(row.value(Slot::MARK)?)).max();
    line.undated = match (mark, line.undated) {
        (Some(Mark::RefundedApart), _) => Some(CLOSED),
        (_, Some(CANCEL)) | (None, _) => line.undated,
        _ if is_dated(CANCEL) => line.undated,
        (Some(Mark::Cancelled), _) => Some(CANCEL),
        (Some(Mark::Finished | Mark::Returned), _) => finished,
        (Some(Mark::Shipped), _) if is_delivered => line.undated,
        (Some(Mark::Shipped), status) => status.max(rules.shipped.filter(|&it| !is_dated(it))),
    };
    if line.undated == Some(CANCEL) || is_dated(CANCEL) {
        return Ok(());
    }

    let part = |slot| sources.iter().find_map(|row| row.value(slot)).unwrap_or(0);
    let cancelled = part(Slot::CANCELLED_QUANTITY).abs();
    if cancelled > 0 && line.quantity > cancelled {
        let rest = line.quantity - cancelled;
        if line.amount != NONE {
            let value = i128::from(line.amount) * i128::from(rest);
            line.amount = Decimal::rounded(value, line.quantity.into())?.0;
        }
        line.quantity = rest;
    } else if cancelled > 0 && line.quantity == cancelled {
        line.undated = Some(CANCEL);
    }
    let returned = returned_quantity(sources).min(line.quantity);
    if returned > 0 && line.refund == NONE && line.amount > 0 {
        let value = i128::from(line.amount) * i128::from(returned);
        line.refund = Decimal::rounded(value, line.quantity.into())?.0;
    }
    if mark == Some(Mark::Returned) && line.refund == NONE && line.amount > 0 {
        line.refund = line.amount;
    }
    line.is_awaited = rules.milestones == 1 && part(Slot::OPEN_QUANTITY) > 0;
    Ok(())
}

/// A table of returns has a row for each, and they add up. Elsewhere a line's best row has it all.
fn returned_quantity(sources: &[Row]) -> i64 {
    let mut given = sources
        .iter()
        .filter_map(|row| Some((row.file, row.value(Slot::RETURNED_QUANTITY)?.abs())));
    match given.next() {
        Some((first, quantity)) if !first.has(Slot::QUANTITY) => given
            .filter(|(file, _)| file.extract == first.extract)
            .fold(quantity, |sum, (_, more)| sum.saturating_add(more)),
        first => first.map_or(0, |(_, quantity)| quantity),
    }
}
