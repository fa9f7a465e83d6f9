//! Keeps one stray date or one tiny month from taking all of a chart's room.

use std::ops::Range;

use super::series::{Series, Style};

/// A run of quiet slots must be longer than this to be folded, so that no season ever is.
const LONGEST_PAUSE: usize = 12;

/// The slots to leave out of a time axis: a quiet run between busy slots that would take over half
/// of it. Its first and last slot stay, to show that it is quiet.
pub fn fold(is_quiet: &[bool]) -> Range<usize> {
    let (mut start, mut longest) = (0, 0..0);
    for run in is_quiet.chunk_by(|a, b| a == b) {
        let end = start + run.len();
        if run[0] && start > 0 && end < is_quiet.len() && run.len() > longest.len() {
            longest = start..end;
        }
        start = end;
    }
    let is_long = longest.len() > LONGEST_PAUSE.max(is_quiet.len() / 2);
    if is_long { longest.start + 1..longest.end - 1 } else { 0..0 }
}

/// For each slot, whether it has no values. In sums, a zero is none, and neither is a trifle that
/// is only carried forward, such as the balance or the backlog of one stray line.
pub fn quiet_slots(series: &[Series], slots: usize, are_sums: bool) -> Vec<bool> {
    let values = series.iter().flat_map(|it| it.values.iter().flatten());
    let trifle = values.fold(0.0, |most: f64, value| most.max(value.abs())) / 10.0;
    let is_quiet = |series: &Series, slot: usize| match series.values[slot] {
        _ if series.style == Style::Dashed => true,
        None => true,
        Some(value) => {
            let is_carried = slot > 0 && series.values[slot - 1] == Some(value);
            are_sums && (value == 0.0 || is_carried && value.abs() <= trifle)
        }
    };
    (0..slots).map(|slot| series.iter().all(|it| is_quiet(it, slot))).collect()
}

/// A slot with enough lines for a steady figure is tiny only beside very much larger ones.
fn is_tiny(lines: u64, usual: u64) -> bool {
    const ENOUGH_LINES: u64 = 30;
    lines * if lines < ENOUGH_LINES { 4 } else { 50 } <= usual
}

/// Where a scale should end, if that is short of the highest of `peaks`. Each is a slot's highest
/// value, which rests on that slot's `lines`.
///
/// Tiny slots may at most double the scale, and any one slot may at most make it five times what
/// the others need.
pub fn ceiling(peaks: &[Option<f64>], lines: &[u64]) -> Option<f64> {
    const LEAST_SLOTS: usize = 4;
    let slots = || peaks.iter().zip(lines).filter_map(|(peak, &lines)| Some(((*peak)?, lines)));
    // The usual slot is the one that the middle line is in, however many slots are tiny.
    let all: u64 = slots().map(|(_, lines)| lines).sum();
    let up_to = |size: u64| slots().map(|it| it.1).filter(|&it| it <= size).sum::<u64>();
    let usual = slots().map(|it| it.1).filter(|&size| up_to(size) * 2 >= all).min()?;
    let solid = || slots().filter(|it| !is_tiny(it.1, usual)).map(|it| it.0);
    let (highest, top) = (slots().map(|it| it.0).fold(0.0, f64::max), solid().fold(0.0, f64::max));
    let others = || solid().filter(|&peak| peak < top);
    let next = others().fold(0.0, f64::max);
    let is_alone = solid().count() >= LEAST_SLOTS && others().count() + 1 == solid().count();
    let needed = if is_alone && next > 0.0 && top > 5.0 * next { next } else { top };
    (needed > 0.0 && highest > 2.0 * needed).then_some(needed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(lengths: &[usize]) -> Vec<bool> {
        let run = |(at, &length): (usize, &usize)| vec![at % 2 == 1; length];
        lengths.iter().enumerate().flat_map(run).collect()
    }

    #[test]
    fn only_a_long_gap_between_busy_slots_is_folded() {
        assert_eq!(fold(&runs(&[1, 200, 24])), 2..200);
        for unfolded in [&[1, 11, 1][..], &[20, 30, 20], &[3, 200], &[0, 200, 3]] {
            assert_eq!(fold(&runs(unfolded)), 0..0, "{unfolded:?}");
        }
    }

    #[test]
    fn a_stray_balance_is_quiet_but_a_steady_rate_is_not() {
        let line = |values: [f64; 4]| [Series::new("", "", Style::Line, values.map(Some).into())];
        assert_eq!(quiet_slots(&line([5.0, 5.0, 0.0, 900.0]), 4, true), [false, true, true, false]);
        assert_eq!(quiet_slots(&line([0.0, 0.0, 0.0, 90.0]), 4, false), [false; 4]);
    }

    #[test]
    fn a_tiny_month_or_a_lone_peak_does_not_set_the_scale() {
        let ceiling = |peaks: [f64; 4], lines: [u64; 4]| ceiling(&peaks.map(Some), &lines);
        assert_eq!(ceiling([30.0, 9.0, 10.0, 8.0], [2, 90, 100, 80]), Some(10.0));
        assert_eq!(ceiling([900.0, 9.0, 10.0, 8.0], [8; 4]), Some(10.0));
        assert_eq!(ceiling([30.0, 9.0, 10.0, 8.0], [90; 4]), None);
        assert_eq!(ceiling([15.0, 9.0, 10.0, 8.0], [2, 90, 100, 80]), None);
    }
}
