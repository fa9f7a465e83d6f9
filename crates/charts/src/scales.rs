//! From values to pixels.

use std::ops::Range;

/// Runs between round numbers, and always includes zero.
#[derive(Clone, Copy)]
pub struct Linear {
    low: f64,
    high: f64,
    step: f64,
    pixels: (f64, f64),
}

impl Linear {
    /// With at most about `ticks` ticks, which are never closer than `least_step`.
    pub fn covering((low, high): (f64, f64), ticks: f64, least_step: f64) -> Linear {
        let (low, high) = (low.min(0.0), high.max(0.0));
        let high = if high == low { 1.0 } else { high };
        let rough = (high - low) / ticks.max(1.0);
        let mut step = least_step;
        for factor in [2.0, 2.5, 2.0].into_iter().cycle() {
            if step >= rough {
                break;
            }
            step *= factor;
        }
        let (low, high) = ((low / step).floor() * step, (high / step - 1e-9).ceil() * step);
        Linear { low, high, step, pixels: (0.0, 1.0) }
    }

    pub fn onto(self, start: f64, end: f64) -> Linear {
        Linear { pixels: (start, end), ..self }
    }

    pub fn at(&self, value: f64) -> f64 {
        let (start, end) = self.pixels;
        start + (value - self.low) / (self.high - self.low) * (end - start)
    }

    pub fn high(&self) -> f64 {
        self.high
    }

    pub fn ticks(&self) -> Vec<f64> {
        let steps = |value: f64| (value / self.step).round() as i64;
        (steps(self.low)..=steps(self.high)).map(|index| index as f64 * self.step).collect()
    }
}

/// Equal slots side by side.
#[derive(Clone, Copy)]
pub struct Band {
    pub start: f64,
    pub width: f64,
    pub count: usize,
    /// The first slot that takes no room, and how many don't.
    folded: (usize, usize),
}

impl Band {
    pub fn new(count: usize, fold: Range<usize>, start: f64, end: f64) -> Band {
        let width = (end - start) / (count - fold.len()).max(1) as f64;
        Band { start, width, count, folded: (fold.start, fold.len()) }
    }

    pub fn shows(&self, slot: usize) -> bool {
        let (first, count) = self.folded;
        !(first..first + count).contains(&slot)
    }

    /// Where a slot begins; fractions lie within it.
    pub fn at(&self, slot: f64) -> f64 {
        let (first, count) = self.folded;
        self.start + (slot - (slot - first as f64).clamp(0.0, count as f64)) * self.width
    }

    pub fn middle(&self, slot: usize) -> f64 {
        self.at(slot as f64 + 0.5)
    }

    pub fn nearest(&self, pixel: f64) -> usize {
        let (place, (first, count)) = (((pixel - self.start) / self.width) as usize, self.folded);
        (if place < first { place } else { place + count }).min(self.count.saturating_sub(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_include_zero() {
        let ticks = |extent, least| Linear::covering(extent, 5.0, least).ticks();
        assert_eq!(ticks((120.0, 733.0), 1.0), [0.0, 200.0, 400.0, 600.0, 800.0]);
        assert_eq!(ticks((-30.0, 100.0), 1.0), [-50.0, 0.0, 50.0, 100.0]);
        assert_eq!(ticks((0.0, 2.0), 1.0), [0.0, 1.0, 2.0]);
        assert_eq!(ticks((0.0, 0.0), 1.0), [0.0, 1.0]);
    }

    #[test]
    fn pixels_outside_a_band_go_to_its_ends() {
        let band = Band::new(4, 0..0, 100.0, 500.0);
        assert_eq!([0.0, 250.0, 900.0].map(|pixel| band.nearest(pixel)), [0, 1, 3]);
    }

    #[test]
    fn folded_slots_take_no_room() {
        let band = Band::new(104, 2..102, 0.0, 400.0);
        assert_eq!([1, 102, 103].map(|slot| band.middle(slot)), [150.0, 250.0, 350.0]);
        assert_eq!([150.0, 250.0].map(|pixel| band.nearest(pixel)), [1, 102]);
    }
}
