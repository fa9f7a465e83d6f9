//! Reads Parquet, and writes Arrow and Parquet.

use milepost_columnar::{PARQUET, arrow_writer, parquet_writer};
use milepost_ingest::task::FormatKind;
use milepost_model::protocol::ExportFormat;

fn main() {
    milepost_worker::reader::serve(
        |kind| (kind == FormatKind::Parquet).then_some(&PARQUET),
        |format| match format {
            ExportFormat::Arrow => Some(arrow_writer),
            ExportFormat::Parquet => Some(parquet_writer),
            _ => None,
        },
        None,
    );
}
