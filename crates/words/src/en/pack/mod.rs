//! The month's pack. Its reader may never have seen Milepost, so nothing here names a control.

pub mod definitions;

use std::cmp::Ordering;

use milepost_model::{
    Day, Month,
    pack::SectionKind,
    query::{Dimension, LagUnit, Measure},
};

use super::page::{format, nouns};
use crate::en::{count, counted, list, month};

// The first page.

pub const TITLE: &str = "Orders and sales";
pub const SAMPLE: &str = "Sample data: these figures are of invented orders.";
pub const ORDERS: &str = "Orders";
pub const ON_TIME_IN_FULL: &str = "On time in full";
pub const CAUSES_FOUND: &str = "Causes of delay";
pub const ORDERS_AT_RISK: &str = "Orders at risk";
pub const VARIANCE_TO_PLAN: &str = "Variance to plan";
pub const NO_BUDGET: &str = "The files hold no budget to compare sales with.";
pub const BUDGET_OF_OTHER_MONTHS: &str = "The budget covers none of these months.";
pub const WHOLE_BUDGET: &str = "The last month is unfinished, but its whole plan counts.";

pub fn amounts_in(currency: &str) -> String {
    format!("Amounts in {currency}")
}

pub fn unfinished(runs_to: Day) -> String {
    format!("The period's orders run only to {}.", format::day(runs_to))
}

pub fn undated(tally: &str) -> String {
    format!("Left out of sales for want of a date: {tally}.")
}

/// `12 lines worth 1,234.50 EUR`
pub fn tally(lines: u64, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("{} worth {value}", counted(lines, "line")),
        None => counted(lines, "line"),
    }
}

pub fn sales(measure: Measure) -> &'static str {
    match measure {
        Measure::Amount => "Sales",
        Measure::Quantity => "Quantity sold",
    }
}

/// What a month-end balance is, in plain words.
pub fn running_total(measure: Measure, never_reset: bool) -> &'static str {
    match (measure, never_reset) {
        (Measure::Amount, false) => "Year-to-date sales",
        (Measure::Amount, true) => "Cumulative sales",
        (Measure::Quantity, false) => "Year-to-date quantity",
        (Measure::Quantity, true) => "Cumulative quantity",
    }
}

pub fn balance_at_end_of(last: Month) -> String {
    format!("Month-end balance, {}", month(last))
}

pub fn median_of(step: &str) -> String {
    format!("{step}, median")
}

/// The word that follows this number.
pub fn unit_after(lag: u32, unit: LagUnit) -> String {
    if lag == 1 { nouns::lag_unit(unit).to_owned() } else { nouns::lag_units(unit) }
}

pub fn nine_in_ten_within(lag: u32, unit: LagUnit) -> String {
    format!("9 in 10 within {}", format::lag(lag, unit))
}

pub fn open_lines_on(day: Day) -> String {
    format!("Open lines on {}", format::day(day))
}

/// Follows a change, and says what it is measured from.
pub fn against(period: &str, figure: &str) -> String {
    format!("vs {period} ({figure})")
}

/// The words in bold that lead a point, with what parts them from the rest.
pub fn lead(words: &str) -> String {
    format!("{words}. ")
}

pub fn nothing_awaited(as_of: Day) -> String {
    format!("On {}, no line was awaiting delivery.", format::day(as_of))
}

pub fn risk_unknown(as_of: Day, tally: &str) -> String {
    format!(
        "Awaiting delivery on {}: {tally}. With no due date or no forecast, their risk can't be told.",
        format::day(as_of)
    )
}

pub fn nothing_at_risk(as_of: Day) -> String {
    format!("On {}, no line was overdue or likely to be late.", format::day(as_of))
}

pub fn at_risk(as_of: Day, tally: &str, overdue: u64, likely_late: u64) -> String {
    format!(
        "On {}, {tally} {} at risk: {} overdue and {} likely to be late.",
        format::day(as_of),
        if overdue + likely_late == 1 { "was" } else { "were" },
        count(overdue),
        count(likely_late)
    )
}

pub fn budget_not_split(filter: &str) -> String {
    format!("These figures are filtered by {filter}, and the budget can't be.")
}

/// `sales` says how they compare with the plan, and `gap` by how much.
pub fn against_plan(months: &str, sales: Ordering, gap: &str) -> String {
    match sales {
        Ordering::Less => format!("Sales for {months} are {gap} below plan."),
        Ordering::Equal => format!("Sales for {months} are exactly on plan."),
        Ordering::Greater => format!("Sales for {months} are {gap} above plan."),
    }
}

// The sections, and the sentence that each opens with.

pub const CAUSES_MESSAGE: &str =
    "Each chart shows what goes with a delay. It doesn't prove what made it.";
pub const DEFINITIONS: &str = "Definitions";
pub const TIE_OUT: &str = "Tie-out";

