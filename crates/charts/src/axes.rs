//! Axes, legends and reference lines.

use std::ops::Range;

use milepost_model::{Month, query::Period};
use milepost_words::page::{charts, format};

use super::{
    marks::{Brush, Drawing, Path, Rect},
    outliers,
    scales::{Band, Linear},
    series::{Series, Style},
    text,
};

const LEGEND_ROW: f64 = 20.0;
/// The height of the plots whose height doesn't depend on their rows.
pub const HEIGHT: f64 = 296.0;
/// The room under a plot for two rows of labels.
pub const BOTTOM_MARGIN: f64 = 38.0;

/// What the values on an axis are.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Whole,
    Fractional,
    Percent,
}

impl Unit {
    pub fn scale(self, extent: (f64, f64), ticks: f64) -> Linear {
        match self {
            Unit::Whole => Linear::covering(extent, ticks, 1.0),
            Unit::Fractional => Linear::covering(extent, ticks, 0.01),
            Unit::Percent => Linear::covering((0.0, 100.0), ticks.max(2.0), 10.0),
        }
    }

    pub fn tick(self, value: f64) -> String {
        match self {
            Unit::Percent => format::compact_percent(value),
            Unit::Whole | Unit::Fractional => format::compact(value),
        }
    }
}

/// The slots along a plot's horizontal axis: periods of time, or bins.
pub struct Slots {
    labels: Vec<String>,
    /// Under each label, wherever it changes.
    years: Vec<String>,
    /// The first slot's number in the calendar. Slots whose number is a multiple of the stride are
    /// labelled, so that sparse labels fall on the starts of quarters and years.
    first_number: usize,
    strides: &'static [usize],
    /// How far across its slot a label stands.
    label_at: f64,
    caption: String,
    /// Each slot's first and last month, if dragging across slots should filter by order date.
    brush: Vec<(Month, Month)>,
    /// Each slot's first and last month. Bins have none.
    months: Vec<(Month, Month)>,
}

impl Slots {
    /// A bin of several values is labelled where it begins.
    pub fn bins(labels: Vec<String>, are_ranges: bool, caption: String) -> Slots {
        let label_at = if are_ranges { 0.0 } else { 0.5 };
        let strides = &[1, 2, 5, 10, 20, 50, 100];
        Slots {
            labels,
            years: Vec::new(),
            first_number: 0,
            strides,
            label_at,
            caption,
            brush: Vec::new(),
            months: Vec::new(),
        }
    }

    pub fn months(months: impl Iterator<Item = Month>) -> Slots {
        Slots::periods(months.map(|month| (month, month)).collect(), Period::Month, 1)
    }

    pub fn periods(months: Vec<(Month, Month)>, period: Period, year_start: u8) -> Slots {
        let parts = |(_, last): &(Month, Month)| format::period_parts(*last, period, year_start);
        let (labels, years) = months.iter().map(parts).unzip();
        let shift = if period == Period::Month { 0 } else { i32::from(year_start) - 1 };
        let first_number = months.first().map_or(0, |(_, last)| (last.0 - shift) / period.months());
        let strides: &[usize] = match period {
            Period::Month => &[1, 2, 3, 6, 12, 24, 60, 120, 600],
            Period::Quarter => &[1, 2, 4, 8, 20, 40, 200],
            Period::Year => &[1, 2, 5, 10, 50],
        };
        let first_number = first_number as usize;
        Slots {
            labels,
            years,
            first_number,
            strides,
            label_at: 0.5,
            caption: String::new(),
            brush: months.clone(),
            months,
        }
    }

    pub fn relabel(&mut self, slot: usize, label: String) {
        self.labels[slot] = label;
    }

    pub fn without_brush(self) -> Slots {
        Slots { brush: Vec::new(), ..self }
    }

    pub fn count(&self) -> usize {
        self.labels.len()
    }

    /// The slots that a time axis leaves out, given those in which nothing happens.
    pub fn fold(&self, is_quiet: &[bool]) -> Range<usize> {
        if self.months.is_empty() { 0..0 } else { outliers::fold(is_quiet) }
    }

    /// Where a fold is, in slots from the left, and what to call it.
    pub fn fold_rule(&self, fold: &Range<usize>) -> Option<(f64, String)> {
        let months = &self.months.get(fold.clone())?;
        Some((fold.start as f64, charts::not_drawn(months.first()?.0, months.last()?.1)))
    }

