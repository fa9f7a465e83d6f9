//! The cumulative budget beside the actual sales, and each group's variance.

use milepost_model::report::statements::{Budget, Variance};
use milepost_words::{
    self as words,
    page::{format, statements as labels},
};

use super::{charts::slots_from, ledger::Ledger};
use crate::charts::{
    ACCENT, Cell, Columns, Figure, INK, Mark, MarkId, Plot, Series, Style, Table, Unit,
};

/// Draws the budget, or says why there is none to draw.
fn drawn<'a>(
    ledger: Ledger<'a>,
    title: &str,
    draw: impl FnOnce(&'a Budget) -> Figure<'a>,
) -> Figure<'a> {
    match &ledger.balances.budget {
        Some(Ok(budget)) => draw(budget),
        Some(Err(why)) => Figure::absent(title.into(), &labels::budget_withheld(why)),
        None => Figure::absent(title.into(), labels::ONLY_AMOUNTS),
    }
}

pub fn chart(ledger: Ledger<'_>) -> Figure<'_> {
    drawn(ledger, labels::AGAINST_BUDGET, |budget| {
        // The years before the budget would only leave the chart empty.
        let first = budget.cumulative.iter().position(Option::is_some).unwrap_or(0);
        let (periods, cumulative) =
            (&ledger.balances.periods[first..], &budget.cumulative[first..]);
        let series = |name, tone, style, figure: fn(&Variance) -> f64| {
            Series::new(
                name,
                tone,
                style,
                cumulative.iter().map(|it| it.as_ref().map(figure)).collect(),
            )
        };
        let series = vec![
            series(labels::ACTUAL, ACCENT, Style::Bars, |it| it.actual.to_f64()),
            series(labels::BUDGET, INK, Style::Line, |it| it.budget.to_f64()),
        ];
        let mut columns = Columns::new(slots_from(ledger, first), Unit::Fractional, series);
        columns.breaks = (0..periods.len()).filter(|&at| periods[at].resets).collect();
        columns.shaded = (0..periods.len())
            .filter(|&at| periods[at].unfinished && cumulative[at].is_some())
            .collect();
        let unfinished = (!columns.shaded.is_empty()).then_some(labels::WHOLE_BUDGET);
        let note =
            format::sentences([labels::BUDGET_NOTE].into_iter().chain(unfinished).map(Into::into));
        let mark = move |id: MarkId| {
            let mut mark =
                Mark::new(labels::AGAINST_BUDGET, &ledger.period_name(&periods[id.item]));
            let cells = cells(cumulative[id.item].unwrap_or_default());
            HEADINGS.iter().zip(cells).for_each(|(name, cell)| mark.read(name, cell.shown()));
            mark
        };
        let by_period = move || {
            let rows = periods.iter().zip(cumulative);
            table(
                labels::PERIOD,
                rows.filter_map(|(span, it)| Some((ledger.period_name(span), (*it)?))).collect(),
            )
        };
        let title = labels::AGAINST_BUDGET.into();
        Figure {
            title,
            note,
            plot: Plot::Columns(columns),
            mark: Box::new(mark),
            table: Box::new(by_period),
        }
    })
}

pub fn variances(ledger: Ledger<'_>) -> Figure<'_> {
    drawn(ledger, labels::VARIANCE, |budget| {
        let dimension = budget.dimension.as_ref();
        Figure::tabular(
            labels::variance_title(dimension),
            labels::variance_note(budget.months),
            move || {
                let groups = budget
                    .groups
                    .iter()
                    .map(|(member, it)| (words::terms::member(member).to_owned(), *it));
                let other =
                    budget.other.map(|(count, it)| (words::page::balances::others(count), it));
                let rows = groups
                    .chain(other)
                    .chain([(words::page::balances::TOTAL.to_owned(), budget.total)]);
                Table {
                    has_total: true,
                    ..table(
                        &dimension.map(words::page::common::dimension).unwrap_or_default(),
                        rows.collect(),
                    )
                }
            },
        )
    })
}

const HEADINGS: [&words::Text; 4] =
    [labels::ACTUAL, labels::BUDGET, labels::VARIANCE, labels::VARIANCE_PERCENT];

fn cells(it: Variance) -> [Cell; 4] {
    let change = format::change(it.actual, it.budget).map_or(Cell::empty(), Cell::remark);
    [
        Cell::two_places(it.actual),
        Cell::two_places(it.budget),
        Cell::two_places(it.difference()),
        change,
    ]
}

fn table(first_heading: &str, rows: Vec<(String, Variance)>) -> Table {
    let mut table = Table::new(&[first_heading]);
    table.headings.extend(HEADINGS.map(Into::into));
    table.rows = rows
        .into_iter()
        .map(|(name, it)| [Cell::text(&name)].into_iter().chain(cells(it)).collect())
        .collect();
    table
}
