//! The causes that a query asks for.

use milepost_model::{
    Query,
    period::PeriodKind,
    report::{QueryError, causes::Causes},
};

use super::{period, steps, viewer::Viewer};
use crate::causes;

impl Viewer<'_> {
    /// What made each step slower or slow. A chosen period ends the history that is searched.
    pub async fn causes(self, query: &Query) -> Result<Causes, QueryError> {
        let scope = self.scope(query)?;
        if !self.data.catalog.statuses.dimensions.is_empty() {
            // They are candidates, and stored lines come without them.
            self.data.lineage()?;
        }
        let search = async {
            let is_whole = matches!(query.period.kind, PeriodKind::Latest | PeriodKind::All)
                || query.dates.is_set();
            let until = if is_whole { scope.as_of } else { period::resolve(&scope).now.to };
            causes::find(&scope, &steps::neighbours(&scope), until).await
        };
        Ok((*self.cache.causes.get_in_stretches(Causes::subject(query), search).await).clone())
    }
}
