//! How one step's lags are spread: the distribution, and the share done by each lag.

use milepost_model::{
    report::lags::{Bin, Curve, Lags},
    selection::LagLines,
    sort, words,
};

use super::readings::set;
use crate::{
    charts::{
        ACCENT, Cell, Columns, Curves, Figure, GROUP_TONES, INK, Mark, Plot, Series, Slots, Spot,
        Style, Table, Unit,
    },
    format,
    state::Shown,
    views::actions::{keep_member, show, show_counted, within},
};

const NONE_FINISHED: &str = "No line has finished this step yet.";
/// A curve is drawn at no more lags than this.
const MOST_PLACES: u32 = 240;

pub fn target_rule(lags: &Lags) -> Option<(f64, String)> {
    lags.figures.target.map(|target| (target.limit.into(), format!("target: {}", target.limit)))
}

pub fn distribution<'a>(shown: &'a Shown, lags: &'a Lags) -> Figure<'a> {
    let Lags { step, figures, distribution: bins, .. } = lags;
    let title = format!("{}: distribution", shown.step(*step));
    let (Some(spread), Some(first)) = (figures.spread, bins.first()) else {
        return Figure::absent(title, NONE_FINISHED);
    };
    let is_tail = |bin: &Bin| bin.to - bin.from > first.to - first.from;
    let label = |bin: &Bin| format!("{}{}", bin.from, if is_tail(bin) { "+" } else { "" });
    let slots = Slots::bins(
        bins.iter().map(label).collect(),
        first.to > first.from,
        format::title(&shown.lag_units()),
    );
    let counts = bins.iter().map(|bin| Some(bin.lines as f64)).collect();
    let mut columns =
        Columns::new(slots, Unit::Whole, vec![Series::new("", ACCENT, Style::Bars, counts)]);

    let mut marked = vec![(spread.p50, "p50"), (spread.p90, "p90")];
    marked.extend(figures.target.map(|target| (target.limit, "target")));
    sort::by_key(&mut marked, |(lag, _)| *lag);
    for (lag, name) in marked {
        if let Some(slot) = bins.iter().position(|bin| lag <= bin.to) {
            let Bin { from, to, .. } = bins[slot];
            let within = (f64::from(lag - from) + if first.to > first.from { 0.0 } else { 0.5 })
                / (f64::from(to - from) + 1.0);
            columns.rules.push((slot as f64 + within, format!("{name}: {lag}")));
        }
    }

    let lines = |bin: &Bin| set(*step, LagLines::Between(bin.from, bin.to)).into();
    let mark = move |spot: Spot| {
        let bin = &bins[spot.item];
        let range = if bin.from == bin.to { String::new() } else { format!("{} to ", bin.from) };
        let mut mark = Mark::new(&(range + &shown.lag(bin.to)), &shown.step(*step));
        mark.read("Lines", words::count(bin.lines));
        mark.read("Of finished lines", format::percent(bin.lines, figures.finished));
        mark.actions.extend(show_counted(shown, bin.lines, "line", lines(bin)));
        mark
    };
    let table = move || {
        let mut table =
            Table::new(&[&format!("From ({})", shown.lag_units()), "To", "Lines", "Share"]);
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
    let (finished, waiting) =
        (words::counted(figures.finished, "finished line"), words::count(figures.waiting));
    let mut note = format!("{finished}; {waiting} still waiting.");
    if let Some(tail) = bins.last().filter(|bin| is_tail(bin)) {
        note += &format!(" The last bar holds {} to {}.", tail.from, shown.lag(tail.to));
    }
    Figure {
        title,
        note,
        plot: Plot::Columns(columns),
        mark: Box::new(mark),
        table: Box::new(table),
    }
}

/// In millionths.
fn share_by(curve: &Curve, lag: u32) -> u64 {
    let reached = curve.points.partition_point(|(at, _)| *at <= lag);
    curve.points[..reached].last().map_or(0, |(_, share)| (share * 1e6).round() as u64)
}

/// Up to where every curve has all but levelled off, so that a few stragglers don't squash them.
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
    let title = format!("{}: share done", shown.step(lags.step));
    if lags.figures.finished == 0 {
        return Figure::absent(title, NONE_FINISHED);
    }
    let all = &lags.curves;
    let name =
        |curve: &'a Curve| curve.member.as_ref().map_or("All lines", |member| member.label());
    let at = places(all);
    let tones = [INK].into_iter().chain(GROUP_TONES.into_iter().cycle());
    let series = all.iter().zip(tones).map(|(curve, tone)| {
        let shares = at.iter().map(|&lag| Some(share_by(curve, lag) as f64 / 1e4)).collect();
        Series::new(name(curve), tone, Style::Line, shares)
    });
    let (series, caption) = (series.collect(), format::title(&shown.lag_units()));
    let plot = Plot::Curves(Curves { places: at, series, caption, rule: target_rule(lags) });

    let lines = |curve: &Curve, lag| {
        within(set(lags.step, LagLines::Between(0, lag)), curve.member.as_ref())
    };
    let mark = move |spot: Spot| {
        let (curve, lag) = (&all[spot.series], places(all)[spot.item]);
        let mut mark = Mark::new(name(curve), &format!("Done within {}", shown.lag(lag)));
        all.iter().for_each(|curve| {
            mark.read(name(curve), format::percent(share_by(curve, lag), 1_000_000))
        });
        mark.actions.extend(curve.member.as_ref().map(|member| keep_member(shown, member)));
        mark.actions.push(show(shown, "Show the lines done by then".to_owned(), lines(curve, lag)));
        mark
    };
    let table = move || {
        let mut table = Table::new(&[&format!("Within ({})", shown.lag_units())]);
        table.headings.extend(all.iter().map(|curve| name(curve).to_owned()));
        for lag in places(all) {
            let share =
                |curve| Cell::percent(share_by(curve, lag), 1_000_000).opening(lines(curve, lag));
            table
                .rows
                .push([Cell::count(lag.into())].into_iter().chain(all.iter().map(share)).collect());
        }
        table
    };
    let note =
        "The share of lines done within each lag, counting those that still wait.".to_owned();
    Figure { title, note, plot, mark: Box::new(mark), table: Box::new(table) }
}
