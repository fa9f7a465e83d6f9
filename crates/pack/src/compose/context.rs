//! The names and units that every part of a pack needs.

use std::ops::RangeInclusive;

use milepost_model::{
    Decimal, FiscalCalendar, Month, Query,
    pack::PackFigures,
    query::{Dimension, Measure},
    report::{
        Member, Tally,
        lags::Step,
        period::{ReportPeriod, Window},
    },
};
use milepost_words::{self as words, labels, pack as said, page::format};

use crate::cell::Cell;

/// A chart goes back at least this far, so that it has the same month a year earlier.
const MONTHS_BACK: i32 = 12;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub figures: &'a PackFigures,
    pub query: &'a Query,
    pub period: &'a ReportPeriod,
}

impl<'a> Context<'a> {
    pub fn new(figures: &'a PackFigures) -> Context<'a> {
        Context { figures, query: &figures.request.query, period: &figures.overview.period }
    }

    pub fn calendar(self) -> FiscalCalendar {
        self.query.calendar()
    }

    pub fn period_name(self) -> String {
        words::page::period::own_name(self.period, self.calendar())
    }

    pub fn earlier_name(self, Window { from, to, .. }: Window) -> String {
        words::page::period::name(self.period.kind, from, to, self.calendar())
    }

    /// The months that the period touches.
    pub fn months(self) -> RangeInclusive<Month> {
        self.calendar().month_of(self.period.from)..=self.calendar().month_of(self.period.to)
    }

    /// Those of some months that a chart shows.
    pub fn charted<T>(self, months: impl Iterator<Item = (Month, T)>) -> Vec<(Month, T)> {
        let (first, last) = self.months().into_inner();
        let shown = first.min(last.plus(-MONTHS_BACK))..=last;
        months.filter(|(month, _)| shown.contains(month)).collect()
    }

    pub fn has_amounts(self) -> bool {
        self.figures.inventory.amount_rule.is_some()
    }

    pub fn currency(self) -> Option<&'a str> {
        let only = self.figures.inventory.currencies.first().map(|count| count.currency.as_str());
        self.query.currency.as_deref().or(only).filter(|currency| !currency.is_empty())
    }

    pub fn money(self, amount: Decimal) -> String {
        format::money_in(amount, self.currency())
    }

    /// Empty where the files have no amounts.
    pub fn value(self, amount: Decimal) -> Cell {
        if self.has_amounts() { Cell::money(amount) } else { Cell::Empty }
    }

    pub fn tally(self, tally: Tally) -> String {
        said::tally(tally.lines, self.has_amounts().then(|| self.money(tally.amount)).as_deref())
    }

    /// Quantity, where the files have no amounts.
    pub fn measure(self) -> Measure {
        self.figures.balances.measure
    }

    pub fn sold(self, sales: Option<Decimal>) -> Cell {
        let is_money = self.measure() == Measure::Amount;
        sales.map_or(Cell::Empty, if is_money { Cell::money } else { Cell::Exact })
    }

    pub fn sold_in_words(self, sales: Decimal) -> String {
        if self.measure() == Measure::Amount { self.money(sales) } else { format::exact(sales) }
    }

    /// A subtitle for a table of money.
    pub fn with_currency(self, subtitle: String) -> String {
        format::side_by_side([subtitle].into_iter().chain(self.currency().map(str::to_owned)))
    }

    pub fn milestone(self, index: usize) -> String {
        let inventory = &self.figures.inventory;
        inventory
            .milestones
            .get(index)
            .map(|it| labels::milestone(inventory, it))
            .unwrap_or_default()
    }

    pub fn step(self, step: Step) -> String {
        words::page::common::step(&self.milestone(step.from), &self.milestone(step.to))
    }

    pub fn label(self, group: &Dimension, member: &Member) -> String {
        labels::member(&self.figures.inventory, group, member)
    }

    /// With its key, if another of those listed has the same name.
    pub fn name(self, group: &Dimension, member: &Member, listed: &[&Member]) -> Cell {
        let is_namesake = |it: &&Member| it.key != member.key && it.label() == member.label();
        Cell::Text(match listed.iter().any(is_namesake) {
            true => words::page::common::name_and_key(member.label(), &member.key),
            false => self.label(group, member),
        })
    }

    /// A row for each group, then one for all the others, and last the total.
    pub fn group_rows<'t, T>(
        self,
        group: &Dimension,
        groups: impl IntoIterator<Item = &'t (Member, T)>,
        other: Option<&'t (u64, T)>,
        total: &'t T,
    ) -> Vec<(Cell, &'t T)> {
        let groups: Vec<_> = groups.into_iter().collect();
        let members: Vec<&Member> = groups.iter().map(|(member, _)| member).collect();
        let own = groups.iter().map(|(member, item)| (self.name(group, member, &members), item));
        let other = other.map(|(count, item)| (Cell::Text(said::others(*count)), item));
        own.chain(other).chain([(Cell::text(said::TOTAL), total)]).collect()
    }
}

pub fn heading(group: &Dimension) -> String {
    words::page::common::dimension(group)
}
