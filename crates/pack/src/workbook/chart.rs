//! A table's drawn columns as one of Excel's own charts, which reads the table's cells.

use milepost_charts::Style;
use rust_xlsxwriter::{
    Chart, ChartAxisLabelPosition, ChartFont, ChartFormat, ChartLegendPosition, ChartLine,
    ChartLineDashType, ChartMarker, ChartMarkerType, ChartSolidFill, ChartType,
};

use crate::{palette, table::Table};

/// In pixels.
pub const WIDTH: u32 = 640;

/// `headings` is the row that the table's headings are in. `None` if nothing is drawn.
pub fn chart(table: &Table, sheet: &str, headings: u32) -> Option<Chart> {
    let (rows, is_timeline) = (table.rows_before_total() as u32, table.timeline.is_some());
    let (_, first_drawn, ..) = table.drawn().next().filter(|_| is_timeline || rows > 1)?;
    let (first, last) = (headings + 1, headings + rows);
    let mut bars = Chart::new(if is_timeline { ChartType::ColumnStacked } else { ChartType::Bar });
    let mut lines = Chart::new(ChartType::Line);
    for (at, _, tone, style) in table.drawn() {
        let (column, colour) = (at as u16, palette::of_tone(tone));
        let series = if style == Style::Bars { bars.add_series() } else { lines.add_series() };
        series
            .set_name((sheet, headings, column))
            .set_categories((sheet, first, 0, last, 0))
            .set_values((sheet, first, column, last, column));
        let (mut fill, mut line) = (ChartSolidFill::new(), ChartLine::new());
        fill.set_color(colour);
        line.set_color(colour);
        match style {
            Style::Bars => {
                if let Some(timeline) = table.timeline.as_ref().filter(|it| !it.faded.is_empty()) {
                    let of_row =
                        |row| if timeline.faded.contains(&row) { palette::FADED } else { colour };
                    series.set_point_colors(&Vec::from_iter((0..table.rows()).map(of_row)));
                }
                series.set_format(&mut fill).set_gap(40)
            }
            Style::Dashed => {
                series.set_format(line.set_width(1.25).set_dash_type(ChartLineDashType::Dash))
            }
            // A month with no neighbour would show nothing without its marker.
            Style::Line => series.set_format(line.set_width(2)).set_marker(
                ChartMarker::new()
                    .set_type(ChartMarkerType::Circle)
                    .set_size(5)
                    .set_format(ChartFormat::new().set_solid_fill(&fill).set_no_border()),
            ),
        };
    }
    let has = |is_bars: bool| table.drawn().any(|(.., style)| (style == Style::Bars) == is_bars);
    if has(true) && has(false) {
        bars.combine(&lines);
    }
    let mut chart = if has(true) { bars } else { lines };
    chart.set_alt_text(&table.title).set_width(WIDTH);
    chart.set_height(if is_timeline { 320 } else { 110 + 24 * rows });
    // The title is read from its cell, since the library takes text with a `!` for a reference.
    chart.title().set_name((sheet, 0, 0)).set_font(ChartFont::new().set_size(12).set_bold());
    match table.drawn().count() {
        1 => chart.legend().set_hidden(),
        _ => chart.legend().set_position(ChartLegendPosition::Bottom),
    };
    let names = match is_timeline {
        true => chart.x_axis().set_text_axis(true).set_num_format("yyyy-mm"),
        false => chart.y_axis().set_reverse(),
    };
    names.set_label_position(ChartAxisLabelPosition::Low);
    let values = if is_timeline { chart.y_axis() } else { chart.x_axis() };
    values.set_major_gridlines_line(ChartLine::new().set_color(palette::LINE));
    match first_drawn.is_share() {
        true => values.set_min(0).set_max(1).set_num_format("0%"),
        false => values.set_num_format("[>=100]#,##0;[<=-100]-#,##0;General"),
    };
    Some(chart)
}
