//! The few choices that every figure rests on, in plain words.

use milepost_model::{inventory::Agreement, rival_amounts::AmountReading};

use super::{counted, page::format, terms};

pub const TITLE: &str = "How these files were read";
pub const ABOUT: &str = "If something here is wrong, change that column's role below.";

pub const NET_SALES: &str = "Net sales";
pub const RIVALS: &str = "Or else";
pub const COMPARE: &str = "Compare other readings of the amount";
pub const COMPARING: &str = "Trying other readings of the amount…";
pub const NO_RIVALS: &str = "No other column gives another amount.";

pub const SEE_HOW: &str = "See how the files were read";

pub const ORDER: &str = "Order";
pub const PRODUCT: &str = "Product";
pub const PROCESS: &str = "Process";
pub const NOT_USED: &str = "Not used";
pub const SETTINGS: &str = "Settings";
pub const AMOUNT: &str = "Amount";
pub const EVIDENCE: &str = "Evidence";
pub const NO_ORDER_NUMBER: &str = "No order number, so each row is an order";
pub const NO_COLUMN: &str = "No column";

pub fn unused_files(files: usize) -> String {
    match files {
        1 => "One file isn't used.".into(),
        _ => format!("{files} files aren't used."),
    }
}

/// Where a reading's amounts come from.
pub fn source(reading: &AmountReading) -> String {
    reading.rule.as_ref().map_or("No amounts".into(), terms::amount_rule)
}

pub fn net_sales(reading: &AmountReading) -> String {
    format::money_in(reading.net_sales, reading.currency.as_deref())
}

pub fn outcome(reading: &AmountReading) -> String {
    format!("net sales of {}", net_sales(reading))
}

/// `steps` lists the milestones, of which `first` is the first.
pub fn without_order_date(steps: &str, first: &str) -> String {
    format!("{steps}. With no order date, a sale is dated by \"{first}\"")
}

pub fn evidence(Agreement { quantity, price, amount, percent, rows }: &Agreement) -> String {
    format!(
        "{quantity} × {price} equals {amount} in {percent}% of {} sampled",
        counted(*rows, "row")
    )
}
