//! Segments that got slower.

use super::{
    factor::{Segment, Split},
    observations::{MonthTable, Observations, Sums},
    shift::{self, LEAST_WEIGHT, Point, Shift},
};
use crate::pause::pause;

/// A rise is only worth telling if it is a tenth of the step's mean, and a quarter of a unit.
fn is_material(rise: f64, usual: f64) -> bool {
    rise >= (usual / 10.0).max(0.25)
}

pub struct Slowdown<'f> {
    pub segment: Segment<'f>,
    /// The place of its first month.
    pub at: usize,
    /// By month, how much further behind the rest it was than it used to be.
    added: Vec<f64>,
}

impl Slowdown<'_> {
    /// Takes it out of the lags, so that whatever only goes with it no longer stands out.
    pub fn remove_from(&self, lags: &mut Observations) {
        let places = self.segment.sides().into_iter().zip(&lags.sample.month_places);
        for (value, (side, &month)) in lags.values.iter_mut().zip(places) {
            if side == Segment::INSIDE {
                *value -= self.added[usize::from(month)];
            }
        }
    }
}

/// The sure slowdown that accounts for the most. `lags` have the standing differences taken out,
/// and `variance` is what then remains within a month.
pub async fn strongest<'f>(
    lags: &Observations<'_>,
    variance: f64,
    splits: &[Split<'f>],
    bar: f64,
) -> Option<Slowdown<'f>> {
    let (usual, mut best) = (lags.sums().mean(), (0.0, None));
    for split in splits {
        pause().await;
        let table = lags.by_level_and_month(&split.levels(), split.level_count());
        for segment in split.segments() {
            let own = table.row(segment.level);
            if Sums::of(own).weight < 2.0 * LEAST_WEIGHT {
                continue;
            }
            let points = Point::contrasts(own, &table.totals);
            let Some(shift) = Shift::best(&points) else { continue };
            let merit = segment.merit(shift.rise.explained() / variance);
            if merit <= best.0 * 1.001 {
                continue;
            }
            let [before, since] = sides(&table, segment, shift);
            // It also falls behind if the others get faster, but it hasn't then got slower.
            let own_rise = since.mean() - before.mean();
            let is_slower = own_rise >= shift.rise.value / 2.0
                && is_material(own_rise.min(shift.rise.value), usual);
            // A few very late lines widen the segment's own variance, and so prove little.
            let variances = [before, since].map(|side| side.variance().max(variance));
            if is_slower && shift.certainty(&points, variances) > bar {
                best = (merit, Some(slowdown(segment, shift, &points)));
            }
        }
    }
    best.1
}

fn sides(table: &MonthTable, segment: Segment, shift: Shift) -> [Sums; 2] {
    let (before, since) = table.row(segment.level).split_at(shift.at);
    [before, since].map(Sums::of)
}

fn slowdown<'f>(segment: Segment<'f>, shift: Shift, points: &[Point]) -> Slowdown<'f> {
    let used_to_be = Point::pooled(&points[..shift.at]).value;
    let added = |(month, point): (usize, &Point)| match month >= shift.at {
        true if point.weight > 0.0 => point.value - used_to_be,
        true => shift.rise.value,
        false => 0.0,
    };
    Slowdown { segment, at: shift.at, added: points.iter().enumerate().map(added).collect() }
}

/// The place of the month from which all lines got slower, if they did. `lags` have the segments'
/// differences and slowdowns taken out, and `steps` is how many steps are tried.
pub fn of_all_lines(lags: &Observations, steps: usize) -> Option<usize> {
    let months = lags.by_month();
    let points: Vec<Point> = months.iter().map(Point::mean).collect();
    let shift = Shift::best(&points)?;
    let [before, since] = [&months[..shift.at], &months[shift.at..]].map(Sums::of);
    let variances = [before.variance(), since.variance().max(before.variance())];
    let is_sure = shift.certainty(&points, variances) > shift::bar(steps * months.len());
    (is_sure && is_material(shift.rise.value, before.mean())).then_some(shift.at)
}
