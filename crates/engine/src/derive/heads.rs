//! Shops such as Shopify give an order's fields on one of its lines only. The others inherit them.

use foldhash::HashMap;
use milepost_model::Kind;
use milepost_store::packed::NONE;

use super::facts::{Facts, RowId, slot};
use crate::store::Field;

pub fn spread_order_fields(facts: &mut Facts) {
    let mut wholes: Vec<u32> = (facts.sheets.iter())
        .filter(|sheet| {
            sheet.names_lines && matches!(sheet.kind, Kind::MilestoneColumns | Kind::OrderLines)
        })
        .map(|sheet| sheet.whole)
        .collect();
    wholes.dedup();
    for whole in wholes {
        // Every order has these, so a line that lacks one isn't simply waiting for it.
        let markers = [slot::TOTAL, slot::CURRENCY, slot::STATUS, slot::CUSTOMER];
        let mut markers = facts.milestone_slot("order").into_iter().chain(markers);
        if let Some(heads) = markers.find_map(|marker| heads_by(facts, whole, marker)) {
            inherit(facts, whole, &heads);
        }
    }
}

/// Each order's row that has `marker`, if orders of several lines have it on exactly one.
fn heads_by(facts: &Facts, whole: u32, marker: usize) -> Option<HashMap<u32, RowId>> {
    let rows = || facts.rows_where(|sheet| sheet.whole == whole && sheet.has(marker));
    rows().find(|row| row.get(marker) == NONE)?;
    let mut orders: HashMap<u32, (u32, u32, RowId)> = HashMap::default();
    for row in rows() {
        let (lines, marked, head) = orders.entry(row.code(slot::ORDER)).or_default();
        *lines += 1;
        if row.get(marker) != NONE {
            (*marked, *head) = (*marked + 1, row.id());
        }
    }
    let several = orders.values().filter(|(lines, ..)| *lines > 1);
    let (all, headed) =
        several.fold((0, 0), |(all, headed), order| (all + 1, headed + u64::from(order.1 == 1)));
    let heads = orders.into_iter().filter(|(_, order)| order.1 == 1);
    (headed * 10 > all * 9).then(|| heads.map(|(order, (.., head))| (order, head)).collect())
}

fn inherit(facts: &mut Facts, whole: u32, heads: &HashMap<u32, RowId>) {
    let of_order = [
        slot::STATUS,
        slot::MODIFIED,
        slot::REFUND,
        slot::REFUND_DATE,
        slot::REQUESTED,
        slot::CANCEL,
        slot::CANCEL_FLAG,
    ];
    let dates = facts.column_milestones.iter().filter_map(|key| facts.milestone_slot(key));
    let slots: Vec<usize> = of_order
        .into_iter()
        .chain(slot::CUSTOMER..slot::ATTRIBUTES + facts.attributes.len())
        .chain(dates)
        .collect();
    let runs: Vec<usize> = (0..facts.runs.len())
        .filter(|&run| facts.sheets[facts.runs[run].sheet].whole == whole)
        .collect();
    let head_of = |run: usize| {
        let orders = facts.runs[run].fields[slot::ORDER].values(facts.runs[run].rows);
        orders.map(|order| heads.get(&(order as u32)).copied()).collect::<Vec<_>>()
    };
    let row_heads: Vec<Vec<Option<RowId>>> = runs.iter().map(|&run| head_of(run)).collect();
    for at in slots {
        let is_lines_own = runs.iter().zip(&row_heads).any(|(&run, heads)| {
            let run = &facts.runs[run];
            let is_follower =
                |row: usize| heads[row].is_some_and(|head| head != run.first_id + row as u32);
            run.used_rows().any(|row| is_follower(row) && run.fields[at].get(row) != NONE)
        });
        for (&run, heads) in runs.iter().zip(&row_heads).filter(|_| !is_lines_own) {
            let own = facts.runs[run].fields[at].values(heads.len());
            let field = Field::collect(
                own.zip(heads).map(|(own, head)| head.map_or(own, |head| facts.row(head).get(at))),
            );
            facts.runs[run].fields[at] = field;
        }
    }
    for sheet in facts.sheets.iter_mut().filter(|sheet| sheet.whole == whole) {
        sheet.repeats_order_fields = true;
    }
}
