//! The steps from each period's sales to the ledger's.

use milepost_model::{
    Decimal,
    report::statements::{Bridge, Reconciliation},
};
use milepost_words::{
    self as words,
    page::{format, statements as labels},
};

use super::ledger::Ledger;
use crate::charts::{Cell, Figure, Table};

pub fn figure(ledger: Ledger<'_>) -> Figure<'_> {
    let title = labels::BRIDGE.to_owned();
    let found = match &ledger.balances.reconciliation {
        Some(Ok(found)) => found,
        Some(Err(why)) => return Figure::absent(title, &labels::ledger_withheld(why)),
        None => return Figure::absent(title, labels::ONLY_AMOUNTS),
    };
    let inventory = &ledger.shown.inventory;
    let name = |at| milepost_words::labels::milestone_name(inventory, &inventory.milestones[at]);
    let milestone = found.booked_at.map(name);
    let undated_in_periods: i64 = found.periods.iter().flatten().map(|it| it.undated.0).sum();
    let notes = [
        Some(labels::booked_at(milestone)),
        found.keeps_cancelled.then(|| labels::KEEPS_CANCELLED.into()),
        (undated_in_periods != found.total.undated.0).then(|| labels::UNDATED_IN_TOTAL.into()),
    ];
    Figure::tabular(title, format::sentences(notes.into_iter().flatten()), move || {
        table(ledger, found)
    })
}

fn steps(it: &Bridge) -> [Decimal; 6] {
    [it.sales, it.cut_off, it.cancellations, it.undated, it.unexplained, it.ledger]
}

fn table(ledger: Ledger, found: &Reconciliation) -> Table {
    // The period being closed comes first, so that it is in sight without scrolling.
    let periods = ledger.balances.periods.iter().zip(&found.periods).rev();
    let periods =
        periods.filter_map(|(span, bridge)| Some((ledger.period_name(span), bridge.as_ref()?)));
    let mut table = Table::new(&[labels::STEP]);
    table.rows = labels::STEPS.iter().map(|name| vec![Cell::text(name)]).collect();
    for (heading, bridge) in
        periods.chain([(words::page::balances::TOTAL.to_owned(), &found.total)])
    {
        table.headings.push(heading);
        for (row, figure) in table.rows.iter_mut().zip(steps(bridge)) {
            row.push(Cell::two_places(figure));
        }
    }
    Table { has_total: true, ..table }
}
