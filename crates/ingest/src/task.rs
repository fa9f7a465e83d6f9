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
use milepost_model::reading::{Sheet, Unsupported};
use milepost_store::segment::Segment;
use serde::{Deserialize, Serialize};

use crate::{
    ReadError,
    container::{self, Content},
    evidence::Evidence,
    format::{Contents, Format, Layout, Slice},
    plan::ReadPlan,
    sink::Sink,
    sniff,
    source::{Cursor, MOST_PREPARED_BYTES, SharedSource, Source},
    text::{Input, Outcome, encoding, utf8},
    zipped, zone,
};
pub use crate::{
    dialect::{Dialect, EncodingChoice},
    sample::Depth,
    sniff::FormatKind,
    zipped::Member,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Probe {
        member: Option<Member>,
        encoding: EncodingChoice,
        depth: Depth,
    },
    Read {
        member: Option<Member>,
        found: Box<Found>,
        plan: Box<ReadPlan>,
        slice: Slice,
    },
    /// The bytes of one file in a zip.
    Unpack(Member),
    /// The bytes of a small file, such as a commit in a table's log.
    Fetch,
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
    /// One table, or one for each of a workbook's sheets that has cells, in sheet order.
    Tables {
        tables: Vec<Found>,
        /// The sheets that have cells and give no table, each with the reason.
        unread: Vec<(Sheet, ReadError)>,
    },
    Archive(Vec<Member>),
    /// Another kind of reader has to probe it.
    Needs(FormatKind),
}

impl Probed {
    fn tables(contents: Contents, kind: FormatKind, is_gzipped: bool) -> Probed {
        let found = |layout| Found { kind, is_gzipped, layout };
        let tables = contents.tables.into_iter().map(found).collect();
        Probed::Tables { tables, unread: contents.unread }
    }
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
    /// The text has another encoding or other escapes than its head showed. Every slice has to be
    /// read again with this as the layout's dialect. It happens a few times at most.
    ReadAgain(Dialect),
    /// An open quote's row is a position within the slice.
    Failed(ReadError),
}

/// The formats, besides text, that a reader was built with.
pub type Formats = fn(FormatKind) -> Option<&'static dyn Format>;

/// Does a task, and sends its messages.
pub async fn perform(
    task: &Task,
    source: &SharedSource,
    formats: Formats,
    send: &mut dyn FnMut(Message),
) {
    let last = match task {
        Task::Probe { member, encoding, depth } => {
            probe(source, member.as_ref(), encoding, *depth, formats).map(Message::Probed)
        }
        Task::Fetch => {
            Content { source, member: None, is_gzipped: false }.read_to_end().map(Message::Unpacked)
        }
        Task::Unpack(member) => Content { source, member: Some(member), is_gzipped: false }
            .read_to_end()
            .map(Message::Unpacked),
        Task::Read { member, found, plan, slice } => {
            let read = async |source: &SharedSource, sink: &mut Sink| {
                if let Some(name) = &plan.time_zone {
                    let unknown = || ReadError::UnknownTimeZone { name: name.clone() };
                    sink.set_zone(zone::named(name).ok_or_else(unknown)?);
                }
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

/// Like [`perform`], for a reader that has to be a small download. It reads uncompressed UTF-8,
/// lists zips and unpacks their stored files, and links no encoding or time zone tables.
///
/// Returns false if the task needs more. Any segments sent by then must be discarded.
pub async fn perform_minimal(
    task: &Task,
    source: &SharedSource,
    send: &mut dyn FnMut(Message),
) -> bool {
    let last = match task {
        Task::Probe { member: None, encoding, depth } => {
            probe_minimal(source, encoding, *depth).map(|found| found.map(Message::Probed))
        }
        Task::Read { member: None, found, plan, slice }
            if !found.is_gzipped
                && plan.time_zone.is_none()
                && found.layout.dialect.encoding == utf8::NAME =>
        {
            let read = async |source: &SharedSource, sink: &mut Sink| {
                let stream = &mut Cursor::new(source, slice.start.saturating_sub(1));
                utf8::read(Input { stream, source: Some(&**source) }, &found.layout, *slice, sink)
                    .await
            };
            into_segments(source, plan, send, read).await
        }
        Task::Unpack(member) => {
            member.read_stored(source).await.map(|bytes| bytes.map(Message::Unpacked))
        }
        _ => Ok(None),
    };
    last.unwrap_or_else(|error| Some(Message::Failed(error))).map(send).is_some()
}

fn probe_minimal(
    source: &SharedSource,
    choice: &EncodingChoice,
    depth: Depth,
) -> Result<Option<Probed>, ReadError> {
    let head = container::head_of(&mut Cursor::new(source, 0))?;
    if head.starts_with(sniff::GZIP) {
        return Ok(None);
    }
    if head.starts_with(sniff::ZIP)
        && let Some(members) = zipped::members(source)?
    {
        return Ok(Some(Probed::Archive(members)));
    }
    Ok(match sniff::format_of(&head)? {
        FormatKind::Text if choice.chosen.is_some() => None,
        FormatKind::Text => utf8::probe(&mut Cursor::new(source, 0), source.size(), choice, depth)?
            .map(|layout| Probed::tables(layout.into(), FormatKind::Text, false)),
        kind => Some(Probed::Needs(kind)),
    })
}

fn probe(
    source: &SharedSource,
    member: Option<&Member>,
    choice: &EncodingChoice,
    depth: Depth,
    formats: Formats,
) -> Result<Probed, ReadError> {
    let (content, head) = Content::open(source, member)?;
    if head.starts_with(sniff::ZIP)
        && let Some(members) = zipped::members(&content.whole()?)?
    {
        return match member {
            Some(_) => Err(ReadError::Unsupported(Unsupported::NestedZip)),
            None if content.is_gzipped => Err(ReadError::Unsupported(Unsupported::GzippedZip)),
            None => Ok(Probed::Archive(members)),
        };
    }
    let kind = match sniff::format_of(&head) {
        Err(ReadError::Unsupported(Unsupported::Tar)) if content.is_gzipped => {
            return Err(ReadError::Unsupported(Unsupported::GzippedTar));
        }
        kind => kind?,
    };
    let mut contents: Contents = match formats(kind) {
        _ if kind == FormatKind::Text => {
            let size = (!content.is_packed()).then(|| source.size());
            content.stream(|stream| encoding::probe(stream, size, choice, depth))?.into()
        }
        Some(format) => format.probe(&content.whole()?)?,
        None => return Ok(Probed::Needs(kind)),
    };
    for layout in &mut contents.tables {
        if kind != FormatKind::Workbook {
            layout.sample.rows.truncate(depth.rows());
        }
        if let [first, .., last] = layout.slices[..]
            && content.is_packed()
        {
            // Every slice would unpack the whole file again.
            layout.slices = vec![Slice { start: first.start, end: last.end }];
        }
    }
    Ok(Probed::tables(contents, kind, content.is_gzipped))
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

/// Sends what `read` puts in its sink, and returns the last message, unless the text
/// needs a reader that knows more encodings.
async fn into_segments(
    source: &SharedSource,
    plan: &ReadPlan,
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
        Outcome::ReadAgain(dialect) => Some(Message::ReadAgain(dialect)),
        Outcome::NotUtf8 => None,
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
