//! Chooses the formula for a line's amount, and names the columns that it uses.

use milepost_ingest::plan::FINE_PLACES;
use milepost_model::{
    Arrange, Kind, Role,
    plan::{
        AmountRule, AmountSource, Base, Checks, DiscountUnit, Formula, LineDiscount, Plan, Slot,
    },
};
use milepost_stage::{Stage, StagedFile};

/// The slots that a line's value can come from.
pub const VALUES: [Slot; 4] = [Slot::AMOUNT, Slot::GROSS, Slot::PRICE, Slot::TOTAL];

/// What a price or a discount of 1 is stored as.
pub const PRICE_SCALE: i64 = 10_i64.pow(FINE_PLACES as u32);

/// The formulas that are held against order totals, the usual one first.
pub fn candidates(stage: &Stage) -> Vec<Formula> {
    const DISCOUNTS: [LineDiscount; 5] = [
        LineDiscount::AsRead,
        LineDiscount::Ignored,
        LineDiscount::In(DiscountUnit::MoneyPerUnit),
        LineDiscount::In(DiscountUnit::Percent),
        LineDiscount::In(DiscountUnit::Money),
    ];
    let any = |slot: Slot| stage.files.iter().any(|file| file.has_orders() && file.has(slot));
    let in_lines = |slot: Slot| {
        stage.files.iter().any(|file| file.has_orders() && file.names_lines && file.has(slot))
    };
    let line_discounts = in_lines(Slot::DISCOUNT);
    let order_discounts = any(Slot::ORDER_DISCOUNT) || any(Slot::DISCOUNT) && !line_discounts;
    let bases = [Base::Amount, Base::Gross, Base::PriceTimesQuantity, Base::Price];
    let is_present = |base: &Base| match base {
        Base::Amount => in_lines(Slot::AMOUNT),
        _ => any(base.slot()),
    };

    let mut all = vec![Formula::default()];
    for base in bases.into_iter().filter(is_present) {
        let discounts = if line_discounts { DISCOUNTS.len() } else { 1 };
        for &discount in &DISCOUNTS[..discounts] {
            let shares =
                [Some(false), Some(true)].into_iter().take(1 + usize::from(order_discounts));
            all.extend(shares.map(|order_discount| Formula { base, discount, order_discount }));
        }
    }
    all
}

/// The formula that reproduces most order totals, and more of them than the usual one does. A column
/// whose role is the amount stays the amount: totals settle only what the roles leave open.
pub fn better_formula(tried: &[Formula], checks: &Checks) -> Option<Formula> {
    let has_amounts = tried.iter().skip(1).any(|formula| formula.base == Base::Amount);
    let reproduced = &checks.totals_reproduced;
    let allowed =
        tried.iter().zip(reproduced).filter(|it| !has_amounts || it.0.base == Base::Amount);
    let (&best, &fits) = allowed.rev().max_by_key(|(_, fits)| **fits)?;
    (fits > reproduced[0] && fits * 2 > checks.orders_with_totals).then_some(best)
}

/// Whether a formula that [`better_formula`] may not choose reproduces clearly more totals.
pub fn totals_follow_another_column(plan: &Plan, checks: &Checks) -> bool {
    let (reproduced, orders) = (&checks.totals_reproduced, checks.orders_with_totals);
    let is_clearly_better = |&fits: &u64| fits * 2 > orders && fits > reproduced[0] + orders / 5;
    plan.formula == Formula::default() && reproduced.iter().any(is_clearly_better)
}

/// Where nearly every total is a little above its lines, totals include tax or freight.
pub fn totals_hold_extras(checks: &Checks) -> bool {
    checks.totals_above >= 50 && checks.totals_above * 5 > checks.orders_with_totals * 4
}

/// `None` where no file has amounts.
pub fn describe(stage: &Stage, plan: &Plan) -> Option<AmountRule> {
    let files = || stage.files.iter().filter(|file| file.kind != Kind::Lookup);
    let base_of = |file: &StagedFile| match plan.price_list {
        // Any columns of its own are empty.
        Some(_) if file.has_orders() && file.has(Slot::PRODUCT) => Some(Base::PriceTimesQuantity),
        _ => plan.formula.base_in(|slot| file.has(slot)),
    };
    let name = |file: &StagedFile, slot| {
        let mapping = &file.rows.mapping;
        let column = file.columns[slot].filter(|&column| column < mapping.columns.len())?;
        let names: Vec<&str> =
            mapping.addends(column).map(|at| &mapping.columns[at].name[..]).collect();
        Some(names.join(" + "))
    };

    let order_discount = files().find_map(|file| {
        name(file, Slot::ORDER_DISCOUNT)
            .or(name(file, Slot::DISCOUNT).filter(|_| !file.names_lines))
    });
    let is_listed = |file: &StagedFile| file.has_orders() && file.has(Slot::PRODUCT);
    let shared_total = (files()
        .filter(|file| file.has_orders() && (plan.price_list.is_some() || file.shares_total)))
    .find_map(|file| {
        name(file, Slot::TOTAL).or(name(file, Slot::AMOUNT).filter(|_| !file.names_lines))
    });
    let lines_have_amounts = files().any(|file| file.names_lines && base_of(file).is_some());
    let source_in = |file: &StagedFile| {
        let base = base_of(file).filter(|_| file.names_lines || !lines_have_amounts)?;
        let list = plan.price_list.filter(|_| is_listed(file)).map(|list| &stage.files[list]);
        let discount =
            name(file, Slot::DISCOUNT).filter(|_| file.names_lines && base != Base::Amount);
        Some(AmountSource {
            column: list.map_or_else(|| name(file, base.slot()), |list| name(list, Slot::PRICE))?,
            list: list.map(|list| list.name.clone()),
            times_quantity: name(file, Slot::QUANTITY).filter(|_| base == Base::PriceTimesQuantity),
            less_discount: discount.zip(plan.formula.discount_unit(file.discount)),
            less_order_discount: (order_discount.clone())
                .filter(|_| plan.formula.takes_order_discount(|slot| file.has(slot))),
            is_repeated: false,
            shared_total: shared_total.clone(),
            less_tax: name(file, Slot::TAX),
        })
    };

    let mut sources: Vec<AmountSource> = files().filter_map(source_in).collect();
    if sources.is_empty() {
        sources.extend(files().filter_map(|file| {
            let (column, less_tax) = (name(file, Slot::TOTAL)?, name(file, Slot::TAX));
            Some(AmountSource {
                column,
                less_tax,
                is_repeated: file.names_lines
                    || file.shares_total && !file.rows.mapping.has(&Role::Order),
                ..AmountSource::default()
            })
        }));
    }
    sources.arrange();
    sources.dedup();
    (!sources.is_empty()).then_some(AmountRule(sources))
}
