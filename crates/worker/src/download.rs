//! Streams an export into a blob, which the browser may keep on disk.

use js_sys::{Array, Uint8Array};
use milepost_engine::export::{Table, csv_writer};
use milepost_model::protocol::{ExportFormat, SparkScript};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::{
    link::{Binary, Link},
    scope,
    wire::{Order, Reply},
};

const NO_ROOM: &str = "the browser has no room for the file; wait a minute after other exports, leave a private window, or use the command line";

pub fn blob_of(bytes: &[u8]) -> Result<Blob, String> {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))
        .map_err(|error| scope::describe(&error))
}

pub async fn write(
    table: Table<'_>,
    format: ExportFormat,
    progress: &dyn Fn(f64),
) -> Result<Blob, String> {
    let Table { head, rows, batches } = table;
    let mut done = 0;
    let batches = batches.inspect(|batch| {
        done += batch[0].count();
        progress(rows.map_or(0.5, |rows| done as f64 / rows as f64));
    });
    let parts = Array::new();
    let keep = |bytes: &[u8]| blob_of(bytes).map(|part| _ = parts.push(&part));
    if format == ExportFormat::Csv {
        let mut writer = csv_writer(&head).map_err(|error| error.0)?;
        for batch in batches {
            keep(&writer.write(&batch).map_err(|error| error.0)?)?;
        }
        keep(&writer.finish().map_err(|error| error.0)?)?;
    } else {
        let mut link = Link::start(if format == ExportFormat::Xlsx {
            Binary::Workbook
        } else {
            Binary::Columnar
        })?;
        let stopped = |cause| {
            format!(
                "the file couldn't be written ({cause}); CSV and the command line need less memory"
            )
        };
        link.send(&Order::StartTable(format, head), &JsValue::UNDEFINED).await?;
        // One order stays ahead, so that the next batch is made while this one is written.
        for order in batches.map(Order::Write).chain([Order::FinishTable]).map(Some).chain([None]) {
            if let Some(order) = order {
                link.send(&order, &JsValue::UNDEFINED).await?;
            }
            if let Reply::Written(written) = link.receive().await.map_err(stopped)? {
                keep(&written.map_err(|error| error.0)?)?;
            }
        }
    }
    let file = Blob::new_with_blob_sequence(&parts).map_err(|error| scope::describe(&error))?;
    // A browser that is out of room still gives a blob, and then drops its download without a word.
    let end = file.slice_with_i32(-1).map_err(|error| scope::describe(&error))?;
    JsFuture::from(end.array_buffer()).await.map_err(|_| NO_ROOM)?;
    Ok(file)
}

pub async fn script(script: Box<SparkScript>) -> Result<Blob, String> {
    let mut link = Link::start(Binary::Text)?;
    link.send(&Order::Script(script), &JsValue::UNDEFINED).await?;
    let Reply::Written(written) = link.receive().await? else { return Err("no answer".into()) };
    blob_of(&written.map_err(|error| error.0)?)
}
