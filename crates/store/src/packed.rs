use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

/// The empty value in any column of integers.
pub const NONE: i64 = i64::MIN;

/// Lets every value be fetched with one unaligned 8-byte read.
const PADDING: usize = 8;

/// Immutable integers in as few bits as their spread needs. A constant column takes none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Packed {
    base: i64,
    /// Low bits in which no two values differ.
    shift: u8,
    /// At most 56, or else 64, so that a value never spans nine bytes.
    bits: u8,
    mask: u64,
    /// The code that stands for [`NONE`], or one that never occurs.
    empty: u64,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

/// How codes become values: `base + (code << shift)`, or [`NONE`] for the code `empty`.
#[derive(Clone, Copy)]
pub struct Frame {
    pub base: i64,
    pub empty: u64,
    pub shift: u8,
    pub bits: u8,
}

impl Packed {
    /// Empty in every row, however many there are.
    pub fn blank() -> Packed {
        Packed { base: 0, shift: 0, bits: 0, mask: 0, empty: 0, bytes: vec![0; PADDING] }
    }

    pub fn new(values: &[i64]) -> Packed {
        let all = || values.iter().copied();
        let Some(first) = all().find(|&value| value != NONE) else { return Packed::blank() };
        let widened = |(low, high, differing): (i64, i64, i64), value: i64| {
            (low.min(value), high.max(value), differing | (value ^ first))
        };
        let (mut low, mut high, mut differing) = all().fold((first, first, 0), widened);
        let any_empty = low == NONE;
        if any_empty {
            let known = all().map(|value| if value == NONE { first } else { value });
            (low, high, differing) = known.fold((first, first, 0), widened);
        }
        let shift = differing.trailing_zeros() % 64;
        let empty = (high.abs_diff(low) >> shift) + 1;
        let bits = bits_for(empty - u64::from(!any_empty));
        let code = move |value: i64| value.wrapping_sub(low) as u64 >> shift;
        let bytes = match any_empty {
            true => {
                pack(values, bits, move |value| if value == NONE { empty } else { code(value) })
            }
            false => pack(values, bits, code),
        };
        Packed {
            base: low,
            shift: shift as u8,
            bits: bits as u8,
            mask: mask_of(bits),
            empty,
            bytes,
        }
    }

    /// For values known to lie in `0..count`, which spares a pass over them.
    pub fn of_codes<T: Copy + Into<i64>>(codes: &[T], count: usize) -> Packed {
        let bits = bits_for(count.saturating_sub(1) as u64);
        let bytes = pack(codes, bits, |code| code.into() as u64);
        Packed { base: 0, shift: 0, bits: bits as u8, mask: mask_of(bits), empty: u64::MAX, bytes }
    }

    /// For codes in which 0 is the empty text.
    pub fn with_zero_as_empty(self) -> Packed {
        Packed { empty: 0, ..self }
    }

    /// No value is below the first or above the second.
    pub fn bounds(&self) -> (i64, i64) {
        (self.base, self.base.saturating_add_unsigned(self.mask.saturating_mul(1 << self.shift)))
    }

    /// The value, if every row has the same.
    pub fn constant(&self) -> Option<i64> {
        (self.bits == 0).then(|| self.get(0))
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        let Packed { base, shift, bits, mask, empty, .. } = *self;
        Reader { base, shift, bits, mask, empty, bytes: &self.bytes }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> i64 {
        self.reader().get(index)
    }

    pub fn values(&self, count: usize) -> impl Iterator<Item = i64> {
        let reader = self.reader();
        (0..count).map(move |index| reader.get(index))
    }

    /// The values at these indexes.
    pub fn reordered(&self, indexes: &[u32]) -> Packed {
        let reader = self.reader();
        Packed {
            bytes: pack(indexes, self.bits.into(), move |index| reader.code(index as usize)),
            ..*self
        }
    }

    /// Brings these values into the processor's cache. Wasm has no prefetch instruction, but loads
    /// that nothing waits for do overlap.
    #[inline]
    pub fn touch(&self, indexes: Range<usize>) {
        let byte = |index: usize| (index * usize::from(self.bits) / 8).min(self.bytes.len());
        let lines = self.bytes[byte(indexes.start)..byte(indexes.end)].iter().step_by(64);
        std::hint::black_box(lines.fold(0, |all, byte| all ^ byte));
    }

    pub fn is_blank(&self) -> bool {
        self.bits == 0 && self.empty == 0
    }

    pub fn as_raw(&self) -> (Frame, &[u8]) {
        let Packed { base, empty, shift, bits, .. } = *self;
        (Frame { base, empty, shift, bits }, &self.bytes[..self.bytes.len() - PADDING])
    }

    /// For a column that came from outside. `None` unless it is exactly `count` values.
    pub fn from_raw(frame: Frame, codes: &[u8], count: usize) -> Option<Packed> {
        let Frame { base, empty, shift, bits } = frame;
        let is_whole = codes.len() as u64 == (count as u64 * u64::from(bits)).div_ceil(8);
        (is_whole && shift < 64 && (bits <= 56 || bits == 64)).then(|| {
            let mask = mask_of(bits.into());
            Packed { base, shift, bits, mask, empty, bytes: [codes, &[0; PADDING]].concat() }
        })
    }

    /// Whether each of `count` values is in `range`, or else is empty where that is allowed.
    pub fn lies_within(&self, count: usize, range: &RangeInclusive<i64>, or_empty: bool) -> bool {
        let fits = |highest: u64| {
            let top = i128::from(self.base).saturating_add(i128::from(highest) << self.shift);
            range.contains(&self.base) && top <= i128::from(*range.end())
        };
        // The frame alone often tells, and the highest code nearly always.
        (or_empty || self.empty > self.mask)
            && (fits(self.mask) || fits(self.reader().highest_code(count)))
            || self.values(count).all(|value| range.contains(&value) || or_empty && value == NONE)
    }

    pub fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }
}

