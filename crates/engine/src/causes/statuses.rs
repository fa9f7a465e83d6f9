//! Which statuses and paths could have led to a step's delay.
//!
//! They are made of what happened to a line, so most only restate it: a short path says that a line
//! is stuck, and a reminder that it was late already.

use milepost_model::{
    query::Dimension,
    report::{lags::Step, paths::StatusKind},
};

use super::{factor::Factor, sample::Sample, stopwatch::FinishedDays};
use crate::{
    build::trails::Traced,
    dataset::Dataset,
    hindsight::{Labels, Verdict},
    pause::pause,
    trail::{Origin, Visit},
};

/// A dimension that is read from trails, with each line's code in it.
struct Candidate<'a> {
    dimension: &'a Dimension,
    index: usize,
    codes: Vec<u32>,
    /// Whether its values follow from a lag or a date.
    is_like_a_label: bool,
}

pub struct Statuses<'a> {
    data: &'a Dataset,
    traced: &'a Traced,
    sample: &'a Sample<'a>,
    candidates: Vec<Candidate<'a>>,
    /// The place in the sample and the visit, for each event that is no milestone.
    side_events: Vec<(usize, Visit)>,
}

impl<'a> Statuses<'a> {
    pub async fn of(
        data: &'a Dataset,
        traced: &'a Traced,
        sample: &'a Sample<'a>,
        labels: &Labels<'a>,
    ) -> Statuses<'a> {
        let mut candidates = Vec::new();
        // One status says more than a path that it is on, so it comes first and wins a tie.
        let (single, whole): (Vec<_>, Vec<_>) = (data.catalog.statuses.dimensions.iter())
            .partition(|it| matches!(it, Dimension::Status(_)));
        let has_side_events = !single.is_empty();
        for dimension in single.into_iter().chain(whole.into_iter().rev()) {
            pause().await;
            let Some(index) = data.dimension_index(dimension) else { continue };
            let is_like_a_label = labels.verdict(index) != Verdict::Free;
            candidates.push(Candidate {
                dimension,
                index,
                codes: sample.codes(index),
                is_like_a_label,
            });
        }
        let (mut side_events, mut visits) = (Vec::new(), Vec::new());
        for (at, line) in sample.lines.iter().enumerate().filter(|_| has_side_events) {
            let Some(trails) = line.block.trails.get() else { continue };
            trails.read(line.index, line.as_of, &mut visits);
            let own = visits.iter().filter(|visit| visit.origin == Origin::SideEvent);
            side_events.extend(own.map(|&visit| (at, visit)));
        }
        Statuses { data, traced, sample, candidates, side_events }
    }

    pub fn factors(&self, step: Step) -> Vec<Factor> {
        let names = &self.traced.names;
        // By the code of its name, whether a status may be part of a cause.
        let mut is_fit: Vec<bool> = names.kinds.iter().map(|&it| it != StatusKind::Side).collect();
        let mut factors = Vec::new();
        for Candidate { dimension, index, codes, is_like_a_label } in &self.candidates {
            let mut is_hidden = vec![false; self.data.texts(*index).len()];
            match dimension {
                Dimension::Status(name) => {
                    // Every held line may be slower than every other, so its date has the last word.
                    let percent = if *is_like_a_label { 50 } else { 90 };
                    let status =
                        names.code_of(name).filter(|&it| !self.follows_delay(it, step, percent));
                    let Some(status) = status else { continue };
                    is_fit[status as usize] = true;
                }
                _ if *is_like_a_label => continue,
                Dimension::Path => {
                    is_hidden = self.unfinished_values(codes, is_hidden.len());
                    for (path, hidden) in (0..).zip(&mut is_hidden).filter(|it| !*it.1) {
                        let statuses = self.traced.paths.statuses(path);
                        *hidden = statuses.iter().any(|&status| !is_fit[status as usize])
                            || !self.goes_straight_through(&statuses, step);
                    }
                }
                _ => {
                    is_hidden = self.unfinished_values(codes, is_hidden.len());
                    // A hold says why a line waits, where "open" only says that it does.
                    is_hidden.iter_mut().zip(&names.is_hold).for_each(|(it, hold)| *it &= !hold);
                    for status in self.side_events.iter().map(|(_, it)| it.status as usize) {
                        is_hidden[status] |= !is_fit[status];
                    }
                }
            }
            // A current status that is a milestone only says which event came last.
            let may_be_named = |code: u32| {
                **dimension != Dimension::CurrentStatus
                    || names.kinds[code as usize] == StatusKind::Side
                    || names.is_hold[code as usize]
            };
            let factor = Factor::new(self.data, dimension, codes, &is_hidden);
            factors.extend(factor.and_then(|it| it.naming_only(&may_be_named)));
        }
        factors
    }

    /// By code, whether a value is mostly that of lines that haven't come to the end of the process.
    fn unfinished_values(&self, codes: &[u32], count: usize) -> Vec<bool> {
        let mut surplus = vec![0_i32; count];
        for (line, &code) in self.sample.lines.iter().zip(codes) {
            let has_finished = line.first_completion().is_some() && line.cancelled().is_none();
            surplus[code as usize] += if has_finished && !line.is_open() { 1 } else { -1 };
        }
        surplus.into_iter().map(|finished| finished <= 0).collect()
    }

    /// Whether a path has no later milestone before a step begins, and has each from then on once and
    /// in turn. If a second shipment comes before the first arrives, that only says the first was slow.
    fn goes_straight_through(&self, path: &[u32], step: Step) -> bool {
        let milestone = |&status: &u32| match self.traced.names.kinds[status as usize] {
            StatusKind::Milestone(at) => Some(at),
            _ => None,
        };
        let onward = path.iter().filter_map(milestone).skip_while(|&at| at < step.from);
        onward.is_sorted_by(|a, b| a < b)
    }

    /// Whether a status comes of waiting in a step, rather than leading to it. It does if most lines
    /// first had it once the step was over, or once they had waited longer than so many percent of
    /// the other lines take. It also does if the wait up to it accounts for most of their delay.
    fn follows_delay(&self, status: u32, step: Step, percent: usize) -> bool {
        let lines = &self.sample.lines;
        let events: Vec<_> = self.side_events.iter().filter(|it| it.1.status == status).collect();
        let mut has_it = vec![false; lines.len()];
        events.iter().for_each(|it| has_it[it.0] = true);
        let others = lines.iter().zip(has_it).filter(|it| !it.1).map(|it| *it.0);
        let others = FinishedDays::of(others, step);
        let (mut counted, mut late, mut excess, mut excess_since) = (0, 0, 0.0, 0.0);
        for own in events.chunk_by(|a, b| a.0 == b.0) {
            let (line, first) = (lines[own[0].0], own[0].1.day);
            let Some(start) = line.reached(step.from) else { continue };
            let end = line.reached(step.to);
            let is_over = end.is_some_and(|end| end < first);
            counted += 1;
            late += usize::from(is_over || first.0 - start.0 > others.percentile(percent) as i32);
            if let Some(end) = end.filter(|&end| end >= start) {
                let last = own.iter().map(|it| it.1.day).rfind(|&day| day <= end);
                let (days, waited) = (end.0 - start.0, last.map_or(0, |day| day.0 - start.0));
                excess += f64::from(days) - others.mean_from(0);
                excess_since += f64::from(days) - others.mean_from(waited.max(0) as u32);
            }
        }
        late * 2 > counted || excess > 0.0 && excess_since < excess / 2.0
    }
}
