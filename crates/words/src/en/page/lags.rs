//! The Lags tab, and the lag figures that the Overview shows.

use milepost_model::{
    Decimal, Month,
    query::{Dimension, LagSort, LagUnit},
    report::lags::{Estimate, LEAST_RANKED_LINES},
};

use super::{format, nouns};
use crate::en::{count, counted, month, reports::TOO_EARLY};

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

pub const P50: &str = "Median";
pub const P90: &str = "9 in 10 within";
pub const P95: &str = "19 in 20 within";
pub const MAX: &str = "Longest";
pub const MEAN: &str = "Mean";
pub const FINISHED: &str = "Finished";
pub const WAITING: &str = "Waiting";
pub const STILL_WAITING: &str = "Still waiting";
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

pub fn finished_only(lag: &str) -> String {
    format!("Finished only: {lag}")
}

/// For tables and bars, whose unit stands elsewhere: `3`, `≥ 3` or `too early`.
pub fn brief(estimate: Estimate) -> String {
    match estimate {
        Estimate::Reached(lag) => count(lag.into()),
        Estimate::TOO_EARLY => TOO_EARLY.to_owned(),
        Estimate::AtLeast(lag) => format!("≥ {}", count(lag.into())),
    }
}

/// The same for a mean, or a sum of means.
pub fn brief_mean(mean: Decimal, places: u32, is_bound: bool) -> String {
    match (is_bound, mean) {
        (false, _) => format::fixed(mean, places),
        (true, Decimal::ZERO) => TOO_EARLY.to_owned(),
        (true, _) => format!("≥ {}", format::fixed(mean, places)),
    }
}

/// `3.25 days`, `at least 3.25 days` or `too early`
pub fn mean(mean: Decimal, unit: LagUnit, is_bound: bool) -> String {
    match (is_bound, mean) {
        (false, _) => format::mean_lag(mean, unit),
        (true, Decimal::ZERO) => TOO_EARLY.to_owned(),
        (true, _) => format!("at least {}", format::mean_lag(mean, unit)),
    }
}

pub fn p50_and_p90(p50: Estimate, p90: Estimate) -> String {
    if p90 == Estimate::TOO_EARLY && p50 == p90 {
        brief(p50)
    } else {
        format!("{} / {}", brief(p50), brief(p90))
    }
}

pub fn longest(lag: &str) -> String {
    format!("Longest finished: {lag}")
}

pub fn of_lines(lines: u64) -> String {
    format!("Of {}", counted(lines, "line"))
}

pub fn share_of_lines(share: &str) -> String {
    format!("{share} of these lines")
}

pub fn within_target(limit: &str) -> String {
    format!("Within {limit}")
}

pub fn missed_target(lines: u64) -> String {
    format!("{} missed", count(lines))
}

pub fn show_missed_target(lines: u64) -> String {
    format!("Show {} past the target", counted(lines, "line"))
}

/// A target that is kept, but doesn't apply in the unit on screen.
pub fn target_in_other_unit(limit: u32, unit: LagUnit) -> String {
    format!("Its target of {} applies under {}.", format::lag(limit, unit), self::unit(unit))
}

// The charts of groups.

pub const SORT_BY: &str = "Sort by";
pub const REVERSE: &str = "Reverse the order";
pub const STEP: &str = "Step";
pub const NO_STEP_BEGUN: &str = "No line has begun a step.";
pub const STEP_NOT_BEGUN: &str = "No line has begun this step.";
pub const BY_STEP_NOTE: &str = "Each bar stacks the steps' means, with waiting lines at their age. Line counts are in brackets.";
pub const BOX_PLOTS_NOTE: &str = "A box holds the middle half of the lines, and its whiskers 8 in 10, counting those that wait. Figures are the median / 9 in 10 within, with line counts in brackets.";

pub fn sort(sort: LagSort) -> &'static str {
    match sort {
        LagSort::Lines => "lines",
        LagSort::P50 => "median",
        LagSort::P90 => "9 in 10 within",
        LagSort::Mean => "mean",
        LagSort::Waiting => "waiting",
        LagSort::Name => "name",
    }
}

pub fn first_groups(listed: usize, all: u64, sorted_by: LagSort) -> String {
    format!("{listed} of {}, by {}.", count(all), sort(sorted_by))
}

pub fn small_groups_last() -> String {
    format!("Those with under {LEAST_RANKED_LINES} lines come last.")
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
pub const P50_FINISHED_ONLY: &str = "Median, finished only";
pub const P90_FINISHED_ONLY: &str = "9 in 10, finished only";
pub const TREND_NOTE: &str = "Finished lines alone make recent months look fast, so the solid lines also count \
    those still waiting. They stop where too few have finished to tell.";
pub const HEAT_MAP_TITLE: &str = "Each step by order month";
pub const HEAT_MAP_P50_NOTE: &str = "The median lag, counting lines that still wait.";
pub const HEAT_MAP_P90_NOTE: &str =
    "The lag that 9 in 10 lines are within, counting those that still wait.";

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
    format!("median: {lag}")
}

pub fn p90_rule(lag: u32) -> String {
    format!("9 in 10: {lag}")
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
    let finished = counted(finished, "finished line");
    match waiting {
        0 => format!("{finished}; none is waiting."),
        _ => format!(
            "The bars hold {finished}. The median and “9 in 10” also count the {} still waiting.",
            count(waiting)
        ),
    }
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
