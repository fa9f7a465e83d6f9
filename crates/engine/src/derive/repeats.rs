//! Overlapping extracts count once.

use std::cmp::{Ordering, Reverse};

use milepost_model::{Kind, Stamp, sort};
use milepost_store::packed::NONE;

use super::{
    facts::{Facts, Row, slot},
    rules::{CANCEL, Rules, Step},
};

/// A line reaching a milestone, or being cancelled or closed.
#[derive(Clone, Copy)]
pub struct Event<'a> {
    /// Which of the order's lines it is about.
    pub item: u32,
    pub step: Step,
    pub is_repeat: bool,
    /// Whether it could be part of a [`super::plain`] order.
    pub is_plain: bool,
    pub stamp: Stamp,
    /// [`NONE`] is the ordered quantity.
    pub quantity: i64,
    pub row: Row<'a>,
}

/// Earliest first.
#[inline]
pub fn by_time(facts: &Facts, a: &Event, b: &Event) -> Ordering {
    (a.item, a.stamp, a.step)
        .cmp(&(b.item, b.stamp, b.step))
        .then_with(|| facts.compare_rows(a.row, b.row))
}

/// Marks the repeats among one line's events, which stay in order of time.
#[inline]
pub fn mark_events(facts: &Facts, rules: &Rules, events: &mut [Event]) {
    if may_repeat(rules, events) {
        mark_recurring(facts, rules, events);
    }
}

#[inline(always)]
pub fn may_repeat(rules: &Rules, events: &[Event]) -> bool {
    let steps = events.iter().fold(0_u32, |steps, event| steps | 1 << event.step);
    steps.count_ones() as usize != events.len() && any_alike(rules, events)
}

/// Most events of one step are partial deliveries, which an id or a time tells apart at once.
#[inline(never)]
fn any_alike(rules: &Rules, events: &[Event]) -> bool {
    let id = |event: &Event| event.row.value(slot::ID).filter(|_| rules.events_have_ids);
    let are_alike = |a: &Event, b: &Event| {
        id(a) == id(b) && (id(a).is_some() || a.stamp.wall() == b.stamp.wall())
    };
    let mut seen = 0_u32;
    events.len() > 16
        || events.iter().enumerate().any(|(at, a)| {
            let is_again = seen & 1 << a.step != 0;
            seen |= 1 << a.step;
            is_again && events[..at].iter().any(|b| a.step == b.step && are_alike(a, b))
        })
}

fn mark_recurring(facts: &Facts, rules: &Rules, events: &mut [Event]) {
    let identity = |event: &Event| match event.row.value(slot::ID).filter(|_| rules.events_have_ids)
    {
        Some(id) => (event.step, id, NONE, NONE, NONE),
        None => {
            let amount = rules.formula.amount(event.row, NONE).unwrap_or(NONE);
            (event.step, NONE, event.stamp.wall(), event.quantity, amount)
        }
    };
    sort::by_key(events, |event| event.step);
    for of_step in events.chunk_by_mut(|a, b| a.step == b.step).filter(|of_step| of_step.len() > 1)
    {
        sort::by_key(of_step, identity);
        for same in
            of_step.chunk_by_mut(|a, b| identity(a) == identity(b)).filter(|same| same.len() > 1)
        {
            let has_id = identity(&same[0]).1 != NONE;
            let kept = if has_id || same.iter().any(|event| event.stamp.has_clock()) {
                let entered = |event: &Event| event.row.get(slot::ENTRY);
                sort::by(same, |a, b| {
                    entered(b).cmp(&entered(a)).then_with(|| facts.compare_rows(b.row, a.row))
                });
                0..1
            } else {
                most_in_one_file(facts, same)
            };
            same.iter_mut()
                .enumerate()
                .for_each(|(at, event)| event.is_repeat = !kept.contains(&at));
        }
    }
    sort::by(events, |a, b| by_time(facts, a, b));
}

