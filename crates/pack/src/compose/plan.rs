//! Sales beside the budget, and bridged to the ledger.

use milepost_charts::tones::{ACCENT, INK};
use milepost_model::{
    Decimal, Month,
    report::{
        balances::Balances,
        statements::{Bridge, Budget, Reconciliation, Variance, Withheld},
    },
};
use milepost_words::{self as words, pack as said, page::statements};

use super::context::{Context, heading};
use crate::{
    cell::{Better, Cell, Scale},
    document::Brief,
    table::{Builder, Table},
};

pub fn brief(context: Context) -> Brief {
    let balances = &context.figures.balances;
    let table = budget_of(balances).and_then(|budget| {
        let own = within_period(context, balances, budget);
        let rows = own.into_iter().chain([(budget.months, budget.total)]);
        let rows = rows.map(|((first, last), it)| (Cell::Text(words::months(first, last)), it));
        variances(Table::of(said::VARIANCE_TO_PLAN, said::PERIOD, rows.collect())).finish()
    });
    let points = vec![(None, message(context, balances))];
    Brief { title: said::VARIANCE_TO_PLAN.to_owned(), points, table }
}

pub fn section(context: Context, balances: &Balances) -> (String, Vec<Option<Table>>) {
    let budget = budget_of(balances);
    let ledger = balances.reconciliation.as_ref().and_then(|it| it.as_ref().ok());
    let tables = vec![
        budget.and_then(|budget| chart(context, balances, budget)),
        budget.and_then(|budget| by_group(context, budget)),
        ledger.and_then(|ledger| bridge(context, balances, ledger)),
    ];
    (message(context, balances), tables)
}

fn budget_of(balances: &Balances) -> Option<&Budget> {
    balances.budget.as_ref()?.as_ref().ok()
}

fn message(context: Context, balances: &Balances) -> String {
    match &balances.budget {
        None => said::NO_BUDGET.to_owned(),
        Some(Err(Withheld::OtherMonths)) => said::BUDGET_OF_OTHER_MONTHS.to_owned(),
        Some(Err(Withheld::NotSplitBy(filter))) => said::budget_not_split(&heading(filter)),
        Some(Ok(Budget { months: (first, last), total, .. })) => {
            let gap = context.money(Decimal(total.difference().0.saturating_abs()));
            let outcome = said::against_plan(
                &words::months(*first, *last),
                total.actual.cmp(&total.budget),
                &gap,
            );
            let is_unfinished = balances.periods.iter().any(|it| it.last == *last && it.unfinished);
            let caveat = is_unfinished.then(|| said::WHOLE_BUDGET.to_owned());
            words::page::format::sentences([outcome].into_iter().chain(caveat))
        }
    }
}

/// The period's own part of the budget's running total, unless that is all of it.
fn within_period(
    context: Context,
    balances: &Balances,
    budget: &Budget,
) -> Option<((Month, Month), Variance)> {
    let (first, last) = (*context.months().start(), budget.months.1);
    let running = balances.periods.iter().zip(&budget.cumulative);
    let earlier = running.filter(|(span, _)| (budget.months.0..first).contains(&span.last));
    let before =
        earlier.filter_map(|(_, variance)| *variance).next_back().filter(|_| first <= last)?;
    let actual = budget.total.actual.minus(before.actual).ok()?;
    Some((
        (first, last),
        Variance { actual, budget: budget.total.budget.minus(before.budget).ok()? },
    ))
}

fn variances(table: Builder<Variance>) -> Builder<Variance> {
    table
        .column(statements::ACTUAL, |it| Cell::money(it.actual))
        .column(said::PLAN, |it| Cell::money(it.budget))
        .column(statements::VARIANCE, |it| {
            Cell::change(Some(it.actual), Some(it.budget), Scale::Difference(2), Better::Higher)
        })
        .column(statements::VARIANCE_PERCENT, |it| Cell::growth(Some(it.actual), Some(it.budget)))
}

fn chart(context: Context, balances: &Balances, budget: &Budget) -> Option<Table> {
    let running = balances.periods.iter().zip(&budget.cumulative);
    let rows =
        running.skip_while(|(_, it)| it.is_none()).map(|(span, it)| (span.last, (span, *it)));
    Table::over_months(said::RUNNING_AGAINST_PLAN, said::MONTH, context.charted(rows))
        .subtitle(context.with_currency(said::OVER_PLANNED_MONTHS.to_owned()))
        .bars(statements::ACTUAL, ACCENT, |(_, it)| context.sold(it.map(|it| it.actual)))
        .line(said::PLAN, INK, |(_, it)| context.sold(it.map(|it| it.budget)))
        .stressing(context.months())
        .breaks(|(span, _)| span.resets)
        .shaded(said::SHADED_UNFINISHED, |(span, _)| span.unfinished)
        .finish()
}

fn by_group(context: Context, budget: &Budget) -> Option<Table> {
    let group = budget.dimension.as_ref()?;
    let rows = context.group_rows(group, &budget.groups, budget.other.as_ref(), &budget.total);
    let rows = rows.into_iter().map(|(name, it)| (name, *it)).collect();
    variances(Table::of(&said::variance_by(group), &heading(group), rows))
        .subtitle(context.with_currency(words::months(budget.months.0, budget.months.1)))
        .note(said::LARGEST_DIFFERENCE_FIRST)
        .total_if(true)
        .finish()
}

fn bridge(context: Context, balances: &Balances, ledger: &Reconciliation) -> Option<Table> {
    let months = balances.periods.iter().zip(&ledger.periods);
    let rows = context.charted(months.filter_map(|(span, it)| Some((span.last, (*it)?))));
    let rows = rows.into_iter().map(|(month, it)| (Cell::Month(month), it)).collect();
    let milestone = ledger.booked_at.map(|at| context.milestone(at));
    let money = |step: fn(&Bridge) -> Decimal| move |it: &Bridge| Cell::money(step(it));
    let [sales, cut_off, cancellations, _, unexplained, total] = statements::STEPS;
    Table::of(statements::BRIDGE, said::MONTH, rows)
        .subtitle(context.with_currency(said::BY_MONTH.to_owned()))
        .column(sales, money(|it| it.sales))
        .column(cut_off, money(|it| it.cut_off))
        .column(cancellations, money(|it| it.cancellations))
        .column(unexplained, money(|it| it.unexplained))
        .column(total, money(|it| it.ledger))
        .note(&statements::booked_at(milestone.as_deref()))
        .note_if(ledger.keeps_cancelled, statements::KEEPS_CANCELLED)
        .finish()
}
