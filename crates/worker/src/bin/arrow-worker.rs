//! Reads Arrow. It leaves out Parquet and the writers, as it is fetched between the drop and the first row.

use milepost_columnar::ARROW;
use milepost_ingest::task::FormatKind;

fn main() {
    milepost_worker::reader::serve(
        |kind| (kind == FormatKind::Arrow).then_some(&ARROW),
        |_| None,
        None,
    );
}