/// A packed column's frame by value, which a loop can keep in registers.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    base: i64,
    shift: u8,
    bits: u8,
    mask: u64,
    empty: u64,
    bytes: &'a [u8],
}

impl Reader<'_> {
    /// The value itself, in a column that came from [`Packed::of_codes`].
    #[inline(always)]
    pub fn code(&self, index: usize) -> u64 {
        let bit = index * usize::from(self.bits);
        let word = self.bytes[bit / 8..bit / 8 + 8].try_into().map_or(0, u64::from_le_bytes);
        (word >> (bit % 8)) & self.mask
    }

    #[inline(never)]
    fn highest_code(self, count: usize) -> u64 {
        (0..count).fold(0, |highest, index| highest.max(self.code(index)))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> i64 {
        let code = self.code(index);
        if code == self.empty { NONE } else { self.base.wrapping_add((code << self.shift) as i64) }
    }
}

fn bits_for(highest: u64) -> u32 {
    Some(64 - highest.leading_zeros()).filter(|&bits| bits <= 56).unwrap_or(64)
}

fn mask_of(bits: u32) -> u64 {
    u64::MAX.checked_shr(64 - bits).unwrap_or(0)
}

#[inline(always)]
fn pack<T: Copy>(values: &[T], bits: u32, code: impl Fn(T) -> u64) -> Vec<u8> {
    let mut bytes = vec![0; (values.len() * bits as usize).div_ceil(8) + PADDING];
    match bits {
        0 => {}
        1..=7 => pack_runs::<T, 8>(values, bits, code, &mut bytes),
        8..=18 => pack_runs::<T, 3>(values, bits, code, &mut bytes),
        19..=28 => pack_runs::<T, 2>(values, bits, code, &mut bytes),
        29..=56 => pack_runs::<T, 1>(values, bits, code, &mut bytes),
        _ => bytes
            .chunks_mut(8)
            .zip(values)
            .for_each(|(to, &value)| to.copy_from_slice(&code(value).to_le_bytes())),
    }
    bytes
}

/// Joins `N` codes before each write, as each write has to wait for the one before.
#[inline(never)]
fn pack_runs<T: Copy, const N: usize>(
    values: &[T],
    bits: u32,
    code: impl Fn(T) -> u64,
    bytes: &mut [u8],
) {
    let (mut at, mut word, mut filled) = (0, 0_u64, 0);
    let (runs, rest) = values.as_chunks::<N>();
    for run in runs {
        word |= run.iter().rfold(0, |joined, &value| joined << bits | code(value)) << filled;
        bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
        filled += bits * N as u32;
        at += filled as usize / 8;
        word >>= filled & !7;
        filled &= 7;
    }
    word |= rest.iter().rfold(0, |joined, &value| joined << bits | code(value)) << filled;
    bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn gives_back_what_it_was_given(
            raw in prop::collection::vec(prop::option::weighted(0.9, any::<i64>()), 0..70),
            (narrow, widen) in (0..64_u32, 0..64_u32),
        ) {
            let values: Vec<i64> = raw.iter().map(|v| v.map_or(NONE, |v| v >> narrow << widen)).collect();
            let packed = Packed::new(&values);
            let (frame, codes) = packed.as_raw();
            prop_assert_eq!(Packed::from_raw(frame, codes, values.len()), Some(packed.clone()));
            prop_assert_eq!(packed.values(values.len()).collect::<Vec<_>>(), values);
        }
    }

    #[test]
    fn a_constant_takes_no_room() {
        assert_eq!(Packed::new(&[7_i64; 10_000]).heap_bytes(), PADDING);
    }
}
