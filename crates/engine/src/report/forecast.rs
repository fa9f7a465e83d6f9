//! The forecast that the Open orders tab leads with.

use std::cmp::Ordering;

use milepost_model::{
    Day, Decimal, Query,
    money::Money,
    report::{
        QueryError,
        forecast::{Forecast, ForecastRow, RowsOf},
        lines::LineId,
    },
    selection::Standing,
};

use milepost_store::ordering::compare_texts;

use super::viewer::Viewer;
use crate::{
    aggregate::{Scope, Total},
    block::{CUSTOMER, PRODUCT},
    dataset::Dataset,
    forecast::Model,
    pause::pause,
};

/// So many lines are dated between two pauses.
const LINES_IN_A_STRETCH: usize = 4096;

/// A row's figures, without the texts and dates that only the rows shown need.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The line that is likeliest to be late, with that chance and its value.
    line: LineId,
    worst: (Option<Decimal>, Money),
    open: Total,
    at_risk: Total,
}

impl Entry {
    fn absorb(&mut self, data: &Dataset, other: Entry) {
        let is_worse = || self.worst.cmp(&other.worst).then_with(|| self.by_order(data, &other));
        if self.open.lines == 0 || is_worse().is_lt() {
            (self.line, self.worst) = (other.line, other.worst);
        }
        self.open += other.open;
        self.at_risk += other.at_risk;
    }

    /// The greater has more at risk.
    fn compare(&self, data: &Dataset, other: &Entry) -> Ordering {
        let risk = |it: &Entry| (it.at_risk.amount, it.at_risk.lines, it.worst);
        risk(self).cmp(&risk(other)).then_with(|| self.by_order(data, other))
    }

    /// A tie goes to the lower order number, so that the order of the rows doesn't settle it.
    fn by_order(&self, data: &Dataset, other: &Entry) -> Ordering {
        let number =
            |it: &Entry| data.catalog.orders.bytes(data.line(it.line, Day::NEVER).order() as usize);
        compare_texts(number(other), number(self)).then(other.line.cmp(&self.line))
    }
}

impl Viewer<'_> {
    /// With the `count` rows that have the most at risk.
    pub async fn forecast(
        self,
        query: &Query,
        rows_of: RowsOf,
        count: usize,
    ) -> Result<Forecast, QueryError> {
        let scope = self.scope(query)?;
        let (data, period_end) = (self.data, period_end(&scope));
        let model = scope.forecast_in_stretches().await;
        let has_shipping = model.backtest.is_some() && data.has_amounts() && data.shipped.is_some();
        let (mut by_standing, mut to_ship) = ([Total::default(); 4], 0_i64);
        let (mut entries, mut last_order) = (Vec::new(), None);
        if rows_of == RowsOf::Customers {
            entries.resize(data.texts(CUSTOMER).len().max(1), Entry::default());
        }
        let open = scope.lines.filter(|line| line.is_open()).ids();
        for (nth, id) in open.into_iter().enumerate() {
            if nth % LINES_IN_A_STRETCH == 0 {
                pause().await;
            }
            let line = data.line(id, scope.as_of);
            let prospect = model.prospect(line);
            let Some(standing) = prospect.standing() else { continue };
            let open = Total { lines: 1, amount: line.outstanding() };
            by_standing[standing as usize] += open;
            if has_shipping {
                let chance = model.chance_to_ship(line, period_end);
                to_ship += (chance * open.amount.ten_thousandths() as f64).round() as i64;
            }
            let is_same_order = last_order.replace(line.order()) == Some(line.order());
            let row = match rows_of {
                RowsOf::Customers => line.code(CUSTOMER) as usize,
                RowsOf::Orders if is_same_order => entries.len() - 1,
                _ => {
                    entries.push(Entry::default());
                    entries.len() - 1
                }
            };
            let at_risk = if standing.is_at_risk() { open } else { Total::default() };
            let worst = (prospect.miss_probability(), open.amount);
            entries[row].absorb(data, Entry { line: id, worst, open, at_risk });
        }
        let tally = |standing: Standing| by_standing[standing as usize];
        Ok(Forecast {
            overdue: tally(Standing::Overdue).into(),
            likely_late: tally(Standing::LikelyLate).into(),
            on_track: tally(Standing::OnTrack).into(),
            at_risk: [tally(Standing::Overdue), tally(Standing::LikelyLate)]
                .iter()
                .sum::<Total>()
                .into(),
            unrated: tally(Standing::Unrated).into(),
            to_ship: has_shipping.then_some((period_end, Decimal(to_ship))),
            backtest: model.backtest,
            predictors: model.predictors(),
            rows_of,
            rows: first(data, &entries, count)
                .into_iter()
                .map(|it| row(&scope, &model, it))
                .collect(),
        })
    }
}

/// The end of the month that tomorrow is in, or of its quarter or year if the query is about those.
fn period_end(scope: &Scope) -> Day {
    let months = scope.query.period.kind.months().unwrap_or(1);
    let month = scope.calendar.month_of(Day(scope.as_of.0 + 1));
    scope.calendar.last_day(month.period_start(months, scope.year_start()).plus(months - 1))
}

/// Few are wanted, so they are kept in order as the rest go by.
fn first<'e>(data: &Dataset, entries: &'e [Entry], count: usize) -> Vec<&'e Entry> {
    let mut kept: Vec<&Entry> = Vec::new();
    for entry in entries.iter().filter(|entry| entry.open.lines > 0) {
        kept.insert(kept.partition_point(|other| other.compare(data, entry).is_ge()), entry);
        kept.truncate(count);
    }
    kept
}

fn row(scope: &Scope, model: &Model, entry: &Entry) -> ForecastRow {
    let (data, line) = (scope.data, scope.data.line(entry.line, scope.as_of));
    ForecastRow {
        line: entry.line,
        order: data.catalog.orders.get(line.order() as usize).to_owned(),
        product: data.member(PRODUCT, line.code(PRODUCT)),
        customer: data.member(CUSTOMER, line.code(CUSTOMER)),
        stage: line.stage(),
        due: line.requested(),
        standing: Standing::of(entry.worst.0),
        arrival: model.prospect(line).arrival(),
        miss_probability: entry.worst.0,
        open: entry.open.into(),
        at_risk: entry.at_risk.into(),
    }
}
