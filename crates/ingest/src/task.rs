//! The work that a disposable reader does. Tasks and messages are plain data, so a reader can be
//! a thread or a web worker.

use std::{
    io,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use futures::{FutureExt, future::LocalBoxFuture};
use serde::{Deserialize, Serialize};

use crate::{
    ReadError,
    container::{self, Content},
    evidence::Evidence,
    format::{Format, Layout, Slice},
    plan::Plan,
    sink::Sink,
    sniff,
    source::{Cursor, MOST_PREPARED_BYTES, SharedSource, Source},
    text::{Input, Outcome, encoding, utf8},
    zipped,
};
pub use crate::{sniff::FormatKind, zipped::Member};
use milepost_store::segment::Segment;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Probe {
        member: Option<Member>,
    },
    Read {
        member: Option<Member>,
        found: Box<Found>,
        plan: Plan,
        slice: Slice,
    },
    /// The bytes of one file in a zip.
    Unpack(Member),
}

/// A table that a probe found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub kind: FormatKind,
    pub is_gzipped: bool,
    pub layout: Layout,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Probed {
    Table(Box<Found>),
    Archive(Vec<Member>),
    /// Another kind of reader has to probe it.
    Needs(FormatKind),
}

/// A task sends any number of segments, then one of the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// `bytes_read` is how much of the file this task has fetched so far.
    Segment {
        segment: Segment,
        bytes_read: u64,
    },
    Probed(Probed),
    Unpacked(#[serde(with = "serde_bytes")] Vec<u8>),
    /// `overran` is where the next slice has to start, if a quoted field ran past this one's end.
    Read {
        rows: u64,
        evidence: Evidence,
        overran: Option<u64>,
    },
    /// The text is in this encoding after all, and has to be read again.
    Encoded(String),
    /// An open quote's row is a position within the slice.
    Failed(ReadError),
}

/// The formats, besides text, that a reader was built with.
pub type Formats = fn(FormatKind) -> Option<&'static dyn Format>;

pub async fn perform(
    task: &Task,
    source: &SharedSource,
    formats: Formats,
    send: &mut dyn FnMut(Message),
) {
    let last = match task {
        Task::Probe { member } => probe(source, member.as_ref(), formats).map(Message::Probed),

        Task::Unpack(member) => Content { source, member: Some(member), is_gzipped: false }
            .held()
            .map(Message::Unpacked),
        Task::Read { member, found, plan, slice } => {
            let read = async |source: &SharedSource, sink: &mut Sink| {
                let content =
                    Content { source, member: member.as_ref(), is_gzipped: found.is_gzipped };
                read(&content, found, *slice, formats, sink).await
            };
            let last = into_segments(source, plan, send, read).await;
            last.map(|last| last.expect("this reader knows every encoding"))
        }
    };
    send(last.unwrap_or_else(Message::Failed));
}

/// Like [`perform`], with none of the code for containers and for encodings but UTF-8. Returns
/// false if the task needs that code. Any segments sent by then are of a pass that is void.
pub async fn perform_plainly(
    task: &Task,
    source: &SharedSource,
    send: &mut dyn FnMut(Message),
) -> bool {
    let last = match task {
        Task::Probe { member: None } => {
            probe_plainly(source).map(|found| found.map(Message::Probed))
        }
        Task::Read { member: None, found, plan, slice }
            if !found.is_gzipped && found.layout.dialect.encoding == utf8::NAME =>
        {
            let read = async |source: &SharedSource, sink: &mut Sink| {
                let stream = &mut Cursor::new(source, slice.start.saturating_sub(1));
                utf8::read(Input { stream, source: Some(&**source) }, &found.layout, *slice, sink)
                    .await
            };
            into_segments(source, plan, send, read).await
        }
        Task::Unpack(member) => {
            member.read_plainly(source).await.map(|bytes| bytes.map(Message::Unpacked))
        }
        _ => Ok(None),
    };
    last.unwrap_or_else(|error| Some(Message::Failed(error))).map(send).is_some()
}

