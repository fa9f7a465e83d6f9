//! Every movement in scope as plain columns, since what balances show depends on all of them.

use milepost_model::{query::Measure, report::Tally};
use milepost_store::packed::NONE;

use super::{
    open,
    picks::Picks,
    sales::{self, Booker, Reason},
    scope::Scope,
};
use crate::hot;

pub struct Movements<'s> {
    scope: &'s Scope<'s>,
    pub measure: Measure,
    groups: Vec<u32>,
    months: Vec<u16>,
    values: Vec<i64>,
    /// By month index, whether something was sold, and whether some reversal's date was assumed.
    pub has_sale: Vec<bool>,
    pub assumed: Vec<bool>,
    /// The lines that make none.
    pub undated: Tally,
}

impl<'s> Movements<'s> {
    /// It starts with the sales that aren't lines', and has yet to be given the scope's history.
    pub fn new(scope: &'s Scope<'s>) -> Movements<'s> {
        let (data, room) = (scope.data, scope.history.count() * 9 / 8);
        let by_month = vec![false; data.months_through(scope.as_of)];
        let mut movements = Movements {
            scope,
            measure: data
                .amount_rule
                .as_ref()
                .map_or(Measure::Quantity, |_| scope.query.balance.measure),
            groups: Vec::with_capacity(room),
            months: Vec::with_capacity(room),
            values: Vec::with_capacity(room),
            has_sale: by_month.clone(),
            assumed: by_month,
            undated: Tally::default(),
        };
        movements.add_each(&scope.monthly, Booker::At(0));
        if movements.measure == Measure::Amount {
            scope.unallocated.parts().for_each(|part| movements.add(&part));
            movements.undated.lines = 0;
        }
        movements
    }

    #[inline(never)]
    pub fn add(&mut self, part: &Picks<'s>) {
        let (data, booker, [settled, others]) =
            (self.scope.data, Booker::new(self.scope), part.halves());
        let (start, is_amount) = (self.months.len(), self.measure == Measure::Amount);
        settled.gather(&mut self.months, |block| data.months_of(&block.days[booker.milestone()]));
        settled.gather(&mut self.values, |block| {
            let values = if is_amount { &block.amount[..] } else { &block.quantity[..] };
            move |index| if values[index] == NONE { 0 } else { values[index] }
        });
        self.groups.extend_from_slice(&settled.codes(self.scope.group));
        let (months, has_sale) = (&self.months[start..], &mut self.has_sale[..]);
        hot::each_pair(months, months, move |month, _| has_sale[usize::from(month)] = true);
        part.warm(|block| &block.cancel);
        self.add_each(&others, booker);
        self.undated = open::sum([&self.undated, &sales::undated(booker, part).tally()]);
    }

    fn add_each(&mut self, lines: &Picks<'s>, booker: Booker) {
        lines.each(|line| {
            booker.movements(
                line,
                #[inline(always)]
                |movement| {
                    let month = self.scope.data.month_index(movement.day);
                    self.groups.push(line.code(self.scope.group));
                    self.months.push(month as u16);
                    self.values.push(match self.measure {
                        Measure::Amount => movement.amount,
                        Measure::Quantity => movement.quantity,
                    });
                    self.assumed[month] |= sales::has_assumed_date(line, movement);
                    self.has_sale[month] |= movement.reason == Reason::Sale;
                },
            )
        });
    }

    /// Gives `take` each one's group, month index and value.
    #[inline(always)]
    pub fn each<F: FnMut(usize, usize, i64)>(&self, mut take: F) {
        #[inline(never)]
        fn walk<F: FnMut(usize, usize, i64)>(
            groups: &[u32],
            months: &[u16],
            values: &[i64],
            mut take: F,
        ) -> F {
            for ((&group, &month), &value) in groups.iter().zip(months).zip(values) {
                take(group as usize, month.into(), value);
            }
            take
        }
        for (start, values) in (0..).step_by(hot::STRETCH).zip(self.values.chunks(hot::STRETCH)) {
            take = walk(&self.groups[start..], &self.months[start..], values, take);
        }
    }
}

/// Sums that tell nothing from zero, without a branch.
pub struct Sums(Vec<Sum>);

#[derive(Clone, Default)]
pub struct Sum {
    value: i64,
    has_terms: bool,
}

impl Sums {
    pub fn new(count: usize) -> Sums {
        Sums(vec![Sum::default(); count])
    }

    pub fn cells(&mut self) -> &mut [Sum] {
        &mut self.0
    }

    pub fn finish(self) -> Vec<Option<i64>> {
        self.0.into_iter().map(|sum| sum.has_terms.then_some(sum.value)).collect()
    }
}

impl Sum {
    #[inline(always)]
    pub fn add(&mut self, value: i64) {
        *self = Sum { value: self.value + value, has_terms: true };
    }
}
