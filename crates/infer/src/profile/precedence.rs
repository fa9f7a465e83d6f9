//! Finds the order in which things usually happen.

use std::cmp::Reverse;

use milepost_model::{
    Arrange, Kind, MilestoneKey, Stamp,
    plan::{Schema, Slot},
};
use milepost_stage::{OrderIndex, Stage};
use milepost_store::ordering::compare_texts;
use milepost_vocabulary::USUAL_ORDER;

use super::sampling::is_drawn;

/// Of more orders than this, a sample is counted.
const COUNTED_ORDERS: u64 = 100_000;

/// Counts by order, for some would-be milestones.
pub struct Precedence {
    keys: Vec<MilestoneKey>,
    orders: u64,
    present: Vec<u64>,
    /// Orders in which it happened on more than one day.
    recurring: Vec<u64>,
    /// `before[a][b]`: orders in which `a` first came before `b` did.
    before: Vec<Vec<u64>>,
}

impl Precedence {
    /// `of_status` gives the index in `keys` for each status code.
    pub fn count(
        stage: &Stage,
        orders: &OrderIndex,
        schema: &Schema,
        keys: Vec<MilestoneKey>,
        of_status: &[Option<usize>],
    ) -> Precedence {
        let count = keys.len();
        let columns: Vec<(usize, Slot)> =
            (0..count).filter_map(|at| Some((at, schema.milestone_slot(&keys[at])?))).collect();
        let mut counts = Precedence {
            keys,
            orders: 0,
            present: vec![0; count],
            recurring: vec![0; count],
            before: vec![vec![0; count]; count],
        };
        // By key, one order's first and last time, and the keys that it has.
        let (mut spans, mut seen) = (vec![None; count], Vec::new());
        let numbers = stage.texts_in(Slot::ORDER);
        let one_in = u64::from(orders.order_count()).div_ceil(COUNTED_ORDERS);
        orders.for_each(1, |order, ids| {
            if !is_drawn(numbers.bytes(order as usize), one_in) {
                return;
            }
            for row in ids.iter().map(|&id| stage.row(id)) {
                let mut note = |at: usize, slot: Slot| {
                    let Some(stamp) = row.value(slot).map(Stamp) else { return };
                    let (first, last) = spans[at].unwrap_or_else(|| {
                        seen.push(at);
                        (stamp, stamp)
                    });
                    spans[at] = Some((first.min(stamp), last.max(stamp)));
                };
                if row.file.kind == Kind::Events
                    && let Some(at) = of_status[row.code(Slot::STATUS) as usize]
                {
                    note(at, Slot::DATE);
                }
                for &(at, slot) in &columns {
                    note(at, slot);
                }
            }
            counts.add_order(&seen, &spans);
            seen.drain(..).for_each(|at| spans[at] = None);
        });
        counts
    }

    #[inline]
    fn add_order(&mut self, seen: &[usize], spans: &[Option<(Stamp, Stamp)>]) {
        self.orders += 1;
        for &a in seen {
            let Some((first, last)) = spans[a] else { continue };
            self.present[a] += 1;
            self.recurring[a] += u64::from(first.day() != last.day());
            for &b in seen {
                let Some((other, _)) = spans[b] else { continue };
                self.before[a][b] += u64::from(match first.has_clock() && other.has_clock() {
                    true => first.wall() < other.wall(),
                    false => first.day() < other.day(),
                });
            }
        }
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
    pub fn arrange(&self, sequence: &mut Vec<MilestoneKey>, mut more: Vec<MilestoneKey>) {
        more.arrange_by(|a, b| compare_texts(a.as_bytes(), b.as_bytes()));
        more.arrange_by_key(|key| Reverse(self.presence(key)));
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
