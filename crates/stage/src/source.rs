//! A loaded file, as inference and the build see it.

use std::sync::Arc;

use milepost_model::{FileId, LoadId, TableId};
use milepost_store::file_rows::FileRows;

#[derive(Debug, Clone)]
pub struct SourceFile {
    pub id: FileId,
    pub place: Place,
    pub table: TableId,
    pub rows: Arc<FileRows>,
}

/// Where a file came from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// With `/` between folders.
    pub path: String,
    /// What reports call it: its base name, and for one of several sheets also the sheet's.
    pub name: String,
    /// What it is known by from one load to the next: its name or, for a part, its folder's.
    pub title: String,
    pub load: LoadId,
    /// Whether it is one of the files that a writer cut one export into.
    pub is_part: bool,
    /// The id of its folder's first part, or its own if it is no part.
    pub first_part: FileId,
    /// The `key=value` folders that it lies in, outermost first.
    pub partition: Vec<(String, String)>,
    pub is_hidden_sheet: bool,
}
