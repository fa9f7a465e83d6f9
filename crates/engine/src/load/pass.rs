//! Reads one file under its plan, in slices that the host's readers take side by side.

use std::{collections::VecDeque, sync::Arc};

use futures::StreamExt;
use milepost_ingest::{
    ReadError,
    evidence::{Evidence, Verdict},
    format::Slice,
    limits::MAX_STATUSES,
    task::{Dialect, Found, Message, Task},
};
use milepost_model::{DateOrder, Need, Role, Settings, failure::Failure};
use milepost_store::file_rows::FileRows;

use super::{
    collect::Collector,
    file::{Content, LoadedFile, Origin, Rows},
    meter::Meter,
    readers::{Readers, no_answer},
    spelling::proved,
};

enum Pass {
    Complete {
        rows: Box<FileRows>,
        evidence: Evidence,
        bytes_needed: u64,
    },
    /// A later row showed that the text is written in another way.
    Again(Dialect),
    TooManyStatuses,
}

/// Reads the file as often as it takes for its own rows to agree with the plan.
pub async fn read<R: Readers>(
    readers: &R,
    mut file: LoadedFile<R::File>,
    settings: &Settings,
    meter: &Meter<'_>,
) -> Result<LoadedFile<R::File>, Failure> {
    let name = file.place.name.clone();
    let Some(mut origin) = file.origin.clone() else { return Err(Failure::NotRereadable { name }) };
    let missing = file.plan.mapping.missing();
    file.content = if missing.is_empty() { Content::Unread } else { Content::Lacks(missing) };
    while let Content::Unread = file.content {
        let pass = pass(readers, &file, &origin, meter).await;
        match pass.map_err(|error| Failure::Unreadable { name: name.clone(), error })? {
            Pass::Again(mut dialect) => {
                let chosen = settings
                    .encoding_for(&name)
                    .filter(|_| dialect.encoding != origin.found.layout.dialect.encoding);
                if let Some(label) = chosen {
                    (dialect.encoding, origin.encoding) =
                        (label.to_owned(), Some(label.to_owned()));
                }
                file.storage.encoding = Some(dialect.encoding.clone());
                Arc::make_mut(&mut origin.found).layout.dialect = dialect;
            }
            Pass::TooManyStatuses => {
                file.content = Content::Lacks(vec![Need::FewerStatuses(MAX_STATUSES as u32)])
            }
            Pass::Complete { rows, evidence, bytes_needed } => {
                let (mut dates, numbers, plan) =
                    (evidence.dates.verdict(), evidence.numbers.verdict(), &mut file.plan);
                // No cell speaks for the year coming first, so it stands unless some speak against it.
                if plan.date_order == DateOrder::Ymd && dates == Verdict::Moot {
                    dates = Verdict::Proved(DateOrder::Ymd);
                }
                let planned = (plan.date_order, plan.decimal_mark);
                plan.date_order = proved(&dates).unwrap_or(planned.0);
                plan.decimal_mark = proved(&numbers).unwrap_or(planned.1);
                if planned == (plan.date_order, plan.decimal_mark) {
                    meter.charge(0.0, bytes_needed as i64);
                    let instants = evidence.instants;
                    file.content = Content::Read(Rows {
                        stored: rows.into(),
                        dates,
                        numbers,
                        instants,
                        bytes_needed,
                    });
                }
            }
        }
    }
    meter.charge(file.bytes as f64, 0);
    Ok(LoadedFile { origin: Some(origin), ..file })
}

async fn pass<R: Readers>(
    readers: &R,
    file: &LoadedFile<R::File>,
    origin: &Origin<R::File>,
    meter: &Meter<'_>,
) -> Result<Pass, ReadError> {
    let layout = &origin.found.layout;
    let mut collector = Collector::new(&file.plan.mapping, &layout.sample);
    let mut lean = Found::clone(&origin.found);
    lean.layout.slices = Vec::new();
    let start = |slice: Slice, collector: &Collector| {
        let plan = Box::new(file.read_plan(collector.mapping()));
        let task = Task::Read {
            member: origin.handle.member.clone(),
            found: Box::new(lean.clone()),
            plan,
            slice,
        };
        (slice, readers.start(&origin.handle.file, lean.kind, task))
    };

    let mut gauge = meter.gauge(&file.place.name, file.bytes);
    let mut evidence = Evidence::default();
    let mut slices = layout.slices.iter().copied();
    let mut running = VecDeque::new();
    let mut true_start = 0;
    let end = layout.slices.last().map_or(1, |last| last.end.max(1)) as f64;
    for _ in &layout.slices {
        let room = (readers.width() * 2).saturating_sub(running.len());
        running.extend(slices.by_ref().take(room).map(|slice| start(slice, &collector)));
        let Some((slice, mut messages)) = running.pop_front() else { break };
        if true_start > slice.start {
            // It began inside a quoted field of the slice before.
            if true_start >= slice.end {
                continue;
            }
            messages = start(Slice { start: true_start, ..slice }, &collector).1;
        }
        loop {
            match messages.next().await.ok_or_else(no_answer)? {
                Message::Segment { segment, bytes_read } => {
                    collector.add(segment);
                    if collector.distinct(&Role::Status) > MAX_STATUSES {
                        return Ok(Pass::TooManyStatuses);
                    }
                    let within = bytes_read as f64 / file.bytes.max(1) as f64;
                    let done = (slice.start as f64 / end + within).min(slice.end as f64 / end);
                    gauge.advance(done, collector.bytes_needed())?;
                }
                Message::Read { rows, evidence: more, overran } => {
                    evidence.add(more, collector.position);
                    collector.end_slice(rows);
                    true_start = overran.unwrap_or(0);
                    break;
                }
                Message::ReadAgain(dialect) => return Ok(Pass::Again(dialect)),
                Message::Failed(ReadError::OpenQuote { row }) => {
                    return Err(ReadError::OpenQuote { row: collector.row_number(row) });
                }
                Message::Failed(error) => return Err(error),
                Message::Probed(_) | Message::Unpacked(_) => return Err(no_answer()),
            }
        }
    }
    Ok(Pass::Complete {
        bytes_needed: collector.bytes_needed() + file.bytes_besides_rows(),
        rows: Box::new(collector.finish()),
        evidence,
    })
}
