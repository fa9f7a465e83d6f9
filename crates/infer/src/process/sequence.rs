//! Puts the milestones that the files have in order.

use milepost_model::{
    MAX_MILESTONES, Meaning, Milestone, MilestoneKey, Process, Stamp, plan::Slot,
};

use super::{
    evidence::Evidence,
    resolved::Resolved,
    statuses::{self, Status},
};
use crate::profile::precedence::Precedence;

const DEFAULT: [&str; 5] = ["order", "allocate", "packing", "ship", "receive"];

pub fn resolve(evidence: Evidence, chosen: Option<&Process>) -> Resolved {
    let mut statuses = statuses::recognise(evidence.stage, chosen);
    let mut process = chosen.cloned().unwrap_or_default();
    if chosen.is_none() {
        read_received_as_placed(evidence, &mut statuses);
    }
    let mut present = evidence.present_keys(&statuses);
    if statuses[0].event_rows > 0 && statuses[0].meaning.is_none() {
        // Events with no status may be the only sign of the first milestone.
        let first = process.milestones.first().map_or("order", |milestone| &milestone.key);
        present.extend((!present.iter().any(|key| key == first)).then(|| first.into()));
    }
    if chosen.is_none() {
        process.left_out.extend(never_filled(evidence, &statuses));
    }
    let mut sequence: Vec<MilestoneKey> = match chosen {
        Some(process) => process.milestones.iter().map(|milestone| milestone.key.clone()).collect(),
        None => DEFAULT
            .iter()
            .filter(|key| present.iter().any(|k| k == *key) && !process.left_out.contains(**key))
            .map(|key| MilestoneKey::from(*key))
            .collect(),
    };
    let more: Vec<MilestoneKey> = present
        .iter()
        .filter(|key| !sequence.contains(key) && !process.left_out.contains(*key))
        .cloned()
        .collect();
    if !more.is_empty() {
        let first = sequence.first().filter(|first| chosen.is_some() || *first == "order").cloned();
        let precedence = evidence.precedence(&statuses, present.clone());
        precedence.arrange(&mut sequence, more.clone());
        // A quote comes before the order, and must not become the date of the sale.
        let start = sequence.iter().position(|key| Some(key) == first.as_ref()).unwrap_or(0);
        process.left_out.extend(sequence.drain(..start));
        process.left_out.extend(trim_to_limit(&mut sequence, &more, &precedence));
    }
    finish(statuses, process, &sequence, &present, chosen.is_some())
}

/// Names the sequence's milestones, and ignores the statuses of any that it lacks.
pub fn finish(
    mut statuses: Vec<Status>,
    mut process: Process,
    sequence: &[MilestoneKey],
    present: &[MilestoneKey],
    is_chosen: bool,
) -> Resolved {
    let named = |key: &MilestoneKey| {
        process
            .milestones
            .iter()
            .find(|m| m.key == *key)
            .cloned()
            .unwrap_or_else(|| Milestone::keyed(key))
    };
    process.milestones = sequence.iter().map(named).collect();
    for status in statuses.iter_mut().filter(|status| status.rows() > 0) {
        if let Some(key) =
            status.milestone().filter(|key| !sequence.iter().any(|known| known == key))
        {
            // With no such milestone, a line that has been delivered still isn't waiting.
            let ends_waiting = key == "receive" && status.event_rows == 0;
            status.meaning = Some(if ends_waiting { Meaning::Closed } else { Meaning::Ignore });
        }
        process
            .statuses
            .extend(status.meaning.clone().map(|meaning| (status.text.clone(), meaning)));
    }
    let milestones =
        process.milestones.iter().filter(|m| present.contains(&m.key)).cloned().collect();
    Resolved { statuses, process, milestones, is_chosen }
}

/// Date columns that are empty though the orders go back half a year. The system doesn't record
/// those steps, and every line would wait for them for ever.
fn never_filled(evidence: Evidence, statuses: &[Status]) -> Vec<MilestoneKey> {
    const DAYS: i32 = 180;
    let days = |at: Slot| {
        let rows = evidence.stage.rows_where(move |file| file.has_orders() && file.has(at));
        rows.filter_map(move |row| Some(Stamp(row.value(at)?).day().0))
    };
    let is_empty = |key: &&MilestoneKey| {
        let is_event = |status: &Status| status.event_rows > 0 && status.milestone() == Some(key);
        *key != "order"
            && !statuses.iter().any(is_event)
            && evidence.schema.milestone_slot(key).is_some_and(|at| days(at).next().is_none())
    };
    let mut empty: Vec<MilestoneKey> =
        evidence.schema.dated_milestones.iter().filter(is_empty).cloned().collect();
    let placed = days(evidence.schema.milestone_slot("order").unwrap_or(Slot::DATE));
    let (first, last) = placed
        .take_while(|_| !empty.is_empty())
        .fold((i32::MAX, i32::MIN), |(first, last), day| (first.min(day), last.max(day)));
    empty.retain(|_| last.saturating_sub(first) > DAYS);
    empty
}

/// Drops the rarest of `optional` until the sequence is short enough, and returns them.
pub fn trim_to_limit(
    sequence: &mut Vec<MilestoneKey>,
    optional: &[MilestoneKey],
    precedence: &Precedence,
) -> Vec<MilestoneKey> {
    let mut rarest: Vec<MilestoneKey> =
        sequence.iter().skip(1).filter(|key| optional.contains(key)).cloned().collect();
    rarest.sort_by_key(|key| precedence.presence(key));
    rarest.truncate(sequence.len().saturating_sub(MAX_MILESTONES));
    sequence.retain(|key| !rarest.contains(key));
    rarest
}

/// To some shops an order is "received" when it is placed.
fn read_received_as_placed(evidence: Evidence, statuses: &mut [Status]) {
    let present = evidence.present_keys(statuses);
    let is_received = |status: &Status| status.words().trim().eq_ignore_ascii_case("received");
    if present.iter().any(|key| key == "order")
        || !statuses.iter().any(|s| s.event_rows > 0 && is_received(s))
    {
        return;
    }
    let mut trial = statuses.to_vec();
    trial
        .iter_mut()
        .filter(|s| is_received(s))
        .for_each(|s| s.meaning = Some(Meaning::Milestone("order".into())));
    let others = evidence.present_keys(&trial);
    let precedence = evidence.precedence(&trial, others.clone());
    let (first, later): (u64, u64) = others.iter().fold((0, 0), |(first, later), other| {
        (
            first + precedence.times_before("order", other),
            later + precedence.times_before(other, "order"),
        )
    });
    if first > later * 9 {
        statuses.clone_from_slice(&trial);
    }
}
