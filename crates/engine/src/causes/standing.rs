//! The differences between segments that hold throughout the history.
//!
//! Dimensions enter the model one at a time, the most telling first, and each is judged on what
//! the earlier ones leave unexplained. So a warehouse that only follows a slow region stays out.

use super::{
    factor::{HIDDEN, Segment, Split},
    observations::{Observations, Sums},
    shift::{self, LEAST_WEIGHT, Point},
};
use crate::pause::pause;

const MOST_TERMS: usize = 6;
/// Rounds of refitting each term to what the others leave, by which correlated terms settle.
const SWEEPS: usize = 4;

/// One dimension's effects, or one pair's segment against the rest.
struct Term<'f> {
    /// For each line.
    levels: Vec<u16>,
    /// By level.
    effects: Vec<f64>,
    /// Each with its level here.
    segments: Vec<(Segment<'f>, u16)>,
}

pub struct Model<'f> {
    /// What neither the month nor any term explains.
    pub residuals: Observations<'f>,
    month_effects: Vec<f64>,
    terms: Vec<Term<'f>>,
}

/// A segment that is surely slower than the other lines, other things being equal.
pub struct Slow<'f> {
    pub segment: Segment<'f>,
    /// How much slower it is.
    pub excess: f64,
    /// It is slow both early and late, and adds more time than its dimension's other values.
    pub is_standing: bool,
}

