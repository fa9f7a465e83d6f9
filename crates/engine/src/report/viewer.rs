use milepost_model::{
    Query, Settings,
    notes::Note,
    query::{Dimension, Tab},
    report::{Members, QueryError, Report, View, quality::MoneyTally},
};

use super::{
    balances, cache::QueryCache, lags, members, notes, open, overview, paths, quality, scorecard,
};
use crate::{aggregate::Scope, dataset::Dataset};

/// A look at what a session has built. Its methods for exports and for the grid are in
/// [`crate::export`].
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub(crate) data: &'a Dataset,
    pub(crate) settings: &'a Settings,
    pub(crate) cache: &'a QueryCache,
}

impl<'a> Viewer<'a> {
    pub(crate) fn scope(self, query: &'a Query) -> Result<Scope<'a>, QueryError> {
        Scope::new(self.data, self.settings, &self.cache.scope, query)
    }

    /// The report for the query's tab, with up to `groups` groups.
    pub fn report(self, query: &Query, groups: usize) -> Result<Report, QueryError> {
        let scope = self.scope(query)?;
        let view = match query.tab {
            Tab::Overview => View::Overview(Box::new(overview::report(&scope, groups))),
            Tab::Scorecard => View::Scorecard(Box::new(scorecard::report(&scope, groups))),
            Tab::Lags => {
                lags::report(&scope, groups).map_or(View::NoLags, |lags| View::Lags(Box::new(lags)))
            }
            Tab::Paths => match paths::report(&scope, groups) {
                Some(paths) => View::Paths(Box::new(paths)),
                None => View::NoPaths { are_withheld: self.data.catalog.statuses.are_withheld },
            },
            Tab::Balances => View::Balances(Box::new(balances::report(&scope, groups))),
            Tab::OpenOrders | Tab::OnTime => {
                View::OpenOrders(Box::new(open::report(&scope, groups)))
            }
            Tab::Orders => View::Orders,
            Tab::Data => {
                let key = (scope.as_of, scope.currency);
                let quality = self.cache.quality.get(key, || quality::report(&scope));
                View::Quality(Box::new((*quality).clone()))
            }
        };
        Ok(Report { as_of: scope.as_of, lines: scope.lines.count() as u64, view })
    }

    /// The values of a dimension that hold `search`, with their lines under the other filters.
    pub fn members(
        self,
        query: &Query,
        dimension: &Dimension,
        search: &str,
        limit: usize,
    ) -> Result<Members, QueryError> {
        let mut query = Query { group: dimension.clone(), ..query.clone() };
        query.filters.retain(|filter| filter.dimension != *dimension);
        Ok(members::report(&self.scope(&query)?, search, limit))
    }

    /// What became of all the money that was ordered.
    pub fn money(self, query: &Query) -> Result<MoneyTally, QueryError> {
        Ok(quality::money(&self.scope(query)?))
    }

    /// A note for each kind of problem with the rows.
    pub fn problem_summary(self) -> Vec<Note> {
        notes::problems(self.data)
    }

    /// What the balances leave out.
    pub fn reservations(self, query: &Query) -> Vec<Note> {
        self.scope(query).map_or(Vec::new(), |scope| notes::reservations(&scope))
    }
}
