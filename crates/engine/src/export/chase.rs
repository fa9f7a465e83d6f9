//! The lines to chase, for the page's card and its download alike.

use std::cmp::Reverse;

use milepost_model::{
    Day, Decimal, Query, Stamp,
    money::Money,
    report::{
        QueryError,
        chase::{Chase, ChaseList, ChaseRow},
        lines::{LineId, ValueKind},
    },
    selection::LineSet,
};

use super::rows::Body;
use crate::{
    aggregate::{Scope, Total, drill_down},
    block::{CUSTOMER, PRODUCT},
    dataset::Dataset,
    report::Viewer,
};

/// A row's figures, without the texts that only the rows shown need.
#[derive(Clone, Copy)]
struct Entry {
    /// Where it comes by order number, which breaks ties.
    place: u32,
    order: u32,
    line: LineId,
    lines: u32,
    /// [`u32::MAX`] for a line with no date, which counts as the longest idle.
    idle: u32,
    due: Day,
    outstanding: Option<Money>,
}

impl Entry {
    fn absorb(&mut self, other: &Entry) {
        if other.idle > self.idle {
            (self.line, self.idle) = (other.line, other.idle);
        }
        self.lines += other.lines;
        self.due = self.due.min(other.due);
        self.outstanding =
            self.outstanding.into_iter().chain(other.outstanding).reduce(|a, b| a + b);
    }

    /// Rows that lack the figure come last.
    fn rank(&self, chase: Chase) -> (Reverse<Option<i64>>, u32) {
        let figure = match chase.by_amount {
            true => self.outstanding.map(|amount| Decimal::from(amount).0),
            false => self.idle_days().map(i64::from),
        };
        (Reverse(figure), self.place)
    }

    fn idle_days(&self) -> Option<u32> {
        (self.idle != u32::MAX).then_some(self.idle)
    }

    fn row(&self, data: &Dataset, as_of: Day) -> ChaseRow {
        let line = data.line(self.line, as_of);
        let customer = line.code(CUSTOMER);
        ChaseRow {
            line: self.line,
            order: data.catalog.orders.get(self.order as usize).to_owned(),
            lines: self.lines.into(),
            product: data.member(PRODUCT, line.code(PRODUCT)),
            customer: (customer != 0).then(|| data.member(CUSTOMER, customer)),
            stage: line.stage(),
            idle_days: self.idle_days(),
            due: (self.due != Day::NEVER).then_some(self.due),
            outstanding: self.outstanding.map(Decimal::from),
        }
    }
}

impl Viewer<'_> {
    /// The first `count` rows, and what all of them come to.
    pub fn chase(self, query: &Query, chase: Chase, count: usize) -> Result<ChaseList, QueryError> {
        let scope = self.scope(query)?;
        let entries = entries(&scope, chase);
        let mut total = Total::default();
        for entry in &entries {
            total.lines += u64::from(entry.lines);
            total.amount += entry.outstanding.unwrap_or(Money::ZERO);
        }
        let orders = entries.chunk_by(|a, b| a.order == b.order).count() as u64;
        let rows = first(entries, chase, count);
        let rows = rows.iter().map(|entry| entry.row(self.data, scope.as_of)).collect();
        Ok(ChaseList { chase, total: total.into(), orders, rows })
    }
}

/// By order number.
fn entries(scope: &Scope, chase: Chase) -> Vec<Entry> {
    let open = LineSet::Open { stage: None, idle: Some(chase.idle) };
    let ids = drill_down::select(scope, &open.into()).by_order_number(scope.data);
    let mut entries: Vec<Entry> = Vec::new();
    for (id, place) in ids.into_iter().zip(0..) {
        let line = scope.data.line(id, scope.as_of);
        let entry = Entry {
            place,
            order: line.order(),
            line: id,
            lines: 1,
            idle: line.idle_days().unwrap_or(u32::MAX),
            due: line.requested().unwrap_or(Day::NEVER),
            outstanding: line.amount().map(|_| line.outstanding()),
        };
        match entries.last_mut() {
            Some(last) if chase.by_order && last.order == entry.order => last.absorb(&entry),
            _ => entries.push(entry),
        }
    }
    entries
}

fn first(mut entries: Vec<Entry>, chase: Chase, count: usize) -> Vec<Entry> {
    let rank = |entry: &Entry| entry.rank(chase);
    if entries.len() > count {
        entries.select_nth_unstable_by_key(count, rank);
        entries.truncate(count);
    }
    entries.sort_unstable_by_key(rank);
    entries
}

/// Every row that the card counts, in its order.
pub fn body<'a>(scope: &Scope<'a>, chase: Chase) -> Body<'a> {
    use ValueKind::{Date, Integer, Text};
    let (data, as_of) = (scope.data, scope.as_of);
    let mut columns =
        vec![("order_number", Text), ("customer_number", Text), ("customer_name", Text)];
    if !chase.by_order {
        columns.extend([("product_code", Text), ("product_name", Text)]);
    }
    columns.extend([
        ("stage", Text),
        ("idle_days", Integer),
        ("request_delivery_date", Date),
        ("outstanding_amount", ValueKind::Decimal),
    ]);
    columns.extend(chase.by_order.then_some(("lines", Integer)));
    let entries = first(entries(scope, chase), chase, usize::MAX);
    let rows = Some(entries.len());
    let body = Body::row_by_row(&columns, entries.into_iter(), move |batch, entry| {
        let row = entry.row(data, as_of);
        let mut texts = vec![row.order.as_str()];
        let product = (!chase.by_order).then_some(Some(&row.product));
        for member in [row.customer.as_ref()].into_iter().chain(product) {
            texts.push(member.map_or("", |it| &it.key));
            texts.push(member.and_then(|it| it.name.as_deref()).unwrap_or(""));
        }
        texts.push(&data.milestones[row.stage].name);
        let numbers = [
            row.idle_days.map(i64::from),
            row.due.map(|day| Stamp::date(day).0),
            row.outstanding.map(|amount| amount.0),
            Some(row.lines as i64),
        ];
        batch.push(&texts, &numbers);
    });
    Body { rows, ..body }
}
