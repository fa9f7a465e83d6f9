//! The share of lines that were delivered on time and in full.

use milepost_charts::tones::{ACCENT, NEUTRAL};
use milepost_model::{
    Decimal,
    query::Dimension,
    report::{
        open::Delivery,
        scorecard::{Operations, Scorecard},
    },
};
use milepost_words::{self as words, pack as said, page::format};

use super::context::{Context, heading};
use crate::{
    cell::{Better, Cell, Scale},
    table::Table,
};

pub fn section(
    context: Context,
    group: &Dimension,
    card: &Scorecard,
    delivery: &Delivery,
) -> (String, Vec<Option<Table>>) {
    let Operations { due, on_time, .. } = card.total.now;
    let message = match due {
        0 => said::none_due(&context.period_name()),
        _ => said::on_time_message(&context.period_name(), due, &format::percent(on_time, due)),
    };
    let months = context.charted(delivery.months.iter().copied());
    let chart = Table::over_months(said::ON_TIME_BY_MONTH, said::DUE_MONTH, months)
        .subtitle(said::BY_DUE_MONTH.to_owned())
        .line(said::LINES, ACCENT, |it| Cell::share(it.lines_on_time, it.lines_due))
        .line(said::WHOLE_ORDERS, NEUTRAL, |it| Cell::share(it.orders_on_time, it.orders_due));
    (message, vec![chart.finish(), by_group(context, group, card).filter(|_| due > 0)])
}

fn by_group(context: Context, group: &Dimension, card: &Scorecard) -> Option<Table> {
    let groups = card.groups.iter().filter(|(_, score)| score.now.due > 0);
    let rows = context.group_rows(group, groups, card.other.as_ref(), &card.total);
    let percent = |it: &Operations| Decimal::percent(it.on_time, it.due);
    let before = card.period.before.map(|window| context.earlier_name(window)).unwrap_or_default();
    Table::of(&said::on_time_by(group), &heading(group), rows)
        .subtitle(match card.period.now.only_ordered {
            Some(_) => words::page::period::ordered_in(&context.period_name()),
            None => words::page::period::due_in(&context.period_name()),
        })
        .bars(said::ON_TIME, ACCENT, |it| Cell::share(it.now.on_time, it.now.due))
        .column(&said::change_from(&before), |it| {
            let before = it.before.as_ref().and_then(percent);
            Cell::change(percent(&it.now), before, Scale::Points, Better::Higher)
        })
        .column(said::LINES_DUE, |it| Cell::Count(it.now.due))
        .column(said::MISSED, |it| Cell::Count(it.now.due - it.now.on_time))
        .total_if(true)
        .finish()
}
