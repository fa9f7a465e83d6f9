//! Which of several sums of money is the value of the goods, and whether its discount has come off.

use milepost_model::Arrange;
use milepost_vocabulary::ideas::*;

use super::{
    discounts,
    figures::Figure,
    identities::{Discount, Effect, Identity, Start, count_agreeing, explain, is_named},
    money_names::{Part, Rank},
};

/// How many sums are compared with each other.
const MOST_SUMS: usize = 6;

#[derive(Default)]
pub struct Finding<'f> {
    /// `None` where price × quantity serves.
    pub column: Option<&'f Figure>,
    pub discount: DiscountState<'f>,
    /// Discounts in money that are pending beside the first.
    pub further_discounts: Vec<&'f Figure>,
    /// Tax or freight that the column holds, where no column is without it.
    pub included: Option<&'f Figure>,
    /// Whether some total is this value with tax on top.
    pub is_taxed_later: bool,
    /// Whether a grand total is this value with no tax on top.
    pub is_never_taxed: bool,
}

#[derive(Default, Clone, Copy)]
pub enum DiscountState<'f> {
    #[default]
    Unproven,
    /// It has yet to come off.
    Pending(Discount<'f>),
    /// It has come off already, or never does.
    Spent,
}

type Explained<'f> = (&'f Figure, Identity<'f>);

/// The best name, and of equals the smallest, since tax, freight and a discount not yet taken all
/// add to a value.
fn plainest<'f>(sums: impl IntoIterator<Item = &'f Figure>) -> Option<&'f Figure> {
    let sums: Vec<&Figure> = sums.into_iter().collect();
    let most_rows = sums.iter().map(|it| it.nonzero().count()).max()?;
    let fit = |it: &Figure| (it.nonzero().count() * 2 > most_rows, it.rank);
    sums.into_iter().min_by(|a, b| fit(b).cmp(&fit(a)).then(a.size.total_cmp(&b.size)))
}

fn best_named<'f>(sums: &[&'f Figure]) -> Vec<&'f Figure> {
    let mut sums = sums.to_vec();
    sums.arrange_by(|a, b| b.rank.cmp(&a.rank).then(b.size.total_cmp(&a.size)));
    sums.truncate(MOST_SUMS);
    sums
}

