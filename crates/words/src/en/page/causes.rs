//! The Overview's findings, and the chart that each opens.

use milepost_model::{
    Month,
    query::{Dimension, LagUnit},
    report::{
        Member,
        causes::{Cause, CauseKind},
    },
};

use super::{common, format, nouns::lag_units};
use crate::cause_parts::{Part, part_of_overall, says_what_it_is, whole_percent};
use crate::en::{MONTH_NAMES, counted, months};

pub const SEARCHING: &str = "Looking for causes…";
pub const NOTHING_SLOWER: &str = "Nothing got slower";
pub const TOO_FEW: &str = "Too little history to find a change";
pub const TOO_FEW_WHY: &str = "That takes a few dozen orders, over two months or more.";
pub const ALL_LINES: &str = "All lines";
pub const THE_REST: &str = "The rest";
pub const LINES: &str = "Lines";
pub const MEAN: &str = "Mean";
pub const SHARE: &str = "Share of lines";
pub const CHANGE_BEGINS: &str = "Change begins";

pub fn nothing_slower(first: Month, last: Month) -> String {
    format!(
        "Among the lines ordered in {}, no step or segment has slowed by more than chance would \
         explain.",
        months(first, last)
    )
}

/// `Warehouse “North” with Tents`. A value that says what it is needs no heading.
pub fn segment(values: &[(Dimension, Member)]) -> String {
    let value = |(dimension, member): &(Dimension, Member)| {
        let (heading, label) = (common::dimension(dimension), member.label());
        match says_what_it_is(dimension, &heading, member) {
            true => label.to_owned(),
            false => format!("{heading} “{label}”"),
        }
    };
    match values {
        [] => ALL_LINES.to_owned(),
        _ => values.iter().map(value).collect::<Vec<_>>().join(" with "),
    }
}

/// `step` is as `Packing → Ship`.
pub fn title(kind: CauseKind, step: &str) -> String {
    match kind {
        CauseKind::Rate => format!("{step} got slower"),
        CauseKind::Mix => format!("{step}: a slow segment grew"),
        CauseKind::Standing => format!("{step}: always slower"),
    }
}

/// `from` and `to` are the names of its step's milestones.
pub fn finding(cause: &Cause, from: &str, to: &str, unit: LagUnit) -> String {
    let (who, lines) = (segment(&cause.segment), counted(cause.lines, "line"));
    let at_least = if cause.is_lower_bound { "at least " } else { "" };
    let longer = format!("{at_least}{} {} longer", format::fixed(cause.added, 1), lag_units(unit));
    let step = format!("from {from} to {to}");
    let [share_before, share] = cause.shares.map(whole_percent);
    let Some(since) = cause.since else {
        return format!(
            "{who} takes {longer} than the rest {step}. That is {lines}, or {share} of all."
        );
    };
    let since = format!("Since {} {}", MONTH_NAMES[since.number() as usize - 1], since.year());
    let part = part(cause, unit);
    match cause.kind {
        _ if cause.segment.is_empty() => {
            format!("{since}, lines take {longer} {step}, across the board. That is {lines}.")
        }
        CauseKind::Mix => format!(
            "{since}, {who} is {share} of the lines, up from {share_before}, and it takes {longer} \
             than the rest {step}. That is {lines}{part}."
        ),
        _ => format!("{since}, {who} takes {longer} {step}. That is {lines}{part}."),
    }
}

fn part(cause: &Cause, unit: LagUnit) -> String {
    let [own, overall] = [cause.contribution, cause.overall].map(|it| format::fixed(it, 1));
    let units = lag_units(unit);
    match part_of_overall(cause) {
        Part::Slight => String::new(),
        Part::Some => format!(", and {own} of the {overall} {units} added overall"),
        Part::All => format!(", and all of the {overall} {units} added overall"),
        Part::Offset => format!(", and adds {own} {units} to the mean of all lines"),
    }
}

pub fn chart_title(cause: &Cause, step: &str, unit: LagUnit) -> String {
    let who = segment(&cause.segment);
    match cause.kind {
        CauseKind::Mix => format!("{who}: share of the lines in {step}"),
        _ => format!("{who}: {step}, mean {}", lag_units(unit)),
    }
}

pub fn chart_note(cause: &Cause, unit: LagUnit) -> String {
    format!(
        "By order month. A waiting line counts at its age, and none for over {}. This shows what \
         goes with the delay, and doesn't prove what made it.",
        format::lag(cause.ceiling, unit)
    )
}

pub fn column(who: &str, figure: &str) -> String {
    format!("{who}: {}", figure.to_lowercase())
}

pub fn show_lines(lines: u64) -> String {
    format!("Show {}", counted(lines, "line"))
}

#[cfg(test)]
mod tests {
    use milepost_model::{Decimal, report::lags::Step};

    use super::*;

    fn value(column: &str, key: &str) -> (Dimension, Member) {
        (Dimension::Attribute(column.into()), Member { key: key.into(), name: None })
    }

    fn told(edit: impl FnOnce(&mut Cause)) -> String {
        let number = |text: &str| text.parse::<Decimal>().unwrap();
        let mut cause = Cause {
            step: Step { from: 0, to: 1 },
            segment: vec![value("depot", "Depot 4")],
            kind: CauseKind::Rate,
            since: Some(Month::new(2025, 9)),
            ordered: Default::default(),
            lines: 1300,
            added: number("3.04"),
            is_lower_bound: false,
            contribution: number("0.61"),
            overall: number("0.7"),
            shares: [number("0.4"), number("20.1")],
            ceiling: 30,
            months: Vec::new(),
        };
        edit(&mut cause);
        finding(&cause, "packing", "ship", LagUnit::Days)
    }

    #[test]
    fn each_kind_has_its_sentence() {
        assert_eq!(
            told(|_| ()),
            "Since September 2025, Depot 4 takes 3.0 days longer from packing to ship. That is \
             1,300 lines, and 0.6 of the 0.7 days added overall."
        );
        assert_eq!(
            told(|it| it.kind = CauseKind::Mix),
            "Since September 2025, Depot 4 is 20% of the lines, up from 0.4%, and it takes 3.0 \
             days longer than the rest from packing to ship. That is 1,300 lines, and 0.6 of the \
             0.7 days added overall."
        );
        assert_eq!(
            told(|it| (it.kind, it.since) = (CauseKind::Standing, None)),
            "Depot 4 takes 3.0 days longer than the rest from packing to ship. That is 1,300 \
             lines, or 20% of all."
        );
        assert_eq!(
            told(|it| (it.segment, it.is_lower_bound) = (Vec::new(), true)),
            "Since September 2025, lines take at least 3.0 days longer from packing to ship, \
             across the board. That is 1,300 lines."
        );
    }

    #[test]
    fn a_part_is_never_more_than_its_whole() {
        let ending = |overall: i64| told(|it| it.overall = Decimal(overall));
        assert!(ending(5_900).ends_with("and all of the 0.6 days added overall."));
        assert!(ending(-2_000).ends_with("and adds 0.6 days to the mean of all lines."));
        assert!(told(|it| it.contribution = Decimal(400)).ends_with("That is 1,300 lines."));
    }

    #[test]
    fn a_value_has_its_heading_unless_it_says_it() {
        let pair = [value("Warehouse", "North"), value("carrier", "carrier-2")];
        assert_eq!(segment(&pair), "Warehouse “North” with carrier-2");
    }
}
