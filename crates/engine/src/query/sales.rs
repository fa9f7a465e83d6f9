//! What each line adds to a month's sales or takes from them, and the balances that follow.

use milepost_model::{Balance, Day, Decimal, Month, query::Booking, report::quality::Oddity};

use super::{picks::Picks, scope::Scope};
use crate::line::Line;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Sale,
    Cancellation,
    Refund,
}

#[derive(Debug, Clone, Copy)]
pub struct Movement {
    pub reason: Reason,
    pub day: Day,
    pub amount: i64,
    pub quantity: i64,
}

/// The date that puts a sale in a month.
#[derive(Debug, Clone, Copy)]
pub enum Booker {
    At(usize),
    Earliest,
}

impl Booker {
    pub fn new(scope: &Scope) -> Booker {
        match &scope.query.balance.booking {
            Booking::Order => Booker::At(0),
            Booking::Milestone(key) => Booker::At(scope.milestone(Some(key)).unwrap_or(0)),
            Booking::Earliest => Booker::Earliest,
        }
    }

    #[inline(always)]
    pub fn day(self, line: Line) -> Option<Day> {
        match self {
            Booker::At(milestone) => line.reached(milestone),
            Booker::Earliest => {
                (0..line.block.days.len()).filter_map(|milestone| line.reached(milestone)).min()
            }
        }
    }

    /// The milestone that dates a settled line's sale, which is its only movement.
    pub fn milestone(self) -> usize {
        if let Booker::At(milestone) = self { milestone } else { 0 }
    }

    /// The lines that were booked from one day to another.
    pub fn lines_in<'a>(self, lines: &Picks<'a>, (from, to): (Day, Day)) -> Picks<'a> {
        match self {
            Booker::At(milestone) => lines.reaching(milestone, from, to),
            _ => lines.narrowed(|line| self.day(line).is_some_and(|day| from <= day && day <= to)),
        }
    }

    /// A cancellation takes back whatever a refund hasn't already.
    #[inline(always)]
    pub fn movements(self, line: Line, mut take: impl FnMut(Movement)) {
        let Some(day) = self.day(line) else { return };
        let (mut amount, quantity) = (line.amount().unwrap_or(0), line.quantity().unwrap_or(0));
        take(Movement { reason: Reason::Sale, day, amount, quantity });
        let cancelled = line.cancelled();
        if !line.block.refunds.is_empty()
            && let Some(refund) = line
                .refund()
                .filter(|refund| cancelled.is_none_or(|cancelled| refund.day < cancelled))
        {
            take(Movement {
                reason: Reason::Refund,
                day: refund.day.max(day),
                amount: -refund.amount,
                quantity: 0,
            });
            amount -= refund.amount;
        }
        if let Some(cancelled) = cancelled {
            take(Movement {
                reason: Reason::Cancellation,
                day: cancelled.max(day),
                amount: -amount,
                quantity: -quantity,
            });
        }
    }
}

/// Every movement in scope, with the line that made it.
pub fn each_movement<'a>(scope: &Scope<'a>, mut take: impl FnMut(Line<'a>, Movement)) {
    let booker = Booker::new(scope);
    for (picks, booker) in
        [(&scope.history, booker), (&scope.unallocated, booker), (&scope.monthly, Booker::At(0))]
    {
        picks.each(|line| {
            booker.movements(
                line,
                #[inline(always)]
                |movement| take(line, movement),
            )
        });
    }
}

/// The lines in no month. Those that merely haven't reached the booking milestone yet aren't.
pub fn undated<'a>(booker: Booker, lines: &Picks<'a>) -> Picks<'a> {
    let is_pending = |line: Line, milestone: usize| {
        milestone > 0 && (line.is_open() && line.stage() < milestone || line.cancelled().is_some())
    };
    lines
        .unsettled()
        .narrowed(|line| booker.day(line).is_none() && !is_pending(line, booker.milestone()))
}

#[inline(always)]
pub fn has_assumed_date(line: Line, movement: Movement) -> bool {
    movement.reason != Reason::Sale && line.has_flag(Oddity::UndatedReversal)
}

/// The month-end balance after each month's sales, from `first` on. A month's sales are `None` if
/// nothing moved, and a balance is `None` until the first movement of its year.
pub fn running(
    scope: &Scope,
    first: Month,
    never_reset: bool,
    sales: &[Option<i64>],
) -> Vec<Option<Balance>> {
    let mut balance: Option<Balance> = None;
    let close = |(offset, sales): (usize, &Option<i64>)| {
        if !never_reset && first.plus(offset as i32).number() == u32::from(scope.year_start()) {
            balance = None;
        }
        if let Some(sales) = *sales {
            let next = balance.unwrap_or_default().after(Decimal(sales));
            balance = Some(
                next.expect("the sum of all magnitudes was checked when the lines were built"),
            );
        }
        balance
    };
    sales.iter().enumerate().map(close).collect()
}
