//! The snapshot as a grid: selected, searched, sorted, and read a window at a time.

use milepost_model::{
    Query,
    report::lines::{LineId, LinesWindow, Timeline},
    selection::LinesQuery,
};
use milepost_store::packed::NONE;

use super::{
    QueryError, Viewer,
    picks::Picks,
    scope::{Scope, Search},
    selection,
};
use crate::{
    block::CURRENCY,
    export::{plain_text, snapshot},
    line::Line,
};

const MOST_ROWS: usize = 2_000;

impl Viewer<'_> {
    pub fn lines(
        self,
        query: &Query,
        start: usize,
        count: usize,
    ) -> Result<LinesWindow, QueryError> {
        let selected = self.selected.rows.try_get(query.clone(), || {
            let scope = Scope::new(self, query)?;
            let picks = searched(&scope, &query.lines);
            Ok((sorted(&scope, &picks, &query.lines), picks.tally()))
        })?;
        let (ids, total) = &*selected;
        let (columns, as_of) =
            (snapshot::columns(self.data), query.as_of.unwrap_or(self.data.default_as_of));
        let row = |&id: &LineId| {
            (
                id,
                columns
                    .iter()
                    .map(|column| plain_text(column, self.data.line(id, as_of)))
                    .collect(),
            )
        };
        let rows = ids.iter().skip(start).take(count.min(MOST_ROWS)).map(row).collect();
        Ok(LinesWindow {
            total: *total,
            start,
            headings: columns.iter().map(|column| column.heading.clone()).collect(),
            rows,
        })
    }

    pub fn timeline(self, query: &Query, id: LineId) -> Result<Timeline, QueryError> {
        let (data, as_of) = (self.data, query.as_of.unwrap_or(self.data.default_as_of));
        let line = data.has_line(id).then(|| data.line(id, as_of)).ok_or(QueryError::NoSuchLine)?;
        let nth = data.place_in_order(id);
        Ok(Timeline {
            cells: snapshot::columns(data)
                .iter()
                .map(|column| (column.heading.name.clone(), plain_text(column, line)))
                .collect(),
            events: data.origins()?.timeline(line.order(), nth, &data.milestones, as_of),
        })
    }
}

impl Scope<'_> {
    /// What the grid shows, in its order.
    pub fn listed(&self, query: &LinesQuery) -> Vec<LineId> {
        sorted(self, &searched(self, query), query)
    }
}

fn searched<'a>(scope: &Scope<'a>, query: &LinesQuery) -> Picks<'a> {
    let (picks, search) = (selection::lines(scope, &query.selection), Search::new(&query.search));
    if search.is_empty() {
        return picks;
    }
    let dimensions =
        (0..scope.data.catalog.members.len()).filter(|&dimension| dimension != CURRENCY);
    let mut found: Vec<(usize, Vec<bool>)> =
        dimensions.map(|dimension| (dimension, scope.matching(dimension, &query.search))).collect();
    found.iter_mut().for_each(|(_, codes)| codes[0] = false);
    found.retain(|(_, codes)| codes.contains(&true));
    let orders = &scope.data.catalog.orders;
    picks.narrowed(|line: Line| {
        found.iter().any(|(dimension, codes)| codes[line.code(*dimension) as usize])
            || search.is_in(orders.get(line.order() as usize))
    })
}

fn sorted(scope: &Scope, picks: &Picks, query: &LinesQuery) -> Vec<LineId> {
    let data = scope.data;
    let columns = snapshot::columns(data);
    let column =
        columns.iter().skip(1).find(|column| Some(&column.heading.name) == query.sort.as_ref());
    let by_column = column.map(|column| {
        let key = (column.heading.name.clone(), query.descending, scope.as_of);
        scope.selected.order.get(key, || all_by(scope, column, query.descending))
    });
    let mut is_picked = vec![false; data.line_count()];
    picks.ids().for_each(|id| is_picked[data.position(id)] = true);
    let (mut ids, mut count) = (vec![0; picks.count() + 1], 0);
    for &id in by_column.as_ref().map_or_else(|| data.lines_by_order(), |ids| ids) {
        ids[count] = id;
        count += usize::from(is_picked[data.position(id)]);
    }
    ids.pop();
    if query.descending && column.is_none() {
        ids.reverse();
    }
    ids
}

/// Ties stay in the order of their order numbers.
fn all_by(scope: &Scope, column: &snapshot::Column, descending: bool) -> Vec<LineId> {
    let (data, sign) = (scope.data, if descending { -1 } else { 1 });
    let ranks = column.texts.as_deref().map(crate::derive::keys::ranks);
    let key = |id: LineId| match ((column.value)(data.line(id, scope.as_of)), &ranks) {
        (NONE, _) | (0, Some(_)) => i64::MAX,
        (code, Some(ranks)) => i64::from(ranks[code as usize]) * sign,
        (value, None) => value * sign,
    };
    let keys: Vec<i64> = data.line_ids().map(key).collect();
    let mut keyed: Vec<(i64, LineId)> =
        data.lines_by_order().iter().map(|&id| (keys[data.position(id)], id)).collect();
    keyed.sort_by_key(|pair| pair.0);
    keyed.into_iter().map(|(_, id)| id).collect()
}
