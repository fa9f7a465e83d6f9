//! The Balances tab.

use milepost_model::{
    Day, Month,
    query::{Dimension, Measure, Period},
    report::balances::Span,
};

use super::{format, nouns};
use crate::en::{counted, month, month_name, months};

// The toolbar.

pub const MEASURE: &str = "Measure";
pub const AMOUNT: &str = "Amount";
pub const QUANTITY: &str = "Quantity";
pub const PERIOD: &str = "Period";
pub const MONTH: &str = "Month";
pub const QUARTER: &str = "Quarter";
pub const YEAR: &str = "Year";
pub const CHART: &str = "Chart";
pub const AS_LINES: &str = "Lines";
pub const STACKED: &str = "Stacked";
pub const OVERLAY_LAST_YEAR: &str = "Overlay last year";
pub const RESET: &str = "Reset";
pub const RESET_YEARLY: &str = "each year";
pub const RESET_NEVER: &str = "never";
pub const FIND_SERIES: &str = "Find a series";
pub const BOOKED_AT: &str = "Booked at";
pub const EARLIEST_KNOWN: &str = "Earliest known";

// The headline figures and their footnote.

pub const CLOSING_BALANCE: &str = "Closing balance";
pub const TO_MONTH_END: &str = "To that month's end";
pub const NO_BALANCE_THEN: &str = "The data has no balance then.";
pub const TOO_MUCH_UNDATED: &str = "Too much is undated to compare periods";
pub const NET_OF_REVERSALS: &str = "Net of cancellations and refunds";
pub const QUANTITIES_ONLY: &str =
    "These are quantities: an amount or unit price column would give sales.";
pub const UNALLOCATED: &str = "Orders of several products with no prices count under the product (unknown). A price list would split them.";
pub const ASSUMED_DATES: &str =
    "Cancellations and refunds with no date are in the month of their line's last event.";

pub fn closing_balance_of(end: Month) -> String {
    format!("Closing balance, {}", month(end))
}

pub fn since(never_reset: bool) -> &'static str {
    if never_reset { "Sales since the data begins" } else { "Year-to-date sales" }
}

pub fn year_earlier_in(end: Month) -> String {
    format!("A year earlier, {}", month(end))
}

pub fn change_since(change: &str) -> String {
    format!("{change} since then")
}

pub fn sales_in(measure: Measure, period: &str) -> String {
    format!("{}, {period}", sales(measure))
}

pub fn runs_to(day: Day) -> String {
    format!("To {}", format::day(day))
}

pub fn period_before(period: Period, figure: &str) -> String {
    format!("The {} before: {figure}", nouns::period(period))
}

/// For the part of a quarter or year that a date filter leaves.
pub fn sales_of_part(months: &str, figure: &str) -> String {
    format!("{months}: {figure}")
}

pub fn amount_source(rule: &str, currency: Option<&str>) -> String {
    let rule = rule.replace('_', " ");
    match currency {
        Some(currency) => format!("Amounts come from “{rule}”, in {currency}."),
        None => format!("Amounts come from “{rule}”."),
    }
}

pub fn undated(tally: &str) -> String {
    format!("Undated, and so in no month: {tally}")
}

pub fn last_period_unfinished(runs_to: Day) -> String {
    format!("The last period is unfinished: it runs to {}.", format::day(runs_to))
}

pub fn starts_within(year: &str) -> String {
    format!("The data starts within {year}.")
}

// The charts.

pub const NO_SALES: &str = "No sale is booked in these months.";
pub const TOTAL: &str = "Total";
pub const SALES_NOTE: &str = "Cancellations and refunds count against their own month.";
pub const TOTAL_YEAR_EARLIER: &str = "Total a year earlier";
pub const YEAR_EARLIER: &str = "A year earlier";
pub const BALANCE: &str = "Balance";
pub const CHANGE: &str = "Change";
pub const SHOW_LINES_OF_OTHERS: &str = "Show their lines";
pub const SHOW_LINES_OF_GROUP: &str = "Show its lines";
pub const SHOW_LINES_OF_TOTAL: &str = "Show the lines in the total";

pub fn sales(measure: Measure) -> &'static str {
    match measure {
        Measure::Amount => "Sales",
        Measure::Quantity => "Quantity sold",
    }
}

fn balance(measure: Measure, period: Period) -> String {
    let period = format::title(nouns::period(period));
    match measure {
        Measure::Amount => format!("{period}-end balance"),
        Measure::Quantity => format!("{period}-end quantity balance"),
    }
}

/// The groups that are added up as one.
pub fn others(groups: u64) -> String {
    counted(groups, "other")
}

pub fn balance_title(measure: Measure, period: Period, group: &Dimension) -> String {
    format!("{} per {}", balance(measure, period), nouns::group(group))
}

pub fn balance_note(never_reset: bool) -> &'static str {
    match never_reset {
        true => "A balance is sales to date: the running total since the data begins.",
        false => "A balance is year-to-date sales: the running total since the year began.",
    }
}

pub fn sales_title(measure: Measure, period: Period) -> String {
    format!("{} by {}", sales(measure), nouns::period(period))
}

pub fn others_off_scale(groups: u64) -> String {
    format!("Off this scale: the {} together.", others(groups))
}

pub fn shaded_is_unfinished(period: Period) -> String {
    format!("The shaded {} is unfinished.", nouns::period(period))
}

/// A year that the data covers only in part understates balances, but not a period's sales.
pub fn period_with_caveats(period: &str, span: &Span, of_balances: bool) -> String {
    let caveats = [
        (span.unfinished, ", unfinished"),
        (span.partial_year && of_balances, ", in a year that the data starts within"),
        (span.assumed_dates, ", with undated cancellations or refunds"),
    ];
    let caveats = caveats.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat));
    [period].into_iter().chain(caveats).collect()
}

// The table.

pub const FIGURES: &str = "Figures";
pub const BALANCES: &str = "Balances";
pub const SALES: &str = "Sales";
pub const SALES_TABLE_NOTE: &str = "Sales add both down and across.";
pub const BALANCE_TABLE_NOTE: &str =
    "Largest closing balance first. Balances add down a column but never across time.";
pub const UNFINISHED_FOOTNOTE: &str = "* Unfinished.";
pub const ASSUMED_DATES_FOOTNOTE: &str = "† Holds cancellations or refunds that had no date.";

pub fn sales_table_title(measure: Measure, period: Period, group: &Dimension) -> String {
    format!("{} by {} and {}", sales(measure), nouns::group(group), nouns::period(period))
}

pub fn balance_table_title(measure: Measure, period: Period, group: &Dimension) -> String {
    let name = balance(measure, period);
    format!("{name} by {} and {}", nouns::group(group), nouns::period(period))
}

/// Under a bar that a date filter leaves only some months of. A quarter has its year below it.
pub fn part_label(span: &Span, period: Period) -> String {
    match period {
        Period::Year => months(span.first, span.last),
        _ if span.first == span.last => month_name(span.last).to_owned(),
        _ => format!("{}–{}", month_name(span.first), month_name(span.last)),
    }
}

/// With the signs that the footnotes explain.
pub fn period_heading(period: &str, span: &Span) -> String {
    let unfinished = if span.unfinished { "*" } else { "" };
    let assumed = if span.assumed_dates { "†" } else { "" };
    format!("{period}{unfinished}{assumed}")
}
