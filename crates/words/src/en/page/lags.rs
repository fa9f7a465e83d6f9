//! The Lags tab, and the lag figures that the Overview shows.

use milepost_model::{
    Month,
    query::{Dimension, LagSort, LagUnit},
};

use super::{format, nouns};
use crate::{count, counted, month};

// The toolbar.

pub const FROM: &str = "From";
pub const TO: &str = "To";
pub const UNIT: &str = "Unit";
pub const TARGETS: &str = "Targets";
pub const NO_TARGET: &str = "none";

/// For the unit's button, and for an axis.
pub fn unit(unit: LagUnit) -> String {
    format::title(&nouns::lag_units(unit))
}

pub fn targets_help(unit: LagUnit) -> String {
    format!("The most {} that each step should take.", nouns::lag_units(unit))
}

// The figures, in tiles, tooltips and tables.

pub const P50: &str = "p50";
pub const P90: &str = "p90";
pub const P95: &str = "p95";
pub const MAX: &str = "Max";
pub const MEAN: &str = "Mean";
pub const FINISHED: &str = "Finished";
pub const WAITING: &str = "Waiting";
pub const STILL_WAITING: &str = "Still waiting";
pub const P50_WITH_WAITING: &str = "p50 with waiting";
pub const P90_WITH_WAITING: &str = "p90 with waiting";
pub const NOT_REACHED: &str = "not reached";
pub const NEGATIVE: &str = "Negative";
pub const NEGATIVE_LEFT_OUT: &str = "Negative, left out";
pub const MET_TARGET: &str = "Met the target";
pub const NONE_FINISHED: &str = "No line has finished this step yet.";
pub const SET_A_TARGET: &str = "Set one under Targets.";

pub fn show_finished(lines: u64) -> String {
    format!("Show {}", counted(lines, "finished line"))
}

pub fn show_waiting(lines: u64) -> String {
    format!("Show {}", counted(lines, "waiting line"))
}

pub fn still_waiting(lines: u64) -> String {
    format!("{} still waiting", count(lines))
}

pub fn negative_share(share: &str) -> String {
    format!("{share} negative, left out")
}

pub fn negative_lines(lines: u64, share: &str) -> String {
    format!("Left out: {} ({share}) with a negative lag", counted(lines, "line"))
}

/// `None` is a percentile that too few lines have finished for.
pub fn with_waiting(lag: Option<u32>, unit: LagUnit) -> String {
    let lag = lag.map_or(NOT_REACHED.to_owned(), |lag| format::lag(lag, unit));
    format!("With waiting lines: {lag}")
}

pub fn longest(lag: &str) -> String {
    format!("Longest: {lag}")
}

pub fn of_finished(lines: u64) -> String {
    format!("Of {}", counted(lines, "finished line"))
}

pub fn share_of_lines(share: &str) -> String {
    format!("{share} of these lines")
}

pub fn target_note(limit: &str, missed: u64) -> String {
    format!("Within {limit}; {} missed", count(missed))
}

// The charts of groups.

pub const SORT_BY: &str = "Sort by";
pub const REVERSE: &str = "Reverse the order";
pub const STEP: &str = "Step";
pub const NO_STEP_BEGUN: &str = "No line has begun a step.";
pub const STEP_NOT_BEGUN: &str = "No line has begun this step.";
pub const BY_STEP_NOTE: &str =
    "Each bar stacks the mean of each step, over the lines that finished it.";
pub const BOX_PLOTS_NOTE: &str =
    "Boxes span p25 to p75, whiskers p10 to p90. Figures are p50 / p90.";

pub fn sort(sort: LagSort) -> &'static str {
    match sort {
        LagSort::Lines => "lines",
        LagSort::P50 => "p50",
        LagSort::P90 => "p90",
        LagSort::Mean => "mean",
        LagSort::Waiting => "waiting",
        LagSort::Name => "name",
    }
}

