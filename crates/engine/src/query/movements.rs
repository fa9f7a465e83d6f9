//! Every movement in scope as plain columns, since what balances show depends on all of them.

use std::rc::Rc;

use milepost_ingest::packed::NONE;
use milepost_model::query::Measure;

use super::{
    sales::{self, Booker, Reason},
    scope::Scope,
};
use crate::hot;

pub struct Movements {
    /// Of the settled lines, and of the rest.
    parts: [Part; 2],
    /// The month index of the first movement, and of the last sale.
    pub first: Option<usize>,
    pub last_sale: Option<usize>,
    /// By month index, whether some reversal's date was assumed.
    pub assumed: Vec<bool>,
}

struct Part {
    groups: Rc<Vec<u32>>,
    months: Vec<u16>,
    values: Vec<i64>,
}

impl Movements {
    pub fn of(scope: &Scope, measure: Measure) -> Movements {
        let (data, [settled, others]) = (scope.data, scope.history.halves());
        let (booked_at, is_amount) = (Booker::new(scope).milestone(), measure == Measure::Amount);
        let (mut months, mut values) =
            (Vec::with_capacity(settled.count()), Vec::with_capacity(settled.count()));
        settled.gather(&mut months, |block| data.months_of(&block.days[booked_at]));
        settled.gather(&mut values, |block| {
            let values = if is_amount { &block.amount[..] } else { &block.quantity[..] };
            move |index| if values[index] == NONE { 0 } else { values[index] }
        });
        let mut assumed = vec![false; data.months_through(scope.as_of)];
        let mut has_sale = assumed.clone();
        let seen = &mut has_sale[..];
        hot::each_pair(&months, &months, move |month, _| seen[usize::from(month)] = true);
        let sales = Part { groups: settled.codes(scope.group), months, values };

        let (mut groups, mut months, mut values) = (Vec::new(), Vec::new(), Vec::new());
        sales::each_movement(scope, &others, |line, movement| {
            let month = data.month_index(movement.day);
            groups.push(line.code(scope.group));
            months.push(month as u16);
            values.push(if is_amount { movement.amount } else { movement.quantity });
            assumed[month] |= sales::has_assumed_date(line, movement);
            has_sale[month] |= movement.reason == Reason::Sale;
        });
        Movements {
            parts: [sales, Part { groups: groups.into(), months, values }],
            // Nothing is reversed before it is sold.
            first: has_sale.iter().position(|&sold| sold),
            last_sale: has_sale.iter().rposition(|&sold| sold),
            assumed,
        }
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
        for Part { groups, months, values } in &self.parts {
            for (start, values) in (0..).step_by(hot::STRETCH).zip(values.chunks(hot::STRETCH)) {
                take = walk(&groups[start..], &months[start..], values, take);
            }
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
