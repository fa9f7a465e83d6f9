//! What a line is worth.

use milepost_ingest::plan::FINE_PLACES;
use milepost_model::{
    Decimal, Overflow,
    plan::{Base, DiscountUnit, Formula, Slot},
};
use milepost_stage::Row;
use milepost_store::packed::NONE;
use smallvec::SmallVec;

/// A figure for each of an order's lines. Most orders are short enough to need no allocation.
pub type Amounts = SmallVec<i64, 8>;

const FINE: i128 = 10_i128.pow(FINE_PLACES as u32);
const SCALE: i128 = Decimal::SCALE as i128;

/// [`NONE`] if the row doesn't say. `quantity` is for a row that has none of its own.
#[inline(always)]
pub fn of_row(formula: Formula, row: Row, quantity: i64) -> Result<i64, Overflow> {
    match row.get(Slot::AMOUNT) {
        amount if amount != NONE && formula.base == Base::Amount => Ok(amount),
        _ => work_out(formula, row, quantity),
    }
}

/// What a row that isn't used would have added.
pub fn worth(formula: Formula, row: Row) -> Result<i64, Overflow> {
    let amount = of_row(formula, row, NONE)?;
    Ok(if amount == NONE && !row.file.names_lines { row.get(Slot::TOTAL) } else { amount })
}

#[inline(never)]
fn work_out(formula: Formula, row: Row, quantity: i64) -> Result<i64, Overflow> {
    let Some(base) = formula.base_in(|slot| row.get(slot) != NONE) else { return Ok(NONE) };
    let value = i128::from(row.get(base.slot()));
    let quantity = match row.value(Slot::QUANTITY).or((quantity != NONE).then_some(quantity)) {
        None if row.file.has(Slot::QUANTITY) && base == Base::PriceTimesQuantity => {
            return Ok(NONE);
        }
        known => known.map_or(SCALE, i128::from),
    };
    // In units of 1 / (FINE × SCALE), so that the line is rounded once, at the end.
    let gross = match base {
        Base::Amount => return Ok(value as i64),
        Base::Gross => value * FINE,
        Base::PriceTimesQuantity => product(value, quantity)?,
        Base::Price => value * SCALE,
    };
    // Some systems write a discount as a negative number.
    let discount = row
        .value(Slot::DISCOUNT)
        .filter(|_| row.file.names_lines)
        .map_or(0, |d| i128::from(d).abs());
    if discount == 0 {
        return Ok(Decimal::rounded(gross, FINE)?.0);
    }
    let money_off = |money: i128| Decimal::rounded(gross - money * gross.signum(), FINE);
    let part_paid = |part: i128, whole: i128| {
        Decimal::rounded(gross.checked_mul(part).ok_or(Overflow)?, FINE * whole)
    };
    let net = match formula.discount_unit(row.file.discount) {
        None => money_off(0),
        Some(DiscountUnit::Money) => money_off(discount * SCALE),
        Some(DiscountUnit::MoneyPerUnit) => money_off(discount * quantity.abs()),
        Some(DiscountUnit::Percent) => part_paid(100 * FINE - discount, 100 * FINE),
        Some(DiscountUnit::Fraction) => part_paid(FINE - discount, FINE),
        Some(DiscountUnit::SharePaid) => part_paid(discount, FINE),
    };
    Ok(net?.0)
}

/// A sum in which [`NONE`] counts for nothing, and is the result only if all are.
#[inline]
pub fn add_known(sum: i64, value: i64) -> Result<i64, Overflow> {
    match (sum, value) {
        (NONE, other) | (other, NONE) => Ok(other),
        _ => sum.checked_add(value).filter(|&sum| sum != NONE).ok_or(Overflow),
    }
}

/// An order's discount as money, given what its lines come to.
pub fn order_discount(row: Row, lines_total: i64) -> Result<Option<i64>, Overflow> {
    if let Some(money) = row.value(Slot::ORDER_DISCOUNT) {
        return Ok(Some(money.abs()));
    }
    let Some(mut discount) = row.value(Slot::DISCOUNT).filter(|_| !row.file.names_lines) else {
        return Ok(None);
    };
    let (of, per) = match row.file.discount {
        DiscountUnit::Money => (SCALE, FINE),
        DiscountUnit::MoneyPerUnit => (row.value(Slot::QUANTITY).map_or(SCALE, i128::from), FINE),
        DiscountUnit::SharePaid if discount == 0 => return Ok(None),
        DiscountUnit::SharePaid => {
            discount = FINE as i64 - discount.abs();
            (lines_total.into(), FINE)
        }
        DiscountUnit::Fraction => (lines_total.into(), FINE),
        DiscountUnit::Percent => (lines_total.into(), 100 * FINE),
    };
    Ok(Some(Decimal::rounded(i128::from(discount).abs() * of, per)?.0))
}

/// Splits `money` in proportion to `weights`, so that the shares add up to it exactly.
pub fn share_out(money: i64, weights: &[i64]) -> Result<Amounts, Overflow> {
    let mut shares = Amounts::from_elem(0, weights.len());
    let Some((last, others)) = shares.split_last_mut().filter(|_| money != 0) else {
        return Ok(shares);
    };
    let is_even = weights.iter().all(|&weight| weight <= 0);
    let weight = |value: i64| if is_even { 1 } else { i128::from(value.max(0)) };
    let total: i128 = weights.iter().map(|&value| weight(value)).sum();
    let (mut so_far, mut given) = (0, 0);
    for (share, &value) in others.iter_mut().zip(weights) {
        so_far += weight(value);
        let due = Decimal::rounded(product(money.into(), so_far)?, total)?.0;
        *share = due - std::mem::replace(&mut given, due);
    }
    *last = money - given;
    Ok(shares)
}

/// A checked product of 128 bits is a slow library call in wasm, so small factors skip it.
#[inline(always)]
fn product(a: i128, b: i128) -> Result<i128, Overflow> {
    match (i32::try_from(a), i32::try_from(b)) {
        (Ok(a), Ok(b)) => Ok((i64::from(a) * i64::from(b)).into()),
        _ => a.checked_mul(b).ok_or(Overflow),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_add_up_exactly() {
        assert_eq!(share_out(100, &[1, 1, 1]), Ok(Amounts::from([33, 34, 33])));
        assert_eq!(share_out(10, &[NONE, 0]), Ok(Amounts::from([5, 5])));
        assert_eq!(share_out(10, &[NONE, 7]), Ok(Amounts::from([0, 10])));
    }
}
