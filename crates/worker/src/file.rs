//! The browser's file, as a source for a reader.

use std::{cell::RefCell, io, ops::Range, sync::Arc};

use futures::future::LocalBoxFuture;
use js_sys::{Promise, Uint8Array};
use milepost_ingest::source::{SharedSource, Source};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync};

use crate::scope;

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

/// A gap this small, such as a header, is read through.
const MOST_SKIPPED: u64 = 1 << 10;

/// The file of the current task, and what has been streamed of it.
struct Current {
    file: Blob,
    /// Held here, since a browser may collect a reader that only a pending read refers to.
    flow: Option<Flow>,
    /// The start of `bytes` holds these.
    ready: Range<u64>,
    bytes: Option<Uint8Array>,
}

struct Flow {
    reader: StreamReader,
    left: Range<u64>,
}

impl Drop for Flow {
    fn drop(&mut self) {
        self.reader.cancel();
    }
}

thread_local! {
    /// A source has to be `Send`, which a JavaScript value isn't.
    static CURRENT: RefCell<Option<Current>> = const { RefCell::new(None) };
}

/// A flow through the same file goes on.
pub fn open(file: Blob) -> SharedSource {
    let size = file.size() as u64;
    let (flow, bytes) = CURRENT
        .take()
        .map_or((None, None), |last| (last.flow.filter(|_| last.file == file), last.bytes));
    CURRENT.set(Some(Current { file, flow, ready: 0..0, bytes }));
    Arc::new(CurrentFile { size })
}

pub fn close() {
    CURRENT.take();
}

/// Streaming into a reused buffer takes about half the time of reading on demand, and the browser
/// reads on while these bytes are parsed.
async fn stream(mut next: Range<u64>, until: u64) -> Option<()> {
    let (reader, spare) = CURRENT.with_borrow_mut(|current| {
        let Current { file, flow, bytes, .. } = current.as_mut()?;
        let mut kept = match flow.take() {
            Some(flow)
                if next.start.wrapping_sub(flow.left.start) <= MOST_SKIPPED
                    && next.end <= flow.left.end =>
            {
                next.start = flow.left.start;
                flow
            }
            _ => {
                let part = file.slice_with_f64_and_f64(next.start as f64, until as f64).ok()?;
                let stream = part.unchecked_ref::<Streamable>().stream().ok()?;
                let reader = stream.reader(&scope::object(&[("mode", &"byob".into())])).ok()?;
                Flow { reader, left: next.start..until }
            }
        };
        kept.left.start = next.end;
        Some((flow.insert(kept).reader.clone(), bytes.take()))
    })?;
    let length = (next.end - next.start) as u32;
    let mut bytes = spare
        .filter(|spare| spare.length() >= length)
        .unwrap_or_else(|| Uint8Array::new_with_length(length + MOST_SKIPPED as u32));
    let mut filled = 0;
    while filled < length {
        let result = JsFuture::from(reader.read(&bytes.subarray(filled, length))).await.ok()?;
        // Each read takes the buffer away, and gives it back behind the bytes that it read.
        let read = scope::field(&result, "value")
            .dyn_into::<Uint8Array>()
            .ok()
            .filter(|read| read.length() > 0)?;
        (filled, bytes) = (filled + read.length(), Uint8Array::new(&read.buffer()));
    }
    CURRENT.with_borrow_mut(|current| {
        let current = current.as_mut()?;
        (current.ready, current.bytes) = (next, Some(bytes));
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
            let Current { file, ready, bytes, .. } = current.as_ref()?;
            match bytes.as_ref().filter(|_| ready.start <= offset && end <= ready.end) {
                Some(bytes) => {
                    Some(bytes.subarray((offset - ready.start) as u32, (end - ready.start) as u32))
                }
                None => {
                    let part = file.slice_with_f64_and_f64(offset as f64, end as f64).ok()?;
                    Some(Uint8Array::new(
                        &FileReaderSync::new().ok()?.read_as_array_buffer(&part).ok()?.into(),
                    ))
                }
            }
        });
        // Browsers refuse a file that was changed or moved after it was handed over.
        let changed =
            || io::Error::other("it has changed or moved since it was added; add it again");
        read.filter(|bytes| bytes.length() as usize == buffer.len())
            .ok_or_else(changed)?
            .copy_to(buffer);
        Ok(())
    }

    /// What can't be streamed is read on demand, which also names any fault.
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
