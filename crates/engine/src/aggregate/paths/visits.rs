//! What every measure of paths reads from a line's visits.

use milepost_model::{Day, report::paths::Days};

use crate::{
    aggregate::{
        batch::LineBatch,
        lags::{Histogram, Lag},
        selected::SelectedLines,
    },
    dataset::LineKind,
    line::Line,
    trail::Visit,
};

/// Hands over each line of an order, with the visits that it has made.
#[inline(never)]
pub fn for_each(batch: &LineBatch, take: &mut dyn FnMut(Line, &[Visit])) {
    let mut visits = Vec::new();
    if let Some(trails) = batch.block.trails.get().filter(|_| batch.kind == LineKind::Order) {
        batch.for_each(|line| {
            trails.read(line.index, line.as_of, &mut visits);
            take(line, &visits);
        });
    }
}

/// The same for all the selected lines.
pub fn walk(lines: &SelectedLines, take: &mut dyn FnMut(Line, &[Visit])) {
    lines.batches().for_each(|batch| for_each(&batch, take));
}

/// The code of the path that these visits make.
pub fn path(visits: &[Visit]) -> u32 {
    visits.last().map_or(0, |last| last.path)
}

#[inline(always)]
pub fn between(from: Option<Day>, to: Option<Day>) -> Lag {
    let days = |(from, to): (Day, Day)| Lag::Finished { lag: from.0.abs_diff(to.0), rounding: 0 };
    from.zip(to).map_or(Lag::None, days)
}

/// Whether the line is open, and this is the last of its visits.
#[inline(always)]
pub fn is_waiting_at(line: Line, visits: &[Visit], at: usize) -> bool {
    at + 1 == visits.len() && line.is_open()
}

/// The time from one of a line's visits to its next, or how long it has waited for that.
#[inline(always)]
pub fn stay(line: Line, visits: &[Visit], at: usize) -> Lag {
    match visits[at].date() {
        Some(day) if is_waiting_at(line, visits, at) => {
            Lag::Waiting((line.as_of.0 - day.0).max(0) as u32)
        }
        day => between(day, visits.get(at + 1).and_then(|next| next.date())),
    }
}

/// Whether some status comes more than once.
pub fn repeats(visits: &[Visit]) -> bool {
    // Where no two statuses share a bit, as on most lines, nothing needs comparing.
    let bits = visits.iter().fold(0_u64, |bits, it| bits | 1 << (it.status % u64::BITS));
    (bits.count_ones() as usize) < visits.len()
        && (1..visits.len()).any(|at| visits[..at].iter().any(|it| it.status == visits[at].status))
}

pub fn days(histogram: &Histogram) -> Option<Days> {
    histogram.figures(None).spread.map(|spread| Days { p50: spread.p50, p90: spread.p90 })
}
