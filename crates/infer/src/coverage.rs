//! Sales that would be counted in no month, or perhaps twice.

use std::collections::BTreeMap;

use milepost_model::{
    Day, Kind, Stamp,
    plan::{Checks, Plan},
};
use milepost_stage::{OrderIndex, Row, Stage, StagedFile};

use crate::{amount::VALUES, pool::have_like_columns, recognise::is_titled_returns};

/// The file whose sales they are, if three in four of the lines with money have no order date. Fewer
/// can be a real part of the business, such as goods sent from stock with no order. A history is
/// exempt, since an extract of one may well begin after most of its orders did.
pub fn mostly_undated<'s>(stage: &'s Stage, checks: &Checks) -> Option<&'s StagedFile> {
    let Checks { undated_lines, valued_lines, .. } = *checks;
    let sells = |it: &&StagedFile| it.has_orders() && VALUES.iter().any(|&slot| it.has(slot));
    let is_undated = undated_lines >= 10 && undated_lines * 4 > valued_lines * 3;
    stage.files.iter().find(sells).filter(|file| is_undated && file.kind != Kind::Events)
}

/// What is counted of a table that has both money and order dates.
#[derive(Default)]
struct Sales {
    orders: u64,
    span: Option<(Day, Day)>,
}

/// A file from each of two tables, the smaller first, that would add to each other's sales though
/// neither their columns nor their orders show that they belong together. An export whose layout
/// changed is no such pair, as one table takes up where the other left off.
pub fn unrelated_sales<'s>(
    stage: &'s Stage,
    orders: &OrderIndex,
    plan: &Plan,
) -> Option<[&'s StagedFile; 2]> {
    let date = plan.schema.milestone_slot("order")?;
    let sells = |file: &StagedFile| {
        file.kind == Kind::MilestoneColumns
            && file.has(date)
            && VALUES.iter().any(|&slot| file.has(slot))
            && !is_titled_returns(&file.name)
    };
    let firsts: BTreeMap<usize, &StagedFile> =
        stage.files.iter().rev().filter(|it| sells(it)).map(|it| (it.table, it)).collect();
    if firsts.len() < 2 {
        return None;
    }

    // Bare ids count from 1 in every table, so an order is the same only with the same date too.
    let mut tables: BTreeMap<usize, Sales> = BTreeMap::new();
    let (mut shared, mut dated) = (BTreeMap::<_, u64>::new(), Vec::new());
    orders.for_each(1, |_, ids| {
        let day = |row: Row| Some((row.file.table, Stamp(row.value(date)?).day()));
        dated.clear();
        dated.extend(
            ids.iter().map(|&id| stage.row(id)).filter(|it| sells(it.file)).filter_map(day),
        );
        dated.sort_unstable();
        dated.dedup_by_key(|(table, _)| *table);
        for (at, &(table, day)) in dated.iter().enumerate() {
            let sales = tables.entry(table).or_default();
            let (first, last) = sales.span.unwrap_or((day, day));
            *sales =
                Sales { orders: sales.orders + 1, span: Some((first.min(day), last.max(day))) };
            for &(other, _) in dated[..at].iter().filter(|other| other.1 == day) {
                *shared.entry((other, table)).or_default() += 1;
            }
        }
    });

    let names = |table: usize| firsts[&table].rows.mapping.names();
    let pairs = tables.iter().flat_map(|a| tables.range(a.0 + 1..).map(move |b| (a, b)));
    let mut unrelated = pairs.filter(|&((&a, own), (&b, other))| {
        shared.get(&(a, b)).unwrap_or(&0) * 10 < own.orders.min(other.orders)
            && own.span.zip(other.span).is_some_and(|(own, other)| mostly_overlap(own, other))
            && !have_like_columns(&names(a), &names(b))
    });
    let (a, b) = unrelated.next()?;
    let (smaller, larger) = if a.1.orders < b.1.orders { (a.0, b.0) } else { (b.0, a.0) };
    Some([firsts[smaller], firsts[larger]])
}

/// Whether over half of the shorter span lies within the longer.
fn mostly_overlap(a: (Day, Day), b: (Day, Day)) -> bool {
    let days = |(first, last): (Day, Day)| last.0 - first.0 + 1;
    days((a.0.max(b.0), a.1.min(b.1))) * 2 > days(a).min(days(b))
}
