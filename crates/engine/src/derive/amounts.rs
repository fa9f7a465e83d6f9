//! What a line is worth.

use milepost_ingest::sink::FINE_PLACES;
use milepost_model::{Decimal, Overflow, sort};
use milepost_store::packed::NONE;

use super::facts::{DiscountKind, Facts, Row, Sheet, slot};

const FINE: i128 = 10_i128.pow(FINE_PLACES as u32);
const SCALE: i128 = Decimal::SCALE as i128;

/// One way to get a line's amount. Where a row lacks its base, the usual order of bases applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Formula {
    base: Base,
    discount: Discount,
    /// `None` takes an order's discount off prices and gross amounts, but not off net amounts.
    order_discount: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Base {
    Amount,
    Gross,
    PriceTimesQuantity,
    /// The "price" is already that of the whole line.
    Price,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Discount {
    AsNamed,
    Ignored,
    PerUnit,
    Percent,
    Money,
}

impl Base {
    fn slot(self) -> usize {
        match self {
            Base::Amount => slot::AMOUNT,
            Base::Gross => slot::GROSS,
            Base::PriceTimesQuantity | Base::Price => slot::PRICE,
        }
    }
}

impl Formula {
    pub const USUAL: Formula =
        Formula { base: Base::Amount, discount: Discount::AsNamed, order_discount: None };

    /// The formulas that order totals can choose among, the usual one first.
    pub fn candidates(facts: &Facts) -> Vec<Formula> {
        let any = |at: usize| facts.sheets.iter().any(|sheet| sheet.has_orders() && sheet.has(at));
        let line_discounts =
            facts.sheets.iter().any(|sheet| sheet.names_lines && sheet.has(slot::DISCOUNT));
        let order_discounts = any(slot::ORDER_DISCOUNT) || any(slot::DISCOUNT) && !line_discounts;
        let mut all = vec![Formula::USUAL];
        for base in [Base::Amount, Base::Gross, Base::PriceTimesQuantity, Base::Price] {
            let discounts = [
                Discount::AsNamed,
                Discount::Ignored,
                Discount::PerUnit,
                Discount::Percent,
                Discount::Money,
            ];
            let kinds = if line_discounts && base != Base::Amount { discounts.len() } else { 1 };
            for discount in discounts.into_iter().take(if any(base.slot()) { kinds } else { 0 }) {
                let shares =
                    [Some(false), Some(true)].into_iter().take(1 + usize::from(order_discounts));
                all.extend(shares.map(|order_discount| Formula { base, discount, order_discount }));
            }
        }
        all
    }

    #[inline]
    fn base_in(self, has: impl Fn(usize) -> bool) -> Option<Base> {
        [self.base, Base::Amount, Base::Gross, Base::PriceTimesQuantity]
            .into_iter()
            .find(|base| has(base.slot()))
    }

    pub fn takes_order_discount(self, sheet: &Sheet) -> bool {
        self.order_discount
            .unwrap_or_else(|| self.base_in(|at| sheet.has(at)) != Some(Base::Amount))
    }

    /// [`NONE`] if the row doesn't say. `quantity` is for a row that has none of its own.
    #[inline(always)]
    pub fn amount(self, row: Row, quantity: i64) -> Result<i64, Overflow> {
        match row.get(slot::AMOUNT) {
            amount if amount != NONE && self.base == Base::Amount => Ok(amount),
            _ => self.work_out(row, quantity),
        }
    }

    #[inline(never)]
    fn work_out(self, row: Row, quantity: i64) -> Result<i64, Overflow> {
        let Some(base) = self.base_in(|at| row.get(at) != NONE) else { return Ok(NONE) };
        let value = i128::from(row.get(base.slot()));
        let quantity = match row.value(slot::QUANTITY).or((quantity != NONE).then_some(quantity)) {
            None if row.sheet.has(slot::QUANTITY) && base == Base::PriceTimesQuantity => {
                return Ok(NONE);
            }
            known => known.map_or(SCALE, i128::from),
        };
        // In units of 1 / (FINE × SCALE), so that the line is rounded once, at the end.
        let gross = match base {
            Base::Amount => return Ok(value as i64),
            Base::Gross => value * FINE,
            Base::PriceTimesQuantity => value * quantity,
            Base::Price => value * SCALE,
        };
        // Some systems write a discount as a negative number.
        let discount = row
            .value(slot::DISCOUNT)
            .filter(|_| row.sheet.names_lines)
            .map_or(0, |d| i128::from(d).abs());
        let toward_zero = |money: i128| gross - money * gross.signum();
        let part_off = |whole: i128| {
            Decimal::rounded(gross.checked_mul(whole - discount).ok_or(Overflow)?, FINE * whole)
        };
        let net = match (self.discount, row.sheet.discount) {
            (Discount::Ignored, _) => Decimal::rounded(gross, FINE),
            (Discount::PerUnit, _) => {
                Decimal::rounded(toward_zero(discount * quantity.abs()), FINE)
            }
            (Discount::Money, _) | (Discount::AsNamed, DiscountKind::Money) => {
                Decimal::rounded(toward_zero(discount * SCALE), FINE)
            }
            (Discount::Percent, _) | (_, DiscountKind::Percent) => part_off(100 * FINE),
            (_, DiscountKind::Fraction) => part_off(FINE),
        };
        Ok(net?.0)
    }

    /// In the files' own column names.
    pub fn describe(self, facts: &Facts) -> Option<String> {
        let sheets =
            || facts.sheets.iter().filter(|sheet| sheet.kind != milepost_model::Kind::Lookup);
        let order_discount = sheets().find_map(|sheet| {
            sheet
                .column_name(slot::ORDER_DISCOUNT)
                .or(sheet.column_name(slot::DISCOUNT).filter(|_| !sheet.names_lines))
        });
        let of_lines =
            sheets().any(|sheet| sheet.names_lines && self.base_in(|at| sheet.has(at)).is_some());
        let of_sheet = |sheet: &Sheet| {
            let base =
                self.base_in(|at| sheet.has(at)).filter(|_| sheet.names_lines || !of_lines)?;
            let listed = facts.list_price.as_deref().filter(|_| sheet.has_orders());
            let mut words = listed.or(sheet.column_name(base.slot()))?.to_owned();
            if let Some(quantity) =
                sheet.column_name(slot::QUANTITY).filter(|_| base == Base::PriceTimesQuantity)
            {
                words += &format!(" × {quantity}");
            }
            let discount = sheet.column_name(slot::DISCOUNT).filter(|_| sheet.names_lines);
            if let Some(discount) =
                discount.filter(|_| base != Base::Amount && self.discount != Discount::Ignored)
            {
                let how = match (self.discount, sheet.discount) {
                    (Discount::PerUnit, _) => " per unit",
                    (Discount::Money | Discount::Ignored, _)
                    | (Discount::AsNamed, DiscountKind::Money) => "",
                    (Discount::Percent, _) | (_, DiscountKind::Percent) => " (percent)",
                    (_, DiscountKind::Fraction) => " (a fraction)",
                };
                words += &format!(", less {discount}{how}");
            }
            if let Some(discount) = order_discount.filter(|_| self.takes_order_discount(sheet)) {
                words += &format!(", less a share of {discount}");
            }
            Some(words)
        };
        let mut rules: Vec<String> = sheets().filter_map(of_sheet).collect();
        let of_order = |sheet: &Sheet| {
            [slot::TOTAL, slot::AMOUNT]
                .iter()
                .find_map(|&at| sheet.column_name(at))
                .map(String::from)
        };
        if facts.list_price.is_some()
            && let Some(total) = sheets().filter(|sheet| sheet.has_orders()).find_map(of_order)
        {
            rules.iter_mut().for_each(|rule| *rule = format!("{total}, shared by {rule}"));
        }
        if rules.is_empty() {
            rules.extend(
                sheets().filter_map(|sheet| sheet.column_name(slot::TOTAL)).map(String::from),
            );
        }
        sort::rising(&mut rules);
        rules.dedup();
        (!rules.is_empty()).then(|| rules.join("; "))
    }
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
    if let Some(money) = row.value(slot::ORDER_DISCOUNT) {
        return Ok(Some(money.abs()));
    }
    let Some(discount) = row.value(slot::DISCOUNT).filter(|_| !row.sheet.names_lines) else {
        return Ok(None);
    };
    let (of, per) = match row.sheet.discount {
        DiscountKind::Money => (SCALE, FINE),
        DiscountKind::Fraction => (lines_total.into(), FINE),
        DiscountKind::Percent => (lines_total.into(), 100 * FINE),
    };
    Ok(Some(Decimal::rounded(i128::from(discount).abs() * of, per)?.0))
}

/// Splits `money` in proportion to `weights`, so that the shares add up to it exactly.
pub fn share_out(money: i64, weights: &[i64]) -> Result<Vec<i64>, Overflow> {
    let is_even = weights.iter().all(|&weight| weight <= 0);
    let weight = |value: i64| if is_even { 1 } else { i128::from(value.max(0)) };
    let total: i128 = weights.iter().map(|&value| weight(value)).sum();
    let (mut so_far, mut given) = (0, 0);
    let share = |&value: &i64| {
        so_far += weight(value);
        let due =
            Decimal::rounded(i128::from(money).checked_mul(so_far).ok_or(Overflow)?, total)?.0;
        Ok(due - std::mem::replace(&mut given, due))
    };
    weights.iter().map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_add_up_exactly() {
        assert_eq!(share_out(100, &[1, 1, 1]), Ok(vec![33, 34, 33]));
        assert_eq!(share_out(10, &[NONE, 0]), Ok(vec![5, 5]));
        assert_eq!(share_out(10, &[NONE, 7]), Ok(vec![0, 10]));
    }
}
