//! A drawing as plain data: paths, text, and the places that answer the pointer.

use std::fmt::Write;

use milepost_model::Month;

use super::scales::Band;

/// One mark of a plot: a month, bin or group, in one series.
#[derive(Clone, Copy, PartialEq)]
pub struct MarkId {
    pub item: usize,
    pub series: usize,
}

impl MarkId {
    /// Stands for `series` where the mark is a whole stack, rather than one of its parts.
    pub const WHOLE: usize = 1 << 16;
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn between((x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> Rect {
        Rect { x: x1.min(x2), y: y1.min(y2), width: (x2 - x1).abs(), height: (y2 - y1).abs() }
    }

    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    pub fn middle(&self) -> (f64, f64) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    fn holds(&self, (x, y): (f64, f64)) -> bool {
        (self.x..=self.right()).contains(&x) && (self.y..=self.bottom()).contains(&y)
    }
}

/// A coordinate to a tenth of a pixel, which keeps paths short.
pub fn number(value: f64) -> String {
    let mut text = String::new();
    push_number(&mut text, value);
    text
}

fn push_number(out: &mut String, value: f64) {
    let tenths = (value * 10.0).round() as i32;
    let sign = if tenths < 0 { "-" } else { "" };
    let tenths = tenths.unsigned_abs();
    write!(out, "{sign}{}.{}", tenths / 10, tenths % 10).expect("a string takes any text");
}

/// Any number of shapes in one element.
#[derive(Default)]
pub struct Path(String);

impl Path {
    fn push(&mut self, command: char, (x, y): (f64, f64)) -> &mut Path {
        self.0.push(command);
        push_number(&mut self.0, x);
        self.0.push(' ');
        push_number(&mut self.0, y);
        self
    }

    pub fn start(&mut self, point: (f64, f64)) -> &mut Path {
        self.push('M', point)
    }

    pub fn line(&mut self, point: (f64, f64)) -> &mut Path {
        self.push('L', point)
    }

    /// Shows as a disc under a round line cap.
    pub fn dot(&mut self, point: (f64, f64)) {
        self.start(point).0.push_str("h0");
    }

    pub fn rect(&mut self, rect: Rect) {
        let (right, bottom) = (rect.right(), rect.bottom());
        self.start((rect.x, rect.y)).line((right, rect.y)).line((right, bottom));
        self.line((rect.x, bottom)).0.push('z');
    }

    /// An open one, which points along a unit vector.
    pub fn arrowhead(&mut self, (x, y): (f64, f64), (along, down): (f64, f64)) {
        let barb = |side: f64| (x - 4.0 * (along + side * down), y - 4.0 * (down + side * along));
        self.start(barb(1.0)).line((x, y)).line(barb(-1.0));
    }

    pub fn of_line(from: (f64, f64), to: (f64, f64)) -> Path {
        let mut path = Path::default();
        path.start(from).line(to);
        path
    }

    pub fn of_rect(rect: Rect) -> Path {
        let mut path = Path::default();
        path.rect(rect);
        path
    }
}

pub struct Shape {
    pub class: String,
    pub path: String,
}

pub struct Label {
    pub class: &'static str,
    pub x: f64,
    pub y: f64,
    pub text: String,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub mark_id: MarkId,
    pub area: Rect,
    /// The point on a line that the mark stands for.
    pub point: Option<(f64, f64)>,
}

/// A time axis on which a range can be dragged out.
pub struct Brush {
    pub band: Band,
    pub area: Rect,
    /// The first and last month of each slot.
    pub months: Vec<(Month, Month)>,
}

#[derive(Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
    pub targets: Vec<Target>,
    pub brush: Option<Brush>,
    /// Whether items run down the page, which the arrow keys follow.
    pub items_run_down: bool,
}

impl Drawing {
    pub fn new(width: f64) -> Drawing {
        Drawing { width, ..Drawing::default() }
    }

    pub fn shape(&mut self, class: &str, tone: &str, path: Path) {
        if !path.0.is_empty() {
            self.shapes.push(Shape { class: format!("{class} {tone}"), path: path.0 });
        }
    }

    /// `y` is the middle of the text.
    pub fn label(&mut self, class: &'static str, (x, y): (f64, f64), text: &str) {
        self.labels.push(Label { class, x, y: y + 4.0, text: printable(text) });
    }

    pub fn target(&mut self, item: usize, series: usize, area: Rect, point: Option<(f64, f64)>) {
        self.targets.push(Target { mark_id: MarkId { item, series }, area, point });
    }

    pub fn target_of(&self, mark_id: MarkId) -> Option<Target> {
        self.targets.iter().find(|target| target.mark_id == mark_id).copied()
    }

    /// The smallest area under the pointer, then the nearest point.
    pub fn mark_at(&self, pointer: (f64, f64)) -> Option<MarkId> {
        let rank = |target: &&Target| {
            let distance = target.point.map_or(f64::MAX, |(_, y)| (y - pointer.1).abs());
            ((target.area.width * target.area.height) as u64, distance as u64)
        };
        let under = self.targets.iter().filter(|target| target.area.holds(pointer));
        under.min_by_key(rank).map(|target| target.mark_id)
    }

    /// The nearest mark in a direction, counted in items or in series.
    pub fn mark_beside(&self, from: MarkId, items: isize, series: isize) -> Option<MarkId> {
        let away = |mark_id: &MarkId| {
            (
                mark_id.item as isize - from.item as isize,
                mark_id.series as isize - from.series as isize,
            )
        };
        let ahead = |mark_id: &MarkId| match (away(mark_id), items) {
            ((by_items, by_series), 0) => by_items == 0 && by_series.signum() == series,
            ((by_items, _), _) => by_items.signum() == items,
        };
        let mark_ids = self.targets.iter().map(|target| target.mark_id).filter(ahead);
        mark_ids.min_by_key(|mark_id| (away(mark_id).0.abs(), away(mark_id).1.abs()))
    }
}

/// XML has no way to hold control characters, and a downloaded chart is XML.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
