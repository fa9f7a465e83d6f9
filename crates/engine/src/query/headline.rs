//! The year's sales so far, beside last year's.

use milepost_model::{
    Day, Decimal,
    report::{
        balances::{Balances, Span},
        overview::{Sales, SalesHeadline},
    },
};

use super::{
    balances,
    picks::{Orders, Picks},
    sales::{Booker, Reason},
    scope::Scope,
};

pub fn report(scope: &Scope, balances: &Balances) -> Option<SalesHeadline> {
    let last = balances.periods.last()?.last;
    let first = last.period_start(12, scope.year_start());
    let assumed_dates =
        balances.periods.iter().any(|span| span.assumed_dates && span.first >= first);
    let span = Span { assumed_dates, ..balances::span(scope, first, last, 1) };
    let end = last.last_day().min(scope.as_of);
    let (year, month, day) = span.runs_to.ymd();
    let a_year_before = Day::from_ymd(year - 1, month, day)
        .filter(|_| span.unfinished)
        .unwrap_or(last.plus(-12).last_day());
    let [now, before] =
        sales_in(scope, [(first.first_day(), end), (first.plus(-12).first_day(), a_year_before)]);
    Some(SalesHeadline {
        span,
        now,
        last_year: (first.plus(-12) >= scope.data.first_sales_month).then_some(before),
    })
}

/// The sales from one day to another.
#[derive(Clone, Copy, Default)]
struct Sum {
    amount: i64,
    quantity: i64,
    /// Of the lines that weren't cancelled by the last day.
    orders: Orders,
    standing: i64,
}

fn sales_in(scope: &Scope, ranges: [(Day, Day); 2]) -> [Sales; 2] {
    let booker = Booker::new(scope);
    let mut sums = ranges
        .map(|range| Sum::default().with_movements(&scope.monthly, Booker::At(0), range, |_| true));
    // An order is counted by its lines.
    let shares = scope.unallocated.parts().map(|part| (part, false));
    for (part, counts) in shares.chain(scope.history.parts().map(|part| (part, true))) {
        let reversed =
            part.narrowed(|line| line.cancelled().is_some() | !line.block.refunds.is_empty());
        for (sum, range) in sums.iter_mut().zip(ranges) {
            let more = sum.with_sales(&booker.lines_in(&part, range), range.1);
            *sum = Sum { orders: if counts { more.orders } else { sum.orders }, ..more };
            *sum = sum.with_movements(&reversed, booker, range, |reason| reason != Reason::Sale);
        }
    }
    sums.map(|sum| Sales {
        amount: Decimal(sum.amount),
        quantity: Decimal(sum.quantity),
        orders: sum.orders.count.into(),
        average_order: Decimal::rounded(sum.standing.into(), sum.orders.count.into())
            .ok()
            .filter(|_| scope.data.amount_rule.is_some()),
    })
}

impl Sum {
    fn with_sales(self, booked: &Picks, last_day: Day) -> Sum {
        booked.fold(self, |sum, line| {
            let (stands, amount) =
                (line.on(last_day).cancelled().is_none(), line.amount().unwrap_or(0));
            Sum {
                amount: sum.amount + amount,
                quantity: sum.quantity + line.quantity().unwrap_or(0),
                orders: sum.orders.with(line, stands),
                standing: sum.standing + amount * i64::from(stands),
            }
        })
    }

    fn with_movements(
        mut self,
        lines: &Picks,
        booker: Booker,
        (from, to): (Day, Day),
        counts: fn(Reason) -> bool,
    ) -> Sum {
        lines.each(|line| {
            booker.movements(line, |movement| {
                if (from..=to).contains(&movement.day) && counts(movement.reason) {
                    self.amount += movement.amount;
                    self.quantity += movement.quantity;
                }
            })
        });
        self
    }
}
