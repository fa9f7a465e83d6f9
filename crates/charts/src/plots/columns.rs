//! Lines and upright bars over time or over bins.

use milepost_words as words;

use crate::{
    axes::{self, Slots, Unit, legend},
    marks::{Drawing, MarkId, Path, Rect},
    outliers,
    scales::{Band, Linear},
    series::{Series, Style, extent, stack},
    text,
};

const WIDEST_BAR: f64 = 56.0;
/// Where slots are at least this wide, a line shows its points.
const DOTTED_FROM: f64 = 24.0;

pub struct Columns {
    pub slots: Slots,
    pub unit: Unit,
    pub series: Vec<Series>,
    /// Slots at which lines start afresh.
    pub breaks: Vec<usize>,
    /// Slots whose figures are incomplete.
    pub shaded: Vec<usize>,
    /// Named places, in slots from the left, in rising order.
    pub rules: Vec<(f64, String)>,
    /// For figures that aren't sums, the lines behind each slot. A few don't set the scale.
    pub lines: Vec<u64>,
}

struct Frame {
    area: Rect,
    x: Band,
    y: Linear,
}

impl Frame {
    fn column(&self, slot: usize) -> Rect {
        Rect { x: self.x.at(slot as f64), width: self.x.width, ..self.area }
    }
}

impl Columns {
    pub fn new(slots: Slots, unit: Unit, series: Vec<Series>) -> Columns {
        Columns {
            slots,
            unit,
            series,
            breaks: Vec::new(),
            shaded: Vec::new(),
            rules: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// At another height than the page's charts have. A long legend may add to it.
    pub fn draw_in(&self, width: f64, height: f64) -> Drawing {
        let mut drawing = Drawing::new(width);
        self.draw(&mut drawing, height);
        drawing
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, least_height: f64) {
        let count = self.slots.count();
        let fold = self.slots.fold(&match self.lines.is_empty() {
            true => outliers::quiet_slots(&self.series, count, self.unit != Unit::Percent),
            false => self.lines.iter().map(|&lines| lines == 0).collect(),
        });
        let fold_rule = self.slots.fold_rule(&fold);
        let is_ruled = !self.rules.is_empty() || fold_rule.is_some();
        let top = legend(drawing, &self.series) + if is_ruled { 22.0 } else { 10.0 };
        drawing.height = least_height.max(top + 200.0);
        let spans = stack(&self.series, count);
        let peak = |slot: usize| spans.iter().filter_map(|it| Some(it[slot]?.1)).reduce(f64::max);
        let peaks: Vec<_> = (0..self.lines.len()).map(peak).collect();
        let (low, high) = extent(&spans);
        // The room above the other slots sets apart those that are cut off.
        let high = outliers::ceiling(&peaks, &self.lines).map_or(high, |needed| needed * 1.25);
        let (y, area) = axes::left_axis(drawing, self.unit, (low, high), top);
        let frame = Frame { area, x: self.slots.draw(drawing, area, fold), y };

        let mut shade = Path::default();
        self.shaded
            .iter()
            .filter(|&&slot| frame.x.shows(slot))
            .for_each(|&slot| shade.rect(frame.column(slot)));
        drawing.shape("shade", "", shade);
        let stacked = self.series.iter().filter(|series| series.style == Style::Bars).count() > 1;
        for (index, (series, spans)) in self.series.iter().zip(&spans).enumerate() {
            match series.style {
                Style::Bars => bars(drawing, &frame, (index, series), spans, stacked),
                _ => self.line(drawing, &frame, (index, series)),
            }
        }
        for slot in (0..count).filter(|&slot| frame.x.shows(slot)) {
            let covered = |s: &Series| s.style == Style::Line && s.values[slot].is_some();
            if !self.series.iter().any(covered) {
                drawing.target(slot, MarkId::WHOLE, frame.column(slot), None);
            }
        }
        let mut free_from = 0.0;
        for (slot, peak) in peaks.into_iter().enumerate() {
            if let Some(peak) = peak.filter(|&peak| peak > frame.y.high()) {
                let label = words::page::charts::above_scale(peak);
                let x = (frame.x.middle(slot) + 6.0).min(drawing.width - text::width(&label));
                if x >= free_from {
                    drawing.label("", (x, area.y + 10.0), &label);
                    free_from = x + text::width(&label) + 4.0;
                }
            }
        }
        let rules: Vec<_> = fold_rule
            .iter()
            .chain(&self.rules)
            .map(|(at, name)| (frame.x.at(*at), &**name))
            .collect();
        axes::rules(drawing, area, &rules);
    }

    fn line(&self, drawing: &mut Drawing, frame: &Frame, (index, series): (usize, &Series)) {
        let has = |slot: usize| {
            frame.x.shows(slot) && series.values.get(slot).is_some_and(Option::is_some)
        };
        let joined =
            |slot: usize| slot > 0 && has(slot - 1) && has(slot) && !self.breaks.contains(&slot);
        let (mut line, mut dots) = (Path::default(), Path::default());
        for (slot, value) in series.values.iter().enumerate() {
            let Some(value) = value.filter(|_| has(slot)) else { continue };
            let point = (frame.x.middle(slot), frame.y.at(value.min(frame.y.high())));
            if joined(slot) {
                line.line(point)
            } else {
                line.start(point)
            };
            let solid = series.style == Style::Line;
            if (solid && frame.x.width >= DOTTED_FROM) || !(joined(slot) || joined(slot + 1)) {
                dots.dot(point);
            }
            if solid {
                drawing.target(slot, index, frame.column(slot), Some(point));
            }
        }
        drawing.shape(series.style.class(), series.tone, line);
        drawing.shape("dots", series.tone, dots);
    }
}

fn bars(
    drawing: &mut Drawing,
    frame: &Frame,
    (index, series): (usize, &Series),
    spans: &[Option<(f64, f64)>],
    stacked: bool,
) {
    let half = (frame.x.width * 0.8).min(WIDEST_BAR) / 2.0;
    let mut path = Path::default();
    for (slot, span) in spans.iter().enumerate().filter(|(slot, _)| frame.x.shows(*slot)) {
        let Some((start, end)) = span.filter(|(start, end)| start != end) else { continue };
        let middle = frame.x.middle(slot);
        let mut bar =
            Rect::between((middle - half, frame.y.at(start)), (middle + half, frame.y.at(end)));
        if stacked {
            drawing.target(slot, index, bar, None);
        } else if bar.height < 1.0 {
            // However few it counts, a bar can be told from none.
            (bar.y, bar.height) = (bar.bottom() - 1.0, 1.0);
        }
        path.rect(bar);
    }
    drawing.shape("bar", series.tone, path);
}
