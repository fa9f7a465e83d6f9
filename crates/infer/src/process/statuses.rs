//! Counts the statuses, and says what each means.

use milepost_model::{Kind, Meaning, Process, Role, plan::Slot};
use milepost_vocabulary::{
    is_quotation,
    rows::{CONFIRMED_QUOTATION, DISCARDED, SENT_QUOTATION},
    status_meaning,
};

use milepost_stage::Stage;

/// By code. Code 0 is the empty status.
#[derive(Debug, Clone, Default)]
pub struct Status {
    pub text: String,
    pub name: Option<String>,
    pub event_rows: u64,
    pub current_rows: u64,
    pub meaning: Option<Meaning>,
    /// Whether a row with this current status is no order, or none yet.
    pub is_no_order: bool,
    /// Whether it is unknown, and the rows show that it changes no sale.
    pub is_harmless: bool,
}

impl Status {
    pub fn rows(&self) -> u64 {
        self.event_rows + self.current_rows
    }

    pub fn words(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.text)
    }

    pub fn milestone(&self) -> Option<&str> {
        if let Some(Meaning::Milestone(key)) = &self.meaning { Some(key) } else { None }
    }
}

pub fn recognise(stage: &Stage, chosen: Option<&Process>) -> Vec<Status> {
    let texts = stage.texts_in(Slot::STATUS).iter();
    let mut statuses: Vec<Status> =
        texts.map(|text| Status { text: text.into(), ..Status::default() }).collect();
    for segment in stage.segments_where(|file| file.has_orders() && file.has(Slot::STATUS)) {
        let mut counts = vec![0; statuses.len()];
        let tally = &mut counts[..];
        segment.each_value(Slot::STATUS, move |_, code| tally[code as u32 as usize] += 1);
        let is_events = stage.files[segment.file].kind == Kind::Events;
        for (status, count) in statuses.iter_mut().zip(counts) {
            *(if is_events { &mut status.event_rows } else { &mut status.current_rows }) += count;
        }
    }
    let names = stage.texts_in(Slot::STATUS_NAME);
    let lookups = stage.rows_where(|file| file.explains(&Role::Status));
    for row in lookups.filter(|row| row.code(Slot::STATUS_NAME) != 0) {
        let (name, status) = (
            names.get(row.code(Slot::STATUS_NAME) as usize),
            &mut statuses[row.code(Slot::STATUS) as usize],
        );
        // A lookup may have a row for each language: take one that is understood.
        let rank = |name: &str| (status_meaning(name).is_some(), name.to_owned());
        if status.name.as_deref().is_none_or(|known| rank(known) < rank(name)) {
            status.name = Some(name.to_owned());
        }
    }

    let rows_of = |test: &dyn Fn(&Status) -> bool| {
        statuses[1..].iter().filter(|s| test(s)).map(Status::rows).sum::<u64>()
    };
    let occurs = |letter: &str| rows_of(&|status| status.text.eq_ignore_ascii_case(letter)) > 0;
    // As a current status beside N alone, A may as well mean annulled.
    let has_history = statuses.iter().any(|status| status.event_rows > 0);
    let letters_hold = occurs("N")
        && (has_history || occurs("S") || occurs("R"))
        && rows_of(&|status| letter_meaning(&status.text).is_some()) * 10 >= rows_of(&|_| true) * 9;
    let confirms_quotations = rows_of(&|status| CONFIRMED_QUOTATION.has(status.words())) > 0;
    for status in &mut statuses {
        let is_discarded = status.event_rows == 0 && DISCARDED.has(status.words());
        let is_offer = confirms_quotations && SENT_QUOTATION.has(status.words());
        status.is_no_order = is_quotation(status.words()) || is_discarded || is_offer;
        let by_letter =
            || letter_meaning(&status.text).filter(|_| letters_hold && status.name.is_none());
        let assigned = chosen.and_then(|process| process.statuses.get(&status.text).cloned());
        let as_quotation = || status.is_no_order.then_some(Meaning::Ignore);
        status.meaning = assigned
            .or_else(as_quotation)
            .or_else(|| status_meaning(status.words()))
            .or_else(by_letter);
    }
    statuses
}

fn letter_meaning(text: &str) -> Option<Meaning> {
    let key = match text.to_ascii_uppercase().as_str() {
        "N" => "order",
        "A" => "allocate",
        "P" => "packing",
        "S" => "ship",
        "R" => "receive",
        "C" => return Some(Meaning::Cancel),
        _ => return None,
    };
    Some(Meaning::Milestone(key.into()))
}
