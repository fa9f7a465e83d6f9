//! Charts as SVG, laid out by the code that lays out the page's.

use milepost_charts::{
    Columns, Series, Slots, Style, Unit,
    marks::{Label, Shape, number},
    sparkline::strokes,
};

use super::{layout::WIDTH, markup::Markup};
use crate::{
    cell::Cell,
    document::Headline,
    palette,
    table::{Table, Timeline},
};

/// In pixels. It is the least at which an axis of percentages goes in steps of 20.
const HEIGHT: f64 = 252.0;

pub fn chart(out: &mut Markup, table: &Table, timeline: &Timeline) {
    let drawing = plot(table, timeline).draw_in(WIDTH, HEIGHT);
    let (width, height) = (number(drawing.width), number(drawing.height));
    // Its size is fixed, since its text would shrink with it.
    let attributes = [
        ("class", "chart"),
        ("role", "img"),
        ("aria-label", &*table.title),
        ("width", &width),
        ("height", &height),
    ];
    out.within("svg", &attributes, |out| {
        for Shape { class, path } in &drawing.shapes {
            out.within("path", &[("class", class.trim_end()), ("d", path)], |_| ());
        }
        for Label { class, x, y, text } in &drawing.labels {
            let attributes = [("class", *class), ("x", &number(*x)), ("y", &number(*y))];
            out.within("text", &attributes, |out| out.text(text));
        }
    });
}

fn plot(table: &Table, timeline: &Timeline) -> Columns {
    let cells = || table.drawn().flat_map(|(_, column, ..)| &column.cells);
    let (unit, scale) = if table.drawn().any(|(_, column, ..)| column.is_share()) {
        (Unit::Percent, 100.0)
    } else if cells().any(|cell| matches!(cell, Cell::Count(_))) {
        (Unit::Whole, 1.0)
    } else {
        (Unit::Fractional, 1.0)
    };
    let mut series = Vec::new();
    for (_, column, tone, style) in table.drawn() {
        let values = |are_faded: bool| {
            let value = |(row, cell): (usize, &Cell)| {
                let is_faded = style == Style::Bars && timeline.faded.contains(&row);
                Some(cell.number().filter(|_| is_faded == are_faded)? * scale)
            };
            column.cells.iter().enumerate().map(value).collect()
        };
        if style == Style::Bars && !timeline.faded.is_empty() {
            series.push(Series::new("", palette::FADED_TONE, style, values(true)));
        }
        series.push(Series::new(&column.heading.shown(), tone, style, values(false)));
    }
    Columns {
        breaks: timeline.breaks.clone(),
        shaded: timeline.shaded.clone(),
        rules: timeline.rule.iter().map(|(row, name)| (*row as f64, name.clone())).collect(),
        ..Columns::new(Slots::months(timeline.months.iter().copied()), unit, series)
    }
}

pub fn sparkline(out: &mut Markup, headline: &Headline) {
    let Some(strokes) = strokes(&headline.trend, headline.own_months) else { return };
    let attributes = [
        ("class", "sparkline"),
        ("aria-hidden", "true"),
        ("viewBox", "0 0 100 100"),
        ("preserveAspectRatio", "none"),
    ];
    out.within("svg", &attributes, |out| {
        for (class, path) in strokes {
            out.within("path", &[("class", class), ("d", &path)], |_| ());
        }
    });
}
