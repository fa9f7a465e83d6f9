//! Some of the lines, and the loops over them.

use std::{cell::OnceCell, rc::Rc};

use milepost_model::{
    Day,
    query::DateRange,
    report::{Tally, lines::LineId},
};

use super::memo::Memo;
use crate::{
    block::{BLOCK_BITS, Block},
    line::Line,
};

#[derive(Clone)]
pub struct Picks<'a> {
    blocks: &'a [Block],
    as_of: Day,
    pub(super) chosen: Rc<Chosen>,
}

/// The indexes in each block, with what has been worked out from them.
#[derive(Default)]
pub struct Chosen {
    indexes: Vec<Vec<u16>>,
    halves: OnceCell<[Rc<Chosen>; 2]>,
    codes: Memo<usize, Vec<u32>>,
}

impl Chosen {
    fn of(indexes: Vec<Vec<u16>>) -> Rc<Chosen> {
        Rc::new(Chosen { indexes, ..Chosen::default() })
    }
}

impl<'a> Picks<'a> {
    pub fn all(blocks: &'a [Block], as_of: Day) -> Picks<'a> {
        let longest = blocks.iter().map(|block| block.order.len()).max().unwrap_or(0);
        let every: Vec<u16> = (0..longest as u16).collect();
        let existing = |block: &Block| {
            let first = &block.first[..];
            keep(&every[..first.len()], move |index| first[index] <= as_of)
        };
        Picks::of(blocks, as_of, Chosen::of(blocks.iter().map(existing).collect()))
    }

    pub(super) fn of(blocks: &'a [Block], as_of: Day, chosen: Rc<Chosen>) -> Picks<'a> {
        Picks { blocks, as_of, chosen }
    }

    pub fn narrowed(&self, wanted: impl Fn(Line<'a>) -> bool) -> Picks<'a> {
        let (wanted, as_of) = (&wanted, self.as_of);
        self.narrowed_by(|block| move |index| wanted(Line { block, index, as_of }))
    }

    /// `test_for` can look a block's columns up once, for all its lines.
    pub fn narrowed_by<F: Fn(usize) -> bool>(
        &self,
        test_for: impl Fn(&'a Block) -> F,
    ) -> Picks<'a> {
        let kept = self.by_block().map(|(block, picked)| keep(picked, test_for(block)));
        Picks { chosen: Chosen::of(kept.collect()), ..*self }
    }

    /// The lines whose code in a dimension is allowed.
    pub fn having(&self, dimension: usize, allowed: &[bool]) -> Picks<'a> {
        if self.has_late(dimension) {
            return self.narrowed(|line| allowed[line.code(dimension) as usize]);
        }
        self.narrowed_by(|block| {
            let codes = block.codes[dimension].reader();
            move |index| allowed[codes.code(index) as usize]
        })
    }

    pub fn ordered_in(&self, dates: DateRange) -> Picks<'a> {
        if !dates.is_set() {
            return self.clone();
        }
        let from = dates.from.unwrap_or(Day(i32::MIN));
        self.reaching(0, from, dates.to.unwrap_or(Day::NEVER))
    }

    /// The lines that reached a milestone from one day to another.
    pub fn reaching(&self, milestone: usize, from: Day, to: Day) -> Picks<'a> {
        let to = to.min(self.as_of);
        self.narrowed_by(|block| {
            let days = &block.days[milestone][..];
            move |index| (from <= days[index]) & (days[index] <= to)
        })
    }

    /// A block at a time, so that several passes find its lines in the cache.
    pub fn parts(&self) -> impl Iterator<Item = Picks<'a>> {
        self.by_block().filter(|(_, picked)| !picked.is_empty()).map(|(block, picked)| {
            Picks::of(std::slice::from_ref(block), self.as_of, Chosen::of(vec![picked.to_vec()]))
        })
    }

    /// Brings a part's stretch of a column into the cache. Reading it from end to end is far
    /// quicker than missing on the scattered lines that will need it, unless those are very few.
    #[inline(never)]
    pub fn warm<T: Copy + PartialEq>(&self, column: fn(&Block) -> &[T]) {
        for (block, picked) in self.by_block().filter(|(_, picked)| picked.len() > 256) {
            let values = &column(block)[picked[0].into()..picked[picked.len() - 1].into()];
            let each_cache_line = values.iter().step_by(64 / size_of::<T>());
            std::hint::black_box(each_cache_line.filter(|&&value| value == values[0]).count());
        }
    }

    /// The lines that are [settled](Block::settled), and the others.
    pub fn halves(&self) -> [Picks<'a>; 2] {
        let halves = self.chosen.halves.get_or_init(|| {
            let halves =
                self.by_block().map(|(block, picked)| split(picked, &block.settled, self.as_of));
            let (settled, others) = halves.unzip();
            [Chosen::of(settled), Chosen::of(others)]
        });
        halves.clone().map(|chosen| Picks { chosen, ..*self })
    }