impl<'f> Model<'f> {
    /// `bar` is the squared z-score that a segment must pass.
    pub async fn fit(lags: &Observations<'f>, splits: &[Split<'f>], bar: f64) -> Model<'f> {
        let month_effects = vec![0.0; lags.sample.months.len()];
        let mut model = Model { residuals: lags.clone(), month_effects, terms: Vec::new() };
        model.sweep();
        let (pairs, mut singles): (Vec<Split>, Vec<Split>) =
            splits.iter().partition(|it| it.is_pair());
        while model.terms.len() < MOST_TERMS
            && let Some(split) = model.take_most_telling(&mut singles, bar)
        {
            pause().await;
            let segments = split.segments().map(|it| (it, it.level)).collect();
            model.add(split.levels(), split.level_count(), segments);
        }
        if let Some(segment) = model.slowest_segment(&pairs, bar).await {
            let count = usize::from(Segment::INSIDE) + 1;
            model.add(segment.sides(), count, vec![(segment, Segment::INSIDE)]);
        }
        model.settle();
        model
    }

    fn add(&mut self, levels: Vec<u16>, count: usize, segments: Vec<(Segment<'f>, u16)>) {
        self.terms.push(Term { levels, effects: vec![0.0; count], segments });
        self.sweep();
    }

    /// Fits the same terms again, after the residuals were changed.
    pub fn settle(&mut self) {
        (0..SWEEPS).for_each(|_| self.sweep());
    }

    fn sweep(&mut self) {
        for Term { levels, effects, .. } in &mut self.terms {
            let sums = self.residuals.by_level(levels, effects.len());
            let centre = visible(&sums).mean();
            let mut more: Vec<f64> = sums.iter().map(|it| it.mean() - centre).collect();
            // An effect of being unfinished would soak up the very delay that is looked for.
            more[usize::from(HIDDEN)] = 0.0;
            self.residuals.shift(levels, &more, -1.0);
            effects.iter_mut().zip(more).for_each(|(effect, more)| *effect += more);
        }
        let sample = self.residuals.sample;
        let means: Vec<f64> = self.residuals.by_month().iter().map(|it| it.mean()).collect();
        self.residuals.shift(&sample.month_places, &means, -1.0);
        self.month_effects.iter_mut().zip(means).for_each(|(effect, more)| *effect += more);
    }

    /// Takes out the split that explains the most, beyond what so many values would by chance.
    /// Splits that explain nothing go too, which spares the later rounds.
    fn take_most_telling(&self, splits: &mut Vec<Split<'f>>, bar: f64) -> Option<Split<'f>> {
        let (variance, mut best) = (self.residuals.sums().variance(), (0.0, None));
        let mut kept = 0;
        splits.retain(|split| {
            let sums = self.residuals.by_level(&split.levels(), split.level_count());
            let centre = visible(&sums).mean();
            let gain = |own: &Sums| {
                let explained =
                    Point { value: own.mean() - centre, weight: own.weight }.explained();
                if own.is_empty() { 0.0 } else { explained / variance - 2.0 }
            };
            let gains = || split.segments().map(|it| gain(&sums[usize::from(it.level)]));
            // One slow customer among thousands counts, although the rest explain nothing.
            let gain = gains().sum::<f64>().max(gains().fold(0.0, f64::max) - bar / 2.0);
            if gain <= bar / 2.0 {
                return false;
            }
            // Of two dimensions that say the same, the more useful one comes first and stays.
            if gain > best.0 * 1.001 {
                best = (gain, Some(kept));
            }
            kept += 1;
            true
        });
        best.1.map(|at| splits.remove(at))
    }

    async fn slowest_segment(&self, splits: &[Split<'f>], bar: f64) -> Option<Segment<'f>> {
        let mut best = (bar * self.residuals.sums().variance(), None);
        for split in splits {
            pause().await;
            let sums = self.residuals.by_level(&split.levels(), split.level_count());
            let all = visible(&sums);
            for segment in split.segments() {
                let contrast = Point::contrast(sums[usize::from(segment.level)], all);
                let is_slow = contrast.value > 0.0 && contrast.weight >= LEAST_WEIGHT;
                if is_slow && contrast.explained() > best.0 {
                    best = (contrast.explained(), Some(segment));
                }
            }
        }
        best.1
    }

    /// The lags as they would be if no term's segments differed.
    pub fn adjusted_lags(&self) -> Observations<'f> {
        let mut lags = self.residuals.clone();
        lags.shift(&lags.sample.month_places, &self.month_effects, 1.0);
        lags
    }

    pub fn slow_segments(&self, bar: f64) -> Vec<Slow<'f>> {
        let (variance, mut slow) = (self.residuals.sums().variance(), Vec::<Slow>::new());
        for term in &self.terms {
            let mut lags = self.residuals.clone();
            lags.shift(&term.levels, &term.effects, 1.0);
            let table = lags.by_level_and_month(&term.levels, term.effects.len());
            let mut heaviest = (0.0, None);
            for &(segment, level) in &term.segments {
                let points = Point::contrasts(table.row(level), &table.totals);
                let (excess, own) = (Point::pooled(&points), Sums::of(table.row(level)));
                let variance = variance.max(own.variance());
                let noise = variance * shift::wobble(&[(&points, variance)]);
                let is_sure = excess.weight >= LEAST_WEIGHT && excess.explained() > bar * noise;
                if excess.value <= 0.0 || !is_sure {
                    continue;
                }
                if excess.value * own.weight > heaviest.0 && holds_throughout(&points) {
                    heaviest = (excess.value * own.weight, Some(slow.len()));
                }
                slow.push(Slow { segment, excess: excess.value, is_standing: false });
            }
            heaviest.1.into_iter().for_each(|at| slow[at].is_standing = true);
        }
        slow
    }
}

/// Of all levels but the hidden one.
fn visible(by_level: &[Sums]) -> Sums {
    Sums::of(&by_level[usize::from(HIDDEN) + 1..])
}

/// Whether the earlier and the later months each show at least a third of the excess.
fn holds_throughout(points: &[Point]) -> bool {
    let with_lines: Vec<Point> = points.iter().copied().filter(|it| it.weight > 0.0).collect();
    let (early, late) = with_lines.split_at(with_lines.len() / 2);
    let least = Point::pooled(points).value / 3.0;
    [early, late].iter().all(|half| half.is_empty() || Point::pooled(half).value >= least)
}