/// What the sums that a value leads to say about it.
fn judge<'f>(column: Option<&'f Figure>, results: &[Explained<'f>]) -> Finding<'f> {
    let is_reduced = |(sum, identity): &&Explained| {
        // What is still due is the value less a deposit, not less a discount.
        let is_due =
            sum.name.any(PROMISED) && !identity.discounts.iter().all(|it| is_named(it.figure));
        identity.is_goods_only() && !identity.is_equality() && !is_due
    };
    let reduced = results.iter().filter(is_reduced);
    let is_taxed_later = results.iter().any(|it| it.1.adds_tax());
    if let Some((net, identity)) = reduced.min_by(|a, b| a.0.size.total_cmp(&b.0.size)) {
        let (discount, is_taxed_later) =
            (DiscountState::Spent, is_taxed_later || !identity.terms.is_empty());
        return Finding { column: Some(net), discount, is_taxed_later, ..Finding::default() };
    }
    let is_grand = |(sum, identity): &&Explained| {
        !identity.terms.is_empty()
            || column.is_some_and(|it| it.name.any(SUBTOTAL))
                && sum.name.is(TOTAL, GRAND | ORDER | AMOUNT)
    };
    let has_grand = results.iter().any(|it| is_grand(&it));
    let is_never_taxed = has_grand && !is_taxed_later;
    let found = Finding { column, is_taxed_later, is_never_taxed, ..Finding::default() };
    let totals = results.iter().filter(|it| !it.1.terms.is_empty());
    match totals.max_by_key(|it| it.1.discounts.len()) {
        Some((_, Identity { discounts, .. })) if !discounts.is_empty() => Finding {
            discount: DiscountState::Pending(discounts[0]),
            further_discounts: discounts[1..].iter().map(|it| it.figure).collect(),
            ..found
        },
        _ if has_grand => Finding { discount: DiscountState::Spent, ..found },
        _ => found,
    }
}

/// For lines that have a price. `sums` may be their amount, and `others` the terms of one.
pub fn beside_price<'f>(priced: &Start, sums: &[&'f Figure], others: &[&'f Figure]) -> Finding<'f> {
    let is_alike = |sum: &&Figure| {
        let ratios = sum.values.iter().zip(&priced.values).map(|(sum, priced)| sum / priced);
        sum.rank.is_some()
            || ratios.filter(|it| (0.3..2.0).contains(it)).count() * 2 > sum.nonzero().count()
    };
    let sums: Vec<&Figure> = sums.iter().copied().filter(is_alike).collect();
    let (mut results, mut unexplained) = (Vec::new(), Vec::new());
    for sum in best_named(&sums) {
        match explain(priced, sum, others) {
            Some(identity) => results.push((sum, identity)),
            None => unexplained.push(sum),
        }
    }
    let is_equal = |(sum, identity): &&Explained| {
        identity.is_equality()
            && sum.rank.is_none_or(|rank| rank >= Rank::Gross || rank == Rank::Vague)
    };
    let equal = plainest(results.iter().filter(is_equal).map(|it| it.0));
    let found = judge(equal, &results);
    if !matches!(found.discount, DiscountState::Unproven) {
        return found;
    }

    // A sum may differ from price × quantity by something that the file has no column for.
    let extra = |row: usize| extras(others).map(|it| it.or_zero(row)).sum::<f64>();
    let charged: Vec<f64> =
        priced.values.iter().enumerate().map(|(row, it)| it + extra(row)).collect();
    let holds_extras = |sum: &Figure| {
        let comparison = sum.compare(&priced.values);
        let ratios = sum.values.iter().zip(&priced.values).map(|(sum, priced)| sum / priced);
        let raised = ratios.filter(|ratio| (1.0001..1.5).contains(ratio)).count();
        let is_raised = match others.iter().any(|it| matches!(it.part, Part::Tax | Part::Freight)) {
            true => raised * 4 > comparison.rows() && raised * 4 > comparison.above * 3,
            false => {
                !sum.name.all(NET | SALES)
                    && comparison.below == 0
                    && raised * 3 > comparison.rows() * 2
            }
        };
        is_raised && raised >= 3
            || comparison.above * 10 > comparison.rows() && sum.compare(&charged).is_discounted()
    };
    let has_no_quantity = priced.units.iter().all(|&units| units == 1.0);
    let is_better = |sum: &&Figure| {
        let comparison = sum.compare(&priced.values);
        match equal {
            _ if holds_extras(sum) => false,
            _ if sum.rank < Some(Rank::Gross) => {
                let is_final = sum.name.any(PRICE | TOTAL | AMOUNT) && !sum.name.any(PAY | INVOICE);
                let is_for_several = has_no_quantity && sum.rank.is_some() && comparison.below == 0;
                !sum.has_gaps()
                    && (is_final && comparison.is_discounted() || is_for_several && equal.is_none())
            }
            None => true,
            Some(equal) => {
                comparison.is_lower() && (sum.rank > equal.rank || comparison.is_discounted())
            }
        }
    };
    let mut better: Vec<&Figure> = unexplained.iter().copied().filter(is_better).collect();
    // One that is price × quantity wherever nothing came off has more behind it than its name.
    let is_discounted = |sum: &&Figure| sum.compare(&priced.values).is_discounted();
    if better.iter().any(is_discounted) {
        better.retain(is_discounted);
    }
    // The price explains none of them, but one may still be worked out from another, as a payout is.
    if let Some(sum) = among(&better, None, others).column {
        return Finding { column: Some(sum), ..Finding::default() };
    }
    below_subtotal(&priced.values, &unexplained, others).unwrap_or(found)
}

/// For lines with no price, and for whole orders.
pub fn among<'f>(
    sums: &[&'f Figure],
    quantity: Option<&Figure>,
    others: &[&'f Figure],
) -> Finding<'f> {
    let sums = best_named(sums);
    let leads_to = |start: &Figure| -> Vec<Explained<'f>> {
        let others: Vec<&Figure> =
            others.iter().copied().filter(|it| it.index != start.index).collect();
        let from = Start::of(start, quantity);
        let explained = |&sum: &&'f Figure| {
            let identity = explain(&from, sum, &others)?;
            is_built_on(sum, start, &identity).then_some((sum, identity))
        };
        sums.iter().filter(|sum| sum.index != start.index).filter_map(explained).collect()
    };
    let results: Vec<Vec<Explained>> = sums.iter().map(|start| leads_to(start)).collect();
    let holds_more = |sum: &Figure| {
        results
            .iter()
            .flatten()
            .any(|(result, it)| result.index == sum.index && !it.is_goods_only())
    };
    // What others are worked out from is the goods' value, whatever it is called.
    let is_start = |at: usize| results[at].iter().any(|it| !it.1.is_equality());
    let clean = || (0..sums.len()).filter(|&at| !holds_more(sums[at]));
    let is_goods = |at: &usize| {
        let name = &sums[*at].name;
        sums[*at].rank == Some(Rank::Plain) && name.any(SUBTOTAL | PRODUCT)
    };
    let start = plainest(clean().filter(|&at| is_start(at)).map(|at| sums[at]))
        .or_else(|| {
            let best = plainest(clean().map(|at| sums[at]))?;
            // A smaller "net" that no identity explains may well be net of fees.
            let goods = plainest(clean().filter(is_goods).map(|at| sums[at]));
            goods.filter(|it| !best.compare(&it.values).is_discounted()).or(Some(best))
        })
        .or_else(|| plainest(sums.iter().copied()));
    let Some(at) = sums.iter().position(|it| Some(it.index) == start.map(|it| it.index)) else {
        return Finding::default();
    };
    let mut found = judge(start, &results[at]);
    if let (DiscountState::Unproven, Some(discount)) =
        (found.discount, discounts::taken_at_rate(&sums[at].values, others))
    {
        found.discount = DiscountState::Pending(discount);
    }
    match found.discount {
        DiscountState::Unproven if sums[at].name.any(SUBTOTAL | GROSS) => {
            below_subtotal(&sums[at].values, &sums, others).unwrap_or(found)
        }
        _ => found,
    }
}

