//! The rules for events: which rows are one event, and which events move a quantity.

use std::collections::BTreeMap;

use milepost_model::Day;

use super::{History, Line};
use crate::{
    generate::{Event, Extract},
    shapes::book::Step,
};

/// The events that say what was ordered: those of the first milestone with the day and the status
/// of its earliest.
fn is_placing(step: &Step, steps: &[Step]) -> bool {
    let first = steps.iter().find(|step| step.status == 0);
    first.is_some_and(|first| (step.status, step.day, step.word) == (0, first.day, first.word))
}

/// A line's steps, earliest first, with a quantity of 0 on those that only repeat another's.
pub fn counted(steps: &[Step], has_times: bool) -> Vec<Step> {
    let mut steps = steps.to_vec();
    steps.sort_by_key(|step| (step.day, has_times.then_some(step.second), step.word));
    let placings = steps.iter().filter(|step| is_placing(step, &steps));
    let ordered = placings.map(|step| step.quantity).reduce(|a, b| a + b);
    for at in 0..steps.len() {
        let step = steps[at];
        let earlier = || steps[..at].iter().filter(|other| other.status == step.status);
        let moved: i64 = earlier().map(|other| other.quantity).sum();
        let repeats = match step.status {
            0 => !is_placing(&step, &steps),
            _ => {
                earlier().next().is_some_and(|first| first.word != step.word)
                    && ordered.is_some_and(|ordered| moved >= ordered)
            }
        };
        if repeats {
            steps[at].quantity = 0;
        }
    }
    steps
}

/// An event counts once however many files have it. Within a file, equal rows are one event only if
/// they have a time of day and no ids to tell them apart.
fn without_repeats(extract: &Extract) -> Vec<&Event> {
    let key = |e: &Event| (e.order, e.product, e.status, e.day, e.second, e.quantity, e.cents);
    let mut kept: Vec<&Event> = Vec::new();
    for event in &extract.events {
        if extract.has_ids || !extract.has_times || kept.iter().all(|it| key(it) != key(event)) {
            kept.push(event);
        }
    }
    kept
}

impl History for Extract {
    fn last_day(&self) -> Day {
        self.events.iter().map(|event| event.day).max().unwrap()
    }

    fn lines_on(&self, day: Day) -> Vec<Line> {
        let mut events: BTreeMap<_, Vec<&Event>> = BTreeMap::new();
        for event in without_repeats(self) {
            events.entry((event.order, event.product)).or_default().push(event);
        }
        let line = |mut events: Vec<&Event>| {
            let step = |event: &&Event| {
                let Event { status, day, second, quantity, .. } = **event;
                Step { status, word: event.letter(), day, second, quantity }
            };
            let mut steps = counted(&events.iter().map(step).collect::<Vec<_>>(), self.has_times);
            steps.retain(|step| step.day <= day);
            events.retain(|event| event.day <= day);
            events.sort_by_key(|event| (event.day, event.second));
            let first = events.first()?;
            let placings = events.iter().filter(|event| is_placing(&step(event), &steps));
            Some(Line {
                order: first.order.into(),
                product: first.product,
                customer: events.iter().find_map(|event| event.customer),
                attributes: vec![("note", first.note)],
                requested: first.requested,
                amount: placings.map(|event| event.cents * 100).reduce(|a, b| a + b),
                refund: None,
                steps,
                has_times: self.has_times,
            })
        };
        events.into_values().filter_map(line).collect()
    }
}
