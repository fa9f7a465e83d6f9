//! Chooses the formula for a line's amount, and names the columns that it uses.

use milepost_model::{
    Kind,
    plan::{
        AmountRule, AmountSource, Base, Checks, DiscountUnit, Formula, LineDiscount, Plan, Slot,
    },
};
use milepost_stage::{Stage, StagedFile};

/// The formulas that order totals can choose among, the usual one first.
pub fn candidates(stage: &Stage) -> Vec<Formula> {
    const DISCOUNTS: [LineDiscount; 5] = [
        LineDiscount::AsRead,
        LineDiscount::Ignored,
        LineDiscount::In(DiscountUnit::MoneyPerUnit),
        LineDiscount::In(DiscountUnit::Percent),
        LineDiscount::In(DiscountUnit::Money),
    ];
    let any = |slot: Slot| stage.files.iter().any(|file| file.has_orders() && file.has(slot));
    let line_discounts =
        stage.files.iter().any(|file| file.names_lines && file.has(Slot::DISCOUNT));
    let order_discounts = any(Slot::ORDER_DISCOUNT) || any(Slot::DISCOUNT) && !line_discounts;
    let bases = [Base::Amount, Base::Gross, Base::PriceTimesQuantity, Base::Price];

    let mut all = vec![Formula::default()];
    for base in bases.into_iter().filter(|base| any(base.slot())) {
        let discounts = if line_discounts && base != Base::Amount { DISCOUNTS.len() } else { 1 };
        for &discount in &DISCOUNTS[..discounts] {
            let shares =
                [Some(false), Some(true)].into_iter().take(1 + usize::from(order_discounts));
            all.extend(shares.map(|order_discount| Formula { base, discount, order_discount }));
        }
    }
    all
}

/// The formula that reproduces most order totals, and more of them than the usual one does.
pub fn better_formula(tried: &[Formula], checks: &Checks) -> Option<Formula> {
    let reproduced = &checks.totals_reproduced;
    let (&best, &fits) = tried.iter().zip(reproduced).rev().max_by_key(|(_, fits)| **fits)?;
    (fits > reproduced[0] && fits * 2 > checks.orders_with_totals).then_some(best)
}

/// Where nearly every total is above its lines, totals include tax or freight.
pub fn totals_hold_extras(checks: &Checks) -> bool {
    checks.totals_above >= 50 && checks.totals_above * 5 > checks.orders_with_totals * 4
}

/// `None` where no file has amounts.
pub fn describe(stage: &Stage, plan: &Plan) -> Option<AmountRule> {
    let files = || stage.files.iter().filter(|file| file.kind != Kind::Lookup);
    let base_of = |file: &StagedFile| plan.formula.base_in(|slot| file.has(slot));
    let name = |file: &StagedFile, slot| file.column_name(slot).map(String::from);

    let order_discount = files().find_map(|file| {
        name(file, Slot::ORDER_DISCOUNT)
            .or(name(file, Slot::DISCOUNT).filter(|_| !file.names_lines))
    });
    let shared_total = (files().filter(|file| file.has_orders() && plan.price_list.is_some()))
        .find_map(|file| name(file, Slot::TOTAL).or(name(file, Slot::AMOUNT)));
    let lines_have_amounts = files().any(|file| file.names_lines && base_of(file).is_some());
    let source_in = |file: &StagedFile| {
        let base = base_of(file).filter(|_| file.names_lines || !lines_have_amounts)?;
        let list = plan.price_list.filter(|_| file.has_orders()).map(|list| &stage.files[list]);
        let discount =
            name(file, Slot::DISCOUNT).filter(|_| file.names_lines && base != Base::Amount);
        Some(AmountSource {
            column: list.map_or_else(|| name(file, base.slot()), |list| name(list, Slot::PRICE))?,
            list: list.map(|list| list.name.clone()),
            times_quantity: name(file, Slot::QUANTITY).filter(|_| base == Base::PriceTimesQuantity),
            less_discount: discount.zip(plan.formula.discount_unit(file.discount)),
            less_order_discount: (order_discount.clone())
                .filter(|_| plan.formula.takes_order_discount(|slot| file.has(slot))),
            shared_total: shared_total.clone(),
        })
    };

    let mut sources: Vec<AmountSource> = files().filter_map(source_in).collect();
    if sources.is_empty() {
        let totals = files().filter_map(|file| name(file, Slot::TOTAL));
        sources.extend(totals.map(|column| AmountSource { column, ..AmountSource::default() }));
    }
    sources.sort();
    sources.dedup();
    (!sources.is_empty()).then_some(AmountRule(sources))
}
