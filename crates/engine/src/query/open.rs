//! What is open, and since when.

use milepost_model::report::{
    Tally,
    open::{AGE_BANDS, OpenOrders},
};

use super::{
    book::Book,
    delivery,
    picks::{Picks, count_into},
    scope::Scope,
};
use crate::line::Line;

/// The open lines by stage, then by age.
pub type Ageing = Vec<[Tally; AGE_BANDS.len()]>;

pub fn report(scope: &Scope, groups: usize) -> OpenOrders {
    let (mut ageing, mut book) = (start_ageing(scope), Book::new(scope));
    for history in scope.history.parts() {
        book.add(&history);
        add_ageing(&mut ageing, &history.ordered_in(scope.query.dates));
    }
    OpenOrders {
        open: sum(ageing.iter().flatten()),
        stale: stale(&ageing),
        ageing,
        months: book.months(),
        delivery: delivery::report(scope, groups),
    }
}

/// With the unallocated money, and no lines yet.
pub fn start_ageing(scope: &Scope) -> Ageing {
    let mut ageing = vec![[Tally::default(); AGE_BANDS.len()]; scope.data.milestones.len()];
    for part in scope.unallocated.parts() {
        add_ageing(&mut ageing, &part.ordered_in(scope.query.dates));
    }
    ageing.iter_mut().flatten().for_each(|tally| tally.lines = 0);
    ageing
}

#[inline(never)]
pub fn add_ageing(ageing: &mut Ageing, part: &Picks) {
    part.warm(|block| &block.done);
    part.unsettled().narrowed(Line::is_open).each(|line| {
        let idle = line.idle_days().unwrap_or(u32::MAX);
        let band = AGE_BANDS.partition_point(|band| band.1 < idle);
        count_into(&mut ageing[line.stage()][band], line);
    });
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
