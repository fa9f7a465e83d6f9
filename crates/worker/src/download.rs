//! Streams an export into a blob, which the browser may keep on disk.

use js_sys::{Array, Uint8Array};
use milepost_engine::export::{Table, csv_writer};
use milepost_model::{
    failure::RequestError,
    protocol::{ExportFormat, SparkScript},
};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::{
    link::{Binary, Link},
    scope,
    wire::{Order, Reply},
};

/// What the browser threw.
pub fn refused(error: JsValue) -> RequestError {
    RequestError::other(scope::describe(&error))
}

pub fn blob_of(bytes: &[u8]) -> Result<Blob, RequestError> {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).map_err(refused)
}

pub async fn write(
    table: Table<'_>,
    format: ExportFormat,
    progress: &dyn Fn(f64),
) -> Result<Blob, RequestError> {
    let Table { head, rows, batches, .. } = table;
    let mut done = 0;
    let batches = batches.inspect(|batch| {
        done += batch[0].count();
        progress(rows.map_or(0.5, |rows| done as f64 / rows as f64));
    });
    let parts = Array::new();
    let keep = |bytes: &[u8]| blob_of(bytes).map(|part| _ = parts.push(&part));
    if format == ExportFormat::Csv {
        let mut writer = csv_writer(&head)?;
        for batch in batches {
            keep(&writer.write(&batch)?)?;
        }
        keep(&writer.finish()?)?;
    } else {
        let mut link = Link::start(if format == ExportFormat::Xlsx {
            Binary::Workbook
        } else {
            Binary::Columnar
        })?;
        link.send(&Order::StartTable(format, head), &JsValue::UNDEFINED).await?;
        // One order stays ahead, so that the next batch is made while this one is written.
        for order in batches.map(Order::Write).chain([Order::FinishTable]).map(Some).chain([None]) {
            if let Some(order) = order {
                link.send(&order, &JsValue::UNDEFINED).await?;
            }
            if let Reply::Written(written) = link.receive().await? {
                keep(&written?)?;
            }
        }
    }
    let file = Blob::new_with_blob_sequence(&parts).map_err(refused)?;
    // A browser that is out of room still gives a blob, and then drops its download without a word.
    let end = file.slice_with_i32(-1).map_err(refused)?;
    JsFuture::from(end.array_buffer()).await.map_err(|_| RequestError::NoRoom)?;
    Ok(file)
}

pub async fn script(script: Box<SparkScript>) -> Result<Blob, RequestError> {
    written_by(Binary::Text, Order::Script(script)).await
}

/// A file that one order makes.
pub async fn written_by(binary: Binary, order: Order) -> Result<Blob, RequestError> {
    let mut link = Link::start(binary)?;
    link.send(&order, &JsValue::UNDEFINED).await?;
    let Reply::Written(written) = link.receive().await? else {
        return Err(RequestError::WriterStopped { detail: None });
    };
    blob_of(&written?)
}
