//! Tries every method on past days, and chooses the one that was least wrong.

use milepost_model::{Day, report::forecast::Backtest};

use crate::{
    forecaster::{Forecaster, Method},
    history::{Goal, History, Visit, Waiting},
};

/// Scoring more of one day's lines would take longer, and seldom change the choice.
const MOST_PER_DAY: usize = 400;
/// Each refinement must lower the error by this share, over the root of the number of forecasts.
/// That is 5% of 100 and 1% of 2,500. One that does less may only have been lucky.
const LUCK: f64 = 0.5;

/// The best method at a stage, and how it did.
pub struct Score {
    pub method: Method,
    pub backtest: Backtest,
}

/// By method, how it has done on the days tried so far.
#[derive(Default)]
pub struct Trials([Backtest; Method::COUNT]);

impl Trials {
    /// Learns from what was known on a day, and dates the deliveries of the lines that were then at
    /// the stage. A line that hasn't been delivered since can't be scored.
    pub fn add(&mut self, history: &History, day: Day) {
        let delivered = |visit: &Visit| visit.reached[Goal::Delivery as usize];
        let is_scored = |(_, visit): &(usize, &Visit)| {
            visit.entered <= day && day < visit.left && delivered(visit) != Day::NEVER
        };
        let waiting: Vec<_> = history.visits.iter().enumerate().filter(is_scored).collect();
        if waiting.is_empty() {
            return;
        }
        let forecaster = Forecaster::learn(history, Goal::Delivery, day, None);
        for &(number, visit) in waiting.iter().step_by(waiting.len().div_ceil(MOST_PER_DAY)) {
            let code = |at: usize| {
                let feature = &history.features[at];
                feature.codes[usize::from(feature.values[number])]
            };
            let line = Waiting { entered: visit.entered, due: visit.due, code: &code };
            // Every method falls back on the plainest, so all are scored on the lines that it dates.
            if forecaster.outlook(history, Method::default(), &line).is_none() {
                continue;
            }
            let off_by = |guess: Day| u64::from(guess.0.abs_diff(delivered(visit).0));
            // Nobody would expect an overdue line on a day that has passed.
            let due = (visit.due != Day::NEVER).then(|| visit.due.max(Day(day.0 + 1)));
            for (number, result) in self.0.iter_mut().enumerate() {
                let method = Method::numbered(number);
                let Some(outlook) = forecaster.outlook(history, method, &line) else { continue };
                let (early, late) = outlook.range();
                result.add(Backtest {
                    forecasts: 1,
                    days_off: off_by(outlook.likely()),
                    in_range: (early..=late).contains(&delivered(visit)).into(),
                    with_due_date: due.is_some().into(),
                    due_days_off: due.map_or(0, off_by),
                });
            }
        }
    }

    pub fn best(self) -> Score {
        let results = self.0;
        let handicap = 1.0 + LUCK / (results[0].forecasts.max(1) as f64).sqrt();
        let cost = |number: usize| {
            (0..number.count_ones())
                .fold(results[number].days_off as f64, |cost, _| cost * handicap)
        };
        let best =
            (0..Method::COUNT).fold(0, |best, it| if cost(it) < cost(best) { it } else { best });
        Score { method: Method::numbered(best), backtest: results[best] }
    }
}
