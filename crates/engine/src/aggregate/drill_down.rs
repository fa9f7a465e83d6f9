//! The lines behind a mark or a figure, found with the same functions that counted them.

use foldhash::HashSet;
use milepost_model::{
    Day,
    report::lags::Step,
    selection::{Flow, LineSet, Selection},
};

use super::{ageing, backlog, on_time, sales, scope::Scope, selected::SelectedLines};
use crate::{block::PRODUCT, line::Line};

pub fn select<'a>(scope: &Scope<'a>, selection: &Selection) -> SelectedLines<'a> {
    let dimension = scope.group.dimension;
    let code_of = |key: &String| scope.data.code_of(dimension, key);
    let mut lines = select_set(scope, &selection.set).ordered_in(selection.ordered);
    if !selection.except.is_empty() {
        let mut allowed = vec![true; scope.group.count];
        selection.except.iter().filter_map(code_of).for_each(|code| allowed[code as usize] = false);
        lines = lines.narrow(|batch| batch.having(dimension, &allowed).into_indexes());
    }
    match selection.member.as_ref().map(code_of) {
        // The unknown product's sales include the totals of orders whose lines have no prices.
        Some(Some(0)) if dimension == PRODUCT && matches!(selection.set, LineSet::Moved { .. }) => {
            let mut unallocated = HashSet::default();
            for batch in scope.unallocated.batches() {
                batch.for_each(|share| _ = unallocated.insert(share.order()));
            }
            lines.filter(|line| line.code(PRODUCT) == 0 || unallocated.contains(&line.order()))
        }
        Some(code) => lines.filter(|line| Some(line.code(dimension)) == code),
        None => lines,
    }
}

fn select_set<'a>(scope: &Scope<'a>, set: &LineSet) -> SelectedLines<'a> {
    let (lines, history, milestones) = (&scope.lines, &scope.history, scope.data.milestones.len());
    let is_open_at = |line: Line, stage: Option<usize>| {
        line.is_open() && stage.is_none_or(|stage| line.stage() == stage)
    };
    match *set {
        LineSet::All => lines.clone(),
        LineSet::Reached(milestone) => {
            lines.filter(|line| milestone < milestones && line.reached(milestone).is_some())
        }
        LineSet::Cancelled => lines.narrow(|batch| batch.cancelled().into_indexes()),
        LineSet::Open { stage, idle } => lines.filter(|line| {
            is_open_at(line, stage)
                && idle.is_none_or(|(least, most)| (least..=most).contains(&ageing::age(line)))
        }),
        LineSet::Backlog { month, stage } => {
            let end = month.last_day().min(scope.as_of);
            history.filter(|line| line.on(end).exists() && is_open_at(line.on(end), stage))
        }
        LineSet::Flow { month, flow } => {
            let days = month.first_day()..=month.last_day();
            history.filter(|line| match flow {
                Flow::Ordered => days.contains(&line.first_day()),
                _ => backlog::departure(line)
                    .is_some_and(|(day, how)| how == flow && days.contains(&day)),
            })
        }
        LineSet::Lag { from, to, lines: wanted } => {
            let measure = scope.lag_measure();
            lines.filter(|line| {
                from.max(to) < milestones && measure.lag(line, Step { from, to }).is_among(wanted)
            })
        }
        LineSet::Moved { first, last } => {
            let (booking, days) = (scope.booking_date(), first.first_day()..=last.last_day());
            history.filter(|line| {
                let mut moved = false;
                booking.movements(line, |movement| moved |= days.contains(&movement.day));
                moved
            })
        }
        LineSet::Undated => {
            let booking = scope.booking_date();
            history.narrow(|batch| sales::undated(booking, &batch).into_indexes())
        }
        LineSet::Due { from, to, on_time } => {
            let days = from.unwrap_or(Day(i32::MIN))..=to.unwrap_or(Day::NEVER);
            lines.filter(|line| {
                on_time::due(line).is_some_and(|due| {
                    days.contains(&due.requested) && on_time.is_none_or(|it| it == due.on_time)
                })
            })
        }
        LineSet::Odd(oddity) => {
            lines.filter(|line| line.oddities(scope.data.has_amounts()).contains(oddity))
        }
    }
}
