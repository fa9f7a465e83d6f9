//! Explain, which splits a change among the values of a dimension.

use milepost_model::{
    Decimal,
    query::{LagUnit, Measure},
    report::explanation::Figure,
};

use super::{format, nouns::lag_units, period};

pub const EXPLAIN: &str = "Explain";
pub const WORKING: &str = "Working it out…";
pub const SPLIT_BY: &str = "Split by";
pub const CONTRIBUTION: &str = "Contribution";
pub const RATE: &str = "Own change";
pub const PRICE: &str = "Price";
pub const VOLUME: &str = "Volume";
pub const MIX: &str = "Mix";
pub const NO_LINES: &str = "One of the periods has no lines to compare.";
pub const IN_TABLES: &str = "To explain a change in value, lag, delivery or cancellations, click it, or press E on its cell.";

/// `step` names the step of a lag, and `member` the one group that it is about.
pub fn title(figure: Figure, step: &str, member: Option<&str>) -> String {
    let what = match figure {
        Figure::Lag(_) => step,
        Figure::OnTime { .. } => "on-time delivery",
        Figure::DaysLate { .. } => "days late",
        Figure::Cancelled => "the cancelled share",
        Figure::Sales(Measure::Amount) => "sales",
        Figure::Sales(Measure::Quantity) => "the quantity sold",
        Figure::Booked => "the value ordered",
    };
    match member {
        Some(member) => format!("The change in {what} for {member}"),
        None => format!("The change in {what}"),
    }
}

fn is_percentage(figure: Figure) -> bool {
    matches!(figure, Figure::OnTime { .. } | Figure::Cancelled)
}

/// A figure of one period.
pub fn level(figure: Figure, value: Decimal) -> String {
    match figure {
        Figure::Sales(Measure::Quantity) => format::exact(value),
        _ if is_percentage(figure) => format::fixed(value, 1) + "%",
        _ => format::fixed(value, 2),
    }
}

/// What something adds to the change, with its sign.
pub fn effect(figure: Figure, value: Decimal) -> String {
    let is_whole = figure == Figure::Sales(Measure::Quantity) && value.0 % Decimal::SCALE == 0;
    period::difference(value, Decimal::ZERO, if is_whole { 0 } else { 2 })
}

/// Each of `periods` is its name and its figure, the earlier first.
pub fn summary(figure: Figure, unit: LagUnit, periods: [(&str, Decimal); 2]) -> String {
    let [(earlier, before), (later, now)] = periods;
    let (subject, units) = match figure {
        Figure::Lag(_) => ("The mean", format!(" {}", lag_units(unit))),
        Figure::DaysLate { .. } => ("The mean", " days".to_owned()),
        _ if is_percentage(figure) => ("The share", " points".to_owned()),
        _ => ("The total", String::new()),
    };
    format!(
        "{subject} went from {} in {earlier} to {} in {later}, a change of {}{units}.",
        level(figure, before),
        level(figure, now),
        effect(figure, Decimal(now.0.saturating_sub(before.0)))
    )
}

/// How to read the table.
pub fn note(figure: Figure) -> String {
    const OF_MEANS: &str = "Own change is what a row adds by doing better or worse than before, \
        and mix what it adds by having more or fewer of the lines.";
    match figure {
        Figure::Sales(Measure::Quantity) => "The contributions add up to the change.".into(),
        Figure::Sales(_) | Figure::Booked => "Price is from products selling for more or less \
            than before, volume from more or fewer units at the earlier average price, and mix \
            from a shift to higher- or lower-priced products."
            .into(),
        Figure::Lag(_) => format!(
            "{OF_MEANS} Percentiles don't add up, so this is the mean, with waiting lines at their \
             age. Both periods' lines are followed for equally long."
        ),
        _ => OF_MEANS.into(),
    }
}
