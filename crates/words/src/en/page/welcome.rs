//! The first screen, before any file.

pub const PURPOSE: &str =
    "See how long orders take, where they get stuck, and what they add up to.";
pub const DROP_HERE: &str = "Drop order extracts here";
pub const FORMATS: &str = "CSV, Excel, Arrow or Parquet: one file, several, or a folder.";
pub const CHOOSE_FILES: &str = "Choose files";
pub const TRY_SAMPLE: &str = "Try sample data";
pub const PRIVACY: &str = "Your files never leave this browser.";
pub const EXPECTED_COLUMNS: &str = "The columns it expects";
pub const EXPECTED_COLUMNS_NOTE: &str = "An order, a status and a date, as below, or one row per order with a date column for \
    each milestone. Products, amounts, customers and requested dates add more views. \
             Other column names are recognised, and you can correct them.";
pub const EXAMPLE: &str = "An example of a file";

/// A header, then its rows.
pub const EXAMPLE_ROWS: [[&str; 6]; 4] = [
    ["order_number", "product_code", "order_status", "status_date", "quantity", "order_amount"],
    ["1001", "Desk lamp", "placed", "2025-03-03", "2", "79.80"],
    ["1001", "Desk lamp", "shipped", "2025-03-05", "2", "79.80"],
    ["1001", "Desk lamp", "delivered", "2025-03-08", "2", "79.80"],
];
