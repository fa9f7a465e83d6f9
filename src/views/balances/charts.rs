//! The chart of balances, and that of the sales behind them.

use milepost_model::{
    Balance, Decimal,
    query::Period,
    report::{
        Member,
        balances::{Series as Movements, Span},
    },
};
use milepost_words::{self as words, page::format};

use super::{ledger::Ledger, table};
use crate::{
    charts::{
        ACCENT, Bars, Columns, Figure, GROUP_TONES, INK, Mark, MarkId, NEUTRAL, Plot, Rows, Series,
        Slots, Style, Unit,
    },
    state::Shown,
    views::actions::{filter_to_member, filter_to_months, show, view_as_of, within, without},
    wording,
};

/// A line for "other" that is this many times the rest would flatten them, so it isn't drawn.
const OFF_SCALE_RATIO: f64 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct ChartOptions {
    stacked: bool,
    last_year: bool,
}

impl ChartOptions {
    pub fn of(shown: &Shown) -> ChartOptions {
        ChartOptions {
            stacked: shown.query.balance.stacked,
            last_year: shown.query.balance.last_year,
        }
    }
}

type Values = Vec<Option<Decimal>>;

/// One coloured series: a group, the rest together, or the total.
struct Part<'a> {
    name: String,
    member: Option<&'a Member>,
    tone: &'static str,
    now: Values,
    before: Values,
}

fn values(movements: &Movements, balances: bool) -> (Values, Values) {
    let figures = |all: &[Option<Balance>]| all.iter().map(|b| b.map(Balance::figure)).collect();
    if balances {
        (figures(&movements.balances), figures(&movements.balances_last_year))
    } else {
        (movements.sales.iter().copied().map(Some).collect(), movements.sales_last_year.clone())
    }
}

/// How many groups have no colour of their own.
fn other_groups(ledger: Ledger) -> u64 {
    let all = ledger.balances;
    let unlisted = all.other.as_ref().map_or(0, |(groups, _)| *groups);
    all.groups.len().saturating_sub(GROUP_TONES.len()) as u64 + unlisted
}

/// The groups that have a colour, then any others as one, and apart from them the total.
fn parts(ledger: Ledger<'_>, of_balances: bool) -> (Vec<Part<'_>>, Part<'_>) {
    let part = |name: &str, member, tone, movements| {
        let (now, before) = values(movements, of_balances);
        Part { name: name.to_owned(), member, tone, now, before }
    };
    let all = ledger.balances;
    let coloured = all.groups.iter().zip(GROUP_TONES);
    let mut parts: Vec<_> = coloured
        .map(|((m, series), tone)| part(&ledger.shown.member(m), Some(m), tone, series))
        .collect();
    let others = other_groups(ledger);
    if others > 0 {
        let mut rest = part(&words::page::balances::others(others), None, NEUTRAL, &all.total);
        for part in &parts {
            subtract(&mut rest.now, &part.now);
            subtract(&mut rest.before, &part.before);
        }
        parts.push(rest);
    }
    (parts, part(words::page::balances::TOTAL, None, INK, &all.total))
}

/// Takes one group's values out of the totals, period by period.
fn subtract(totals: &mut Values, parts: &Values) {
    for (total, part) in totals.iter_mut().zip(parts) {
        *total = total.and_then(|total| total.minus(part.unwrap_or_default()).ok());
    }
}

fn drawn(values: &Values) -> Vec<Option<f64>> {
    values.iter().map(|value| value.map(Decimal::to_f64)).collect()
}

fn peak(part: &Part) -> f64 {
    part.now.iter().flatten().fold(0.0, |peak, value| value.to_f64().abs().max(peak))
}

