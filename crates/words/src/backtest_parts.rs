//! The figures in what is said of the forecast's past, decided once for every language.

use milepost_model::{Decimal, report::forecast::Backtest};

use crate::figures::fixed;

/// More names of what the forecast goes by would bury the sentence.
pub const MOST_NAMED: usize = 4;

pub struct BacktestParts {
    /// The forecast's mean error.
    pub days_off: String,
    /// The due date's mean error, if it is of much the same lines and so can be compared.
    pub due_days_off: Option<String>,
    /// How often the range held the delivery.
    pub percent_held: u64,
}

impl BacktestParts {
    pub fn of(it: Backtest) -> BacktestParts {
        let mean = |days: u64, lines: u64| {
            fixed(Decimal((Decimal::whole(days).0 as u64 / lines.max(1)) as i64), 1)
        };
        let is_comparable = it.with_due_date * 5 >= it.forecasts * 4;
        BacktestParts {
            days_off: mean(it.days_off, it.forecasts),
            due_days_off: is_comparable.then(|| mean(it.due_days_off, it.with_due_date)),
            percent_held: (it.in_range * 100 + it.forecasts / 2) / it.forecasts.max(1),
        }
    }
}
