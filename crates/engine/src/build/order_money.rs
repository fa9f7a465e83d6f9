//! Totals, discounts, refunds and included tax, which may be given for a whole order.

use milepost_model::{
    Kind, Overflow,
    plan::{Checks, Formula, Plan, Slot},
    report::quality::Oddity,
};
use milepost_stage::Row;
use milepost_store::packed::{NONE, Packed};

use super::{
    amounts::{self, Amounts, add_known, share_out},
    line::AssembledLine,
    repeats::Record,
    rules::Rules,
};
use crate::block::Block;

/// Half a cent, for each line that a system may have rounded.
const TOLERANCE: u64 = 50;

/// Tax and freight don't make a total this many times its lines.
const FAR: i128 = 2;

/// A bit of a line's flags, until it is known whether that is odd.
const TOTAL_IS_ABOVE: u16 = 1 << 14;

/// Marks the lines whose order's total is above them as odd, unless the plan expects that.
pub fn flag_totals(blocks: &mut [Block], plan: &Plan) {
    let (above, odd) = (
        i64::from(TOTAL_IS_ABOVE),
        i64::from(!plan.totals_hold_extras) << Oddity::TotalDiffers as u16,
    );
    for block in blocks {
        let judged = |flags: i64| if flags & above == 0 { flags } else { flags & !above | odd };
        block.flags =
            Packed::new(&block.flags.values(block.order.len()).map(judged).collect::<Vec<_>>());
    }
}

fn sum_of(amounts: &[i64]) -> Result<i64, Overflow> {
    amounts.iter().try_fold(0, |sum, &amount| add_known(sum, amount))
}

/// Whether any of these rows has a figure other than 0 in one of the slots.
#[inline]
fn has_any(rows: &[Row], slots: &[Slot]) -> bool {
    rows.iter().any(|row| slots.iter().any(|&slot| !matches!(row.get(slot), 0 | NONE)))
}

/// Whether any of an order's rows takes something off a line or off the order.
pub fn has_discounts(sources: &[Row]) -> bool {
    has_any(sources, &[Slot::DISCOUNT, Slot::ORDER_DISCOUNT])
}

/// One order's assembled lines, with the rows that their ranges point into.
pub struct OrderMoney<'o, 'a> {
    pub rules: &'a Rules,
    pub lines: &'o mut [AssembledLine],
    pub sources: &'o [Row<'a>],
    pub priced: &'o [Row<'a>],
    /// All the order's rows that are no events. `sources` has only the best of those that lines share.
    pub records: &'o [Record<'a>],
    pub has_lines: bool,
    /// See [`has_discounts`].
    pub has_discounts: bool,
    pub checks: &'o mut Checks,
    /// Set if the lines' amounts end up as mere shares of a total that belongs to no product.
    pub is_unallocated: bool,
}