pub fn first_groups(listed: usize, all: u64, sorted_by: LagSort) -> String {
    format!("{listed} of {}, by {}.", count(all), sort(sorted_by))
}

pub fn by_step_title(group: &Dimension) -> String {
    format!("Lag by step, per {}", nouns::group(group))
}

pub fn mean_axis(unit: LagUnit) -> String {
    format!("Mean {}", nouns::lag_units(unit))
}

pub fn box_plots_title(step: &str, group: &Dimension) -> String {
    format!("{step}, per {}", nouns::group(group))
}

// The charts by order month.

pub const PERCENTILE: &str = "Percentile";
pub const ORDER_MONTH: &str = "Order month";
pub const NEEDS_ORDER_DATES: &str = "Needs lines with an order date.";
pub const P50_FINISHED_ONLY: &str = "p50, finished only";
pub const P90_FINISHED_ONLY: &str = "p90, finished only";
pub const TREND_NOTE: &str = "Finished lines alone make recent months look fast, so the solid lines also count \
    those still waiting (Kaplan–Meier), and stop where that is not reached.";
pub const HEAT_MAP_TITLE: &str = "Each step by order month";
pub const HEAT_MAP_P50_NOTE: &str = "The p50 lag, counting lines that still wait.";
pub const HEAT_MAP_P90_NOTE: &str = "The p90 lag, counting lines that still wait.";

pub fn ordered_in(order_month: Month) -> String {
    format!("Ordered in {}", month(order_month))
}

pub fn trend_title(step: &str, unit: LagUnit) -> String {
    format!("{step}: {} by order month", nouns::lag_units(unit))
}

pub fn chart_step(step: &str) -> String {
    format!("Chart {step}")
}

// The table of steps.

pub const STEPS_TITLE: &str = "Steps and targets";
pub const TARGET: &str = "Target";
pub const MET: &str = "Met";

pub fn steps_note(unit: LagUnit) -> String {
    format!("In {}. A line that waits past a target has missed it.", nouns::lag_units(unit))
}

pub fn step_has_negative_lags(step: &str, share: &str) -> String {
    format!("{step}: {share} are negative and left out.")
}

// The distribution.

pub const LINES: &str = "Lines";
pub const OF_FINISHED_LINES: &str = "Of finished lines";
pub const BIN_TO: &str = "To";
pub const SHARE: &str = "Share";

pub fn p50_rule(lag: u32) -> String {
    format!("p50: {lag}")
}

pub fn p90_rule(lag: u32) -> String {
    format!("p90: {lag}")
}

pub fn target_rule(limit: u32) -> String {
    format!("target: {limit}")
}

pub fn distribution_title(step: &str) -> String {
    format!("{step}: distribution")
}

pub fn bin(from: u32, to: u32, unit: LagUnit) -> String {
    let last = format::lag(to, unit);
    if from == to { last } else { format!("{from} to {last}") }
}

pub fn bin_from(unit: LagUnit) -> String {
    format!("From ({})", nouns::lag_units(unit))
}

pub fn distribution_note(finished: u64, waiting: u64) -> String {
    format!("{}; {} still waiting.", counted(finished, "finished line"), count(waiting))
}

pub fn last_bar(from: u32, to: u32, unit: LagUnit) -> String {
    format!("The last bar holds {from} to {}.", format::lag(to, unit))
}

// The share done by each lag.

pub const ALL_LINES: &str = "All lines";
pub const SHOW_DONE: &str = "Show the lines done by then";
pub const SHARE_DONE_NOTE: &str =
    "The share of lines done within each lag, counting those that still wait.";
pub const COMPARE: &str = "Compare";

pub fn share_done_title(step: &str) -> String {
    format!("{step}: share done")
}

pub fn done_within(lag: &str) -> String {
    format!("Done within {lag}")
}

pub fn within_heading(unit: LagUnit) -> String {
    format!("Within ({})", nouns::lag_units(unit))
}
