//! Tells flat sales from a history of events, which only all the rows can do.
//!
//! Both have an order, a status and a date. In a history a line comes again with another status.

use std::hash::BuildHasher;

use foldhash::{HashMap, quality::FixedState};
use milepost_model::{FileId, Form, Kind, Mapping, Role, Stamp};
use milepost_store::{file_rows::FileRows, packed::NONE};

/// The columns that the question turns on.
struct Columns {
    order: usize,
    item: Option<usize>,
    status: usize,
    date: usize,
    value: Option<usize>,
}

/// The role that would hold the events' date, if this mapping of flat sales could be one of events.
fn event_date(mapping: &Mapping) -> Option<(Role, Columns)> {
    let column = |role: &Role| mapping.position(role, Form::Value);
    let is_flat =
        mapping.kind == Kind::MilestoneColumns && mapping.milestones().all(|key| key == "order");
    let role = if column(&Role::LastModified).is_some() {
        Role::LastModified
    } else {
        Role::Milestone("order".into())
    };
    let columns = Columns {
        order: column(&Role::Order)?,
        item: [Role::Line, Role::Product, Role::ProductName].iter().find_map(column),
        status: column(&Role::Status)?,
        date: column(&role)?,
        value: [Role::Amount, Role::GrossAmount, Role::OrderTotal].iter().find_map(column),
    };
    is_flat.then_some((role, columns))
}

/// The same columns read as events, which takes no second read. `None` if they can't be.
pub fn as_events(mapping: &Mapping) -> Option<Mapping> {
    let (role, _) = event_date(mapping)?;
    let mut events = Mapping { kind: Kind::Events, ..mapping.clone() };
    events.columns.iter_mut().filter(|it| it.role == role).for_each(|it| it.role = Role::Date);
    Some(events)
}

/// Whether a table's lines change status. Each file comes with the first part of its extract.
pub fn holds_events(files: &[(FileId, &FileRows)]) -> bool {
    if files.iter().any(|(_, rows)| rows.mapping.kind == Kind::Events) {
        return true;
    }
    let mut first_seen: HashMap<u64, (FileId, u64, i64, i64)> = HashMap::default();
    let (mut used, mut by_modified) = (0, false);
    let (mut later, mut at_once, mut in_next_extract) = (0_u64, 0_u64, 0_u64);
    for &(extract, rows) in files {
        let Some((role, columns)) = event_date(&rows.mapping) else { continue };
        by_modified = role == Role::LastModified;
        used += rows.tally.used;
        // Each file has codes of its own, so texts are compared by their hashes.
        let hashes = |column: usize| -> Vec<u64> {
            let texts = &rows.dictionaries[column];
            (0..texts.len()).map(|code| FixedState::default().hash_one(texts.bytes(code))).collect()
        };
        let (orders, statuses, items) =
            (hashes(columns.order), hashes(columns.status), columns.item.map(hashes));
        for segment in &rows.segments {
            for row in segment.used_rows() {
                let code = |column: usize| segment.fields[column].get(row) as u32 as usize;
                let item = columns
                    .item
                    .zip(items.as_ref())
                    .map_or(0, |(column, items)| items[code(column)]);
                // A later extract has the same line with a later last-modified, and is no history for it.
                let scope = if by_modified { extract.0 } else { 0 };
                let line =
                    FixedState::default().hash_one((orders[code(columns.order)], item, scope));
                let (status, date) =
                    (statuses[code(columns.status)], segment.fields[columns.date].get(row));
                let value = columns.value.map_or(NONE, |at| segment.fields[at].get(row));
                let (first_extract, first_status, first_date, first_value) =
                    *first_seen.entry(line).or_insert((extract, status, date, value));
                // A line keeps its value from event to event. A number that is used again has another.
                let is_other_sale = first_value > 0 && value > 0 && value != first_value;
                match first_extract == extract {
                    _ if first_status == status || is_other_sale => {}
                    true if first_date == date => at_once += 1,
                    true => later += 1,
                    false => {
                        in_next_extract += u64::from(Stamp(first_date).day() != Stamp(date).day())
                    }
                }
            }
        }
    }
    // Flat files have the odd reused order number, and the odd line cancelled and entered again.
    // A last-modified date that moves with nearly every line's status is the date of an event.
    later * if by_modified { 2 } else { 100 } > used
        || at_once * 2 > used
        || (later + in_next_extract) * 4 > used && !by_modified
}
