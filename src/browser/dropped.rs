//! The files that were picked or dropped, with folders walked.

use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
};

use super::BrowserError;

#[derive(Clone)]
pub struct PickedFile {
    /// Its name, after those of the dropped folders that hold it.
    pub path: String,
    pub file: File,
}

impl From<File> for PickedFile {
    fn from(file: File) -> PickedFile {
        PickedFile { path: file.name(), file }
    }
}

pub fn picked(list: &FileList) -> Vec<PickedFile> {
    (0..list.length()).filter_map(|index| list.get(index)).map(PickedFile::from).collect()
}

/// Call this within the drop event, after which the browser empties the transfer.
pub fn dropped(
    transfer: &DataTransfer,
) -> impl Future<Output = Result<Vec<PickedFile>, BrowserError>> + use<> {
    let items = transfer.items();
    let mut files = Vec::new();
    let mut entries = Vec::new();
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        match item.webkit_get_as_entry() {
            Ok(Some(entry)) if entry.is_directory() => entries.push(entry),
            _ => files.extend(item.get_as_file().ok().flatten().map(PickedFile::from)),
        }
    }
    async move {
        while let Some(entry) = entries.pop() {
            if entry.is_directory() {
                entries.extend(children(entry.unchecked_ref()).await?);
            } else {
                let path = entry.full_path().trim_start_matches('/').to_owned();
                files.push(PickedFile { path, file: file_of(entry.unchecked_ref()).await? });
            }
        }
        Ok(files)
    }
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, BrowserError> {
    let reader = folder.create_reader();
    let mut entries = Vec::new();
    // A reader gives a batch at a time, and an empty one at the end.
    loop {
        let batch = Promise::new(&mut |resolve, reject| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&resolve, &reject) {
                drop(reject.call1(&JsValue::NULL, &error));
            }
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(entries);
        }
        entries.extend(batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>));
    }
}

async fn file_of(entry: &FileSystemFileEntry) -> Result<File, BrowserError> {
    let file = Promise::new(&mut |resolve, reject| {
        entry.file_with_callback_and_callback(&resolve, &reject);
    });
    Ok(JsFuture::from(file).await?.unchecked_into())
}
