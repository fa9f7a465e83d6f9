//! On time in full.

use milepost_model::{
    Day, Month,
    report::open::{Delivery, OnTime},
};

use super::{
    picks::{Orders, Picks},
    scope::Scope,
};
use crate::line::Line;

/// The requested date, and whether it was met, of a line that is due.
#[inline(always)]
pub fn due(line: Line) -> Option<(Day, bool)> {
    let requested = line.requested()?.by(line.as_of).filter(|_| line.cancelled().is_none())?;
    Some((requested, line.block.full[line.index] <= requested))
}

/// Counts lines that arrive order by order.
#[derive(Clone, Copy, Default)]
pub struct Score {
    lines: u32,
    lines_on_time: u32,
    orders: Orders,
    late_orders: Orders,
}

impl Score {
    #[inline(always)]
    fn with(self, line: Line, on_time: bool) -> Score {
        Score {
            lines: self.lines + 1,
            lines_on_time: self.lines_on_time + u32::from(on_time),
            orders: self.orders.with(line, true),
            late_orders: self.late_orders.with(line, !on_time),
        }
    }

    pub fn with_all(self, lines: &Picks) -> Score {
        lines.fold(self, |score, line| {
            due(line).map_or(score, |(_, on_time)| score.with(line, on_time))
        })
    }

    pub fn figures(self) -> OnTime {
        OnTime {
            lines_due: self.lines.into(),
            lines_on_time: self.lines_on_time.into(),
            orders_due: self.orders.count.into(),
            orders_on_time: (self.orders.count - self.late_orders.count).into(),
        }
    }
}

pub fn is_measurable(scope: &Scope) -> bool {
    scope.data.totals.first_requested.is_some() && scope.data.milestones.len() > 1
}

pub fn report(scope: &Scope, limit: usize) -> Option<Delivery> {
    if !is_measurable(scope) {
        return None;
    }
    // Requested dates can lie long before any event, so they are counted by day, back from the as-of date.
    let earliest = scope.data.totals.first_requested.unwrap_or(scope.as_of);
    let back = |day: Day| (scope.as_of.0 - day.0) as usize;
    let mut by_day = vec![OnTime::default(); back(earliest.min(scope.as_of)) + 1];
    let mut by_group = vec![Score::default(); scope.group_count()];
    let (days, scores, groups) =
        (&mut by_day[..], &mut by_group[..], scope.lines.codes(scope.group));
    // An order counts on its last requested day, so each further line takes back the count so far.
    let _ = scope.lines.fold((groups.iter(), None), move |(mut groups, order), line| {
        let (Some(&group), Some((day, on_time))) = (groups.next(), due(line)) else {
            return (groups, order);
        };
        scores[group as usize] = scores[group as usize].with(line, on_time);
        days[back(day)].lines_due += 1;
        days[back(day)].lines_on_time += u64::from(on_time);
        let (mut last, mut passed) = (day, on_time);
        if let Some((same, counted_on, had_passed)) = order
            && same == line.order()
        {
            days[back(counted_on)].orders_due -= 1;
            days[back(counted_on)].orders_on_time -= u64::from(had_passed);
            (last, passed) = (day.max(counted_on), on_time & had_passed);
        }
        days[back(last)].orders_due += 1;
        days[back(last)].orders_on_time += u64::from(passed);
        (groups, Some((line.order(), last, passed)))
    });

    let (mut overall, mut months) = (OnTime::default(), Vec::<(Month, OnTime)>::new());
    for (back, day) in by_day.iter().enumerate().rev().filter(|(_, day)| day.lines_due > 0) {
        let month = Day(scope.as_of.0 - back as i32).month();
        months.extend(
            months.last().is_none_or(|last| last.0 != month).then_some((month, OnTime::default())),
        );
        for sum in months.last_mut().map(|last| &mut last.1).into_iter().chain([&mut overall]) {
            sum.lines_due += day.lines_due;
            sum.lines_on_time += day.lines_on_time;
            sum.orders_due += day.orders_due;
            sum.orders_on_time += day.orders_on_time;
        }
    }
    let lines_due = |code: u32| i128::from(by_group[code as usize].lines);
    let codes: Vec<u32> = (0..by_group.len() as u32).filter(|&code| lines_due(code) > 0).collect();
    let group_count = codes.len() as u64;
    let top = scope.first_groups(codes, limit, |code| -lines_due(code));
    let groups = top
        .into_iter()
        .map(|code| (scope.member(code), by_group[code as usize].figures()))
        .collect();
    Some(Delivery { overall, months, groups, group_count })
}
