//! Works out the process from the settings and the data, or what to propose when it can't.

use std::cmp::Reverse;

use milepost_model::{MAX_MILESTONES, Meaning, Milestone, Process, Stamp, sort, words};

use super::{
    facts::{Facts, slot},
    orders::Orders,
    statuses::{self, Status},
    survey::Survey,
};

const DEFAULT: [&str; 5] = ["order", "allocate", "packing", "ship", "receive"];
/// More unknown statuses than this are left out of a proposal, rarest first.
const MOST_SURVEYED: usize = 40;

pub struct Resolved {
    pub statuses: Vec<Status>,
    pub process: Process,
    /// Those of the process that some file has.
    pub milestones: Vec<Milestone>,
}

pub fn resolve(facts: &Facts, orders: &Orders, chosen: Option<&Process>) -> Resolved {
    let mut statuses = statuses::recognise(facts, chosen);
    let mut process = chosen.cloned().unwrap_or_default();
    if chosen.is_none() {
        read_received_as_placed(facts, orders, &mut statuses);
    }
    let mut present = present_keys(facts, &statuses);
    if statuses[0].event_rows > 0 && statuses[0].meaning.is_none() {
        // Events with no status may be the only sign of the first milestone.
        let first = process.milestones.first().map_or("order", |milestone| &milestone.key);
        present.extend((!present.iter().any(|key| key == first)).then(|| first.to_owned()));
    }
    if chosen.is_none() {
        process.left_out.extend(never_filled(facts, &statuses));
    }
    let mut sequence: Vec<String> = match chosen {
        Some(process) => process.milestones.iter().map(|milestone| milestone.key.clone()).collect(),
        None => DEFAULT
            .iter()
            .filter(|key| present.iter().any(|k| k == *key) && !process.left_out.contains(**key))
            .map(|key| key.to_string())
            .collect(),
    };
    let more: Vec<String> = present
        .iter()
        .filter(|key| !sequence.contains(key) && !process.left_out.contains(*key))
        .cloned()
        .collect();
    if !more.is_empty() {
        let first = sequence.first().filter(|first| chosen.is_some() || *first == "order").cloned();
        let survey = survey(facts, orders, &statuses, present.clone());
        survey.arrange(&mut sequence, more.clone());
        // A quote comes before the order, and must not become the date of the sale.
        let start = sequence.iter().position(|key| Some(key) == first.as_ref()).unwrap_or(0);
        process.left_out.extend(sequence.drain(..start));
        process.left_out.extend(trim_to_limit(&mut sequence, &more, &survey));
    }
    finish(statuses, process, &sequence, &present)
}

