//! Answers queries from the snapshot.

pub mod balances;
mod book;
pub mod counter;
mod delivery;
mod grid;
mod headline;
pub mod histogram;
mod insights;
pub mod lags;
pub mod measure;
mod memo;
mod movements;
mod notes;
mod open;
mod overview;
mod picks;
pub mod quality;
pub mod sales;
pub mod scope;
mod selection;

use milepost_model::{
    Query, Settings,
    query::{Dimension, Tab},
    report::{Members, Report, View},
    words,
};

pub use self::memo::Selected;
use self::scope::Scope;
use crate::dataset::Dataset;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum QueryError {
    #[error("nothing is built yet: add a file, or answer the open question")]
    NothingBuilt,
    #[error("the files have amounts in {}, which can't be added: choose one", words::list(.0))]
    Currency(Vec<String>),
    #[error("no line is in {0}")]
    NoSuchCurrency(String),
    #[error("there is no such line")]
    NoSuchLine,
    #[error("the workspace's rows are still being read")]
    RowsUnread,
}

/// A look at what a session has built.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub(crate) data: &'a Dataset,
    pub(crate) settings: &'a Settings,
    pub(crate) selected: &'a Selected,
}

impl Viewer<'_> {
    /// The report for the query's tab, with up to `groups` groups.
    pub fn report(self, query: &Query, groups: usize) -> Result<Report, QueryError> {
        let scope = Scope::new(self, query)?;
        let view = match query.tab {
            Tab::Overview => View::Overview(Box::new(overview::report(&scope, groups))),
            Tab::Lags => {
                lags::report(&scope, groups).map_or(View::NoLags, |lags| View::Lags(Box::new(lags)))
            }
            Tab::Balances => View::Balances(Box::new(balances::report(&scope, groups))),
            Tab::OpenOrders => View::OpenOrders(Box::new(open::report(&scope, groups))),
            Tab::Orders => View::Orders,
            Tab::Data => {
                let quality = self
                    .selected
                    .quality
                    .get((scope.as_of, scope.currency), || quality::report(&scope));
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
        let scope = Scope::new(self, &query)?;
        let mut counts = vec![0_u64; scope.group_count()];
        scope.lines.each(|line| counts[line.code(scope.group) as usize] += 1);
        scope.monthly.each(|line| counts[line.code(scope.group) as usize] += 1);
        let found = scope.matching(scope.group, search);
        let codes: Vec<u32> = (0..counts.len() as u32)
            .filter(|&code| counts[code as usize] > 0 && found[code as usize])
            .collect();
        let matching = codes.len() as u64;
        let top = scope.first_groups(codes, limit, |code| -i128::from(counts[code as usize]));
        Ok(Members {
            top: top.into_iter().map(|code| (scope.member(code), counts[code as usize])).collect(),
            matching,
        })
    }
}
