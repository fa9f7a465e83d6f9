//! Gathers the answers that the month's pack is made from. Each is one that a tab could ask for.

use milepost_model::{
    Query,
    inventory::Inventory,
    pack::{PackFigures, PackRequest, SectionChoice, SectionFigures, SectionKind},
    query::{BalanceQuery, DateRange, Filter, LagQuery, Tab},
    report::{Member, QueryError, forecast::RowsOf, period::ReportPeriod},
    scorecard::{ScoreColumn, ScorecardQuery},
};

use super::{balances, overview, viewer::Viewer};

/// So many groups get a row of their own, which leaves room on a page for a chart.
const MOST_GROUPS: usize = 12;
const MOST_ORDERS: usize = 15;
/// A filter with more values than this is described by their keys.
const MOST_NAMED_VALUES: usize = 12;

impl Viewer<'_> {
    pub async fn pack(
        self,
        mut request: PackRequest,
        inventory: Inventory,
    ) -> Result<PackFigures, QueryError> {
        forget_choices_of_tabs(&mut request.query);
        let (query, choices) = (&request.query, self.settings.pack.clone().unwrap_or_default());
        let scope = self.scope(query)?;
        let overview = overview::report(&scope, 0);
        let mut sections = Vec::new();
        for choice in &choices.sections {
            sections.push(self.section(query, choice, &overview.period)?);
        }
        let orders = if choices.names_orders { MOST_ORDERS } else { 0 };
        let forecast = match inventory.milestones.len() > 1 {
            true => Some(self.forecast(query, RowsOf::Orders, orders).await?),
            false => None,
        };
        let mut filters = Vec::new();
        for filter in query.filters.iter().filter(|filter| !filter.values.is_empty()) {
            filters.push((filter.dimension.clone(), self.named_values(query, filter)?));
        }
        let to_period_end = Query { dates: up_to_end(query, &overview.period), ..query.clone() };
        Ok(PackFigures {
            as_of: scope.as_of,
            causes: self.causes(query).await?,
            balances: balances::report(&self.scope(&to_period_end)?, MOST_GROUPS),
            money: self.money(query)?,
            request: request.clone(),
            choices,
            inventory,
            filters,
            overview,
            forecast,
            sections,
        })
    }

    fn section(
        self,
        view: &Query,
        choice: &SectionChoice,
        period: &ReportPeriod,
    ) -> Result<SectionFigures, QueryError> {
        let chosen = choice.group.as_ref().filter(|it| self.data.dimension_index(it).is_some());
        let mut query = Query { group: chosen.unwrap_or(&view.group).clone(), ..view.clone() };
        match choice.kind {
            SectionKind::Backlog => query.scorecard.finance = true,
            // The headline figure and the months allow no grace, and this stands beside them.
            SectionKind::OnTime => query.scorecard.grace_days = 0,
            SectionKind::OpenOrders => query.scorecard.sort = Some(ScoreColumn::OpenValue),
            _ => {}
        }
        let of_period = match choice.kind {
            SectionKind::Sales | SectionKind::Balances | SectionKind::Plan => {
                Some((Tab::Balances, up_to_end(view, period)))
            }
            SectionKind::Backlog
            | SectionKind::Scorecard
            | SectionKind::OnTime
            | SectionKind::OpenOrders => Some((Tab::Scorecard, view.dates)),
            SectionKind::Lags => Some((Tab::Lags, period.now.cohort())),
            SectionKind::Paths => Some((Tab::Paths, period.now.cohort())),
            SectionKind::Causes => None,
        };
        let of_history = match choice.kind {
            SectionKind::Lags => Some((Tab::Lags, view.dates)),
            SectionKind::OnTime | SectionKind::OpenOrders => Some((Tab::OpenOrders, view.dates)),
            _ => None,
        };
        let answer = |(tab, dates)| {
            self.report(&Query { tab, dates, ..query.clone() }, MOST_GROUPS).map(|it| it.view)
        };
        Ok(SectionFigures {
            choice: choice.clone(),
            period: of_period.map(answer).transpose()?,
            history: of_history.map(answer).transpose()?,
            group: query.group,
        })
    }

    fn named_values(self, query: &Query, filter: &Filter) -> Result<Vec<Member>, QueryError> {
        let mut members = Vec::new();
        for key in filter.values.iter() {
            let found = match filter.values.len() <= MOST_NAMED_VALUES {
                true => self.members(query, &filter.dimension, key, usize::MAX)?.top,
                false => Vec::new(),
            };
            let own = found.into_iter().map(|(member, _)| member).find(|it| it.key == *key);
            members.push(own.unwrap_or_else(|| Member { key: key.clone(), name: None }));
        }
        Ok(members)
    }
}

/// Keeps what defines the figures. How a tab was last sorted or searched must not change the pack.
fn forget_choices_of_tabs(query: &mut Query) {
    let BalanceQuery { never_reset, booking, .. } = std::mem::take(&mut query.balance);
    query.balance = BalanceQuery { never_reset, booking, ..BalanceQuery::default() };
    query.lag = LagQuery { unit: query.lag.unit, ..LagQuery::default() };
    // No group is too small for a row, since the largest come first and nothing ranks them.
    query.scorecard = ScorecardQuery {
        grace_days: query.scorecard.grace_days,
        least_lines: Some(0),
        ..ScorecardQuery::default()
    };
    query.lines = Default::default();
}

/// In balances, a date filter only narrows the months that are shown.
fn up_to_end(query: &Query, period: &ReportPeriod) -> DateRange {
    DateRange { from: query.dates.from, to: Some(period.to) }
}
