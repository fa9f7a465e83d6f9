//! How one step's lags are spread: the distribution, and the share done by each lag.

use milepost_model::{
    report::lags::{Bin, Curve, Lags},
    selection::LagLines,
};
use milepost_words::{self as words, page::format};

use super::summary::set;
use crate::{
    charts::{
        ACCENT, Cell, Columns, Curves, Figure, GROUP_TONES, INK, Mark, MarkId, Plot, Series, Slots,
        Style, Table, Unit,
    },
    state::Shown,
    views::actions::{filter_to_member, show, show_counted, within},
};

/// A curve is drawn at no more lags than this.
const MOST_PLACES: u32 = 240;

pub fn target_rule(lags: &Lags) -> Option<(f64, String)> {
    lags.figures
        .target
        .map(|target| (target.limit.into(), words::page::lags::target_rule(target.limit)))
}

pub fn distribution<'a>(shown: &'a Shown, lags: &'a Lags) -> Figure<'a> {
    let Lags { step, figures, distribution: bins, .. } = lags;
    let title = words::page::lags::distribution_title(&shown.step(*step));
    let Some(first) = bins.first() else {
        return Figure::absent(title, words::page::lags::NONE_FINISHED);
    };
    let is_tail = |bin: &Bin| bin.to - bin.from > first.to - first.from;
    let label = |bin: &Bin| format!("{}{}", bin.from, if is_tail(bin) { "+" } else { "" });
    let slots = Slots::bins(
        bins.iter().map(label).collect(),
        first.to > first.from,
        words::page::lags::unit(shown.lag_unit()),
    );
    let counts = bins.iter().map(|bin| Some(bin.lines as f64)).collect();
    let mut columns =
        Columns::new(slots, Unit::Whole, vec![Series::new("", ACCENT, Style::Bars, counts)]);

    let mut marked =
        Vec::from_iter(figures.adjusted_p50().map(|lag| (lag, words::page::lags::p50_rule(lag))));
    marked.extend(figures.adjusted_p90().map(|lag| (lag, words::page::lags::p90_rule(lag))));
    marked.extend(
        figures.target.map(|target| (target.limit, words::page::lags::target_rule(target.limit))),
    );
    marked.sort_by_key(|(lag, _)| *lag);
    for (lag, name) in marked {
        if let Some(slot) = bins.iter().position(|bin| lag <= bin.to) {
            let Bin { from, to, .. } = bins[slot];
            let within = (f64::from(lag - from) + if first.to > first.from { 0.0 } else { 0.5 })
                / (f64::from(to - from) + 1.0);
            columns.rules.push((slot as f64 + within, name));
        }
    }

    let lines = |bin: &Bin| set(*step, LagLines::Between(bin.from, bin.to)).into();
    let mark = move |mark_id: MarkId| {
        let bin = &bins[mark_id.item];

        let mut mark = Mark::new(
            &words::page::lags::bin(bin.from, bin.to, shown.lag_unit()),
            &shown.step(*step),
        );
        mark.read(words::page::lags::LINES, words::count(bin.lines));
        mark.read(
            words::page::lags::OF_FINISHED_LINES,
            format::percent(bin.lines, figures.finished),
        );
        mark.actions.extend(show_counted(
            shown,
            bin.lines,
            words::page::charts::show_lines,
            lines(bin),
        ));
        mark
    };
    let table = move || {
        let mut table = Table::new(&[
            &words::page::lags::bin_from(shown.lag_unit()),
            words::page::lags::BIN_TO,
            words::page::lags::LINES,
            words::page::lags::SHARE,
        ]);
        for bin in bins {
            table.rows.push(vec![
                Cell::count(bin.from.into()),
                Cell::count(bin.to.into()),
                Cell::count(bin.lines).opening(lines(bin)),
                Cell::percent(bin.lines, figures.finished).opening(lines(bin)),
            ]);
        }
        table
    };
    let tail = bins.last().filter(|bin| is_tail(bin));
    let tail = tail.map(|tail| words::page::lags::last_bar(tail.from, tail.to, shown.lag_unit()));
    let counts = words::page::lags::distribution_note(figures.finished, figures.waiting);
    let note = format::sentences([counts].into_iter().chain(tail));
    Figure {
        title,
        note,
        plot: Plot::Columns(columns),
        mark: Box::new(mark),
        table: Box::new(table),
    }
}

/// The share of lines done within `lag`, in millionths.
fn share_by(curve: &Curve, lag: u32) -> u64 {
    let reached = curve.points.partition_point(|(at, _)| *at <= lag);
    curve.points[..reached].last().map_or(0, |(_, share)| (share * 1e6).round() as u64)
}

/// The lags at which the curves are drawn. They stop where every curve has nearly levelled off, so
/// that a few stragglers don't squash the rest.
fn places(curves: &[Curve]) -> Vec<u32> {
    let level = |curve: &Curve| {
        let top = curve.points.last()?.1;
        curve.points.iter().find(|(_, share)| *share >= top * 0.99).map(|(lag, _)| *lag)
    };
    let end = curves.iter().filter_map(level).max().unwrap_or(0) + 1;
    let stride = end.div_ceil(MOST_PLACES);
    (0..=end.div_ceil(stride)).map(|index| index * stride).collect()
}

pub fn curves<'a>(shown: &'a Shown, lags: &'a Lags) -> Figure<'a> {
    let title = words::page::lags::share_done_title(&shown.step(lags.step));
    if lags.figures.finished == 0 {
        return Figure::absent(title, words::page::lags::NONE_FINISHED);
    }
    let all = &lags.curves;
    let name = |curve: &'a Curve| {
        curve.member.as_ref().map_or(words::page::lags::ALL_LINES.to_owned(), |it| shown.member(it))
    };
    let at = places(all);
    let tones = [INK].into_iter().chain(GROUP_TONES.into_iter().cycle());
    let series = all.iter().zip(tones).map(|(curve, tone)| {
        let shares = at.iter().map(|&lag| Some(share_by(curve, lag) as f64 / 1e4)).collect();
        Series::new(&name(curve), tone, Style::Line, shares)
    });
    let (series, caption) = (series.collect(), words::page::lags::unit(shown.lag_unit()));
    let plot = Plot::Curves(Curves { places: at, series, caption, rule: target_rule(lags) });

    let lines = |curve: &Curve, lag| {
        within(set(lags.step, LagLines::Between(0, lag)), curve.member.as_ref())
    };
    let mark = move |mark_id: MarkId| {
        let (curve, lag) = (&all[mark_id.series], places(all)[mark_id.item]);
        let mut mark = Mark::new(&name(curve), &words::page::lags::done_within(&shown.lag(lag)));
        all.iter().for_each(|curve| {
            mark.read(&name(curve), format::percent(share_by(curve, lag), 1_000_000))
        });
        mark.actions.extend(curve.member.as_ref().map(|member| filter_to_member(shown, member)));
        mark.actions.push(show(shown, words::page::lags::SHOW_DONE.to_owned(), lines(curve, lag)));
        mark
    };
    let table = move || {
        let mut table = Table::new(&[&words::page::lags::within_heading(shown.lag_unit())]);
        table.headings.extend(all.iter().map(name));
        for lag in places(all) {
            let share =
                |curve| Cell::percent(share_by(curve, lag), 1_000_000).opening(lines(curve, lag));
            table
                .rows
                .push([Cell::count(lag.into())].into_iter().chain(all.iter().map(share)).collect());
        }
        table
    };
    let note = words::page::lags::SHARE_DONE_NOTE.to_owned();
    Figure { title, note, plot, mark: Box::new(mark), table: Box::new(table) }
}
