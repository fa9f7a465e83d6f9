//! The lines that are in no month's sales, for want of a date.

use super::booking::BookingDate;
use crate::{
    aggregate::{accumulator::Accumulator, batch::LineBatch, total::Total},
    dataset::LineKind,
    line::Line,
};

/// A line isn't undated if it has yet to reach the booking milestone, or was cancelled before it.
pub fn undated<'b>(booking: BookingDate, batch: &'b LineBatch) -> LineBatch<'b> {
    let milestone = booking.milestone();
    let is_not_sold = move |line: Line| {
        milestone > 0 && (line.is_open() && line.stage() < milestone || line.cancelled().is_some())
    };
    batch.unsettled().filter(|line| booking.day(line).is_none() && !is_not_sold(line))
}

pub struct UndatedAccumulator {
    booking: BookingDate,
    total: Total,
}

impl UndatedAccumulator {
    pub fn new(booking: BookingDate) -> UndatedAccumulator {
        UndatedAccumulator { booking, total: Total::default() }
    }
}

impl Accumulator for UndatedAccumulator {
    type Output = Total;

    fn add(&mut self, batch: &LineBatch) {
        if batch.kind != LineKind::MonthlySales {
            self.total.add(&undated(self.booking, batch));
        }
    }

    fn merge(&mut self, later: Self) {
        self.total += later.total;
    }

    fn finish(self) -> Total {
        self.total
    }
}
