//! Reads and writes spreadsheets, and writes the month's pack.

use milepost_ingest::task::FormatKind;
use milepost_model::{pack::PackFigures, protocol::ExportFormat};
use milepost_workbook::{Workbook, xlsx_writer};

fn main() {
    milepost_worker::reader::serve(
        |kind| (kind == FormatKind::Workbook).then_some(&Workbook),
        |format| (format == ExportFormat::Xlsx).then_some(xlsx_writer),
        Some(|packed| {
            let figures: PackFigures =
                postcard::from_bytes(packed).expect("both ends are of one build");
            Ok(milepost_pack::write(&figures)?)
        }),
    );
}
