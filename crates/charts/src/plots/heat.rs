//! A grid of cells, each shaded by its value.

use milepost_model::query::LagUnit;
use milepost_words as words;

use crate::{
    axes::{self, BOTTOM_MARGIN, Slots},
    marks::{Drawing, Path, Rect},
    outliers, text,
};

const PITCH: f64 = 28.0;
const TOP: f64 = 24.0;
const SHADES: [&str; 6] = ["heat0", "heat1", "heat2", "heat3", "heat4", "heat5"];
/// Shades from this one on take light text.
const STRONG: usize = 4;

pub struct Heat {
    pub slots: Slots,
    pub rows: Vec<HeatRow>,
    /// What the cells' lags are counted in.
    pub unit: LagUnit,
    /// The lines behind each slot. A few don't set the scale.
    pub lines: Vec<u64>,
}

pub struct HeatRow {
    pub name: String,
    pub tone: &'static str,
    /// `None` has no lines; `Some(None)` has lines but no value yet.
    pub cells: Vec<Option<Option<u32>>>,
}

impl Heat {
    pub(super) fn draw(&self, drawing: &mut Drawing) {
        let fold = self.slots.fold(&self.lines.iter().map(|&lines| lines == 0).collect::<Vec<_>>());
        let fold_rule = self.slots.fold_rule(&fold);
        let first_top = if fold_rule.is_some() { TOP + 18.0 } else { TOP };
        drawing.height = first_top + PITCH * self.rows.len() as f64 + BOTTOM_MARGIN;
        let room = text::widest(self.rows.iter().map(|row| &*row.name)).min(drawing.width * 0.3);
        let area = Rect::between(
            (room + 26.0, first_top),
            (drawing.width, drawing.height - BOTTOM_MARGIN),
        );
        let band = self.slots.draw(drawing, area, fold);
        let peak = |slot: usize| self.rows.iter().filter_map(|row| row.cells[slot]?).max();
        let peaks: Vec<_> = (0..self.slots.count()).map(|slot| peak(slot).map(f64::from)).collect();
        let longest = peaks.iter().flatten().fold(0, |most, &peak| most.max(peak as u32));
        let ceiling = outliers::ceiling(&peaks, &self.lines);
        let highest = ceiling.map_or(longest, |it| it as u32).max(SHADES.len() as u32 - 1);
        let numbered = band.width >= text::width(&longest.max(highest).to_string()) + 6.0;
        let gap = (band.width / 12.0).min(1.0);

        let mut shades: [Path; SHADES.len()] = Default::default();
        let mut unknown = Path::default();
        for (index, row) in self.rows.iter().enumerate() {
            let top = first_top + PITCH * index as f64;
            let y = top + PITCH / 2.0;
            let key = Rect { x: 0.0, y: y - 5.0, width: 10.0, height: 10.0 };
            drawing.shape("bar", row.tone, Path::of_rect(key));
            drawing.label("", (16.0, y), &text::fit(&row.name, room));
            for (slot, value) in row.cells.iter().enumerate() {
                let Some(value) = *value else { continue };
                let whole =
                    Rect { x: band.at(slot as f64), y: top, width: band.width, height: PITCH };
                let cell = Rect::between(
                    (whole.x + gap, top + 1.0),
                    (whole.right() - gap, whole.bottom() - 1.0),
                );
                drawing.target(slot, index, whole, None);
                let Some(value) = value else {
                    unknown.rect(cell);
                    continue;
                };
                let share = f64::from(value.min(highest)) / f64::from(highest);
                let shade = (share * (SHADES.len() - 1) as f64).round() as usize;
                shades[shade].rect(cell);
                if numbered {
                    let class = if shade >= STRONG { "middle inverse" } else { "middle" };
                    drawing.label(class, cell.middle(), &value.to_string());
                }
            }
        }
        let key = self.key(drawing, &mut shades, highest, longest > highest);
        if self.rows.iter().any(|row| row.cells.contains(&Some(None))) {
            unknown.rect(Rect { x: key + 16.0, y: 3.0, width: 14.0, height: 10.0 });
            drawing.label("tick", (key + 36.0, 8.0), words::page::charts::NOT_REACHED);
        }
        drawing.shape("unknown", "", unknown);
        SHADES.into_iter().zip(shades).for_each(|(shade, path)| drawing.shape("heat", shade, path));
        if let Some((at, name)) = &fold_rule {
            axes::rules(drawing, area, &[(band.at(*at), name)]);
        }
    }

    /// Draws the scale of shades, and gives where it ends.
    fn key(&self, drawing: &mut Drawing, shades: &mut [Path], highest: u32, is_cut: bool) -> f64 {
        drawing.label("tick", (0.0, 8.0), "0");
        let mut x = 14.0;
        for shade in shades {
            shade.rect(Rect { x, y: 3.0, width: 14.0, height: 10.0 });
            x += 15.0;
        }
        let label = match is_cut {
            true => words::page::charts::lag_or_longer(highest, self.unit),
            false => words::page::charts::longest_lag(highest, self.unit),
        };
        drawing.label("tick", (x + 5.0, 8.0), &label);
        x + 5.0 + text::width(&label)
    }
}
