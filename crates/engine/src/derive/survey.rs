//! Finds the order in which things usually happen.

use std::cmp::Reverse;

use milepost_model::{Kind, Stamp, sort};
use milepost_store::packed::NONE;
use milepost_vocabulary::USUAL_ORDER;

use super::{
    facts::{Facts, slot},
    keys::compare_texts,
    orders::Orders,
};

/// Counts by order, for some would-be milestones.
pub struct Survey {
    keys: Vec<String>,
    orders: u64,
    present: Vec<u64>,
    /// Orders in which it happened on more than one day.
    recurring: Vec<u64>,
    /// `before[a][b]`: orders in which `a` first came before `b` did.
    before: Vec<Vec<u64>>,
}

impl Survey {
    /// `of_status` gives the index in `keys` for each status code.
    pub fn take(
        facts: &Facts,
        orders: &Orders,
        keys: Vec<String>,
        of_status: &[Option<usize>],
    ) -> Survey {
        let count = keys.len();
        let columns: Vec<(usize, usize)> =
            (0..count).filter_map(|at| Some((at, facts.milestone_slot(&keys[at])?))).collect();
        let mut survey = Survey {
            keys,
            orders: 0,
            present: vec![0; count],
            recurring: vec![0; count],
            before: vec![vec![0; count]; count],
        };
        let mut seen: Vec<(usize, Stamp)> = Vec::new();
        for (_, rows) in orders.iter() {
            seen.clear();
            for row in rows.iter().map(|&id| facts.row(id)) {
                let event = of_status[row.code(slot::STATUS) as usize]
                    .filter(|_| row.sheet.kind == Kind::Events);
                let dates =
                    event.map(|at| (at, slot::DATE)).into_iter().chain(columns.iter().copied());
                seen.extend(
                    dates
                        .map(|(at, slot)| (at, Stamp(row.get(slot))))
                        .filter(|pair| pair.1.0 != NONE),
                );
            }
            sort::rising(&mut seen);
            for same in seen.chunk_by(|a, b| a.0 == b.0) {
                survey.present[same[0].0] += 1;
                survey.recurring[same[0].0] +=
                    u64::from(same[0].1.day() != same[same.len() - 1].1.day());
            }
            seen.dedup_by_key(|pair| pair.0);
            for (&(a, first), &(b, second)) in
                seen.iter().flat_map(|a| seen.iter().map(move |b| (a, b)))
            {
                let timed = first.has_clock() && second.has_clock();
                survey.before[a][b] += u64::from(if timed {
                    first.wall() < second.wall()
                } else {
                    first.day() < second.day()
                });
            }
            survey.orders += 1;
        }
        survey
    }

    fn index(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|known| known == key)
    }

    pub fn presence(&self, key: &str) -> u64 {
        self.index(key).map_or(0, |at| self.present[at])
    }

    pub fn times_before(&self, a: &str, b: &str) -> u64 {
        self.index(a).zip(self.index(b)).map_or(0, |(a, b)| self.before[a][b])
    }

    /// A reminder or a hold: many orders do without it, and it is rare or comes round again.
    pub fn is_optional(&self, key: &str) -> bool {
        let (present, recurring) =
            (self.presence(key), self.index(key).map_or(0, |at| self.recurring[at]));
        present * 5 < self.orders || present * 4 < self.orders * 3 && recurring * 10 > present
    }

    /// Puts each of `more` where the fewest orders contradict it, the commonest first.
    pub fn arrange(&self, sequence: &mut Vec<String>, mut more: Vec<String>) {
        sort::by(&mut more, |a, b| compare_texts(a.as_bytes(), b.as_bytes()));
        sort::by_key(&mut more, |key| Reverse(self.presence(key)));
        let usual = |key: &str| USUAL_ORDER.iter().position(|known| *known == key);
        for key in more {
            let cost = |place: usize| {
                let (earlier, later) = sequence.split_at(place);
                let pairs = (earlier.iter().map(|other| (other, &key)))
                    .chain(later.iter().map(|other| (&key, other)));
                let against = pairs.map(|(a, b)| {
                    (self.times_before(b, a), usual(a).zip(usual(b)).is_some_and(|(a, b)| b < a))
                });
                let (orders, custom) =
                    against.fold((0, 0), |sum, pair| (sum.0 + pair.0, sum.1 + u32::from(pair.1)));
                (orders, custom, Reverse(place))
            };
            let place = (0..=sequence.len()).min_by_key(|&place| cost(place)).unwrap_or(0);
            sequence.insert(place, key);
        }
    }
}
