//! Accounts for all the money that was ordered.

use milepost_model::{Day, money::Money};

use super::{
    accumulator::Accumulator,
    batch::LineBatch,
    sales::{BookingDate, MovementKind},
};
use crate::{block::CURRENCY, line::Line};

/// `ordered` equals the sum of all the others.
#[derive(Debug, Default)]
pub struct TieOut {
    pub ordered: Money,
    pub booked: Money,
    pub cancelled: Money,
    pub refunded: Money,
    pub undated: Money,
    pub after_as_of: Money,
    pub other_currencies: Money,
}

/// It needs lines as they stand after their last event, to see the money that is still to come.
pub struct TieOutAccumulator {
    as_of: Day,
    currency: Option<u32>,
    sums: TieOut,
}

impl TieOutAccumulator {
    pub fn new(as_of: Day, currency: Option<u32>) -> TieOutAccumulator {
        TieOutAccumulator { as_of, currency, sums: TieOut::default() }
    }

    #[inline(always)]
    fn add_line(&mut self, at_last: Line) {
        let (amount, line) = (at_last.amount().unwrap_or(Money::ZERO), at_last.on(self.as_of));
        let sums = &mut self.sums;
        sums.ordered += amount;
        if self.currency.is_some_and(|currency| line.code(CURRENCY) != currency) {
            sums.other_currencies += amount;
        } else if !line.exists() || line.reached(0) != at_last.reached(0) {
            sums.after_as_of += amount;
        } else if line.reached(0).is_none() {
            sums.undated += amount;
        } else {
            BookingDate::ORDER.movements(line, |movement| {
                sums.booked += movement.amount;
                match movement.kind {
                    MovementKind::Sale => {}
                    MovementKind::Cancellation => sums.cancelled -= movement.amount,
                    MovementKind::Refund => sums.refunded -= movement.amount,
                }
            });
        }
    }
}

impl Accumulator for TieOutAccumulator {
    type Output = TieOut;

    fn add(&mut self, batch: &LineBatch) {
        batch.for_each(|line| self.add_line(line));
    }

    fn merge(&mut self, later: Self) {
        let (sums, later) = (&mut self.sums, later.sums);
        sums.ordered += later.ordered;
        sums.booked += later.booked;
        sums.cancelled += later.cancelled;
        sums.refunded += later.refunded;
        sums.undated += later.undated;
        sums.after_as_of += later.after_as_of;
        sums.other_currencies += later.other_currencies;
    }

    fn finish(self) -> TieOut {
        self.sums
    }
}
