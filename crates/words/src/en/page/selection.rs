//! The filters in force, and the lines that a drill-down selects.

use milepost_model::{
    Day, Month,
    query::{DateRange, Dimension, LagUnit},
    report::{open::STALE_AFTER_DAYS, quality::Oddity},
    selection::{Flow, LagLines, Term},
};

use super::{common, format};
use crate::en::{counted, month, months};

pub const CANCELLED: &str = "Cancelled";
pub const UNDATED: &str = "With no date to book on";

/// `more` counts the filter's values that aren't among `names`.
pub fn filter(dimension: &Dimension, names: &[String], more: usize) -> String {
    let (dimension, names) = (common::dimension(dimension), names.join(", "));
    match more {
        0 => format!("{dimension}: {names}"),
        _ => format!("{dimension}: {names} and {more} more"),
    }
}

pub fn order_dates(dates: DateRange) -> String {
    format!("Order date: {}", format::days(dates.from, dates.to))
}

pub fn member(group: &Dimension, name: &str) -> String {
    format!("{}: {name}", common::dimension(group))
}

pub fn all_but(group: &Dimension, shown: usize) -> String {
    format!("{}: all but the {shown} shown", common::dimension(group))
}

pub fn reached(milestone: &str) -> String {
    format!("Reached {milestone}")
}

/// `idle` is the range of days since a line's last event.
pub fn open(stage: Option<&str>, idle: Option<(u32, u32)>) -> String {
    let at = at_stage(stage);
    match idle {
        Some(days) => format!("Open{at}, idle for {}", idle_days(days)),
        None => format!("Open{at}"),
    }
}

pub fn backlog(stage: Option<&str>, end_of: Month) -> String {
    format!("Open at the end of {}{}", month(end_of), at_stage(stage))
}

pub fn flow(flow: Flow, during: Month) -> String {
    let during = month(during);
    match flow {
        Flow::Ordered => format!("Ordered in {during}"),
        Flow::Cancelled => format!("Cancelled in {during}"),
        Flow::Completed => format!("Completed in {during}"),
    }
}

pub fn flow_value(flow: Flow, during: Month) -> String {
    match flow {
        Flow::Completed => format!("Completed in whole or in part in {}", month(during)),
        _ => self::flow(flow, during),
    }
}

pub fn moved_on(from: Day, to: Day) -> String {
    format!("Sold, cancelled or refunded in {}", format::days(Some(from), Some(to)))
}

/// `milestone` is `None` for each line's earliest.
pub fn booked_at(milestone: Option<&str>) -> String {
    format!("Sales booked at: {}", milestone.unwrap_or("the earliest milestone"))
}

pub fn lag(step: &str, lines: LagLines, unit: LagUnit) -> String {
    let lag = |lag| format::lag(lag, unit);
    match lines {
        LagLines::Finished => format!("{step}: finished"),
        LagLines::Between(from, to) if from == to => format!("{step}: finished in {}", lag(to)),
        LagLines::Between(0, to) => format!("{step}: finished within {}", lag(to)),
        LagLines::Between(from, u32::MAX) => format!("{step}: finished in {} or more", lag(from)),
        LagLines::Between(from, to) => format!("{step}: finished in {from} to {}", lag(to)),
        LagLines::Waiting => format!("{step}: still waiting"),
        LagLines::FinishedOrWaiting => format!("{step}: finished or waiting"),
        LagLines::AtLeast(least) => format!("{step}: took or has waited {} or more", lag(least)),
        LagLines::Negative => format!("{step}: ended before they began"),
    }
}

pub fn moved(first: Month, last: Month) -> String {
    format!("Sold, cancelled or refunded in {}", months(first, last))
}

pub fn due(from: Option<Day>, to: Option<Day>, on_time: Option<bool>) -> String {
    let due = match (from, to) {
        (None, None) => "Due".to_owned(),
        _ => format!("Due {}", format::days(from, to)),
    };
    match on_time {
        Some(true) => format!("{due}, on time in full"),
        Some(false) => format!("{due}, missed"),
        None => due,
    }
}

pub fn due_with_grace(requested: DateRange, grace_days: u8, on_time: Option<bool>) -> String {
    let due = due(requested.from, requested.to, on_time);
    match grace_days {
        0 => due,
        days => format!("{due}, with {} of grace", counted(days.into(), "day")),
    }
}

pub fn rolled(from: Day, to: Day, term: Term) -> String {
    let days = format::days(Some(from), Some(to));
    match term {
        Term::Opening => {
            format!("Booked and not yet shipped at the start of {}", format::day(from))
        }
        Term::Booked => format!("Booked in {days}"),
        Term::Cancelled => format!("Cancelled before shipping in {days}"),
        Term::Shipped => format!("Shipped in {days}"),
        Term::Closing => format!("Booked and not yet shipped at the end of {}", format::day(to)),
        Term::Growth => format!("Added to the backlog or taken from it in {days}"),
        Term::BookedLess(first, last) => {
            format!("Booked in {days}, less in {}", format::days(Some(first), Some(last)))
        }
    }
}

pub fn oddity(oddity: Oddity) -> String {
    format::title(crate::en::terms::oddity(oddity))
}

fn at_stage(stage: Option<&str>) -> String {
    stage.map(|stage| format!(", last reached {stage}")).unwrap_or_default()
}

/// `8–30 days`, `over 180 days`
pub(super) fn idle_days((from, to): (u32, u32)) -> String {
    match (from, to) {
        (from, u32::MAX) => format!("over {} days", from.saturating_sub(1)),
        (0, STALE_AFTER_DAYS) => format!("up to {to} days"),
        _ => format!("{from}–{to} days"),
    }
}