    /// Every line that is open, cancelled, refunded or short of a milestone is among these.
    pub fn unsettled(&self) -> Picks<'a> {
        let [_, others] = self.halves();
        others
    }

    /// Each line's code in a dimension.
    pub fn codes(&self, dimension: usize) -> Rc<Vec<u32>> {
        self.chosen.codes.get(dimension, || {
            let mut all = Vec::with_capacity(self.count());
            if self.has_late(dimension) {
                self.each(|line| all.push(line.code(dimension)));
            } else {
                self.gather(&mut all, |block| {
                    let codes = block.codes[dimension].reader();
                    move |index| codes.code(index) as u32
                });
            }
            all
        })
    }

    fn has_late(&self, dimension: usize) -> bool {
        let mut late = self.blocks.iter().flat_map(|block| &block.late);
        late.any(|late| late.dimension == dimension && late.day > self.as_of)
    }

    /// Appends a value for each line. `value_for` can look a block's columns up once.
    pub fn gather<T, F: Fn(usize) -> T>(
        &self,
        into: &mut Vec<T>,
        value_for: impl Fn(&'a Block) -> F,
    ) {
        self.by_block().for_each(|(block, picked)| extend(into, picked, value_for(block)));
    }

    pub fn count(&self) -> usize {
        self.chosen.indexes.iter().map(Vec::len).sum()
    }

    #[inline(always)]
    pub fn each(&self, mut take: impl FnMut(Line<'a>)) {
        self.fold(
            (),
            #[inline(always)]
            |(), line| take(line),
        );
    }

    /// Quicker than [`Picks::each`], as the state can stay in registers.
    #[inline(always)]
    pub fn fold<S>(&self, state: S, mut step: impl FnMut(S, Line<'a>) -> S) -> S {
        self.by_block()
            .fold(state, |state, (block, picked)| fold(block, picked, self.as_of, state, &mut step))
    }

    pub fn by_block(&self) -> impl Iterator<Item = (&'a Block, &[u16])> {
        self.blocks.iter().zip(self.chosen.indexes.iter().map(Vec::as_slice))
    }

    /// Not for a [part](Picks::parts).
    pub fn ids(&self) -> impl Iterator<Item = LineId> {
        (self.chosen.indexes.iter().zip(0..)).flat_map(|(picked, block): (_, u32)| {
            picked.iter().map(move |&index| block << BLOCK_BITS | u32::from(index))
        })
    }

    pub fn tally(&self) -> Tally {
        self.fold(Tally::default(), |mut tally, line| {
            count_into(&mut tally, line);
            tally
        })
    }
}

#[inline(always)]
pub fn count_into(tally: &mut Tally, line: Line) {
    tally.lines += 1;
    tally.amount.0 += line.amount().unwrap_or(0);
}

/// Counts distinct orders without a branch. An order's lines are next to each other.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    pub count: u32,
    /// One more than the last that was counted.
    last: u32,
}

impl Orders {
    #[inline(always)]
    pub fn with(self, line: Line, counts: bool) -> Orders {
        let last = std::hint::select_unpredictable(counts, line.order() + 1, self.last);
        Orders { count: self.count + u32::from(last != self.last), last }
    }
}

// Each loop is a call of its own, for the reason given in `hot`.

#[inline(never)]
fn fold<'a, S>(
    block: &'a Block,
    picked: &[u16],
    as_of: Day,
    mut state: S,
    step: &mut impl FnMut(S, Line<'a>) -> S,
) -> S {
    for &index in picked {
        state = step(state, Line { block, index: index.into(), as_of });
    }
    state
}

#[inline(never)]
pub fn extend<T>(into: &mut Vec<T>, picked: &[u16], value: impl Fn(usize) -> T) {
    into.extend(picked.iter().map(move |&index| value(index.into())));
}

/// Without a branch, as a filter that keeps half the lines would mispredict every other one.
#[inline(never)]
fn keep(picked: &[u16], wanted: impl Fn(usize) -> bool) -> Vec<u16> {
    let (mut kept, mut count) = (vec![0; picked.len()], 0);
    for &index in picked {
        kept[count] = index;
        count += usize::from(wanted(index.into()));
    }
    kept.truncate(count);
    kept
}

#[inline(never)]
fn split(picked: &[u16], settled: &[Day], as_of: Day) -> (Vec<u16>, Vec<u16>) {
    let (mut early, mut late, mut count) = (vec![0; picked.len()], vec![0; picked.len()], 0);
    for (seen, &index) in picked.iter().enumerate() {
        (early[count], late[seen - count]) = (index, index);
        count += usize::from(settled[usize::from(index)] <= as_of);
    }
    early.truncate(count);
    late.truncate(picked.len() - count);
    (early, late)
}
