//! The order book: what is open, since when, and how it rolled forward.

use milepost_ingest::packed::NONE;
use milepost_model::{
    Day,
    report::{
        Tally,
        open::{AGE_BANDS, BookMonth, OpenOrders},
    },
    selection::Flow,
};

use super::{delivery, picks::count_into, scope::Scope};
use crate::{
    hot,
    lines::{ALWAYS, Block, Line},
};

type Column = fn(&Block) -> &[Day];
pub type Ageing = Vec<[Tally; AGE_BANDS.len()]>;

pub fn report(scope: &Scope, groups: usize) -> OpenOrders {
    let ageing = ageing(scope);
    OpenOrders {
        open: sum(ageing.iter().flatten()),
        stale: stale(&ageing),
        ageing,
        months: book(scope),
        delivery: delivery::report(scope, groups),
    }
}

/// The open lines by stage, then by age.
pub fn ageing(scope: &Scope) -> Ageing {
    let mut ageing = vec![[Tally::default(); AGE_BANDS.len()]; scope.data.milestones.len()];
    scope.lines.unsettled().narrowed(Line::is_open).each(|line| {
        let idle = line.idle_days().unwrap_or(u32::MAX);
        count_into(
            &mut ageing[line.stage()][AGE_BANDS.partition_point(|band| band.1 < idle)],
            line,
        );
    });
    ageing
}

pub fn stale(ageing: &Ageing) -> Tally {
    sum(ageing.iter().filter_map(|bands| bands.last()))
}

pub fn sum<'t>(tallies: impl IntoIterator<Item = &'t Tally>) -> Tally {
    tallies.into_iter().fold(Tally::default(), |mut sum, tally| {
        (sum.lines, sum.amount.0) = (sum.lines + tally.lines, sum.amount.0 + tally.amount.0);
        sum
    })
}

/// When and how a line left the book, if it has.
#[inline(always)]
pub fn departure(line: Line) -> Option<(Day, Flow)> {
    let (cancel, done) = (line.block.cancel[line.index], line.block.done[line.index]);
    Some((
        cancel.min(done).by(line.as_of)?,
        if cancel <= done { Flow::Cancelled } else { Flow::Completed },
    ))
}

fn book(scope: &Scope) -> Vec<BookMonth> {
    let (data, stages) = (scope.data, scope.data.milestones.len());
    let count = data.months_through(scope.as_of);
    // Index 0 is the time before the first month, which holds the lines with no dates at all.
    let index = |day: Day| if day == ALWAYS { 0 } else { data.month_index(day) + 1 };
    let ends: Vec<Day> =
        (0..=count).map(|at| data.month_at(at).plus(-1).last_day().min(scope.as_of)).collect();
    let mut flows = vec![[Tally::default(); 3]; count + 1];
    // What each month end adds to the one before, by stage, as (lines, amount).
    let mut changes = vec![(0_i64, 0_i64); (count + 2) * stages];
    let stay = |line: Line| {
        let left = departure(line);
        (index(line.block.first[line.index]), left.map_or(count + 1, |(day, _)| index(day)), left)
    };
    let [settled, others] = scope.history.halves();
    for (flow, column) in
        [(Flow::Ordered, (|block| &block.first) as Column), (Flow::Completed, |block| &block.done)]
    {
        for (block, picked) in settled.by_block() {
            let (month_of, amounts, flows) =
                (data.months_of(column(block)), &block.amount[..], &mut flows[1..]);
            hot::each_pair(picked, picked, move |index, _| {
                let (tally, amount) = (
                    &mut flows[usize::from(month_of(index.into()))][flow as usize],
                    amounts[usize::from(index)],
                );
                tally.lines += 1;
                tally.amount.0 += if amount == NONE { 0 } else { amount };
            });
        }
    }
    others.each(|line| {
        let (entered, left_in, left) = stay(line);
        // An order's amount is known from its own event, even if another came first.
        let valued = line.reached(0).map_or(entered, index);
        let amount = line.amount().filter(|_| valued <= left_in).unwrap_or(0);
        flows[entered][Flow::Ordered as usize].lines += 1;
        flows[valued][Flow::Ordered as usize].amount.0 += amount;
        if let Some((_, flow)) = left {
            flows[left_in][flow as usize].lines += 1;
            flows[left_in][flow as usize].amount.0 += amount;
        }
    });
    let straddling = settled.narrowed_by(|block| {
        let (entered, left) = (data.months_of(&block.first), data.months_of(&block.done));
        move |index| entered(index) < left(index)
    });
    let mut hold = |line: Line| {
        let (mut month, left_in, _) = stay(line);
        while month < left_in {
            let then = line.on(ends[month]);
            let until = then.next_change().by(scope.as_of).map_or(left_in, index).min(left_in);
            let (stage, amount) = (then.stage(), then.amount().unwrap_or(0));
            for (at, sign) in [(month, 1), (until, -1)] {
                let change = &mut changes[at * stages + stage];
                *change = (change.0 + sign, change.1 + sign * amount);
            }
            month = until;
        }
    };
    [straddling, others].iter().for_each(|picks| picks.each(&mut hold));

    let dates = scope.query.dates;
    let mut backlog = vec![Tally::default(); stages];
    let mut months = Vec::new();
    for (at, [ordered, cancelled, completed]) in flows.into_iter().enumerate() {
        let opening = sum(&backlog);
        for (tally, change) in backlog.iter_mut().zip(&changes[at * stages..]) {
            (tally.lines, tally.amount.0) =
                (tally.lines.wrapping_add_signed(change.0), tally.amount.0 + change.1);
        }
        let month = data.month_at(at).plus(-1);
        let has_begun = !months.is_empty() || opening.lines + ordered.lines > 0;
        if at > 0
            && has_begun
            && dates.from.is_none_or(|from| from.month() <= month)
            && dates.to.is_none_or(|to| month <= to.month())
        {
            months.push(BookMonth {
                month,
                opening,
                ordered,
                cancelled,
                completed,
                closing: sum(&backlog),
                backlog: backlog.clone(),
            });
        }
    }
    months
}