    pub fn draw(&self, drawing: &mut Drawing, area: Rect, fold: Range<usize>) -> Band {
        let band = Band::new(self.count(), fold, area.x, area.right());
        let longest = self.labels.iter().max_by_key(|label| label.len());
        let room = longest.map_or(0.0, |label| text::width(label)) + 16.0;
        let stride = self.strides.iter().find(|&&stride| stride as f64 * band.width >= room);
        let stride = stride.copied().unwrap_or(self.count().max(1));
        let (mut last_year, mut year_ends) = (None, f64::MIN);
        let mut label_ends = f64::MIN;
        for (slot, label) in self.labels.iter().enumerate() {
            if !(self.first_number + slot).is_multiple_of(stride) || !band.shows(slot) {
                continue;
            }
            let x =
                band.at(slot as f64 + self.label_at).min(drawing.width - text::width(label) / 2.0);
            // A fold can bring two labels closer than their stride.
            if std::mem::replace(&mut label_ends, x + room / 2.0) > x {
                continue;
            }
            drawing.label("tick middle", (x, area.bottom() + 13.0), label);
            let year = self.years.get(slot).filter(|&year| last_year != Some(year));
            if let Some(year) = year.filter(|_| x >= year_ends) {
                drawing.label("tick middle", (x, area.bottom() + 29.0), year);
                (last_year, year_ends) = (Some(year), x + text::width(year) + 2.0);
            }
        }
        caption(drawing, area, &self.caption);
        if self.brush.len() > 1 {
            drawing.brush = Some(Brush { band, area, months: self.brush.clone() });
        }
        band
    }
}

pub fn caption(drawing: &mut Drawing, area: Rect, text: &str) {
    if !text.is_empty() {
        drawing.label("tick middle", (area.middle().0, area.bottom() + 30.0), text);
    }
}

/// Draws the axis up the left with its grid. Gives the scale, and the area beside it.
pub fn left_axis(
    drawing: &mut Drawing,
    unit: Unit,
    extent: (f64, f64),
    top: f64,
) -> (Linear, Rect) {
    let bottom = drawing.height - BOTTOM_MARGIN;
    let scale = unit.scale(extent, ((bottom - top) / 36.0).min(6.0)).onto(bottom, top);
    let ticks: Vec<_> = scale.ticks().into_iter().map(|at| (at, unit.tick(at))).collect();
    let left = text::widest(ticks.iter().map(|(_, label)| label.as_str())).ceil() + 8.0;
    let area = Rect::between((left, top), (drawing.width - 4.0, bottom));
    let mut grid = Path::default();
    for (value, label) in ticks {
        let y = crisp(scale.at(value));
        grid.start((area.x, y)).line((area.right(), y));
        drawing.label("tick end", (left - 8.0, y), &label);
    }
    drawing.shape("grid", "", grid);
    let zero = crisp(scale.at(0.0));
    drawing.shape("baseline", "", Path::of_line((area.x, zero), (area.right(), zero)));
    (scale, area)
}

/// Draws the axis along the foot of an area, with its grid.
pub fn bottom_axis(drawing: &mut Drawing, unit: Unit, high: f64, area: Rect) -> Linear {
    let ticks = (area.width / 48.0).min(10.0);
    let scale = unit.scale((0.0, high), ticks).onto(area.x, area.right());
    let mut grid = Path::default();
    for value in scale.ticks() {
        let x = crisp(scale.at(value));
        grid.start((x, area.y)).line((x, area.bottom()));
        drawing.label("tick middle", (x, area.bottom() + 13.0), &unit.tick(value));
    }
    drawing.shape("grid", "", grid);
    scale
}

/// Upright lines with their names above, each name to the right of those before it.
pub fn rules(drawing: &mut Drawing, area: Rect, rules: &[(f64, &str)]) {
    let mut free_from = 0.0_f64;
    for &(x, name) in rules {
        let x = crisp(x);
        drawing.shape("rule", "", Path::of_line((x, area.y - 2.0), (x, area.bottom())));
        let width = text::width(name);
        let left = (x - width / 2.0).min(drawing.width - width).max(free_from);
        drawing.label("", (left, area.y - 11.0), name);
        free_from = left + width + 10.0;
    }
}

/// Draws the legend across the top, and gives the height that it took.
pub fn legend(drawing: &mut Drawing, series: &[Series]) -> f64 {
    let (mut x, mut y) = (0.0, 8.0);
    for &Series { ref name, tone, style, .. } in series.iter().filter(|it| !it.name.is_empty()) {
        let name = text::fit(name, (drawing.width / 2.0 - 38.0).min(190.0));
        let key = if style == Style::Bars { 10.0 } else { 16.0 };
        let width = key + 6.0 + text::width(&name);
        if x > 0.0 && x + width > drawing.width {
            (x, y) = (0.0, y + LEGEND_ROW);
        }
        let path = match style {
            Style::Bars => Path::of_rect(Rect::between((x, y - 5.0), (x + key, y + 5.0))),
            _ => Path::of_line((x + 1.0, y), (x + key - 1.0, y)),
        };
        drawing.shape(style.class(), tone, path);
        drawing.label("", (x + key + 6.0, y), &name);
        x += width + 14.0;
    }
    if x > 0.0 { y + 14.0 } else { 0.0 }
}

/// The middle of a pixel, where a thin line stays sharp.
pub fn crisp(pixel: f64) -> f64 {
    pixel.floor() + 0.5
}
