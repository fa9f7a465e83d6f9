use milepost_model::{Day, Overflow};
use serde::{Deserialize, Serialize};

use crate::block::{ALWAYS, Block};

/// What is true of all the lines written.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Totals {
    /// The first event, and the last that is not after today.
    pub span: Option<(Day, Day)>,
    pub last_day: Option<Day>,
    /// The last order that is not after today.
    pub last_order: Option<Day>,
    /// A bit for each step that has a time of day somewhere.
    pub timed_steps: u32,
    pub first_requested: Option<Day>,
    /// Lines whose first milestone came after another, and lines that have both.
    pub late_starts: (u64, u64),
    /// Of the dates that were compared with today, the last up to it and the first after it.
    around_today: (Option<Day>, Option<Day>),
    /// Sums of magnitudes. As these fit, so does any sum that a query can ask for.
    pub(super) magnitudes: (i64, i64),
}

impl Totals {
    #[inline]
    pub(super) fn cover(&mut self, first: Day, last: Day, last_by_today: Day) {
        let (from, to) = self.span.unwrap_or((first, ALWAYS));
        self.span = Some((from.min(first), to.max(last_by_today)));
        self.last_day = self.last_day.max(Some(last));
    }

    /// The day, unless it is after today.
    pub(super) fn by_today(&mut self, day: Day, today: Day) -> Option<Day> {
        let (last, next) = &mut self.around_today;
        match day.by(today) {
            None => *next = Some(next.map_or(day, |next| next.min(day))),
            past => *last = past.max(*last),
        }
        day.by(today)
    }

    /// Whether the same lines would be built if this day were today.
    pub fn holds_on(&self, day: Day) -> bool {
        let (last, next) = self.around_today;
        last.max(self.span.map(|(_, last)| last)) <= Some(day) && next.is_none_or(|next| day < next)
    }

    /// Takes in other lines' money, and the days on which it was given back.
    pub(super) fn add_money(&mut self, other: &Totals, today: Day) -> Result<(), Overflow> {
        if let Some(((first, last_by_today), last)) = other.span.zip(other.last_day) {
            self.cover(first, last, last_by_today);
        }
        let (last, next) = other.around_today;
        last.into_iter().chain(next).for_each(|day| _ = self.by_today(day, today));
        self.magnitudes.0 = self.magnitudes.0.checked_add(other.magnitudes.0).ok_or(Overflow)?;
        Ok(())
    }

    pub(super) fn take_in(&mut self, block: &Block, today: Day) {
        self.last_order =
            self.last_order.max(block.days[0].iter().filter_map(|day| day.by(today)).max());
        let requested = block
            .requested
            .iter()
            .fold(self.first_requested.unwrap_or(Day::NEVER), |first, &day| first.min(day));
        self.first_requested = Some(requested).filter(|&day| day != Day::NEVER);
        let mut earliest_later = vec![Day::NEVER; block.order.len()];
        for days in &block.days[1..] {
            earliest_later.iter_mut().zip(days).for_each(|(low, &day)| *low = day.min(*low));
        }
        for (&ordered, later) in block.days[0].iter().zip(earliest_later) {
            let has_both = ordered.max(later) != Day::NEVER;
            self.late_starts.0 += u64::from(has_both & (later < ordered));
            self.late_starts.1 += u64::from(has_both);
        }
    }
}