/// With only a date, two equal rows in one file can be two deliveries.
fn most_in_one_file(facts: &Facts, same: &mut [Event]) -> std::ops::Range<usize> {
    sort::by(same, |a, b| {
        a.row.sheet.whole.cmp(&b.row.sheet.whole).then_with(|| facts.compare_values(a.row, b.row))
    });
    let mut start = 0;
    let files = same.chunk_by(|a, b| a.row.sheet.whole == b.row.sheet.whole).map(|file| {
        start += file.len();
        start - file.len()..start
    });
    let best = files.max_by(|a, b| {
        a.len().cmp(&b.len()).then_with(|| facts.compare_rows(same[a.start].row, same[b.start].row))
    });
    best.unwrap_or(0..0)
}

/// A row of any other kind of file.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub item: u32,
    /// Which of the item's lines it describes, once versions are settled.
    pub line: u32,
    pub is_repeat: bool,
    pub row: Row<'a>,
}

/// Settles the rows that share an order and a line number or product. Returns how many lines they
/// are, and leaves them sorted by line, the winning version first.
///
/// A version is the rows of one file with one last-modified time. A beaten version is a repeat,
/// unless its file has columns that the winners' files lack: then it fills those in.
#[inline]
pub fn mark_records(facts: &Facts, rules: &Rules, records: &mut [Record]) -> u32 {
    if records.len() < 2 {
        return records.len() as u32;
    }
    let version = |record: &Record| (record.row.sheet.whole, record.row.get(slot::MODIFIED));
    sort::by(records, |a, b| {
        version(a).cmp(&version(b)).then_with(|| facts.compare_values(a.row, b.row))
    });
    let mut versions: Vec<Vec<Record>> =
        records.chunk_by(|a, b| version(a) == version(b)).map(<[_]>::to_vec).collect();
    let strength = |rows: &[Record]| {
        let is_cancelled = |row: Row| {
            row.get(slot::CANCEL) != NONE
                || row.get(slot::CANCEL_FLAG) != NONE
                || rules.steps[row.code(slot::STATUS) as usize] == CANCEL
        };
        let latest = rows
            .iter()
            .flat_map(|record| rules.columns.iter().map(|&(step, at)| (record.row.get(at), step)));
        // On the same day, the row that has got further is the newer one.
        let latest = latest.filter(|(date, _)| *date != NONE).max();
        (
            version(&rows[0]).1,
            rows.iter().any(|record| is_cancelled(record.row)),
            latest,
            rows[0].row.sheet.name_rank,
        )
    };
    sort::by(&mut versions, |a, b| {
        strength(b)
            .cmp(&strength(a))
            .then(b.len().cmp(&a.len()))
            .then_with(|| facts.compare_values(b[0].row, a[0].row))
    });

    let mut given = vec![false; facts.texts.len()];
    for rows in &mut versions {
        let columns = &rows[0].row.sheet.columns;
        let adds = given.iter().zip(columns).any(|(given, column)| !given && column.is_some());
        given.iter_mut().zip(columns).for_each(|(given, column)| *given |= column.is_some());
        let mut lines = 0;
        for at in 0..rows.len() {
            // Equal rows are separate lines, unless an id or a line number says that they are one.
            let is_numbered =
                rows[at].row.value(slot::ID).or(rows[at].row.value(slot::LINE)).is_some();
            let is_copy = at > 0
                && is_numbered
                && facts.compare_values(rows[at - 1].row, rows[at].row).is_eq();
            (rows[at].is_repeat, rows[at].line) = (!adds || is_copy, lines);
            lines += u32::from(!is_copy);
        }
    }
    // A file of shipments may have several rows for a line: the file of lines says how many there are.
    let defines_lines = |rows: &&Vec<Record>| {
        let sheet = rows[0].row.sheet;
        let has_money =
            [slot::AMOUNT, slot::GROSS, slot::PRICE, slot::TOTAL].iter().any(|&at| sheet.has(at));
        let has_order_date =
            rules.columns.first().is_some_and(|&(step, at)| step == 0 && sheet.has(at));
        Reverse(has_money || has_order_date || sheet.kind == Kind::OrderLines)
    };
    let count = versions
        .iter()
        .min_by_key(defines_lines)
        .map_or(1, |rows| rows.iter().filter(|r| !r.is_repeat).count().max(1))
        as u32;
    for (to, mut record) in records.iter_mut().zip(versions.into_iter().flatten()) {
        record.line = record.line.min(count - 1);
        *to = record;
    }
    sort::by_key(records, |record| record.line);
    count
}