pub fn balance(ledger: Ledger<'_>, options: ChartOptions) -> Figure<'_> {
    let query = &ledger.shown.query;
    let title =
        words::page::balances::balance_title(ledger.balances.measure, ledger.period, &query.group);
    chart(
        ledger,
        options,
        true,
        title,
        words::page::balances::balance_note(query.balance.never_reset),
    )
}

pub fn sales(ledger: Ledger<'_>, options: ChartOptions) -> Figure<'_> {
    let title = words::page::balances::sales_title(ledger.balances.measure, ledger.period);

    chart(
        ledger,
        ChartOptions { stacked: true, ..options },
        false,
        title,
        words::page::balances::SALES_NOTE,
    )
}

fn chart<'a>(
    ledger: Ledger<'a>,
    options: ChartOptions,
    of_balances: bool,
    title: String,
    note: &str,
) -> Figure<'a> {
    let periods = &ledger.balances.periods;
    if periods.is_empty() {
        return Figure::absent(title, words::page::balances::NO_SALES);
    }
    let (mut parts, total) = parts(ledger, of_balances);
    let tallest = parts.iter().filter(|part| part.member.is_some()).map(peak).fold(0.0, f64::max);
    let is_off_scale = |part: &mut Part| {
        !options.stacked && tallest > 0.0 && peak(part) > tallest * OFF_SCALE_RATIO
    };
    let mut notes = vec![note.to_owned()];
    if parts.pop_if(is_off_scale).is_some() {
        notes.push(words::page::balances::others_off_scale(other_groups(ledger)));
    }
    let table = Box::new(move || table::table(ledger, !of_balances));
    if periods.len() == 1
        && !options.stacked
        && !options.last_year
        && parts.iter().all(|p| p.now[0].unwrap_or_default() >= Decimal::ZERO)
    {
        let plot = Plot::Rows(one_period(ledger, &parts));
        let mark = Box::new(move |mark_id: MarkId| {
            mark(ledger, of_balances, parts.get(mark_id.item), &total, 0)
        });
        return Figure { title, note: format::sentences(notes), plot, mark, table };
    }
    let style = if options.stacked { Style::Bars } else { Style::Line };
    let mut series: Vec<_> =
        parts.iter().map(|p| Series::new(&p.name, p.tone, style, drawn(&p.now))).collect();
    if options.last_year && options.stacked {
        series.push(Series::new(
            words::page::balances::TOTAL_YEAR_EARLIER,
            INK,
            Style::Dashed,
            drawn(&total.before),
        ));
    } else if options.last_year {
        series.extend(
            parts.iter().map(|part| Series::new("", part.tone, Style::Dashed, drawn(&part.before))),
        );
        series.push(Series::new(
            words::page::balances::YEAR_EARLIER,
            INK,
            Style::Dashed,
            Vec::new(),
        ));
    }

    let mut columns = Columns::new(slots(ledger), Unit::Fractional, series);
    let slots_where = |test: &dyn Fn(&Span) -> bool| {
        (0..periods.len()).filter(|&slot| test(&periods[slot])).collect()
    };
    columns.breaks =
        slots_where(&|span| of_balances && span.resets && ledger.period != Period::Year);
    columns.shaded = slots_where(&|span| span.unfinished);
    if !columns.shaded.is_empty() {
        notes.push(words::page::balances::shaded_is_unfinished(ledger.period));
    }
    let mark = move |mark_id: MarkId| {
        mark(ledger, of_balances, parts.get(mark_id.series), &total, mark_id.item)
    };
    Figure {
        title,
        note: format::sentences(notes),
        plot: Plot::Columns(columns),
        mark: Box::new(mark),
        table,
    }
}

pub fn slots(ledger: Ledger) -> Slots {
    slots_from(ledger, 0)
}

/// Without the periods before the one at `first`.
pub fn slots_from(ledger: Ledger, first: usize) -> Slots {
    let periods = &ledger.balances.periods[first..];
    let months = periods.iter().map(|span| (span.first, span.last)).collect();
    let mut slots = Slots::periods(months, ledger.period, ledger.shown.query.year_start);
    for (slot, span) in periods.iter().enumerate().filter(|(_, span)| span.is_part) {
        slots.relabel(slot, words::page::balances::part_label(span, ledger.period));
    }
    slots
}

/// A single period makes no line, so its groups are set side by side.
fn one_period(ledger: Ledger, parts: &[Part]) -> Rows {
    let values: Values = parts.iter().map(|part| part.now[0]).collect();
    Rows {
        names: parts.iter().map(|part| part.name.clone()).collect(),
        figures: values.iter().map(|value| ledger.cell(*value).shown()).collect(),
        unit: Unit::Fractional,
        caption: ledger.period_name(&ledger.balances.periods[0]),
        bars: Bars::Stacked(vec![Series::new("", ACCENT, Style::Bars, drawn(&values))]),
        rule: None,
    }
}

fn mark(
    ledger: Ledger,
    of_balances: bool,
    part: Option<&Part>,
    total: &Part,
    index: usize,
) -> Mark {
    let (shown, span) = (ledger.shown, &ledger.balances.periods[index]);
    let subject = part.unwrap_or(total);
    let when =
        words::page::balances::period_with_caveats(&ledger.period_name(span), span, of_balances);
    let mut mark = Mark::new(
        &subject
            .member
            .map_or(subject.name.clone(), |it| wording::member(&ledger.shown.query.group, it)),
        &when,
    );
    let format_value = |value: Option<Decimal>| ledger.cell(value).shown();
    let (now, before) = (subject.now[index], subject.before[index]);
    mark.read(
        if of_balances {
            words::page::balances::BALANCE
        } else {
            words::page::balances::sales(ledger.balances.measure)
        },
        format_value(now),
    );
    if let Some(before) = before {
        mark.read(words::page::balances::YEAR_EARLIER, format_value(Some(before)));
        // Part of a month against the whole of one is no change to speak of.
        if let Some(change) = format::change(now.unwrap_or_default(), before)
            .filter(|_| !span.unfinished && !ledger.balances.is_much_undated)
        {
            mark.read(words::page::balances::CHANGE, change);
        }
    }
    if part.is_some_and(|part| part.now != total.now) {
        mark.read(words::page::balances::TOTAL, format_value(total.now[index]));
    }
    mark.actions.extend(subject.member.map(|member| filter_to_member(shown, member)));
    mark.actions.push(filter_to_months(shown, span.first, span.last));
    let set = if of_balances { ledger.in_balance(index) } else { ledger.in_period(index) };
    let coloured = ledger.balances.groups.iter().take(GROUP_TONES.len()).map(|group| &group.0);
    let (label, lines) = match part.map(|part| part.member) {
        Some(None) => (words::page::balances::SHOW_LINES_OF_OTHERS, without(set, coloured)),
        Some(member) => (words::page::balances::SHOW_LINES_OF_GROUP, within(set, member)),
        None => (words::page::balances::SHOW_LINES_OF_TOTAL, set.into()),
    };
    mark.actions.push(show(shown, label.to_owned(), lines));
    mark.actions.extend(view_as_of(shown, span.last));
    mark
}
