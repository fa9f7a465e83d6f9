//! The time that lines spent on hold. A hold lasts until the line's next status.

use milepost_model::report::paths::Holds;

use super::visits;
use crate::{
    aggregate::lags::{Histogram, Lag},
    line::Line,
    trail::Visit,
};

pub struct Held {
    /// All its holds together. `None` if no dates tell.
    days: Option<u32>,
    pub is_waiting: bool,
}

/// `None` if the line was never on hold. `is_hold` is by the code of a status's name.
pub fn held(is_hold: &[bool], line: Line, visits: &[Visit]) -> Option<Held> {
    let mut held: Option<Held> = None;
    for at in (0..visits.len()).filter(|&at| is_hold[visits[at].status as usize]) {
        let mut days = held.and_then(|so_far| so_far.days);
        if let Lag::Finished { lag, .. } | Lag::Waiting(lag) = visits::stay(line, visits, at) {
            *days.get_or_insert(0) += lag;
        }
        held = Some(Held { days, is_waiting: visits::is_waiting_at(line, visits, at) });
    }
    held
}

pub struct HoldAccumulator<'a> {
    is_hold: &'a [bool],
    holds: Holds,
    lags: Histogram,
}

impl HoldAccumulator<'_> {
    pub fn new(is_hold: &[bool]) -> HoldAccumulator<'_> {
        HoldAccumulator { is_hold, holds: Holds::default(), lags: Histogram::default() }
    }

    pub fn add(&mut self, line: Line, visits: &[Visit]) {
        let Some(Held { days, is_waiting }) = held(self.is_hold, line, visits) else { return };
        self.holds.lines += 1;
        self.holds.waiting += u64::from(is_waiting);
        self.holds.days += u64::from(days.unwrap_or(0));
        let lag = days.map_or(Lag::None, |lag| match is_waiting {
            true => Lag::Waiting(lag),
            false => Lag::Finished { lag, rounding: 0 },
        });
        self.lags.add(lag.code());
    }

    pub fn finish(self) -> Holds {
        Holds { p50: self.lags.adjusted().map(|it| it.p50), ..self.holds }
    }
}
