//! The report on screen.

use std::sync::Arc;

use milepost_model::{
    Decimal, Query,
    inventory::Inventory,
    query::{DateRange, LagUnit},
    report::{
        Member, Report, Tally, View,
        causes::Causes,
        lags::{Estimate, Step},
        period::{ReportPeriod, Window},
    },
    selection::{LineSet, Selection},
};
use milepost_words::{self as words, labels, page::format};

/// A report with what it answers. Views draw from this alone, so its indexes always agree.
pub struct Shown {
    pub query: Query,
    pub inventory: Arc<Inventory>,
    pub report: Report,
}

impl Shown {
    /// A selection, such as a backlog, can hold lines where none passes the date filter.
    pub fn has_grid(&self) -> bool {
        let selected = self.query.lines.selection.set != LineSet::All;
        matches!(self.report.view, View::Orders) && (self.report.lines > 0 || selected)
    }

    /// Only the Overview and the scorecard have one.
    pub fn period(&self) -> Option<&ReportPeriod> {
        match &self.report.view {
            View::Overview(overview) => Some(&overview.period),
            View::Scorecard(scorecard) => Some(&scorecard.period),
            _ => None,
        }
    }

    /// `Q1 2025`, or nothing on a tab that has no period.
    pub fn period_name(&self) -> String {
        let name = |period| words::page::period::own_name(period, self.query.calendar());
        self.period().map(name).unwrap_or_default()
    }

    /// The name of a period that this one is compared with.
    pub fn earlier_name(&self, Window { from, to, .. }: Window) -> String {
        let kind = self.period().map(|period| period.kind).unwrap_or_default();
        words::page::period::name(kind, from, to, self.query.calendar())
    }

    /// The order dates that the period keeps, besides what the date filter does.
    pub fn cohort(&self) -> DateRange {
        let own = self.period().filter(|period| period.now.only_ordered.is_none());
        own.map(|period| period.now.cohort()).unwrap_or_default()
    }

    /// `Ordered in Q1 2025`
    pub fn cohort_name(&self) -> String {
        match self.cohort().is_set() {
            true => words::page::period::ordered_in(&self.period_name()),
            false => words::page::common::order_dates_covered(self.query.dates),
        }
    }

    /// Those lines of a set that were ordered in the period.
    pub fn in_cohort(&self, set: LineSet) -> Selection {
        Selection { ordered: self.cohort(), ..set.into() }
    }

    pub fn has_amounts(&self) -> bool {
        self.inventory.amount_rule.is_some()
    }

    pub fn currency(&self) -> Option<&str> {
        let only = self.inventory.currencies.first().map(|count| count.currency.as_str());
        self.query.currency.as_deref().or(only).filter(|currency| !currency.is_empty())
    }

    pub fn lag_unit(&self) -> LagUnit {
        self.query.lag.unit
    }

    /// The name of the milestone at this index.
    pub fn milestone(&self, index: usize) -> String {
        let milestone = self.inventory.milestones.get(index);
        milestone.map(|it| labels::milestone(&self.inventory, it)).unwrap_or_default()
    }

    /// The name of one value of what the lines are grouped by.
    pub fn member(&self, member: &Member) -> String {
        labels::member(&self.inventory, &self.query.group, member)
    }

    /// The name of a status in a path.
    pub fn status(&self, name: &str) -> String {
        labels::status(&self.inventory, name).to_owned()
    }

    /// `Order → Ship`
    pub fn step(&self, step: Step) -> String {
        words::page::common::step(&self.milestone(step.from), &self.milestone(step.to))
    }

    /// `3 days`
    pub fn lag(&self, lag: u32) -> String {
        format::lag(lag, self.lag_unit())
    }

    /// `3 days`, `at least 3 days` or `too early`
    pub fn estimate(&self, estimate: Estimate) -> String {
        words::reports::estimate(estimate, self.lag_unit())
    }

    /// `1,234.50 EUR`
    pub fn money(&self, amount: Decimal) -> String {
        format::money_in(amount, self.currency())
    }

    /// `12 lines · 1,234.50 EUR`
    pub fn tally(&self, tally: Tally) -> String {
        match self.has_amounts() {
            true => words::page::common::lines_and_value(tally.lines, &self.money(tally.amount)),
            false => words::page::common::lines(tally.lines),
        }
    }
}

/// The Overview's findings, which come after its report.
pub struct Findings {
    pub subject: Subject,
    pub causes: Causes,
}

/// What findings are about.
#[derive(Clone)]
pub struct Subject {
    pub query: Query,
    pub inventory: Arc<Inventory>,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Subject) -> bool {
        self.query == other.query && Arc::ptr_eq(&self.inventory, &other.inventory)
    }
}