pub fn section(kind: SectionKind) -> &'static str {
    match kind {
        SectionKind::Sales => "Sales",
        SectionKind::Balances => "Month-end balances",
        SectionKind::Plan => "Plan and ledger",
        SectionKind::Backlog => "Bookings and backlog",
        SectionKind::Scorecard => "Scorecard",
        SectionKind::Lags => "Time taken",
        SectionKind::Causes => "Causes, month by month",
        SectionKind::OnTime => "On-time delivery",
        SectionKind::OpenOrders => "Open orders",
        SectionKind::Paths => "Paths",
    }
}

pub fn regrouped(chosen: &str, used: &str) -> String {
    format!("The files have no column “{chosen}”, so this is grouped by {used}.")
}

fn on_a_year_earlier(change: Option<&str>) -> String {
    change.map(|change| format!(", {change} on a year earlier")).unwrap_or_default()
}

pub fn sales_message(measure: Measure, months: &str, sold: &str, change: Option<&str>) -> String {
    format!("{} in {months} came to {sold}{}.", sales(measure), on_a_year_earlier(change))
}

/// `name` is from [`running_total`].
pub fn balance_message(name: &str, day: Day, balance: &str, change: Option<&str>) -> String {
    format!("{name} stood at {balance} on {}{}.", format::day(day), on_a_year_earlier(change))
}

pub fn ordered_message(period: &str, tally: &str) -> String {
    format!("Orders in {period} came to {tally}.")
}

pub fn booked_message(period: &str, booked: &str) -> String {
    format!("Bookings in {period} came to {booked}.")
}

pub fn backlog_message(period: &str, booked: &str, opening: &str, closing: &str) -> String {
    format!("{} The backlog went from {opening} to {closing}.", booked_message(period, booked))
}

pub fn lags_message(
    period: &str,
    step: &str,
    median: u32,
    nine_in_ten: Option<u32>,
    unit: LagUnit,
) -> String {
    let most = nine_in_ten.map(|lag| format!(", and 9 in 10 within {}", format::lag(lag, unit)));
    format!(
        "Of the lines ordered in {period}, half got through {step} within {}{}.",
        format::lag(median, unit),
        most.unwrap_or_default()
    )
}

pub fn lags_too_early(period: &str) -> String {
    format!("It is too early to give a median for the lines ordered in {period}.")
}

pub fn longest_step(step: &str) -> String {
    format!("The longest step is {step}.")
}

pub fn none_due(period: &str) -> String {
    format!("No line was due in {period}.")
}

pub fn on_time_message(period: &str, due: u64, share: &str) -> String {
    format!("Of {} due for {period}, {share} arrived on time and in full.", counted(due, "line"))
}

pub fn open_message(day: Day, tally: &str) -> String {
    format!("On {}, open orders came to {tally}.", format::day(day))
}

pub fn paths_message(period: &str, paths: u64, on_commonest: u64) -> String {
    format!(
        "The lines ordered in {period} took {}, and {} took the commonest.",
        counted(paths, "path"),
        count(on_commonest)
    )
}

pub fn source(lines: u64, files: u64, rows_set_aside: u64) -> String {
    let set_aside = match rows_set_aside {
        0 => "no row".to_owned(),
        rows => counted(rows, "row"),
    };
    format!(
        "The figures come from {} in {}, with {set_aside} set aside.",
        counted(lines, "order line"),
        counted(files, "file")
    )
}

pub fn left_out(sections: &[String]) -> String {
    let quoted: Vec<_> = sections.iter().map(|name| format!("“{name}”")).collect();
    format!("The files have no figures for {}.", list(&quoted))
}

// The tables' titles. Each also names a sheet, which holds 31 letters.

pub const MOST_AT_RISK: &str = "Orders most at risk";
pub const BALANCE_BY_MONTH: &str = "Balance at each month end";
pub const RUNNING_AGAINST_PLAN: &str = "Sales against plan";
pub const LAG_BY_MONTH: &str = "Time taken by order month";
pub const LAG_BY_STEP: &str = "Time taken by step";
pub const ON_TIME_BY_MONTH: &str = "On time by month";
pub const OPEN_BY_MONTH: &str = "Open at each month end";
pub const AGEING: &str = "Open lines by idle time";
pub const COMMONEST_PATHS: &str = "Commonest paths";
pub const TIME_AT_STATUS: &str = "Time at each status";
pub const WHERE_ROWS_WENT: &str = "Where the rows went";
pub const WHERE_MONEY_WENT: &str = "Where the money went";

pub fn sales_by_month(measure: Measure) -> String {
    format!("{} by month", sales(measure))
}

pub fn sales_by(measure: Measure, group: &Dimension) -> String {
    format!("{} by {}", sales(measure), nouns::group(group))
}

pub fn balances_by(group: &Dimension) -> String {
    format!("Balances by {}", nouns::group(group))
}

pub fn variance_by(group: &Dimension) -> String {
    format!("Variance by {}", nouns::group(group))
}

pub fn scorecard_by(group: &Dimension) -> String {
    format!("Scorecard by {}", nouns::group(group))
}

pub fn backlog_by(group: &Dimension) -> String {
    format!("Bookings by {}", nouns::group(group))
}

