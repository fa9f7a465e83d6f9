//! The period that the Overview and the scorecard are about.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Month, date_range::DateRange};

/// A filter on order dates takes its place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PeriodQuery {
    pub kind: PeriodKind,
    /// A month in the period, or the last of a year to date. `None` is the latest.
    pub month: Option<Month>,
    /// The days of a [`PeriodKind::Range`].
    pub days: DateRange,
    pub against: Comparison,
}

impl PeriodQuery {
    /// `view` is the stored view that this was read from. Milepost writes every part of one, so a view
    /// with the others and no period is from before there were periods, and not written by hand.
    pub(crate) fn keep_meaning_of(&mut self, view: &Value) {
        let has = |part: &str| view.get(part).is_some();
        if ["dates", "lag", "balance", "lines"].into_iter().all(has) && !has("period") {
            self.kind = PeriodKind::BEFORE_PERIODS;
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PeriodKind {
    /// The latest month with enough in it, or else such a quarter or year, or else all time.
    #[default]
    Latest,
    Month,
    Quarter,
    Year,
    YearToDate,
    Range,
    All,
}

impl PeriodKind {
    /// What the Overview showed when it had no period. The views of that time keep it.
    pub const BEFORE_PERIODS: PeriodKind = PeriodKind::YearToDate;

    /// How many months it has, where that is fixed.
    pub fn months(self) -> Option<i32> {
        match self {
            PeriodKind::Month => Some(1),
            PeriodKind::Quarter => Some(3),
            PeriodKind::Year => Some(12),
            _ => None,
        }
    }
}

/// What a change is measured from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    #[default]
    PeriodBefore,
    YearEarlier,
}
