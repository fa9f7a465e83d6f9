//! The Export menu, with its dialog for Spark SQL.

use milepost_model::protocol::{Export, ExportFormat};

pub const EXPORT: &str = "Export";
pub const FORMAT: &str = "Format";

pub fn format_name(format: ExportFormat) -> &'static str {
    match format {
        ExportFormat::Csv => "CSV",
        ExportFormat::Arrow => "Arrow",
        ExportFormat::Parquet => "Parquet",
        ExportFormat::Xlsx => "Excel",
    }
}

/// The name of one of [`Export::OFFERED`], and what it holds.
pub fn table(export: Export) -> (&'static str, &'static str) {
    match export {
        Export::Snapshot => ("Snapshot", "A row per order line, with each milestone"),
        Export::Balances => ("Balances", "Sales and month-end balance per product"),
        Export::Lags => ("Lags", "Median and longer lags per step and product"),
        Export::Paths => ("Paths", "Lines and days per sequence of statuses"),
        Export::Scorecard => ("Scorecard", "Backlog and service per group, for the period"),
        Export::Causes => ("Causes", "What made each step slower, and since when"),
        Export::Forecast => ("Forecast", "A likely delivery date for each open line"),
        _ => ("Problems", "Rows set aside and bad cells, whatever the filters"),
    }
}

/// `scope` lists the as-of date, the currency and the filters.
pub fn scope(is_filtered: bool, scope: &str) -> String {
    match is_filtered {
        true => format!("Filtered as on screen. {scope}."),
        false => format!("Not filtered. {scope}."),
    }
}

pub fn these_lines_as(format: ExportFormat) -> String {
    format!("These lines as {}", format_name(format))
}

// Spark SQL.

pub const SPARK_ITEM: &str = "Spark SQL…";
pub const SPARK_ITEM_NOTE: &str = "A script for the whole history";
pub const SPARK_TITLE: &str = "Spark SQL";
pub const SPARK_ABOUT: &str = "The full load builds the snapshot, monthly sales, balances and lags from a Spark or \
    Hive table of events or of milestone dates, with the columns, process and filters on screen. The periodic load \
        then adds what has been entered since. Run either with spark-sql -f.";
pub const EVENT_TABLE: &str = "Source table";
pub const TABLE_PREFIX: &str = "Prefix of the tables that it makes or replaces";
pub const DOWNLOAD_PERIODIC_LOAD: &str = "Download periodic load";
pub const DOWNLOAD_FULL_LOAD: &str = "Download full load";

pub fn no_script(cause: &str) -> String {
    format!("No script: {cause}.")
}
