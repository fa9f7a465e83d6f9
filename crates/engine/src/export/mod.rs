//! The exports, as batches of columns that any format can write.

mod balances;
mod csv;
mod lags;
pub(crate) mod problems;
pub(crate) mod snapshot;

use milepost_ingest::writer::{Batch, TableHead, Values};
use milepost_model::{
    Query,
    protocol::Export,
    query::Booking,
    report::{
        lines::{Heading, ValueKind},
        quality::Topic,
    },
    selection::LinesQuery,
};
use milepost_store::{packed::NONE, texts::Texts};

pub use self::csv::csv_writer;
use crate::{
    QueryError, Viewer,
    line::Line,
    query::{quality, scope::Scope},
};

const BATCH_ROWS: usize = 16_384;

/// An export that is made as it is read.
pub struct Table<'a> {
    pub head: TableHead,
    /// How many rows there will be, where that is known beforehand.
    pub rows: Option<usize>,
    pub batches: Box<dyn Iterator<Item = Batch> + 'a>,
}

/// Its headings, its row count if known, and its batches.
type Body<'a> = (Vec<Heading>, Option<usize>, Box<dyn Iterator<Item = Batch> + 'a>);

impl<'a> Viewer<'a> {
    pub fn export(self, query: &'a Query, export: Export) -> Result<Table<'a>, QueryError> {
        let (scope, data) = (Scope::new(self, query)?, self.data);
        let about = about(&scope, export);
        let (headings, rows, batches) = match export {
            Export::Snapshot => {
                snapshot::body(data, scope.listed(&LinesQuery::default()), scope.as_of)
            }
            Export::Lines => snapshot::body(data, scope.listed(&query.lines), scope.as_of),
            Export::Balances => balances::body(scope),
            Export::Lags => lags::body(&scope),
            Export::Problems => problems::body(data.origins()?, None),
            Export::Finding(Topic::Line(oddity)) => {
                let has_it = |id: &u32| {
                    quality::oddities(&scope, data.line(*id, scope.as_of)) & 1 << oddity as u16 != 0
                };
                snapshot::body(
                    data,
                    data.lines_by_order().iter().copied().filter(has_it).collect(),
                    quality::seen_on(&scope, oddity),
                )
            }
            Export::Finding(topic) => problems::body(data.origins()?, Some(topic)),
        };
        Ok(Table { head: TableHead { name: export.name().into(), headings, about }, rows, batches })
    }
}

/// The name of a download, which says so if it isn't the whole table.
pub fn file_stem(query: &Query, export: Export) -> String {
    let is_partial = export.follows_filters() && query.is_filtered();
    format!("{}{}", export.name(), if is_partial { "-filtered" } else { "" })
}

fn about(scope: &Scope, export: Export) -> Vec<(String, String)> {
    let (query, data) = (scope.query, scope.data);
    let mut about = vec![("As of".to_owned(), scope.as_of.to_string())];
    if !export.follows_filters() {
        return about;
    }
    let mut add = |name: &str, value: Option<String>| {
        about.extend(value.map(|value| (name.to_owned(), value)))
    };
    add("Amount", data.amount_rule.clone());
    let currency = data
        .currencies
        .iter()
        .find(|(code, _)| scope.currency.is_none_or(|chosen| chosen == *code));
    add("Currency", currency.map(|(_, known)| known.currency.clone()));
    add("Dates from", query.dates.from.map(|day| day.to_string()));
    add("Dates to", query.dates.to.map(|day| day.to_string()));
    for filter in query.filters.iter().filter(|filter| !filter.values.is_empty()) {
        add(&format!("Filter on {}", filter.dimension.label()), Some(filter.values.join(", ")));
    }
    if export == Export::Balances {
        add(
            "Balances start again",
            Some(if query.balance.never_reset {
                "never".into()
            } else {
                format!("in month {}", scope.year_start())
            }),
        );
        add(
            "Booked at",
            match &query.balance.booking {
                Booking::Order => None,
                Booking::Milestone(key) => {
                    scope.milestone(Some(key)).map(|at| data.milestones[at].name.clone())
                }
                Booking::Earliest => Some("the earliest milestone".into()),
            },
        );
    }
    about
}

/// One cell as CSV would spell it, unquoted.
pub(crate) fn plain_text(column: &snapshot::Column, line: Line) -> String {
    match ((column.value)(line), &column.texts) {
        (NONE, _) => String::new(),
        (code, Some(texts)) => column.text(texts, code).to_owned(),
        (value, None) => {
            let mut bytes = Vec::new();
            csv::Speller::default().push(&mut bytes, column.heading.kind, value);
            String::from_utf8_lossy(&bytes).into_owned()
        }
    }
}

fn headings(columns: &[(&str, ValueKind)]) -> Vec<Heading> {
    columns.iter().map(|&(name, kind)| Heading { name: name.into(), kind }).collect()
}

/// Fills a batch row by row, for the exports that are made that way.
struct Rows(Batch);

impl Rows {
    fn new(headings: &[Heading]) -> Rows {
        let empty = |heading: &Heading| match heading.kind {
            ValueKind::Text => Values::Text(Texts::default()),
            _ => Values::Numbers(Vec::new()),
        };
        Rows(headings.iter().map(empty).collect())
    }

    /// The row's text cells and its other cells, each in the order of their columns.
    fn push(&mut self, texts: &[&str], numbers: &[i64]) {
        let (mut texts, mut numbers) = (texts.iter(), numbers.iter());
        for column in &mut self.0 {
            match column {
                Values::Text(column) => {
                    column.push(texts.next().map_or(b"", |text| text.as_bytes()))
                }
                Values::Numbers(column) => {
                    column.push(numbers.next().map_or(NONE, |number| *number))
                }
            }
        }
    }

    /// Batches of the rows that `push` makes of each item.
    fn batches<'a, T>(
        headings: &[Heading],
        items: impl Iterator<Item = T> + 'a,
        mut push: impl FnMut(&mut Rows, T) + 'a,
    ) -> Box<dyn Iterator<Item = Batch> + 'a> {
        let (headings, mut items) = (headings.to_vec(), items.fuse());
        Box::new(std::iter::from_fn(move || {
            let mut rows = Rows::new(&headings);
            while rows.0[0].count() < BATCH_ROWS
                && let Some(item) = items.next()
            {
                push(&mut rows, item);
            }
            (rows.0[0].count() > 0).then_some(rows.0)
        }))
    }
}
