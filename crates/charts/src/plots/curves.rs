//! Shares that rise in steps along a numbered axis.

use crate::{
    axes::{self, HEIGHT, Unit, legend},
    marks::{Drawing, Path, Rect},
    series::Series,
};

pub struct Curves {
    /// Where the series have their values, in rising order.
    pub places: Vec<u32>,
    /// In percent.
    pub series: Vec<Series>,
    pub caption: String,
    pub rule: Option<(f64, String)>,
}

impl Curves {
    pub(super) fn draw(&self, drawing: &mut Drawing) {
        let top = legend(drawing, &self.series) + if self.rule.is_some() { 22.0 } else { 10.0 };
        drawing.height = HEIGHT.max(top + 200.0);
        let (y, area) = axes::left_axis(drawing, Unit::Percent, (0.0, 100.0), top);
        let area = Rect { width: area.width - 12.0, ..area };
        let last = self.places.last().copied().unwrap_or(0);
        let x = axes::bottom_axis(drawing, Unit::Whole, last.into(), area);
        axes::caption(drawing, area, &self.caption);

        let pixel = |item: usize| self.places.get(item).map(|&place| x.at(place.into()));
        for (index, series) in self.series.iter().enumerate() {
            let mut path = Path::default();
            let mut level = y.at(0.0);
            path.start((area.x, level));
            for (item, value) in series.values.iter().enumerate() {
                let (Some(here), Some(value)) = (pixel(item), *value) else { continue };
                path.line((here, level));
                level = y.at(value);
                path.line((here, level));
                let halfway = |other: Option<f64>| other.map(|other| (other + here) / 2.0);
                let left = halfway(item.checked_sub(1).and_then(pixel)).unwrap_or(area.x);
                let right = halfway(pixel(item + 1)).unwrap_or(here + 8.0);
                let column = Rect { x: left, width: right - left, ..area };
                drawing.target(item, index, column, Some((here, level)));
            }
            drawing.shape("line", series.tone, path);
        }
        if let Some((value, name)) = self.rule.as_ref().filter(|rule| rule.0 <= x.high()) {
            axes::rules(drawing, area, &[(x.at(*value), name)]);
        }
    }
}
