//! How long the period's orders took: by step, by group, and beside earlier months.

use milepost_charts::tones::{ACCENT, NEUTRAL};
use milepost_model::{
    query::Dimension,
    report::lags::{LagFigures, Lags},
};
use milepost_words::{self as words, pack as said, page::format};

use super::context::{Context, heading};
use crate::{
    cell::Cell,
    table::{Builder, Table},
};

pub fn section(
    context: Context,
    group: &Dimension,
    own: &Lags,
    history: &Lags,
) -> (String, Vec<Option<Table>>) {
    let tables =
        vec![trend(context, history), by_step(context, own), by_group(context, group, own)];
    (message(context, own), tables)
}

fn message(context: Context, lags: &Lags) -> String {
    let period = context.period_name();
    let Some(median) = lags.figures.adjusted_p50() else { return said::lags_too_early(&period) };
    let (step, p90) = (context.step(lags.step), lags.figures.adjusted_p90());
    let medians: Option<Vec<_>> =
        lags.steps.iter().map(|it| Some((it.figures.adjusted_p50()?, it.step))).collect();
    let longest = medians.filter(|all| all.len() > 1).and_then(|all| {
        let &(lag, step) = all.iter().max_by_key(|(lag, _)| lag)?;
        let is_alone = all.iter().filter(|it| it.0 == lag).count() == 1;
        is_alone.then(|| said::longest_step(&context.step(step)))
    });
    let whole = said::lags_message(&period, &step, median, p90, lags.unit);
    format::sentences([whole].into_iter().chain(longest))
}

fn trend(context: Context, lags: &Lags) -> Option<Table> {
    let rows = context.charted(lags.months.iter().copied().zip(&lags.trend));
    // A lower bound would be drawn as if the month had been fast.
    let reached = |lag: Option<u32>| lag.map_or(Cell::Empty, |lag| Cell::Count(lag.into()));
    Table::over_months(said::LAG_BY_MONTH, said::ORDER_MONTH, rows)
        .subtitle(said::step_in(&context.step(lags.step), lags.unit))
        .line(said::MEDIAN, ACCENT, |it| reached(it.adjusted_p50()))
        .line(said::NINE_IN_TEN, NEUTRAL, |it| reached(it.adjusted_p90()))
        .finish()
}

fn by_step(context: Context, lags: &Lags) -> Option<Table> {
    lags.steps.get(1).filter(|_| lags.figures.lines() > 0)?;
    let steps = lags.steps.iter().map(|it| (Cell::Text(context.step(it.step)), &it.figures));
    let rows = steps.chain([(Cell::Text(context.step(lags.step)), &lags.figures)]).collect();
    let ordered = words::page::period::ordered_in(&context.period_name());
    figures(Table::of(said::LAG_BY_STEP, said::STEP, rows))
        .subtitle(said::step_in(&ordered, lags.unit))
        .note(said::MEDIANS_DO_NOT_ADD)
        .finish()
}

fn by_group(context: Context, group: &Dimension, lags: &Lags) -> Option<Table> {
    lags.groups.first()?;
    let members: Vec<_> = lags.groups.iter().map(|it| &it.member).collect();
    let groups =
        lags.groups.iter().map(|it| (context.name(group, &it.member, &members), &it.figures));
    let rows = groups.chain([(Cell::text(said::ALL_LINES), &lags.figures)]).collect();
    let ordered = words::page::period::ordered_in(&context.period_name());
    let listed = lags.groups.len() as u64;
    figures(Table::of(&said::lag_by(group), &heading(group), rows))
        .subtitle(format::side_by_side([
            ordered,
            said::step_in(&context.step(lags.step), lags.unit),
        ]))
        .note_if(lags.group_count > listed, &said::most_lines(listed, lags.group_count))
        .finish()
}

fn figures(table: Builder<&LagFigures>) -> Builder<&LagFigures> {
    table
        .bars(said::MEDIAN, ACCENT, |it| Cell::lag(it.adjusted.map(|it| it.p50)))
        .column(said::NINE_IN_TEN, |it| Cell::lag(it.adjusted.map(|it| it.p90)))
        .column(said::FINISHED, |it| Cell::Count(it.finished))
        .column(said::WAITING, |it| Cell::Count(it.waiting))
        .column(said::TARGET, |it| it.target.map_or(Cell::Empty, |it| Cell::Count(it.limit.into())))
        .column(said::TARGET_MET, |it| {
            it.target.map_or(Cell::Empty, |it| Cell::share(it.met, it.met + it.missed))
        })
        .total_if(true)
}
