//! What the pack's terms mean, as far as the files give figures for them.

use milepost_model::{MilestoneKey, pack::SectionKind, query::Booking};
use milepost_words::{self as words, pack::definitions as said};

use super::context::{Context, heading};

pub fn all(context: Context) -> Vec<(String, String)> {
    let (query, inventory) = (context.query, &context.figures.inventory);
    let mut entries = Vec::new();
    let mut add = |term: &str, meaning: &str| entries.push((term.to_owned(), meaning.to_owned()));
    add(said::PERIOD, &said::period(context.period.from, context.period.to));
    if query.weeks.pattern.is_some() {
        add(words::page::period::MONTHS, &words::page::period::weeks_in_force(query.weeks));
    }
    add(said::AS_OF_DATE, &said::as_of_date(context.figures.as_of));
    for (dimension, members) in &context.figures.filters {
        let names: Vec<String> = members.iter().map(|it| context.label(dimension, it)).collect();
        add(&heading(dimension), &said::filter(&names));
    }
    if let Some(rule) = &inventory.amount_rule {
        add(said::AMOUNT, &said::amount(&words::terms::amount_rule(rule)));
    }
    let booked_at = |key: &MilestoneKey| inventory.milestones.iter().position(|it| it.key == *key);
    let sales = match &query.balance.booking {
        Booking::Order => said::sales(None),
        Booking::Earliest => said::SALES_AT_EARLIEST.to_owned(),
        Booking::Milestone(key) => {
            said::sales(booked_at(key).map(|at| context.milestone(at)).as_deref())
        }
    };
    add(said::SALES, &sales);
    add(said::BALANCE, &said::balance((!query.balance.never_reset).then_some(query.year_start)));
    if inventory.milestones.len() > 1 {
        let names: Vec<_> =
            (0..inventory.milestones.len()).map(|at| context.milestone(at)).collect();
        add(said::MILESTONES, &said::milestones(&names));
        add(said::LAG, &said::lag(query.lag.unit));
        add(said::PERCENTILES, said::PERCENTILES_MEANING);
        add(said::CAUSE, said::CAUSE_MEANING);
        add(said::OPEN_LINE, said::OPEN_LINE_MEANING);
    }
    if context.figures.overview.now.delivery.is_some() {
        add(words::pack::ON_TIME_IN_FULL, said::ON_TIME_MEANING);
        add(said::AT_RISK, said::AT_RISK_MEANING);
    }
    if context.figures.sections.iter().any(|it| it.choice.kind == SectionKind::Paths) {
        add(words::pack::PATH, said::PATH_MEANING);
    }
    entries
}