fn probe_plainly(source: &SharedSource) -> Result<Option<Probed>, ReadError> {
    let head = container::head_of(&mut Cursor::new(source, 0))?;
    if head.starts_with(sniff::GZIP) || head.starts_with(sniff::ZIP) {
        return Ok(zipped::members_as_saved(source).map(Probed::Archive));
    }
    Ok(match sniff::format_of(&head)? {
        kind @ FormatKind::Text => utf8::probe(&mut Cursor::new(source, 0), source.size())?
            .map(|layout| Probed::Table(Box::new(Found { kind, is_gzipped: false, layout }))),
        kind => Some(Probed::Needs(kind)),
    })
}

fn probe(
    source: &SharedSource,
    member: Option<&Member>,
    formats: Formats,
) -> Result<Probed, ReadError> {
    let (content, head) = Content::open(source, member)?;
    if !content.is_packed()
        && head.starts_with(sniff::ZIP)
        && let Some(members) = zipped::members(source)?
    {
        return Ok(Probed::Archive(members));
    }
    let kind = sniff::format_of(&head)?;
    let mut layout = match formats(kind) {
        _ if kind == FormatKind::Text => {
            let size = (!content.is_packed()).then(|| source.size());
            content.stream(|stream| encoding::probe(stream, size))?
        }
        Some(format) => format.probe(&content.whole()?)?,
        None => return Ok(Probed::Needs(kind)),
    };
    if let [first, .., last] = layout.slices[..]
        && content.is_packed()
    {
        // Every slice would unpack the whole file again.
        layout.slices = vec![Slice { start: first.start, end: last.end }];
    }
    Ok(Probed::Table(Box::new(Found { kind, is_gzipped: content.is_gzipped, layout })))
}

async fn read(
    content: &Content<'_>,
    found: &Found,
    slice: Slice,
    formats: Formats,
    sink: &mut Sink<'_>,
) -> Result<Outcome, ReadError> {
    let layout = &found.layout;
    if let Some(format) = formats(found.kind) {
        if !content.is_packed()
            && let Some(extent) = format.extent(content.source, slice)
            && extent.end.saturating_sub(extent.start) <= MOST_PREPARED_BYTES
        {
            content.source.prepare(extent.clone(), extent.end).await;
        }
        return Ok(Outcome::Read {
            rows: format.read(&content.whole()?, layout, slice, sink)?,
            overran: None,
        });
    }
    if content.is_packed() {
        return content.stream(|stream| {
            let read = encoding::read(Input { stream, source: None }, layout, slice, sink);
            read.now_or_never().expect("only a source is waited for")
        });
    }
    let stream = &mut Cursor::new(content.source, slice.start.saturating_sub(1));
    encoding::read(Input { stream, source: Some(&**content.source) }, layout, slice, sink).await
}

/// Sends what `read` puts in its sink, and returns the last message, unless an encoding is unknown.
async fn into_segments(
    source: &SharedSource,
    plan: &Plan,
    send: &mut dyn FnMut(Message),
    read: impl AsyncFnOnce(&SharedSource, &mut Sink) -> Result<Outcome, ReadError>,
) -> Result<Option<Message>, ReadError> {
    let counted = Arc::new(Counted { source: source.clone(), bytes: AtomicU64::new(0) });
    let source: SharedSource = counted.clone();
    let mut emit = |segment| {
        send(Message::Segment { segment, bytes_read: counted.bytes.load(Ordering::Relaxed) })
    };
    let mut sink = Sink::new(plan, &mut emit);
    Ok(match read(&source, &mut sink).await? {
        Outcome::Read { rows, overran } => {
            Some(Message::Read { rows, overran, evidence: sink.finish() })
        }
        Outcome::Encoded(encoding) => encoding.map(|name| Message::Encoded(name.into())),
    })
}

/// Counts what is fetched, which gives progress for any format.
struct Counted {
    source: SharedSource,
    bytes: AtomicU64,
}

impl Source for Counted {
    fn size(&self) -> u64 {
        self.source.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.bytes.fetch_add(buffer.len() as u64, Ordering::Relaxed);
        self.source.read_at(offset, buffer)
    }

    fn prepare(&self, next: Range<u64>, until: u64) -> LocalBoxFuture<'_, ()> {
        self.source.prepare(next, until)
    }
}
