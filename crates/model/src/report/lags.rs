use serde::{Deserialize, Serialize};

use super::Member;
use crate::{Decimal, Month, query::LagUnit};

/// A group with fewer lines comes after the others when they are sorted by a lag.
pub const LEAST_RANKED_LINES: u64 = 10;

/// From one milestone to a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub from: usize,
    pub to: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LagFigures {
    pub finished: u64,
    pub waiting: u64,
    /// Lines that ended before they began, which are left out.
    pub negative: u64,
    /// Over the finished lines, if there are any.
    pub spread: Option<Spread>,
    /// Over the finished and the waiting lines, if there are any.
    pub adjusted: Option<Adjusted>,
    /// Present where the step has a target in this unit.
    pub target: Option<TargetMet>,
}

impl LagFigures {
    /// Those that the adjusted figures count.
    pub fn lines(&self) -> u64 {
        self.finished + self.waiting
    }

    /// `None` is "not reached".
    pub fn adjusted_p50(&self) -> Option<u32> {
        self.adjusted?.p50.reached()
    }

    pub fn adjusted_p90(&self) -> Option<u32> {
        self.adjusted?.p90.reached()
    }

    /// Whether the adjusted mean is only a lower bound: some line waits, or slow ones may be missing.
    pub fn has_bounded_mean(&self) -> bool {
        self.waiting > 0 || self.adjusted.is_some_and(|it| it.p95.reached().is_none())
    }

    /// With every percentile as a lower bound, if the slow lines may be missing.
    pub fn bounded_if(mut self, may_lack_slow_lines: bool) -> LagFigures {
        if let Some(it) = self.adjusted.as_mut().filter(|_| may_lack_slow_lines) {
            let all =
                [&mut it.p10, &mut it.p25, &mut it.p50, &mut it.p75, &mut it.p90, &mut it.p95];
            all.into_iter().for_each(|estimate| *estimate = Estimate::AtLeast(estimate.lag()));
        }
        self
    }

    /// Above 1% of negative lags, a figure has to say so.
    pub fn many_negative(&self) -> bool {
        self.negative * 100 > self.finished + self.negative
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    pub min: u32,
    pub p10: u32,
    pub p25: u32,
    pub p50: u32,
    pub p75: u32,
    pub p90: u32,
    pub p95: u32,
    pub max: u32,
    pub mean: Decimal,
}

/// Figures that count waiting lines, without which whatever is recent or stuck looks fast. Where no
/// line waits, they equal the [`Spread`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjusted {
    pub p10: Estimate,
    pub p25: Estimate,
    pub p50: Estimate,
    pub p75: Estimate,
    pub p90: Estimate,
    pub p95: Estimate,
    /// With each waiting line at its age, so it is a lower bound if there is any.
    pub mean: Decimal,
}

/// A percentile of lines of which some may still wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Estimate {
    /// By Kaplan–Meier.
    Reached(u32),
    /// Too few have finished for that. It would be this if all the others finished now.
    AtLeast(u32),
}

impl Estimate {
    /// Not even a lower bound is known.
    pub const TOO_EARLY: Estimate = Estimate::AtLeast(0);

    pub fn lag(self) -> u32 {
        let (Estimate::Reached(lag) | Estimate::AtLeast(lag)) = self;
        lag
    }

    pub fn reached(self) -> Option<u32> {
        matches!(self, Estimate::Reached(_)).then(|| self.lag())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TargetMet {
    pub limit: u32,
    pub met: u64,
    /// Finished late, or still waiting and already past the limit.
    pub missed: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lags {
    /// The chosen step, which everything below is about unless it says otherwise.
    pub step: Step,
    pub unit: LagUnit,
    pub figures: LagFigures,
    /// Of equal width from 0, but for the last, which may hold a long tail.
    pub distribution: Vec<Bin>,
    /// Every order month from the first to the last, whichever products or customers are kept.
    pub months: Vec<Month>,
    /// One for each of `months`.
    pub trend: Vec<LagFigures>,
    /// Each pair of neighbouring milestones.
    pub steps: Vec<StepTrend>,
    /// The first groups in the query's sort order.
    pub groups: Vec<GroupLags>,
    pub group_count: u64,
    /// All lines, then each compared group.
    pub curves: Vec<Curve>,
}

/// Finished lines with a lag from `from` to `to`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bin {
    pub from: u32,
    pub to: u32,
    pub lines: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StepTrend {
    pub step: Step,
    pub figures: LagFigures,
    /// One for each of [`Lags::months`].
    pub by_month: Vec<LagFigures>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupLags {
    pub member: Member,
    pub figures: LagFigures,
    /// One for each pair of neighbouring milestones.
    pub steps: Vec<LagFigures>,
}

/// The Kaplan–Meier share of lines done by each lag.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// `None` is all lines.
    pub member: Option<Member>,
    pub lines: u64,
    /// (lag, share from 0 to 1), rising in steps.
    pub points: Vec<(u32, f64)>,
}
