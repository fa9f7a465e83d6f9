//! One pass over a file under one plan.

use std::{cell::Cell, collections::VecDeque};

use futures::StreamExt;
use milepost_ingest::{
    ReadError,
    evidence::Evidence,
    format::Slice,
    limits::MAX_STATUSES,
    plan::Plan,
    task::{Found, Message, Task},
};
use milepost_model::Role;

use super::{Entry, Readers, no_answer};
use crate::store::{Staging, Table};

/// Follows a whole load: how far it is, and how much memory it will take.
pub struct Meter<'a> {
    pub report: &'a dyn Fn(&str, f64),
    pub total_bytes: u64,
    pub done_bytes: Cell<f64>,
    /// What the host can still give, if it has a limit.
    pub spare_memory: Cell<Option<i64>>,
}

pub enum Pass {
    Complete { table: Box<Table>, evidence: Evidence, bytes_needed: u64 },
    Encoded(String),
    TooManyStatuses,
}

pub async fn read<R: Readers>(
    readers: &R,
    entry: &Entry<R::File>,
    plan: &Plan,
    meter: &Meter<'_>,
) -> Result<Pass, ReadError> {
    let layout = &entry.found.layout;
    let mut staging = Staging::new(&plan.mapping, &layout.sample);
    let mut lean: Found = entry.found.clone();
    (lean.layout.sample.rows, lean.layout.slices) = (Vec::new(), Vec::new());
    let start = |slice: Slice, staging: &Staging| {
        let plan = Plan { mapping: staging.mapping().clone(), ..*plan };
        let task =
            Task::Read { member: entry.member.clone(), found: Box::new(lean.clone()), plan, slice };
        (slice, readers.start(&entry.input.file, entry.found.kind, task))
    };

    let mut gauge =
        Gauge { meter, name: entry.name(), bytes: entry.input.bytes, done: 0.0, charged: 0 };
    let mut evidence = Evidence::default();
    let mut slices = layout.slices.iter().copied();
    let mut running = VecDeque::new();
    let mut true_start = 0;
    let end = layout.slices.last().map_or(1, |last| last.end.max(1)) as f64;
    for _ in &layout.slices {
        let room = (readers.width() * 2).saturating_sub(running.len());
        running.extend(slices.by_ref().take(room).map(|slice| start(slice, &staging)));
        let Some((slice, mut messages)) = running.pop_front() else { break };
        if true_start > slice.start {
            // It began inside a quoted field of the slice before.
            if true_start >= slice.end {
                continue;
            }
            messages = start(Slice { start: true_start, ..slice }, &staging).1;
        }
        loop {
            match messages.next().await.ok_or_else(no_answer)? {
                Message::Segment { segment, bytes_read } => {
                    staging.add(segment);
                    if staging.distinct(&Role::Status) > MAX_STATUSES {
                        return Ok(Pass::TooManyStatuses);
                    }
                    let within = bytes_read as f64 / entry.input.bytes.max(1) as f64;
                    let done = (slice.start as f64 / end + within).min(slice.end as f64 / end);
                    gauge.advance(done, staging.bytes_needed())?;
                }
                Message::Read { rows, evidence: more, overran } => {
                    evidence.dates.add(more.dates, staging.position);
                    evidence.numbers.add(more.numbers, staging.position);
                    staging.end_slice(rows);
                    true_start = overran.unwrap_or(0);
                    break;
                }
                Message::Encoded(encoding) => return Ok(Pass::Encoded(encoding)),
                Message::Failed(ReadError::OpenQuote { row }) => {
                    return Err(ReadError::OpenQuote { row: staging.row_number(row) });
                }
                Message::Failed(error) => return Err(error),
                Message::Probed(_) | Message::Unpacked(_) => return Err(no_answer()),
            }
        }
    }
    Ok(Pass::Complete {
        bytes_needed: staging.bytes_needed(),
        table: Box::new(staging.finish()),
        evidence,
    })
}

/// One pass's share of the meter, which it gives back when it ends.
struct Gauge<'a> {
    meter: &'a Meter<'a>,
    name: &'a str,
    bytes: u64,
    done: f64,
    charged: u64,
}

impl Gauge<'_> {
    fn advance(&mut self, done: f64, needed: u64) -> Result<(), ReadError> {
        self.set(done, needed);
        self.meter.tell(self.name);
        // Keys recur, so the rest of a file tends to need less than its start did.
        let to_come = if done > 0.05 { needed as f64 * (1.0 / done - 1.0) / 3.0 } else { 0.0 };
        self.meter.has_room(to_come)
    }

    fn set(&mut self, done: f64, needed: u64) {
        self.meter
            .charge((done - self.done) * self.bytes as f64, needed as i64 - self.charged as i64);
        (self.done, self.charged) = (done, needed);
    }
}

impl Drop for Gauge<'_> {
    fn drop(&mut self) {
        self.set(0.0, 0);
    }
}

impl Meter<'_> {
    pub fn tell(&self, name: &str) {
        (self.report)(name, (self.done_bytes.get() / self.total_bytes.max(1) as f64).min(1.0));
    }

    pub fn reserve(&self, bytes_read: u64, memory: u64) -> Result<(), ReadError> {
        self.charge(bytes_read as f64, memory as i64);
        self.has_room(0.0)
    }

    fn has_room(&self, to_come: f64) -> Result<(), ReadError> {
        match self.spare_memory.get() {
            Some(spare) if (spare as f64) < to_come => Err(ReadError::Limit(
                "it needs more memory than a browser tab has; the command line (milepost build) has no such limit".into(),
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn charge(&self, bytes_read: f64, memory: i64) {
        self.done_bytes.set(self.done_bytes.get() + bytes_read);
        self.spare_memory.set(self.spare_memory.get().map(|spare| spare - memory));
    }
}
