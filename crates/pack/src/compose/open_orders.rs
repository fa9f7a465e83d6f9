//! What has yet to be delivered: over the months, by group, and by how long it has stood still.

use milepost_charts::tones::{ACCENT, milestone_tone};
use milepost_model::{
    Day, Decimal,
    query::Dimension,
    report::{
        Tally,
        open::{AGE_BANDS, OpenOrders},
        scorecard::Scorecard,
    },
};
use milepost_words::{self as words, pack as said};

use super::{
    context::{Context, heading},
    risk,
};
use crate::{cell::Cell, table::Table};

pub fn section(
    context: Context,
    group: &Dimension,
    card: &Scorecard,
    open: &OpenOrders,
) -> Option<(String, Vec<Option<Table>>)> {
    context.figures.inventory.milestones.get(1)?;
    let window = card.period.now;
    let day = if window.only_ordered.is_some() { context.figures.as_of } else { window.to };
    let tables = vec![
        by_month(context, open),
        by_group(context, group, card, day),
        ageing(context, open),
        risk::whole_list(context),
    ];
    Some((said::open_message(day, &context.tally(card.total.now.open)), tables))
}

fn by_month(context: Context, open: &OpenOrders) -> Option<Table> {
    let rows = context.charted(open.months.iter().map(|it| (it.month, &it.backlog)));
    let is_used = |stage: &usize| rows.iter().any(|(_, stages)| stages[*stage].lines > 0);
    let stages: Vec<usize> = (0..rows.first()?.1.len()).filter(is_used).collect();
    let cell = |it: Tally| match context.has_amounts() {
        true => Cell::money(it.amount),
        false => Cell::Count(it.lines),
    };
    let chart = Table::over_months(said::OPEN_BY_MONTH, said::MONTH, rows)
        .subtitle(context.with_currency(said::open_by_stage(context.has_amounts()).to_owned()));
    let chart = stages.into_iter().fold(chart, |chart, stage| {
        chart.bars(&context.milestone(stage), milestone_tone(stage), |it| cell(it[stage]))
    });
    chart.finish()
}

fn by_group(context: Context, group: &Dimension, card: &Scorecard, day: Day) -> Option<Table> {
    let groups = card.groups.iter().filter(|(_, score)| score.now.open.lines > 0);
    let other = card.other.as_ref().filter(|(_, score)| score.now.open.lines > 0);
    Table::of(
        &said::open_by(group),
        &heading(group),
        context.group_rows(group, groups, other, &card.total),
    )
    .subtitle(context.with_currency(words::page::period::open_on(day)))
    .bars(said::VALUE, ACCENT, |it| context.value(it.now.open.amount))
    .column(said::LINES, |it| Cell::Count(it.now.open.lines))
    .total_if(true)
    .finish()
    .filter(|_| card.total.now.open.lines > 0)
}

fn ageing(context: Context, open: &OpenOrders) -> Option<Table> {
    let sum = |tallies: &mut dyn Iterator<Item = Tally>| {
        tallies.fold(Tally::default(), |sum, it| Tally {
            lines: sum.lines + it.lines,
            amount: Decimal(sum.amount.0 + it.amount.0),
        })
    };
    let all = std::array::from_fn(|band| sum(&mut open.ageing.iter().map(|stage| stage[band])));
    let stages = open.ageing.iter().enumerate().filter(|(_, it)| it.iter().any(|it| it.lines > 0));
    let stages = stages.map(|(stage, bands)| (Cell::Text(context.milestone(stage)), *bands));
    let rows = stages.chain([(Cell::text(said::TOTAL), all)]).collect();
    let table = Table::of(said::AGEING, said::STAGE, rows)
        .subtitle(context.with_currency(words::page::period::open_on(context.figures.as_of)))
        .note(said::AGEING_NOTE)
        .total_if(true);
    let table = AGE_BANDS.into_iter().enumerate().fold(table, |table, (band, days)| {
        table.column(&words::page::open_orders::age_band(days), |it| Cell::Count(it[band].lines))
    });
    table
        .column(said::ALL_LINES, |it| Cell::Count(sum(&mut it.iter().copied()).lines))
        .column(said::VALUE, |it| context.value(sum(&mut it.iter().copied()).amount))
        .finish()
        .filter(|_| open.open.lines > 0)
}
