use milepost_ingest::writer::{Batch, TableHead};
use milepost_model::{
    FileId, Query,
    notes::About,
    protocol::Export,
    report::{QueryError, quality::Topic},
    selection::LinesQuery,
};
use milepost_words::en::reports::{about_label, about_value};

use super::{
    about, balances, causes, chase, columns, differences, file_name, forecast, grid, lags, paths,
    problems, rows::Body, scorecard, snapshot,
};
use crate::{
    pause::at_once,
    report::{Listing, Viewer, scorecard::Scores},
};

/// An export that is made as it is read.
pub struct Table<'a> {
    pub head: TableHead,
    /// What to call it as a download.
    pub file_stem: String,
    /// The choices that it was made under. `head` has them in words, for the file.
    pub about: Vec<About>,
    /// How many rows there will be, where that is known beforehand.
    pub rows: Option<usize>,
    pub batches: Box<dyn Iterator<Item = Batch> + 'a>,
}

impl<'a> Viewer<'a> {
    pub fn export(self, query: &'a Query, export: Export) -> Result<Table<'a>, QueryError> {
        let (scope, data) = (self.scope(query)?, self.data);
        let listed = |lines: &LinesQuery| {
            let Listing { ids, valuation, step, .. } = grid::listing(&scope, self.cache, lines);
            snapshot::body(data, columns::listed(&scope, valuation, step), ids, scope.as_of)
        };
        // A CSV file has nowhere else to say that other currencies were left out.
        let chosen = scope.currency.and(scope.currency_name());
        let in_currency = |body: Body<'a>| match chosen {
            Some(currency) => body.with_constant("currency", currency),
            None => body,
        };
        let booked_at = about::booked_at(&scope);
        let mut about = about::list(&scope, export);
        let Body { headings, rows, batches } = match export {
            Export::Snapshot => listed(&LinesQuery::default()),
            Export::Lines => listed(&query.lines),
            Export::Balances => match booked_at {
                Some(name) => in_currency(balances::body(&scope)).with_constant("booked_at", name),
                None => in_currency(balances::body(&scope)),
            },
            Export::Lags => in_currency(lags::body(&scope)),
            Export::Paths => {
                data.lineage()?;
                in_currency(paths::body(&scope))
            }
            Export::Scorecard => {
                let scores = Scores::measure(&scope);
                about.extend(about::scorecard(&scope, scores.period.now));
                in_currency(scorecard::body(&scope, scores))
            }
            Export::Causes => in_currency(causes::body(&scope, at_once(self.causes(query))?)),
            Export::Chase(wanted) => in_currency(chase::body(&scope, wanted)),
            Export::Forecast => {
                about.push(About::Backtest(scope.forecast().backtest));
                in_currency(forecast::body(&scope))
            }
            Export::Problems => problems::body(data.lineage()?, None),
            Export::Differences | Export::Finding(Topic::Difference) => {
                differences::body(data.lineage()?, FileId(0))
            }
            Export::DifferencesSince(file) => differences::body(data.lineage()?, file),
            Export::Finding(Topic::Line(oddity)) => {
                let odd_lines = scope.odd_lines();
                let with_it = odd_lines.iter().filter(|(_, oddities)| oddities.contains(oddity));
                snapshot::body(
                    data,
                    columns::all(data),
                    with_it.map(|(id, _)| id).collect(),
                    odd_lines.shown_on(oddity),
                )
            }
            Export::Finding(topic) => problems::body(data.lineage()?, Some(topic)),
        };
        let worded = about.iter().map(|about| (about_label(about), about_value(about))).collect();
        let head = TableHead { name: export.name().into(), headings, about: worded };
        Ok(Table {
            head,
            file_stem: file_name::stem(query, export, chosen, booked_at, &about),
            about,
            rows,
            batches,
        })
    }
}
