//! Stable sorting for short lists and rare work.
//!
//! The standard sorts compile to about 8 kB for each type and comparison, which the page has to
//! download. These share one copy.

use std::cmp::Ordering;

const SHORT: usize = 12;

pub fn by<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    if items.len() <= SHORT {
        for next in 1..items.len() {
            let mut at = next;
            while at > 0 && compare(&items[at - 1], &items[at]).is_gt() {
                items.swap(at - 1, at);
                at -= 1;
            }
        }
        return;
    }
    for (to, from) in swaps(items.len(), &mut |a, b| compare(&items[a], &items[b])) {
        items.swap(to, from);
    }
}

pub fn by_key<T, K: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn rising<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// The exchanges that put `count` items in order.
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut at = start;
        loop {
            let from = std::mem::replace(&mut sources[at], at);
            if from == start {
                break;
            }
            swaps.push((at, from));
            at = from;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for count in 0..200_u32 {
            let mut ours: Vec<_> = (0..count).map(|at| (at * at * count % 17, at)).collect();
            let mut standard = ours.clone();
            super::by_key(&mut ours, |pair| pair.0);
            standard.sort_by_key(|pair| pair.0);
            assert_eq!(ours, standard);
        }
    }
}
