//! Keeps the workbook that a reader opened last.
//!
//! Opening one parses all its shared strings, and for xls and ods all its cells. Each sheet is a
//! task of its own, so without this a workbook would be parsed once for every sheet. Readers end
//! after a load, which frees it.

use std::{
    cell::RefCell,
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use milepost_ingest::{
    ReadError,
    format::BookSummary,
    source::{SharedSource, Source},
};

use crate::book::Book;

struct OpenBook {
    summary: BookSummary,
    source: Arc<CurrentSource>,
    book: Book,
}

thread_local! {
    static LAST: RefCell<Option<OpenBook>> = const { RefCell::new(None) };
}

/// Gives `work` the workbook in `source`, opening it only if it isn't the one opened last.
pub fn with_book<T>(
    source: &SharedSource,
    summary: BookSummary,
    work: impl FnOnce(&mut Book) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    // It is taken out, so that a failure or a panic leaves no half-read workbook behind.
    let mut open = match LAST.take().filter(|last| last.summary == summary) {
        Some(open) => {
            *open.source.get() = source.clone();
            open
        }
        None => {
            let source = Arc::new(CurrentSource(Mutex::new(source.clone())));
            let book = Book::open(&(source.clone() as SharedSource), summary)?;
            OpenBook { summary, source, book }
        }
    };
    let result = work(&mut open.book)?;
    *open.source.get() = Arc::new(Vec::new());
    LAST.set(Some(open));
    Ok(result)
}

/// The running task's source. A workbook outlives the task that opened it, and a source doesn't.
struct CurrentSource(Mutex<SharedSource>);

impl CurrentSource {
    fn get(&self) -> MutexGuard<'_, SharedSource> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for CurrentSource {
    fn size(&self) -> u64 {
        self.get().size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.get().read_at(offset, buffer)
    }
}
