//! Groups against periods. Totals add across groups; across time only sales add.

use milepost_model::{
    Balance,
    report::balances::{Series, Span},
    selection::{LineSet, Selection},
    words,
};

use super::ledger::{Ledger, NO_SALES};
use crate::{
    charts::{Cell, Figure, Table},
    views::actions::{within, without},
};

pub fn figure(ledger: Ledger<'_>, of_sales: bool) -> Figure<'_> {
    let name = if of_sales { ledger.flow_name().to_owned() } else { ledger.balance_name() };
    let title = format!("{name} by {} and {}", ledger.shown.group_noun(), ledger.period_noun());
    let periods = &ledger.balances.periods;
    if periods.is_empty() {
        return Figure::absent(title, NO_SALES);
    }
    let mut note = if of_sales {
        "Sales add both down and across."
    } else {
        "Largest closing balance first. Balances add down a column but never across time."
    }
    .to_owned();
    if periods.iter().any(|span| span.unfinished) {
        note += " * Unfinished.";
    }
    if periods.iter().any(|span| span.assumed_dates) {
        note += " † Holds cancellations or refunds that had no date.";
    }
    Figure::tabular(title, note, move || table(ledger, of_sales))
}

pub fn table(ledger: Ledger, of_sales: bool) -> Table {
    let all = ledger.balances;
    let heading = |span: &Span| {
        let (unfinished, assumed) =
            (if span.unfinished { "*" } else { "" }, if span.assumed_dates { "†" } else { "" });
        format!("{}{unfinished}{assumed}", ledger.period_name(span))
    };
    let mut table = Table::new(&[ledger.shown.query.group.label()]);
    table.headings.extend(all.periods.iter().map(heading));
    table.headings.push(if of_sales { "Total" } else { "Closing balance" }.to_owned());
    for (member, series) in &all.groups {
        table
            .rows
            .push(row(ledger, of_sales, member.label(), series, &|set| within(set, Some(member))));
    }
    if let Some((count, series)) = &all.other {
        let lines = |set| without(set, all.groups.iter().map(|group| &group.0));
        table.rows.push(row(ledger, of_sales, &words::counted(*count, "other"), series, &lines));
    }
    table.rows.push(row(ledger, of_sales, "Total", &all.total, &Selection::from));
    Table { has_total: true, ..table }
}

/// `lines` narrows a set to the row's own.
fn row(
    ledger: Ledger,
    of_sales: bool,
    name: &str,
    series: &Series,
    lines: &dyn Fn(LineSet) -> Selection,
) -> Vec<Cell> {
    let periods = &ledger.balances.periods;
    let cell = |value, set: LineSet| ledger.cell(value).opening(lines(set));
    let at = |index: usize| match of_sales {
        true => cell(Some(series.sales[index]), ledger.in_period(index)),
        false => cell(series.balances[index].map(Balance::figure), ledger.in_balance(index)),
    };
    let end = periods.len() - 1;
    let whole = LineSet::Moved { first: periods[0].first, last: periods[end].last };
    let last = if of_sales { cell(Some(series.total_sales), whole) } else { at(end) };
    [Cell::text(name)].into_iter().chain((0..=end).map(at)).chain([last]).collect()
}