fn finish(
    mut statuses: Vec<Status>,
    mut process: Process,
    sequence: &[String],
    present: &[String],
) -> Resolved {
    let named = |key: &String| {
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
    Resolved { statuses, process, milestones }
}

fn present_keys(facts: &Facts, statuses: &[Status]) -> Vec<String> {
    let of_events =
        statuses.iter().filter(|status| status.event_rows > 0).filter_map(Status::milestone);
    let mut keys: Vec<String> =
        of_events.map(String::from).chain(facts.column_milestones.iter().cloned()).collect();
    sort::rising(&mut keys);
    keys.dedup();
    keys
}

/// Date columns that are empty though the orders go back half a year. The system doesn't record
/// those steps, and every line would wait for them for ever.
fn never_filled(facts: &Facts, statuses: &[Status]) -> Vec<String> {
    const DAYS: i32 = 180;
    let days = |at: usize| {
        let rows = facts.rows_where(move |sheet| sheet.has_orders() && sheet.has(at));
        rows.filter_map(move |row| Some(Stamp(row.value(at)?).day().0))
    };
    let is_empty = |key: &&String| {
        let is_event = |status: &Status| status.event_rows > 0 && status.milestone() == Some(key);
        *key != "order"
            && !statuses.iter().any(is_event)
            && facts.milestone_slot(key).is_some_and(|at| days(at).next().is_none())
    };
    let mut empty: Vec<String> = facts.column_milestones.iter().filter(is_empty).cloned().collect();
    let placed = days(facts.milestone_slot("order").unwrap_or(slot::DATE));
    let (first, last) = placed
        .take_while(|_| !empty.is_empty())
        .fold((i32::MAX, i32::MIN), |(first, last), day| (first.min(day), last.max(day)));
    empty.retain(|_| last.saturating_sub(first) > DAYS);
    empty
}

fn survey(facts: &Facts, orders: &Orders, statuses: &[Status], keys: Vec<String>) -> Survey {
    let index =
        |status: &Status| keys.iter().position(|key| Some(key.as_str()) == status.milestone());
    let of_status: Vec<Option<usize>> = statuses.iter().map(index).collect();
    Survey::take(facts, orders, keys, &of_status)
}

/// Drops the rarest of `optional` until the sequence is short enough, and returns them.
fn trim_to_limit(sequence: &mut Vec<String>, optional: &[String], survey: &Survey) -> Vec<String> {
    let mut rarest: Vec<String> =
        sequence.iter().skip(1).filter(|key| optional.contains(key)).cloned().collect();
    sort::by_key(&mut rarest, |key| survey.presence(key));
    rarest.truncate(sequence.len().saturating_sub(MAX_MILESTONES));
    sequence.retain(|key| !rarest.contains(key));
    rarest
}

/// To some shops an order is "received" when it is placed.
fn read_received_as_placed(facts: &Facts, orders: &Orders, statuses: &mut [Status]) {
    let present = present_keys(facts, statuses);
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
    let others = present_keys(facts, &trial);
    let survey = survey(facts, orders, &trial, others.clone());
    let (first, later): (u64, u64) = others.iter().fold((0, 0), |(first, later), other| {
        (first + survey.times_before("order", other), later + survey.times_before(other, "order"))
    });
    if first > later * 9 {
        statuses.clone_from_slice(&trial);
    }
}

impl Resolved {
    /// Why the process has to be asked about, as far as can be told before lines are built.
    /// `blank_rows` are the events with no status that turned out not to be a line's only one.
    pub fn doubt(&self, is_chosen: bool, blank_rows: u64) -> Option<String> {
        let mut unknown: Vec<&Status> =
            self.statuses[1..].iter().filter(|s| s.rows() > 0 && s.meaning.is_none()).collect();
        sort::by_key(&mut unknown, |status| (Reverse(status.rows()), &status.text));
        let unknown_rows = unknown.iter().map(|status| status.rows()).sum::<u64>() + blank_rows;
        let all_rows: u64 = self.statuses.iter().map(Status::rows).sum();
        if unknown_rows * 10 > all_rows {
            let describe =
                |text: &str, rows| format!("\"{text}\" ({})", words::counted(rows, "row"));
            let mut listed: Vec<String> =
                unknown.iter().take(20).map(|s| describe(s.words(), s.rows())).collect();
            listed.extend((blank_rows > 0).then(|| describe("", blank_rows)));
            listed.extend((unknown.len() > 20).then(|| format!("{} more", unknown.len() - 20)));
            return Some(format!(
                "Milepost doesn't know what these statuses mean: {}.",
                words::list(&listed)
            ));
        }
        let wanted =
            if is_chosen { self.process.milestones.first()?.key.as_str() } else { "order" };
        let first = self.milestones.first()?;
        (first.key != wanted).then(|| format!("No status or date column says when an order was placed. The earliest known milestone is \"{}\".", first.name))
    }

    /// Every status that could be a milestone, in the usual order, without the optional loops.
    pub fn propose(self, facts: &Facts, orders: &Orders) -> Resolved {
        let Resolved { mut statuses, mut process, .. } = self;
        let known = present_keys(facts, &statuses);
        let mut unknown: Vec<usize> = (1..statuses.len())
            .filter(|&at| statuses[at].rows() > 0 && statuses[at].meaning.is_none())
            .collect();
        sort::by_key(&mut unknown, |&at| {
            (Reverse(statuses[at].event_rows), statuses[at].text.clone())
        });
        for (rank, &at) in unknown.iter().enumerate() {
            let key = Milestone::key_for(statuses[at].words());
            let key =
                if key.starts_with(char::is_alphabetic) { key } else { format!("status_{key}") };
            let could_be = rank < MOST_SURVEYED && statuses[at].event_rows > 0;
            statuses[at].meaning =
                Some(if could_be { Meaning::Milestone(key) } else { Meaning::Ignore });
        }
        if statuses[0].event_rows > 0 {
            statuses[0].meaning.get_or_insert(Meaning::Milestone("order".into()));
        }
        let mut present = present_keys(facts, &statuses);
        let survey = survey(facts, orders, &statuses, present.clone());
        let wanted = |key: &&String| {
            !process.left_out.contains(*key) && (known.contains(key) || !survey.is_optional(key))
        };
        let mut kept: Vec<String> = present.iter().filter(wanted).cloned().collect();
        if kept.is_empty() {
            kept.extend(present.iter().max_by_key(|key| survey.presence(key)).cloned());
        }
        let mut sequence = Vec::new();
        survey.arrange(&mut sequence, kept.clone());
        trim_to_limit(&mut sequence, &kept, &survey);
        if let Some(first) = sequence
            .first_mut()
            .filter(|first| !known.contains(first) && !present.iter().any(|key| key == "order"))
        {
            for status in statuses.iter_mut().filter(|status| status.milestone() == Some(first)) {
                status.meaning = Some(Meaning::Milestone("order".into()));
            }
            *first = "order".into();
            present.push("order".into());
        }
        process
            .left_out
            .extend(facts.column_milestones.iter().filter(|key| !sequence.contains(key)).cloned());
        let mut proposal = finish(statuses, process, &sequence, &present);
        // The counts still show these as unknown; only the process holds the proposal.
        unknown.into_iter().for_each(|at| proposal.statuses[at].meaning = None);
        proposal
    }
}
