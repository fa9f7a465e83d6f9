//! Streams a workspace, or a site around one, into a blob.

use js_sys::{Array, Uint8Array};
use milepost_engine::{
    Session,
    workspace::{Archive, Output},
};
use milepost_ingest::checksum;
use milepost_model::{Query, keeping::PUBLISHED_WORKSPACE, query::Dimension};
use wasm_bindgen::JsValue;
use web_sys::{Blob, File, FileReaderSync};

use crate::{download::blob_of, scope};

/// Also gives the blob's checksum.
fn collect(write: &mut dyn FnMut(Output) -> Result<(), String>) -> Result<(Blob, u32), String> {
    let (parts, mut checksum) = (Array::new(), checksum::start());
    write(&mut |bytes| {
        checksum.update(bytes);
        blob_of(bytes).map(|part| _ = parts.push(&part))
    })?;
    Ok((joined(&parts)?, checksum.finalize()))
}

fn joined(parts: &Array) -> Result<Blob, String> {
    Blob::new_with_blob_sequence(parts).map_err(|error| scope::describe(&error))
}

pub fn workspace(session: &Session<Blob>, view: &Query) -> Result<Blob, String> {
    Ok(collect(&mut |output| session.save(view, output))?.0)
}

/// A zip of `files`, each named by its path, and the published workspace. Also gives the columns
/// that were masked.
pub fn site(
    session: &Session<Blob>,
    view: &Query,
    chosen: &[Dimension],
    files: &JsValue,
) -> Result<(Blob, Vec<String>), String> {
    let (mut archive, parts, mut masked) = (Archive::default(), Array::new(), Vec::new());
    let mut add = |name: &str, content: &Blob, checksum: u32| {
        parts.push(&*blob_of(&archive.header(name, content.size() as u64, checksum)?)?);
        parts.push(content);
        Ok::<(), String>(())
    };
    for file in Array::from(files).iter().map(File::from) {
        let read = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&file));
        let bytes = Uint8Array::new(&*read.map_err(|e| scope::describe(&e))?).to_vec();
        add(&file.name(), &file, checksum::of(&bytes))?;
    }
    let (workspace, checksum) =
        collect(&mut |output| session.publish(view, chosen, output).map(|names| masked = names))?;
    add(PUBLISHED_WORKSPACE, &workspace, checksum)?;
    parts.push(&*blob_of(&archive.finish()?)?);
    Ok((joined(&parts)?, masked))
}
