//! Reads and writes Arrow and Parquet.

use milepost_columnar::{ARROW, PARQUET, arrow_writer, parquet_writer};
use milepost_ingest::task::FormatKind;
use milepost_model::protocol::ExportFormat;

fn main() {
    milepost_worker::reader::serve(
        |kind| match kind {
            FormatKind::Arrow => Some(&ARROW),
            FormatKind::Parquet => Some(&PARQUET),
            _ => None,
        },
        |format| match format {
            ExportFormat::Arrow => Some(arrow_writer),
            ExportFormat::Parquet => Some(parquet_writer),
            _ => None,
        },
        None,
    );
}