/// Whether `sum` is worked out from `start`. Any identity can be turned round, so names say which
/// way it runs: a total isn't a part payment plus what is owed, nor a payout plus its fees.
fn is_built_on(sum: &Figure, start: &Figure, identity: &Identity) -> bool {
    let is_payout = |figure: &Figure| figure.name.any(NET) && !figure.name.any(SUBTOTAL);
    let adds = identity.terms.iter().any(|it| it.effect != Effect::Deducted);
    let is_credible =
        sum.rank > Some(Rank::Vague) || identity.discounts.iter().all(|it| is_named(it.figure));
    is_credible
        && identity.terms.iter().all(|term| match (term.figure.part, term.effect) {
            (Part::Tax, Effect::Deducted) => false,
            (Part::Freight | Part::Fee, Effect::Deducted) if adds => true,
            (Part::Fee, Effect::Deducted) => is_payout(sum) || sum.rank < start.rank,
            (Part::Fee, _) => !is_payout(start) && start.rank >= sum.rank.min(Some(Rank::Gross)),
            (Part::Freight, Effect::Deducted) => false,
            (Part::Unnamed | Part::Value, _) => {
                start.name.any(SUBTOTAL)
                    || start.rank >= sum.rank && !is_payout(start)
                    || start.rank > sum.rank
            }
            _ => true,
        })
}

/// The columns of money that a total may add to the goods.
fn extras<'f>(others: &[&'f Figure]) -> impl Iterator<Item = &'f Figure> + Clone {
    let is_extra = |it: &&Figure| {
        matches!(it.part, Part::Tax | Part::Freight | Part::Fee) && !it.name.any(RATE)
    };
    others.iter().copied().filter(is_extra)
}

/// Whether an order's total is `part` and one other column, such as what was paid and what is owed.
pub fn is_part_of(part: &Figure, total: &Figure, others: &[&Figure]) -> bool {
    let rows: Vec<usize> = (0..total.values.len()).filter(|&row| total.values[row] > 0.0).collect();
    let is_rest = |rest: &&Figure| {
        let holds = |at: usize| {
            total.is_near(rows[at], part.or_zero(rows[at]) + rest.or_zero(rows[at]), 1.0)
        };
        !matches!(rest.part, Part::Tax | Part::Freight | Part::Fee)
            && count_agreeing(rows.len(), holds).is_some()
    };
    others.iter().any(is_rest)
}

/// A grand total that, less its freight, is sometimes the subtotal and otherwise below it has had a
/// discount that no column gives.
fn below_subtotal<'f>(
    subtotal: &[f64],
    sums: &[&'f Figure],
    others: &[&'f Figure],
) -> Option<Finding<'f>> {
    let mut extras = extras(others);
    let extra = extras.next();
    if extras.next().is_some() || others.iter().any(|it| it.part == Part::Discount) {
        return None;
    }
    let charged: Vec<f64> = (subtotal.iter().enumerate())
        .map(|(row, value)| value + extra.map_or(0.0, |it| it.or_zero(row)))
        .collect();
    let is_discounted = |sum: &&Figure| {
        sum.name.any(TOTAL)
            && !sum.name.any(PAY | INVOICE)
            && sum.compare(&charged).is_discounted()
            && sum.compare(subtotal).below > 0
    };
    let column = plainest(sums.iter().copied().filter(is_discounted))?;
    let discount = DiscountState::Spent;
    Some(Finding { column: Some(column), discount, included: extra, ..Finding::default() })
}
