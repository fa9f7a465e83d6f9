//! Statuses that aren't understood, and can't be hiding a cancellation.

use milepost_model::{Kind, Meaning, plan::Slot};
use milepost_stage::StagedFile;

use super::{evidence::Evidence, statuses::Status};

pub fn mark(evidence: Evidence, statuses: &mut [Status]) {
    mark_current(evidence, statuses);
    mark_events(evidence, statuses);
}

fn is_word(status: &Status) -> bool {
    status.words().chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>() > 3
}

/// In a history whose start and end are understood, an event that nearly every order goes on from
/// is only a step on the way.
fn mark_events(evidence: Evidence, statuses: &mut [Status]) {
    let is_unknown = |it: &Status| it.meaning.is_none() && it.event_rows > 0 && is_word(it);
    let events = |test: &dyn Fn(&Status) -> bool| -> u64 {
        statuses.iter().filter(|it| test(it)).map(|it| it.event_rows).sum()
    };
    // A few cost no question anyway, and where most are unknown so is the process.
    let (unknown, all) = (events(&is_unknown), events(&|_| true));
    let starts = events(&|it| it.milestone() == Some("order"));
    if unknown * 10 <= all || unknown * 2 > all || starts == 0 {
        return;
    }
    let mut endings = vec![0_u64; statuses.len()];
    evidence.orders.for_each(1, |_, ids| {
        let rows = ids.iter().map(|&id| evidence.stage.row(id));
        let last =
            rows.filter(|it| it.file.kind == Kind::Events).max_by_key(|it| it.get(Slot::DATE));
        last.into_iter().for_each(|row| endings[row.code(Slot::STATUS) as usize] += 1);
    });
    for (status, endings) in statuses.iter_mut().zip(endings).filter(|it| is_unknown(it.0)) {
        status.is_harmless = status.current_rows == 0 && endings * 10 <= status.event_rows;
    }
}

/// The dates say what is open, so such a status needs no question.
fn mark_current(evidence: Evidence, statuses: &mut [Status]) {
    let is_unknown =
        |it: &Status| it.meaning.is_none() && it.current_rows > 0 && it.event_rows == 0;
    if !statuses[1..].iter().any(is_unknown) {
        return;
    }
    let is_flat = |file: &StagedFile| {
        file.has_orders() && file.kind != Kind::Events && file.has(Slot::STATUS)
    };
    // A step that is still empty on some rows was filled in when it happened.
    let steps = evidence.schema.dated_milestones.iter().zip(evidence.schema.milestone_slots());
    let ends = steps.filter(|(key, _)| ["ship", "receive"].contains(&key.as_str()));
    let ends: Vec<Slot> = ends.map(|it| it.1).collect();
    let (mut moved, mut cancelled) = (vec![0_u64; statuses.len()], 0);
    for row in evidence.stage.rows_where(is_flat) {
        let has = |slot: &Slot| row.value(*slot).is_some();
        moved[row.code(Slot::STATUS) as usize] += u64::from(ends.iter().any(has));
        cancelled += u64::from([Slot::CANCEL, Slot::CANCEL_FLAG].iter().any(has));
    }
    let all: u64 = statuses.iter().map(|status| status.current_rows).sum();
    let dates_tell = moved.iter().sum::<u64>() * 100 < all * 99;
    let has_cancel_word =
        statuses.iter().any(|it| it.current_rows > 0 && it.meaning == Some(Meaning::Cancel));
    for (status, moved) in statuses.iter_mut().zip(moved).filter(|it| is_unknown(it.0)) {
        status.is_harmless = status.current_rows * 3 > all * 2
            || dates_tell && moved * 20 >= status.current_rows * 19
            || cancelled > 0
            || milepost_vocabulary::says_sent(status.words())
            || has_cancel_word && is_word(status);
    }
}