pub fn lag_by(group: &Dimension) -> String {
    format!("Time taken by {}", nouns::group(group))
}

pub fn on_time_by(group: &Dimension) -> String {
    format!("On time by {}", nouns::group(group))
}

pub fn open_by(group: &Dimension) -> String {
    format!("Open orders by {}", nouns::group(group))
}

// Their subtitles and notes.

pub const NET_OF_REVERSALS: &str = "Net of cancellations and refunds";
pub const OVER_PLANNED_MONTHS: &str = "Running totals over the months that have a plan";
pub const BY_MONTH: &str = "By month";
pub const BY_DUE_MONTH: &str = "Share of those due in each month";
pub const ALL_PERIODS: &str = "All periods";
pub const SHADED_UNFINISHED: &str = "The shaded month is unfinished.";
pub const LISTED_BY_BALANCE: &str = "Those with the largest month-end balance are listed.";
pub const BALANCES_NOTE: &str = "Balances add down a column, but never across the months.";
pub const LARGEST_DIFFERENCE_FIRST: &str = "The largest difference comes first.";
pub const VARIANCE_IS_TO_LAST_YEAR: &str =
    "The variance is to what was booked in the same days a year earlier.";
pub const MEDIANS_DO_NOT_ADD: &str = "The steps' medians needn't add up to that of the whole.";
pub const AGEING_NOTE: &str =
    "Each line counts at its furthest milestone, by the days since its last event.";
pub const RISK_NOTE: &str = "An order's dates are those of its line that is likeliest to be late.";

pub fn step_in(step: &str, unit: LagUnit) -> String {
    format!("{step}, in {}", nouns::lag_units(unit))
}

pub fn lags_are_of(step: &str, unit: LagUnit) -> String {
    format!("The median and “9 in 10 within” are of {}.", step_in(step, unit))
}

pub fn most_lines(listed: u64, all: u64) -> String {
    format!("These are the {listed} with the most lines, out of {}.", count(all))
}

pub fn open_by_stage(has_amounts: bool) -> &'static str {
    if has_amounts { "Value, by furthest milestone" } else { "Lines, by furthest milestone" }
}

pub fn share_by_order_month(who: &str) -> String {
    format!("{who}: share of each month's lines")
}

pub fn mean_by_order_month(who: &str, unit: LagUnit) -> String {
    format!("{who}: mean {} by order month", nouns::lag_units(unit))
}

// Their headings and rows.

pub const FIGURES: &str = "Figures";
pub const CONTINUED: &str = "continued";
pub const TOTAL: &str = "Total";
pub const ALL_LINES: &str = "All lines";
pub const THESE_LINES: &str = "These lines";
pub const PERIOD: &str = "Period";
pub const MONTH: &str = "Month";
pub const ORDER_MONTH: &str = "Order month";
pub const DUE_MONTH: &str = "Month due";
pub const ORDER: &str = "Order";
pub const CUSTOMER: &str = "Customer";
pub const DUE: &str = "Due";
pub const EXPECTED: &str = "Expected";
pub const CHANCE_LATE: &str = "Chance late";
pub const VALUE_AT_RISK: &str = "Value at risk";
pub const LINES: &str = "Lines";
pub const VALUE: &str = "Value";
pub const SHARE: &str = "Share";
pub const CHANGE: &str = "Change";
pub const YEAR_EARLIER: &str = "A year earlier";
pub const BALANCE: &str = "Balance";
pub const PLAN: &str = "Plan";
pub const STEP: &str = "Step";
pub const STAGE: &str = "Furthest milestone";
pub const MEDIAN: &str = "Median";
pub const NINE_IN_TEN: &str = "9 in 10 within";
pub const FINISHED: &str = "Finished";
pub const WAITING: &str = "Still waiting";
pub const TARGET: &str = "Target";
pub const TARGET_MET: &str = "Within target";
pub const ON_TIME: &str = "On time";
pub const WHOLE_ORDERS: &str = "Whole orders";
pub const LINES_DUE: &str = "Lines due";
pub const MISSED: &str = "Missed";
pub const PATH: &str = "Path";
pub const STATUS: &str = "Status";
pub const MEDIAN_DAYS: &str = "Median days";
pub const CANCELLED: &str = "Cancelled";
pub const STILL_OPEN: &str = "Still open";

pub fn others(groups: u64) -> String {
    counted(groups, "other")
}

pub fn change_from(period: &str) -> String {
    format!("vs {period}")
}

// What only the workbook has.

pub const SUMMARY: &str = "Summary";
pub const HEADLINE_FIGURES: &str = "Headline figures";
pub const BEFORE: &str = "Before";
pub const COMPARED_WITH: &str = "Compared with";
pub const NOTE: &str = "Note";
pub const TERM: &str = "Term";
pub const MEANING: &str = "Meaning";
/// Follows a difference of two percentages.
pub const POINTS: &str = "pts";

pub fn name_with_unit(name: &str, unit: &str) -> String {
    format!("{name} ({unit})")
}
