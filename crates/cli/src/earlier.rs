//! Tells the tables of an earlier build from someone's own files with the same names.

use std::path::Path;

use futures::{StreamExt, executor::block_on};
use milepost_engine::Readers;
use milepost_ingest::task::{Depth, FormatKind, Message, Probed, Task};

use crate::readers::{Location, Threads};

/// Whether the file is a table that has all these columns. One that can't be read is not.
pub fn has_columns(path: &Path, columns: [&str; 2]) -> bool {
    let names = || {
        let file = Location::Disk { path: path.to_owned(), size: path.metadata().ok()?.len() };
        let task = Task::Probe { member: None, encoding: Default::default(), depth: Depth::Full };
        let readers = Threads::start().ok()?;
        match block_on(readers.start(&file, FormatKind::Text, task).next())? {
            Message::Probed(Probed::Tables { tables, .. }) => {
                Some(tables.into_iter().next()?.layout.sample.names)
            }
            _ => None,
        }
    };
    names().is_some_and(|names| columns.iter().all(|column| names.iter().any(|it| it == column)))
}
