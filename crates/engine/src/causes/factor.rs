//! Dimensions, and pairs of them, as ways to split the sample into segments.

use milepost_model::{Arrange, query::Dimension};

use crate::dataset::Dataset;

/// The level of lines whose value only says what became of them. They are on neither side of any
/// comparison.
pub const HIDDEN: u16 = 0;
/// The level of all the values that have too few lines to be judged.
const RARE: u16 = 1;
const FIRST_NAMED: u16 = 2;

const LEAST_LINES: u32 = 30;
/// Pairs are made among this many of the most useful dimensions.
pub const MOST_PAIRED: usize = 16;
/// A pair with more combinations has too few lines in each.
const MOST_COMBINATIONS: usize = 2048;

/// A dimension, with a level for each value that has lines enough.
pub struct Factor {
    pub dimension: Dimension,
    pub index: usize,
    /// For each line of the sample.
    levels: Vec<u16>,
    /// The code of each level from [`FIRST_NAMED`] on.
    codes: Vec<u32>,
}

impl Factor {
    /// `line_codes` has a code for each line of the sample, and `is_hidden` is by code. `None` if the
    /// dimension can't tell some of the lines from others.
    pub fn new(
        data: &Dataset,
        dimension: &Dimension,
        line_codes: &[u32],
        is_hidden: &[bool],
    ) -> Option<Factor> {
        let (index, mut lines) = (data.dimension_index(dimension)?, vec![0; is_hidden.len()]);
        line_codes.iter().for_each(|&code| lines[code as usize] += 1);
        lines.iter_mut().zip(is_hidden).for_each(|(lines, &hidden)| *lines *= u32::from(!hidden));
        let visible = lines.iter().sum();
        let is_named = |&code: &u32| (LEAST_LINES..visible).contains(&lines[code as usize]);
        let mut codes: Vec<u32> = (0..lines.len() as u32).filter(is_named).collect();
        codes.first()?;
        // Codes follow the order of the rows, which mustn't settle a tie.
        codes.arrange_by_key(|&code| data.key_bytes(index, code));
        let mut by_code: Vec<u16> =
            is_hidden.iter().map(|&hidden| if hidden { HIDDEN } else { RARE }).collect();
        codes.iter().zip(FIRST_NAMED..).for_each(|(&code, at)| by_code[code as usize] = at);
        let levels = line_codes.iter().map(|&code| by_code[code as usize]).collect();
        Some(Factor { dimension: dimension.clone(), index, levels, codes })
    }

    /// Keeps the values that may be named. The others still count as the rest.
    pub fn naming_only(mut self, may_be_named: &dyn Fn(u32) -> bool) -> Option<Factor> {
        let (mut new_levels, mut kept) = (vec![HIDDEN, RARE], Vec::new());
        for &code in &self.codes {
            new_levels.push(if may_be_named(code) {
                FIRST_NAMED + kept.len() as u16
            } else {
                RARE
            });
            kept.extend(may_be_named(code).then_some(code));
        }
        self.levels.iter_mut().for_each(|level| *level = new_levels[usize::from(*level)]);
        (!kept.is_empty()).then_some(Factor { codes: kept, ..self })
    }

    fn level_count(&self) -> usize {
        self.codes.len() + usize::from(FIRST_NAMED)
    }
}

/// One factor, or two crossed.
#[derive(Clone, Copy)]
pub struct Split<'f> {
    first: &'f Factor,
    second: Option<&'f Factor>,
}

/// The lines at one level of a split.
#[derive(Clone, Copy)]
pub struct Segment<'f> {
    pub split: Split<'f>,
    pub level: u16,
}

impl<'f> Split<'f> {
    /// The single factors, and then the pairs.
    pub fn all(factors: &[&'f Factor]) -> Vec<Split<'f>> {
        let mut splits: Vec<_> =
            factors.iter().map(|&first| Split { first, second: None }).collect();
        for (at, &second) in factors.iter().enumerate().take(MOST_PAIRED) {
            let pairs = factors[..at].iter().map(|&first| Split { first, second: Some(second) });
            splits.extend(pairs.filter(|pair| pair.level_count() <= MOST_COMBINATIONS));
        }
        splits
    }

    pub fn is_pair(self) -> bool {
        self.second.is_some()
    }

    pub fn level_count(self) -> usize {
        self.first.level_count() * self.second.map_or(1, Factor::level_count)
    }

    /// For each line of the sample.
    #[inline(never)]
    pub fn levels(self) -> Vec<u16> {
        let Some(second) = self.second else { return self.first.levels.clone() };
        let (mut levels, width) = (self.first.levels.clone(), second.level_count() as u16);
        for (level, &other) in levels.iter_mut().zip(&second.levels) {
            *level = (*level * width + other) * u16::from((*level != HIDDEN) & (other != HIDDEN));
        }
        levels
    }

    /// Those that can be named.
    pub fn segments(self) -> impl Iterator<Item = Segment<'f>> {
        let all = (0..self.level_count() as u16).map(move |level| Segment { split: self, level });
        all.filter(|segment| segment.parts().all(|(_, level)| level >= FIRST_NAMED))
    }
}

impl<'f> Segment<'f> {
    /// The [side](Segment::sides) of its own lines.
    pub const INSIDE: u16 = 2;

    fn parts(self) -> impl Iterator<Item = (&'f Factor, u16)> {
        let Split { first, second } = self.split;
        let width = second.map_or(1, Factor::level_count) as u16;
        let second = second.map(|second| (second, self.level % width));
        [(first, self.level / width)].into_iter().chain(second)
    }

    /// The code that its lines have in each of its factors.
    pub fn values(self) -> Vec<(&'f Factor, u32)> {
        let code = |factor: &Factor, level: u16| factor.codes[usize::from(level - FIRST_NAMED)];
        self.parts().map(|(factor, level)| (factor, code(factor, level))).collect()
    }

    /// For each line: [`HIDDEN`], [`Segment::INSIDE`], or else 1.
    pub fn sides(self) -> Vec<u16> {
        let side = |level: u16| u16::from(level != HIDDEN) + u16::from(level == self.level);
        self.split.levels().into_iter().map(side).collect()
    }

    /// How well it accounts for the lags, from the squared z-score that it explains. There are far
    /// more pairs, so one must do clearly better than either of its halves.
    pub fn merit(self, explained: f64) -> f64 {
        if self.split.is_pair() { 0.9 * explained - 6.0 } else { explained }
    }
}
