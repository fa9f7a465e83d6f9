//! The browser's file, as a source for a reader.

use std::{cell::RefCell, io, ops::Range, sync::Arc};

use futures::future::LocalBoxFuture;
use js_sys::{Promise, Uint8Array};
use milepost_ingest::source::{SharedSource, Source};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync};

// The bindings in `web-sys` don't catch what a browser without byte streams throws.
#[wasm_bindgen]
extern "C" {
    type Streamable;
    #[wasm_bindgen(method, catch)]
    fn stream(this: &Streamable) -> Result<Stream, JsValue>;

    type Stream;
    #[wasm_bindgen(method, catch, js_name = getReader)]
    fn reader(this: &Stream, options: &JsValue) -> Result<StreamReader, JsValue>;

    #[derive(Clone)]
    type StreamReader;
    #[wasm_bindgen(method)]
    fn cancel(this: &StreamReader);
    #[wasm_bindgen(method)]
    fn read(this: &StreamReader, into: &Uint8Array) -> Promise;
}

#[derive(Serialize)]
struct ReaderOptions {
    mode: &'static str,
}

#[derive(Deserialize)]
struct ReadResult {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    value: Uint8Array,
}

/// A gap this small between two reads, such as a header, is read through rather than skipped.
const MOST_SKIPPED: u64 = 1 << 10;

/// The file of the current task, and what has been streamed of it.
struct Current {
    file: Blob,
    /// Held here, since a browser may collect a reader that only a pending read refers to.
    open_stream: Option<OpenStream>,
    /// The range of the file that is in `bytes`, from its start.
    buffered: Range<u64>,
    bytes: Option<Uint8Array>,
}

struct OpenStream {
    reader: StreamReader,
    remaining: Range<u64>,
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        self.reader.cancel();
    }
}

thread_local! {
    /// A source has to be `Send`, which a JavaScript value isn't.
    static CURRENT: RefCell<Option<Current>> = const { RefCell::new(None) };
}

/// Makes this the current file. If it already was, its open stream is kept.
pub fn open(file: Blob) -> SharedSource {
    let size = file.size() as u64;
    let (open_stream, bytes) = CURRENT
        .take()
        .map_or((None, None), |last| (last.open_stream.filter(|_| last.file == file), last.bytes));
    CURRENT.set(Some(Current { file, open_stream, buffered: 0..0, bytes }));
    Arc::new(CurrentFile { size })
}

pub fn close() {
    CURRENT.take();
}

/// Streaming into a reused buffer takes about half the time of reading on demand, and the browser
/// reads on while these bytes are parsed.
async fn stream(mut next: Range<u64>, until: u64) -> Option<()> {
    let (reader, spare) = CURRENT.with_borrow_mut(|current| {
        let Current { file, open_stream, bytes, .. } = current.as_mut()?;
        let mut kept = match open_stream.take() {
            Some(open_stream)
                if next.start.wrapping_sub(open_stream.remaining.start) <= MOST_SKIPPED
                    && next.end <= open_stream.remaining.end =>
            {
                next.start = open_stream.remaining.start;
                open_stream
            }
            _ => {
                let part = file.slice_with_f64_and_f64(next.start as f64, until as f64).ok()?;
                let stream = part.unchecked_ref::<Streamable>().stream().ok()?;
                // "Bring your own buffer" lets each read fill the same one.
                let options = serde_wasm_bindgen::to_value(&ReaderOptions { mode: "byob" }).ok()?;
                let reader = stream.reader(&options).ok()?;
                OpenStream { reader, remaining: next.start..until }
            }
        };
        kept.remaining.start = next.end;
        Some((open_stream.insert(kept).reader.clone(), bytes.take()))
    })?;
    let length = (next.end - next.start) as u32;
    let mut bytes = spare
        .filter(|spare| spare.length() >= length)
        .unwrap_or_else(|| Uint8Array::new_with_length(length + MOST_SKIPPED as u32));
    let mut filled = 0;
    while filled < length {
        let result = JsFuture::from(reader.read(&bytes.subarray(filled, length))).await.ok()?;
        // Each read takes the buffer away, and gives it back behind the bytes that it read.
        let ReadResult { value: read } = serde_wasm_bindgen::from_value(result).ok()?;
        if read.length() == 0 {
            return None;
        }
        (filled, bytes) = (filled + read.length(), Uint8Array::new(&read.buffer()));
    }
    CURRENT.with_borrow_mut(|current| {
        let current = current.as_mut()?;
        (current.buffered, current.bytes) = (next, Some(bytes));
        Some(())
    })
}

struct CurrentFile {
    size: u64,
}

impl Source for CurrentFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let end = offset + buffer.len() as u64;
        let read = CURRENT.with_borrow(|current| {
            let Current { file, buffered, bytes, .. } = current.as_ref()?;
            match bytes.as_ref().filter(|_| buffered.start <= offset && end <= buffered.end) {
                Some(bytes) => Some(
                    bytes.subarray((offset - buffered.start) as u32, (end - buffered.start) as u32),
                ),
                None => {
                    let part = file.slice_with_f64_and_f64(offset as f64, end as f64).ok()?;
                    Some(Uint8Array::new(
                        &FileReaderSync::new().ok()?.read_as_array_buffer(&part).ok()?.into(),
                    ))
                }
            }
        });
        // Browsers refuse a file that was changed or moved after it was handed over.
        let changed = || io::Error::other(milepost_ingest::ReadError::Changed);
        read.filter(|bytes| bytes.length() as usize == buffer.len())
            .ok_or_else(changed)?
            .copy_to(buffer);
        Ok(())
    }

    /// A failure is ignored here: `read_at` then reads on demand, and reports it if it recurs.
    fn prepare(&self, next: Range<u64>, until: u64) -> LocalBoxFuture<'_, ()> {
        let (next, until) =
            (next.start.min(self.size)..next.end.min(self.size), until.min(self.size));
        Box::pin(async move {
            if !next.is_empty() {
                stream(next, until).await;
            }
        })
    }
}
