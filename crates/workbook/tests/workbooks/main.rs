#[path = "../../../columnar/tests/formats/export.rs"]
mod export;
mod files;
mod formats;
mod reading;
mod sheets;
#[path = "../../../columnar/tests/formats/table.rs"]
mod table;
mod writing;
