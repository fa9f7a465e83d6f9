//! The sales between two days.

use std::ops::RangeInclusive;

use milepost_model::{
    Day, Decimal,
    money::{Money, Quantity},
    query::DateRange,
    report::overview::Sales,
};

use super::booking::{BookingDate, MovementKind};
use crate::{
    aggregate::{
        accumulator::{Accumulator, merge_cells},
        batch::LineBatch,
        order_count::OrderCount,
    },
    dataset::LineKind,
};

/// Gives the [`Sales`] of each of `N` periods.
pub struct SalesAccumulator<const N: usize> {
    booking: BookingDate,
    periods: [RangeInclusive<Day>; N],
    sums: [PeriodSums; N],
}

#[derive(Clone, Copy, Default)]
struct PeriodSums {
    amount: Money,
    quantity: Quantity,
    /// The orders with a line that was booked in the period and not cancelled by its end.
    orders: OrderCount,
    /// What those lines are worth.
    order_value: Money,
}

impl<const N: usize> SalesAccumulator<N> {
    pub fn new(booking: BookingDate, periods: [RangeInclusive<Day>; N]) -> SalesAccumulator<N> {
        SalesAccumulator { booking, periods, sums: [PeriodSums::default(); N] }
    }
}

impl<const N: usize> Accumulator for SalesAccumulator<N> {
    type Output = [Sales; N];

    fn add(&mut self, batch: &LineBatch) {
        let booking = self.booking.for_kind(batch.kind);
        let maybe_reversed =
            if batch.block.refunds.is_empty() { batch.cancelled() } else { batch.unsettled() };
        for (sums, days) in self.sums.iter_mut().zip(&self.periods) {
            let before = *sums;
            *sums = before.with_sales(&booked_in(batch, booking, days), *days.end());
            match batch.kind {
                LineKind::Order => {}
                // The order is counted by its own lines, and this is part of its value.
                LineKind::Unallocated => sums.orders = before.orders,
                LineKind::MonthlySales => {
                    (sums.orders, sums.order_value) = (before.orders, before.order_value);
                }
            }
            sums.add_reversals(&maybe_reversed, booking, days);
        }
    }

    fn merge(&mut self, later: Self) {
        merge_cells(&mut self.sums, later.sums, |sums, later| {
            sums.amount += later.amount;
            sums.quantity += later.quantity;
            sums.orders.merge(later.orders);
            sums.order_value += later.order_value;
        });
    }

    fn finish(self) -> [Sales; N] {
        self.sums.map(|sums| {
            let (orders, value) = (sums.orders.finish(), sums.order_value.ten_thousandths());
            Sales {
                amount: sums.amount.into(),
                quantity: sums.quantity.into(),
                orders,
                average_order: Decimal::rounded(value.into(), orders.into()).ok(),
            }
        })
    }
}

fn booked_in<'a>(
    batch: &LineBatch<'a>,
    booking: BookingDate,
    days: &RangeInclusive<Day>,
) -> LineBatch<'a> {
    match booking {
        BookingDate::Milestone(milestone) => batch
            .reaching(milestone, DateRange { from: Some(*days.start()), to: Some(*days.end()) }),
        BookingDate::Earliest => {
            batch.filter(|line| booking.day(line).is_some_and(|day| days.contains(&day)))
        }
    }
}

impl PeriodSums {
    fn with_sales(self, booked: &LineBatch, last_day: Day) -> PeriodSums {
        booked.fold(self, move |sums, line| {
            let stands = line.on(last_day).cancelled().is_none();
            let amount = line.amount().unwrap_or(Money::ZERO);
            PeriodSums {
                amount: sums.amount + amount,
                quantity: sums.quantity + line.quantity().unwrap_or(Quantity::ZERO),
                orders: sums.orders.with(line, stands),
                order_value: sums.order_value
                    + std::hint::select_unpredictable(stands, amount, Money::ZERO),
            }
        })
    }

    fn add_reversals(
        &mut self,
        lines: &LineBatch,
        booking: BookingDate,
        days: &RangeInclusive<Day>,
    ) {
        lines.for_each(|line| {
            booking.movements(line, |movement| {
                if movement.kind != MovementKind::Sale && days.contains(&movement.day) {
                    self.amount += movement.amount;
                    self.quantity += movement.quantity;
                }
            })
        });
    }
}
