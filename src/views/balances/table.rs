//! Groups against periods. Totals add across groups; across time only sales add.

use milepost_model::{
    Balance,
    report::balances::{Series, Span},
    selection::{LineSet, Selection},
};
use milepost_words::{self as words, page::format};

use super::ledger::Ledger;
use crate::{
    charts::{Cell, Figure, Table},
    views::actions::{within, without},
};

pub fn figure(ledger: Ledger<'_>, of_sales: bool) -> Figure<'_> {
    let (measure, group) = (ledger.balances.measure, &ledger.shown.query.group);
    let title = match of_sales {
        true => words::page::balances::sales_table_title(measure, ledger.period, group),
        false => words::page::balances::balance_table_title(measure, ledger.period, group),
    };
    let periods = &ledger.balances.periods;
    if periods.is_empty() {
        return Figure::absent(title, words::page::balances::NO_SALES);
    }
    let mut notes = vec![if of_sales {
        words::page::balances::SALES_TABLE_NOTE
    } else {
        words::page::balances::BALANCE_TABLE_NOTE
    }];
    if periods.iter().any(|span| span.unfinished) {
        notes.push(words::page::balances::UNFINISHED_FOOTNOTE);
    }
    if periods.iter().any(|span| span.assumed_dates) {
        notes.push(words::page::balances::ASSUMED_DATES_FOOTNOTE);
    }
    let note = format::sentences(notes.into_iter().map(String::from));
    Figure::tabular(title, note, move || table(ledger, of_sales))
}

pub fn table(ledger: Ledger, of_sales: bool) -> Table {
    let all = ledger.balances;
    let heading =
        |span: &Span| words::page::balances::period_heading(&ledger.period_name(span), span);
    let mut table = Table::new(&[&words::page::common::dimension(&ledger.shown.query.group)]);
    table.headings.extend(all.periods.iter().map(heading));
    table.headings.push(
        if of_sales {
            words::page::balances::TOTAL
        } else {
            words::page::balances::CLOSING_BALANCE
        }
        .to_owned(),
    );
    for (member, series) in &all.groups {
        table.rows.push(row(ledger, of_sales, &ledger.shown.member(member), series, &|set| {
            within(set, Some(member))
        }));
    }
    if let Some((count, series)) = &all.other {
        let lines = |set| without(set, all.groups.iter().map(|group| &group.0));
        table.rows.push(row(
            ledger,
            of_sales,
            &words::page::balances::others(*count),
            series,
            &lines,
        ));
    }
    table.rows.push(row(
        ledger,
        of_sales,
        words::page::balances::TOTAL,
        &all.total,
        &Selection::from,
    ));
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
