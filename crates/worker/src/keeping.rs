//! Streams a workspace, or a site around one, into a blob.

use std::io::{self, Write};

use js_sys::{Array, Uint8Array};
use milepost_engine::{Session, workspace::ZipStream};
use milepost_model::{
    Query, failure::RequestError, keeping::PUBLISHED_WORKSPACE, query::Dimension,
};
use wasm_bindgen::JsValue;
use web_sys::{Blob, File, FileReaderSync};

use crate::download::{blob_of, refused};

/// Hands each piece to the browser at once, which may keep it on disk.
#[derive(Default)]
struct BlobWriter(Array);

impl Write for BlobWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(&*blob_of(bytes).map_err(|_| io::ErrorKind::StorageFull)?);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl BlobWriter {
    fn finish(self) -> Result<Blob, RequestError> {
        Blob::new_with_blob_sequence(&self.0).map_err(refused)
    }
}

pub fn workspace(session: &Session<Blob>, view: &Query) -> Result<Blob, RequestError> {
    let mut blob = BlobWriter::default();
    session.save(view, &mut blob)?;
    blob.finish()
}

/// A zip of `files`, each named by its path, and the published workspace. Also gives the columns
/// that were masked.
pub fn site(
    session: &Session<Blob>,
    view: &Query,
    chosen: &[Dimension],
    files: &JsValue,
) -> Result<(Blob, Vec<String>), RequestError> {
    let mut blob = BlobWriter::default();
    let mut zip = ZipStream::new(&mut blob);
    for file in Array::from(files).iter().map(File::from) {
        let read = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&file));
        let bytes = Uint8Array::new(&*read.map_err(refused)?).to_vec();
        zip.entry(&file.name())
            .and_then(|entry| entry.write_all(&bytes))
            .map_err(RequestError::other)?;
    }
    let masked = session.publish(
        view,
        chosen,
        zip.entry(PUBLISHED_WORKSPACE).map_err(RequestError::other)?,
    )?;
    zip.finish().map_err(RequestError::other)?;
    Ok((blob.finish()?, masked))
}