impl<'a> OrderMoney<'_, 'a> {
    pub fn settle(&mut self) -> Result<(), Overflow> {
        let amounts = self.less_order_discount(self.rules.formula, self.amounts())?;
        self.lines.iter_mut().zip(&amounts).for_each(|(line, &amount)| line.amount = amount);
        let total = self.total()?;
        if let Some(total) = total {
            let is_listed =
                self.rules.uses_list_prices || self.sources.iter().any(|row| row.file.shares_total);
            let is_unpriced = amounts.contains(&NONE);
            if is_listed && !is_unpriced {
                // The total is what was charged. The lines' prices only say whose share is how large.
                let shares = share_out(total, &amounts)?;
                self.lines.iter_mut().zip(shares).for_each(|(line, share)| line.amount = share);
            } else if is_listed || amounts.iter().all(|&amount| amount == NONE) {
                self.lines.iter_mut().for_each(|line| line.amount = NONE);
                self.take_total_as_amount(total)?;
            } else {
                self.check_against(total, &amounts)?;
            }
        }
        self.take_out_tax(total)?;
        let is_refund = |record: &Record| has_any(&[record.row], &[Slot::REFUND]);
        if has_any(self.sources, &[Slot::REFUND]) || self.records.iter().any(is_refund) {
            self.settle_refunds()?;
        }
        Ok(())
    }

    /// The tax that each line includes, as money.
    fn included_tax(&self) -> Result<Option<(Row<'a>, Amounts)>, Overflow> {
        if !self.rules.has_included_tax {
            return Ok(None);
        }
        let found = || self.lines.iter().map(|line| self.first_of(line, Slot::TAX));
        let Some((row, first)) = found().flatten().next() else { return Ok(None) };
        let is_orders = (row.file.repeats_order_fields || self.has_lines && !row.file.names_lines)
            && found().flatten().all(|(_, tax)| tax == first);
        let taxes = match is_orders {
            true => share_out(first, &self.amounts())?,
            false => found().map(|found| found.map_or(0, |(_, tax)| tax)).collect(),
        };
        Ok(Some((row, taxes)))
    }

    fn take_out_tax(&mut self, total: Option<i64>) -> Result<(), Overflow> {
        let Some((row, taxes)) = self.included_tax()? else { return Ok(()) };
        // A table of orders speaks of its own total. Lines that fall short of it are without the tax.
        if let Some(total) = total.filter(|_| self.has_lines && !row.file.names_lines) {
            let lines = self.lines.iter().try_fold(0, |sum, line| add_known(sum, line.amount))?;
            if total.abs_diff(lines) > sum_of(&taxes)?.unsigned_abs() / 2 {
                return Ok(());
            }
        }
        for (line, tax) in self.lines.iter_mut().zip(taxes).filter(|it| it.0.amount != NONE) {
            line.amount = add_known(line.amount, -tax.abs() * line.amount.signum())?;
        }
        Ok(())
    }

    fn total(&self) -> Result<Option<i64>, Overflow> {
        if self.has_lines || self.sources.iter().any(|row| row.file.kind != Kind::Events) {
            let amount_of_order = |row: &Row| {
                let net = |gross: i64| {
                    gross.checked_sub(amounts::order_discount(*row, gross).ok()?.unwrap_or(0))
                };
                let amount = row.value(Slot::AMOUNT).or_else(|| net(row.value(Slot::GROSS)?));
                amount.filter(|_| self.has_lines && !row.file.names_lines)
            };
            return Ok(self
                .sources
                .iter()
                .find_map(|row| row.value(Slot::TOTAL).or(amount_of_order(row))));
        }
        // Like any amount in events, it comes from the order's own rows. If they differ, each is a part.
        let totals: Amounts = self.priced.iter().filter_map(|row| row.value(Slot::TOTAL)).collect();
        match totals.windows(2).all(|pair| pair[0] == pair[1]) {
            true => Ok(totals.first().copied()),
            false => totals.into_iter().try_fold(0, add_known).map(Some),
        }
    }

    fn first_of(&self, line: &AssembledLine, at: Slot) -> Option<(Row<'a>, i64)> {
        self.sources[line.sources.clone()].iter().find_map(|&row| Some((row, row.value(at)?)))
    }

    fn amounts(&self) -> Amounts {
        self.lines.iter().map(|line| line.amount).collect()
    }

    /// Each line's amount under a formula, less its share of any order discount.
    fn amounts_by(&self, formula: Formula) -> Result<Amounts, Overflow> {
        let mut amounts = Amounts::from_elem(NONE, self.lines.len());
        for (amount, line) in amounts.iter_mut().zip(&*self.lines) {
            for &row in &self.priced[line.priced.clone()] {
                *amount = add_known(*amount, amounts::of_row(formula, row, line.quantity)?)?;
            }
        }
        self.less_order_discount(formula, amounts)
    }

    fn less_order_discount(
        &self,
        formula: Formula,
        mut amounts: Amounts,
    ) -> Result<Amounts, Overflow> {
        if !self.takes_order_discount(formula) {
            return Ok(amounts);
        }
        let sum = amounts.iter().try_fold(NONE, |sum, &amount| add_known(sum, amount))?;
        if sum != NONE {
            let shares = self.discount_shares(&amounts, sum)?;
            for (amount, share) in amounts.iter_mut().zip(shares).filter(|it| *it.0 != NONE) {
                *amount = add_known(*amount, -share)?;
            }
        }
        Ok(amounts)
    }

    fn takes_order_discount(&self, formula: Formula) -> bool {
        let takes = |row: &Row| formula.takes_order_discount(|slot| row.file.has(slot));
        self.has_discounts && self.priced.first().is_some_and(takes)
    }

    /// What an order's discount takes off each of its lines, whose `amounts` come to `sum`.
    fn discount_shares(&self, amounts: &[i64], sum: i64) -> Result<Amounts, Overflow> {
        let own = |line| self.first_of(line, Slot::ORDER_DISCOUNT).map(|(_, money)| money.abs());
        // Where each shipment of an order is a row, each has a discount of its own.
        if let Some(own) = self.lines.iter().map(own).collect::<Option<Amounts>>()
            && !self.has_lines
            && own.iter().any(|&money| money != own[0])
        {
            return Ok(own);
        }
        let mut given =
            self.sources.iter().filter_map(|&row| amounts::order_discount(row, sum).transpose());
        let discount = given.next().transpose()?.unwrap_or(0);
        if sum >= 0 {
            return share_out(self.part_on_goods(discount, sum), amounts);
        }
        // A return's discount lessens what is given back.
        share_out(-discount.abs(), &amounts.iter().map(|it| it.wrapping_neg()).collect::<Amounts>())
    }

    /// An order's discount may include free shipping. A subtotal tells how much came off the goods.
    fn part_on_goods(&self, discount: i64, goods: i64) -> i64 {
        let mut subtotals = self.sources.iter().filter(|row| row.file.has_subtotals);
        let shown = subtotals.find_map(|row| goods.checked_sub(row.value(Slot::TOTAL)?));
        shown.filter(|shown| (0..discount).contains(shown)).unwrap_or(discount)
    }

    fn take_total_as_amount(&mut self, total: i64) -> Result<(), Overflow> {
        let own = |line: &AssembledLine, at| self.first_of(line, at).map(|(_, value)| value);
        let all_same = |at| self.lines.iter().all(|line| own(line, at) == own(&self.lines[0], at));
        let are_records = self.sources.iter().all(|row| row.file.kind != Kind::Events);
        if are_records
            && self.lines.iter().all(|line| own(line, Slot::TOTAL).is_some())
            && !all_same(Slot::TOTAL)
        {
            // Totals that differ from line to line are the lines' own.
            let totals: Vec<_> = self.lines.iter().map(|line| own(line, Slot::TOTAL)).collect();
            self.lines
                .iter_mut()
                .zip(totals)
                .for_each(|(line, own)| line.amount = own.unwrap_or(NONE));
        } else {
            self.is_unallocated = !all_same(Slot::PRODUCT);
            let quantities: Amounts = self.lines.iter().map(|line| line.quantity).collect();
            self.lines
                .iter_mut()
                .zip(share_out(total, &quantities)?)
                .for_each(|(line, share)| line.amount = share);
        }
        Ok(())
    }

    fn check_against(&mut self, total: i64, amounts: &[i64]) -> Result<(), Overflow> {
        // Either the total or the lines may be the ones that include the tax.
        let tax = self.included_tax()?.map_or(Ok(0), |(_, taxes)| sum_of(&taxes))?.unsigned_abs();
        let reproduces = |amounts: &[i64]| {
            let tolerance = TOLERANCE * (amounts.len() as u64 + 1);
            let gap = sum_of(amounts).map(|sum| sum.abs_diff(total));
            gap.is_ok_and(|gap| gap.min(gap.abs_diff(tax)) <= tolerance)
        };
        let is_reproduced = reproduces(amounts);
        if !is_reproduced {
            let (sum, is_complete) = (sum_of(amounts)?, !amounts.contains(&NONE));
            let (low, high) = (i128::from(sum.min(total)), i128::from(sum.max(total)));
            let is_far = is_complete && total > 0 && high > low * FAR;
            let is_above = is_complete && sum < total && !is_far;
            self.checks.totals_far += u64::from(is_far);
            self.checks.totals_above += u64::from(is_above);
            let flag = if is_above { TOTAL_IS_ABOVE } else { 1 << Oddity::TotalDiffers as u16 };
            self.lines.iter_mut().for_each(|line| line.flags |= flag);
        }
        self.checks.orders_with_totals += 1;
        self.checks.totals_reproduced.resize(self.rules.formulas_on_trial.len(), 0);
        for (index, &(formula, has_same_base)) in self.rules.formulas_on_trial.iter().enumerate() {
            // Most orders have no discount, and then only another base can give other amounts.
            let fits = match has_same_base && !self.has_discounts {
                true => is_reproduced,
                false => self.amounts_by(formula).is_ok_and(|amounts| reproduces(&amounts)),
            };
            self.checks.totals_reproduced[index] += u64::from(fits);
        }
        Ok(())
    }

    /// A table of refunds has a row for each, and they add up. Elsewhere rows repeat the figure.
    fn refunds(&self) -> Vec<Option<(Row<'a>, i64)>> {
        let sum = |rows: &mut dyn Iterator<Item = Row<'a>>, first: Row| {
            let rows = rows.filter(|row| row.file.extract == first.file.extract);
            rows.filter_map(|row| row.value(Slot::REFUND))
                .fold(0, |sum, it| it.abs().saturating_add(sum))
        };
        let mut of_order = None;
        let of_line = |line: &AssembledLine| {
            let (first, refund) = self.first_of(line, Slot::REFUND)?;
            let values = [Slot::AMOUNT, Slot::GROSS, Slot::PRICE, Slot::TOTAL, Slot::STATUS];
            let refund = match first.file.names_lines {
                _ if values.iter().any(|&slot| first.file.has(slot)) => refund,
                true => sum(&mut self.sources[line.sources.clone()].iter().copied(), first),
                false => *of_order
                    .get_or_insert_with(|| sum(&mut self.records.iter().map(|it| it.row), first)),
            };
            Some((first, refund))
        };
        self.lines.iter().map(of_line).collect()
    }

    fn settle_refunds(&mut self) -> Result<(), Overflow> {
        let found = self.refunds();
        // Systems disagree on a refund's sign; it always takes money back.
        let mut refunds: Amounts =
            found.iter().map(|found| found.map_or(0, |(_, refund)| refund.abs())).collect();
        let is_orders = found[0].is_some_and(|(row, _)| {
            row.file.repeats_order_fields || self.has_lines && !row.file.names_lines
        });
        if is_orders && refunds.iter().all(|&refund| refund == refunds[0]) {
            let amounts = self.amounts();
            // An order's refund includes tax and freight, which were never counted as sales.
            let sold = amounts.iter().try_fold(0, |sum, &amount| add_known(sum, amount))?;
            refunds = share_out(refunds[0].min(sold.max(0)), &amounts)?;
        }
        for (line, refund) in self.lines.iter_mut().zip(refunds).filter(|(_, refund)| *refund != 0)
        {
            line.refund = refund;
        }
        Ok(())
    }
}
