//! A row for each group: stacked bars, or box plots.

use crate::{
    axes::{self, BOTTOM_MARGIN, Unit, legend},
    marks::{Drawing, MarkId, Path, Rect},
    scales::Linear,
    series::{Series, extent, stack},
    text,
};

pub struct Rows {
    pub names: Vec<String>,
    /// The figure at the end of each row.
    pub figures: Vec<String>,
    pub unit: Unit,
    /// Under the axis.
    pub caption: String,
    pub bars: Bars,
    /// A named value to compare the rows with.
    pub rule: Option<(f64, String)>,
}

pub enum Bars {
    Stacked(Vec<Series>),
    /// The tone, and for each row its whisker, box, middle, box and whisker.
    Boxes(&'static str, Vec<Option<[f64; 5]>>),
}

struct Frame {
    x: Linear,
    top: f64,
    pitch: f64,
}

impl Frame {
    fn middle(&self, row: usize) -> f64 {
        self.top + (row as f64 + 0.5) * self.pitch
    }

    fn bar(&self, row: usize, from: f64, to: f64) -> Rect {
        let (y, half) = (self.middle(row), (self.pitch * 0.32).round());
        Rect::between((self.x.at(from), y - half), (self.x.at(to), y + half))
    }
}

impl Rows {
    pub(super) fn draw(&self, drawing: &mut Drawing) {
        let count = self.names.len();
        let (top, spans, high) = match &self.bars {
            Bars::Stacked(series) => {
                let spans = stack(series, count);
                let high = extent(&spans).1;
                (legend(drawing, series), spans, high)
            }
            Bars::Boxes(_, boxes) => {
                (0.0, Vec::new(), boxes.iter().flatten().fold(0.0, |high, b| b[4].max(high)))
            }
        };
        // Box plots keep the room of a legend, so that their rows line up with stacked bars beside
        // them.
        let headed = self.rule.is_some() || matches!(self.bars, Bars::Boxes(..));
        let top = top + if headed { 22.0 } else { 0.0 };
        let pitch = (220.0 / count as f64).clamp(22.0, 34.0).floor();
        drawing.height = top + pitch * count as f64 + BOTTOM_MARGIN;
        drawing.items_run_down = true;

        let name_room =
            text::widest(self.names.iter().map(String::as_str)).min(drawing.width * 0.36);
        let figure_room = text::widest(self.figures.iter().map(String::as_str)) + 16.0;
        let area = Rect::between(
            (name_room + 10.0, top),
            (drawing.width - figure_room, drawing.height - BOTTOM_MARGIN),
        );
        let frame = Frame { x: axes::bottom_axis(drawing, self.unit, high, area), top, pitch };
        axes::caption(drawing, area, &self.caption);
        for (row, (name, figure)) in self.names.iter().zip(&self.figures).enumerate() {
            let y = frame.middle(row);
            drawing.label("end", (name_room, y), &text::fit(name, name_room));
            drawing.label("end", (drawing.width - 2.0, y), figure);
            let whole = Rect { x: 0.0, y: y - pitch / 2.0, width: drawing.width, height: pitch };
            drawing.target(row, MarkId::WHOLE, whole, None);
        }
        match &self.bars {
            Bars::Stacked(series) => stacked(drawing, &frame, series, &spans),
            Bars::Boxes(tone, boxes) => box_plots(drawing, &frame, tone, boxes),
        }
        if let Some((value, name)) = self.rule.as_ref().filter(|rule| rule.0 <= frame.x.high()) {
            axes::rules(drawing, area, &[(frame.x.at(*value), name)]);
        }
    }
}

fn stacked(
    drawing: &mut Drawing,
    frame: &Frame,
    all: &[Series],
    spans: &[Vec<Option<(f64, f64)>>],
) {
    for (index, (series, spans)) in all.iter().zip(spans).enumerate() {
        let mut path = Path::default();
        for (row, span) in spans.iter().enumerate() {
            let Some((start, end)) = span.filter(|(start, end)| start != end) else { continue };
            let bar = frame.bar(row, start, end);
            path.rect(bar);
            if all.len() > 1 {
                drawing.target(row, index, bar, None);
            }
        }
        drawing.shape("bar", series.tone, path);
    }
}

fn box_plots(drawing: &mut Drawing, frame: &Frame, tone: &str, boxes: &[Option<[f64; 5]>]) {
    let [mut whiskers, mut bodies, mut middles]: [Path; 3] = Default::default();
    for (row, values) in boxes.iter().enumerate() {
        let Some([low, lower, middle, upper, high]) = *values else { continue };
        let (y, body) = (axes::crisp(frame.middle(row)), frame.bar(row, lower, upper));
        for (end, edge) in [(frame.x.at(low), body.x), (frame.x.at(high), body.right())] {
            whiskers.start((edge, y)).line((end, y)).start((end, y - 3.0)).line((end, y + 3.0));
        }
        bodies.rect(body);
        middles.start((frame.x.at(middle), body.y)).line((frame.x.at(middle), body.bottom()));
    }
    drawing.shape("whisker", tone, whiskers);
    drawing.shape("box", tone, bodies);
    drawing.shape("median", "", middles);
}
