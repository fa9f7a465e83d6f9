//! What the analyst is looking at: one plain value, mirrored in the URL fragment.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::date_range::DateRange;
use crate::{
    Day, FiscalCalendar, MilestoneKey, Weeks,
    period::PeriodQuery,
    scorecard::ScorecardQuery,
    selection::{LineSet, LinesQuery},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Query {
    pub tab: Tab,
    /// `None` is the latest event that is not after today.
    pub as_of: Option<Day>,
    /// Needed where the files have several.
    pub currency: Option<String>,
    /// A line must pass all of them.
    pub filters: Vec<Filter>,
    /// Keeps lines by order date. In balances and backlog it only narrows the months shown.
    pub dates: DateRange,
    pub group: Dimension,
    /// The month, 1 to 12, in which years and quarters begin.
    pub year_start: u8,
    pub weeks: Weeks,
    pub period: PeriodQuery,
    pub scorecard: ScorecardQuery,
    pub lag: LagQuery,
    pub balance: BalanceQuery,
    pub lines: LinesQuery,
}

impl Default for Query {
    fn default() -> Query {
        Query {
            tab: Tab::default(),
            as_of: None,
            currency: None,
            filters: Vec::new(),
            dates: DateRange::default(),
            group: Dimension::default(),
            year_start: 1,
            weeks: Weeks::default(),
            period: PeriodQuery::default(),
            scorecard: ScorecardQuery::default(),
            lag: LagQuery::default(),
            balance: BalanceQuery::default(),
            lines: LinesQuery::default(),
        }
    }
}

impl Query {
    pub fn calendar(&self) -> FiscalCalendar {
        FiscalCalendar { year_start: self.year_start.clamp(1, 12), weeks: self.weeks }
    }

    /// Whether it groups or filters by this dimension.
    pub fn uses(&self, dimension: &Dimension) -> bool {
        let filters_by = |it: &Filter| it.dimension == *dimension && !it.values.is_empty();
        self.group == *dimension || self.filters.iter().any(filters_by)
    }

    /// Whether what it shows is made of the statuses' own words.
    pub fn shows_statuses(&self) -> bool {
        let is_by_status = |it: &Filter| it.dimension.is_hindsight() && !it.values.is_empty();
        let selects = matches!(self.lines.selection.set, LineSet::Passage(_));
        self.tab == Tab::Paths
            || self.tab == Tab::Orders && selects
            || self.group.is_hindsight()
            || self.filters.iter().any(is_by_status)
    }

    /// Groups by another dimension, and drops whatever names members of the one before.
    pub fn regroup(&mut self, group: Dimension) {
        self.group = group;
        self.lag.compare.clear();
        self.balance.search.clear();
        if self.lines.selection.member.is_some() || !self.lines.selection.except.is_empty() {
            self.lines.selection = Default::default();
        }
    }

    /// Keeps only the lines with this value, in place of any other filter on its dimension.
    pub fn filter_to(&mut self, dimension: &Dimension, key: &str) {
        self.filters.retain(|filter| filter.dimension != *dimension);
        let values = vec![key.to_owned()].into();
        self.filters.push(Filter { dimension: dimension.clone(), values });
    }

    pub fn is_filtered(&self) -> bool {
        self.filters.iter().any(|filter| !filter.values.is_empty()) || self.dates.is_set()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    #[default]
    Overview,
    Scorecard,
    Lags,
    Paths,
    Balances,
    OpenOrders,
    Orders,
    Data,
    OnTime,
}

/// Something to filter or group lines by.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dimension {
    #[default]
    Product,
    Customer,
    Attribute(String),
    /// The statuses that a line has had, in order of time.
    Path,
    /// Its latest status, as written.
    CurrentStatus,
    /// How often it has had this status, which is no milestone.
    Status(String),
}

impl Dimension {
    /// Whether a line gets its value from what happens to it, so that it is known only after the
    /// fact. A finished line's value is no guide to an open line's, which may yet change.
    pub fn is_hindsight(&self) -> bool {
        matches!(self, Dimension::Path | Dimension::CurrentStatus | Dimension::Status(_))
    }
}

/// Keeps the lines that have any of these values, given by [`crate::report::Member::key`].
/// With no values it keeps every line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Filter {
    pub dimension: Dimension,
    /// Shared, as there can be many thousands and queries are copied freely.
    pub values: Arc<Vec<String>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LagQuery {
    /// A milestone's key; `None` is the first.
    pub from: Option<MilestoneKey>,
    /// A milestone's key; `None` is the last.
    pub to: Option<MilestoneKey>,
    pub unit: LagUnit,
    pub sort: LagSort,
    pub ascending: bool,
    /// Keys of the groups whose "share done" curves are compared. Empty is the three largest.
    pub compare: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LagUnit {
    #[default]
    Days,
    WorkingDays,
    /// Elapsed hours, rounded up.
    Hours,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LagSort {
    #[default]
    Lines,
    P50,
    P90,
    Mean,
    Waiting,
    Name,
}

impl LagSort {
    pub fn is_by_lag(self) -> bool {
        matches!(self, LagSort::P50 | LagSort::P90 | LagSort::Mean)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BalanceQuery {
    pub measure: Measure,
    pub period: Period,
    pub never_reset: bool,
    pub booking: Booking,
    /// Only groups whose key or name holds this text get a series; the rest are "other".
    pub search: String,
    pub stacked: bool,
    pub last_year: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    #[default]
    Amount,
    Quantity,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    #[default]
    Month,
    Quarter,
    Year,
}

impl Period {
    pub fn months(self) -> i32 {
        match self {
            Period::Month => 1,
            Period::Quarter => 3,
            Period::Year => 12,
        }
    }
}

/// The date that puts a sale in a month.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Booking {
    #[default]
    Order,
    Milestone(MilestoneKey),
    Earliest,
}
