//! The lines behind a mark, found with the same functions that counted them.

use foldhash::HashSet;
use milepost_model::{
    Day, Month,
    report::lags::Step,
    selection::{Flow, LagLines, LineSet, Selection},
};

use super::{
    book, delivery,
    measure::{Lag, Measure},
    picks::Picks,
    sales::{self, Booker},
    scope::Scope,
};
use crate::{block::PRODUCT, line::Line};

pub fn lines<'a>(scope: &Scope<'a>, selection: &Selection) -> Picks<'a> {
    let mut picks = of_set(scope, &selection.set).ordered_in(selection.ordered);
    if !selection.except.is_empty() {
        let left_out: Vec<u32> =
            selection.except.iter().filter_map(|key| scope.group_code(key)).collect();
        let slots = scope.slots(&left_out);
        picks = picks
            .narrowed(|line| slots[line.code(scope.group) as usize] as usize == left_out.len());
    }
    match selection.member.as_deref().map(|key| scope.group_code(key)) {
        // The unknown product's sales include the totals of orders whose lines have no prices.
        Some(Some(0))
            if scope.group == PRODUCT && matches!(selection.set, LineSet::Moved { .. }) =>
        {
            let mut unallocated = HashSet::default();
            scope.unallocated.each(|share| _ = unallocated.insert(share.order()));
            picks.narrowed(|line| line.code(PRODUCT) == 0 || unallocated.contains(&line.order()))
        }
        Some(code) => picks.narrowed(|line| Some(line.code(scope.group)) == code),
        None => picks,
    }
}

fn of_set<'a>(scope: &Scope<'a>, set: &LineSet) -> Picks<'a> {
    let (lines, history, milestones) = (&scope.lines, &scope.history, scope.data.milestones.len());
    let is_at = |line: Line, stage: Option<usize>| {
        line.is_open() && stage.is_none_or(|stage| line.stage() == stage)
    };
    let days = |first: Month, last: Month| first.first_day()..=last.last_day();
    match *set {
        LineSet::All => lines.clone(),
        LineSet::Reached(milestone) => {
            lines.narrowed(|line| milestone < milestones && line.reached(milestone).is_some())
        }
        LineSet::Cancelled => lines.narrowed(|line| line.cancelled().is_some()),
        LineSet::Open { stage, idle } => lines.narrowed(|line| {
            is_at(line, stage)
                && idle.is_none_or(|(least, most)| {
                    (least..=most).contains(&line.idle_days().unwrap_or(u32::MAX))
                })
        }),
        LineSet::Backlog { month, stage } => {
            let end = month.last_day().min(scope.as_of);
            history.narrowed(|line| line.on(end).exists() && is_at(line.on(end), stage))
        }
        LineSet::Flow { month, flow } => {
            let month = days(month, month);
            history.narrowed(|line| match flow {
                Flow::Ordered => month.contains(&line.block.first[line.index]),
                _ => book::departure(line)
                    .is_some_and(|(day, how)| how == flow && month.contains(&day)),
            })
        }
        LineSet::Lag { from, to, lines: wanted } => {
            let measure = Measure::new(scope);
            lines.narrowed(|line| {
                from.max(to) < milestones && has_lag(measure.lag(line, Step { from, to }), wanted)
            })
        }
        LineSet::Moved { first, last } => {
            let (booker, months) = (Booker::new(scope), days(first, last));
            history.narrowed(|line| {
                let mut moved = false;
                booker.movements(line, |movement| moved |= months.contains(&movement.day));
                moved
            })
        }
        LineSet::Undated => sales::undated(Booker::new(scope), history),
        LineSet::Due { from, to, on_time } => {
            let days = from.unwrap_or(Day(i32::MIN))..=to.unwrap_or(Day::NEVER);
            lines.narrowed(|line| {
                delivery::due(line).is_some_and(|(day, met)| {
                    days.contains(&day) && on_time.is_none_or(|wanted| wanted == met)
                })
            })
        }
        LineSet::Odd(oddity) => lines.narrowed(|line| {
            line.oddities(scope.data.amount_rule.is_some()) & 1 << oddity as u16 != 0
        }),
    }
}

fn has_lag(lag: Lag, wanted: LagLines) -> bool {
    match (lag, wanted) {
        (Lag::Finished { lag, .. }, LagLines::Between(least, most)) => {
            (least..=most).contains(&lag)
        }
        (Lag::Finished { .. }, LagLines::Finished | LagLines::FinishedOrWaiting)
        | (Lag::Waiting(_), LagLines::Waiting | LagLines::FinishedOrWaiting)
        | (Lag::Negative, LagLines::Negative) => true,
        _ => false,
    }
}
