//! Where the money went, and what was wrong or odd.

use std::collections::BTreeMap;

use milepost_model::{
    Day,
    report::quality::{Finding, MoneyTally, Oddity, Quality, Topic},
};

use super::{
    picks::Picks,
    sales::{Booker, Reason},
    scope::Scope,
};
use crate::{
    block::CURRENCY,
    dataset::{Backing, Dataset},
    export::{plain_text, problems, snapshot},
    line::Line,
};

const EXAMPLES: usize = 5;
/// After every event.
const END_OF_TIME: Day = Day(Day::NEVER.0 - 1);

pub fn report(scope: &Scope) -> Quality {
    Quality {
        money: money(scope),
        findings: problem_findings(scope.data).into_iter().chain(oddity_findings(scope)).collect(),
    }
}

fn money(scope: &Scope) -> MoneyTally {
    let (repeats, set_aside) =
        (scope.data.catalog.repeated_money, scope.data.catalog.money_set_aside);
    let mut money = MoneyTally { repeats, set_aside, ..MoneyTally::default() };
    money.ordered.0 = repeats.0.saturating_add(set_aside.0);
    for blocks in [&scope.data.blocks, &scope.data.monthly, &scope.data.unallocated] {
        Picks::all(blocks, END_OF_TIME).each(|whole| {
            let (amount, line) = (whole.amount().unwrap_or(0), whole.on(scope.as_of));
            money.ordered.0 = money.ordered.0.saturating_add(amount);
            if scope.currency.is_some_and(|currency| line.code(CURRENCY) != currency) {
                money.other_currencies.0 += amount;
            } else if !line.exists() || line.reached(0) != whole.reached(0) {
                money.after_as_of.0 += amount;
            } else if line.reached(0).is_none() {
                money.undated.0 += amount;
            } else {
                Booker::At(0).movements(line, |movement| {
                    money.booked.0 += movement.amount;
                    match movement.reason {
                        Reason::Sale => {}
                        Reason::Cancellation => money.cancelled.0 -= movement.amount,
                        Reason::Refund => money.refunded.0 -= movement.amount,
                    }
                });
            }
        });
    }
    money
}

pub fn problem_findings(data: &Dataset) -> Vec<Finding> {
    let origins = match &data.backing {
        Backing::Rows(origins) => origins,
        Backing::Stored(findings) => return findings.clone(),
    };

    let mut findings: BTreeMap<Topic, Finding> = BTreeMap::new();
    for problem in origins.problems() {
        let finding = findings.entry(problem.topic).or_insert_with(|| Finding {
            topic: problem.topic,
            count: 0,
            headings: problems::COLUMNS[..4].iter().map(|(name, _)| name.to_string()).collect(),
            examples: Vec::new(),
        });
        finding.count += 1;
        if finding.examples.len() < EXAMPLES {
            finding.examples.push(vec![
                problem.file.into(),
                problem.row.to_string(),
                problem.column.into(),
                problem.value.into(),
            ]);
        }
    }
    findings.into_values().collect()
}

/// The day to read an oddity's lines at: lines with only future events don't exist yet.
pub fn seen_on(scope: &Scope, oddity: Oddity) -> Day {
    if oddity == Oddity::AfterToday { END_OF_TIME } else { scope.as_of }
}

#[inline]
pub fn oddities(scope: &Scope, line: Line) -> u16 {
    let bits = line.oddities(scope.data.amount_rule.is_some());
    if line.exists() { bits } else { bits & 1 << Oddity::AfterToday as u16 }
}

fn oddity_findings(scope: &Scope) -> Vec<Finding> {
    let data = scope.data;
    let columns = snapshot::essentials(data);
    let headings: Vec<String> = columns.iter().map(|column| column.heading.name.clone()).collect();
    let blank = |oddity| Finding {
        topic: Topic::Line(oddity),
        count: 0,
        headings: headings.clone(),
        examples: Vec::new(),
    };
    let mut findings = Oddity::ALL.map(blank);
    let at_last = scope.selected.final_oddities.get((), || {
        let mut bits = Vec::with_capacity(data.line_count());
        Picks::all(&data.blocks, END_OF_TIME).each(|line| bits.push(oddities(scope, line)));
        bits
    });
    let mut bits = at_last.to_vec();
    let changing =
        Picks::all(&data.blocks, END_OF_TIME).narrowed(|line| !line.on(scope.as_of).is_settled());
    changing
        .ids()
        .for_each(|id| bits[data.position(id)] = oddities(scope, data.line(id, scope.as_of)));
    for &id in data.lines_by_order().iter().filter(|&&id| bits[data.position(id)] != 0) {
        for oddity in Oddity::ALL
            .into_iter()
            .filter(|&oddity| bits[data.position(id)] & 1 << oddity as u16 != 0)
        {
            let (finding, line) =
                (&mut findings[oddity as usize], data.line(id, seen_on(scope, oddity)));
            finding.count += 1;
            if finding.examples.len() < EXAMPLES {
                finding
                    .examples
                    .push(columns.iter().map(|column| plain_text(column, line)).collect());
            }
        }
    }
    findings.into_iter().filter(|finding| finding.count > 0).collect()
}
