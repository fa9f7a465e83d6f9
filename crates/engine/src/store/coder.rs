use std::hint::select_unpredictable;

use milepost_ingest::{
    dictionary::Dictionary,
    packed::{NONE, Packed},
    segment::SegmentColumn,
    texts::Texts,
};

use super::Field;
use crate::hot::stretch;

/// The low bits of a number that every size of table takes as its place.
const PLACE_BITS: u32 = 12;
/// A table is made as wide as a segment's numbers are spread, up to this.
const WIDEST_SPREAD: u64 = 1 << 22;
/// Short, as a new number is looked up twice in each of its rows within one.
const STRETCH: usize = 1 << 10;

/// Codes one column's text for a whole file.
#[derive(Clone, Default)]
pub struct Coder {
    dictionary: Dictionary,
    /// The last number seen at each place: its high bits, then its code. Keys that count up stay
    /// in the processor's cache here, where hashing would scatter them.
    recent: Vec<u64>,
    /// Until two numbers want one place, or text comes, `recent` knows every key and nothing is hashed.
    is_hashing: bool,
}

impl Coder {
    pub fn texts(&self) -> &Texts {
        self.dictionary.texts()
    }

    pub fn into_texts(self) -> Texts {
        self.dictionary.into_texts()
    }

    pub fn field(&mut self, column: SegmentColumn, rows: usize) -> Field {
        if !column.texts.is_empty() {
            self.start_hashing();
            return Field::new(column.values, self.dictionary.codes(&column.texts));
        }
        if column.values.is_blank() {
            return Field::blank();
        }
        let spread = column.values.spread().min(WIDEST_SPREAD) as usize;
        self.widen(
            (self.texts().len() + rows).max(spread).max(1 << PLACE_BITS).next_power_of_two(),
        );
        let mut codes = Vec::with_capacity(rows);
        for start in (0..rows).step_by(STRETCH) {
            let (numbers, recent) = (column.values.reader(), &self.recent[..]);
            // Looking up first, and adding afterwards, leaves the first loop with no call or branch.
            stretch(|| {
                codes.extend(
                    (start..rows.min(start + STRETCH))
                        .map(move |row| known(recent, numbers.get(row))),
                )
            });
            self.add_new(&mut codes[start..], move |at| numbers.get(start + at));
        }
        Field::new(Packed::of_codes(&codes, self.texts().len()).with_zero_as_empty(), Vec::new())
    }

    fn start_hashing(&mut self) {
        if !std::mem::replace(&mut self.is_hashing, true) {
            let listed = self.dictionary.take_texts();
            self.dictionary.codes(&listed);
        }
    }

    fn widen(&mut self, places: usize) {
        if places > self.recent.len() {
            let old = std::mem::replace(&mut self.recent, vec![0; places]);
            for (place, entry) in old.into_iter().enumerate().filter(|(_, entry)| *entry != 0) {
                let number = entry >> 32 << PLACE_BITS | place as u64 & ((1 << PLACE_BITS) - 1);
                self.recent[number as usize & (places - 1)] = entry;
            }
        }
    }

    #[inline(never)]
    fn add_new(&mut self, codes: &mut [u32], number: impl Fn(usize) -> i64) {
        let (mut missed, mut count) = ([0_u16; STRETCH], 0);
        for (at, &code) in codes.iter().enumerate() {
            missed[count % STRETCH] = at as u16;
            count += usize::from(code == 0);
        }
        for at in missed[..count].iter().map(|&at| usize::from(at)) {
            codes[at] = match (number(at), known(&self.recent, number(at))) {
                (NONE, _) => 0,
                (number, 0) => self.place(number),
                (_, code) => code,
            };
        }
    }

    fn place(&mut self, number: i64) -> u32 {
        let (place, high) =
            (number as usize & (self.recent.len() - 1), number as u64 >> PLACE_BITS);
        if self.recent[place] != 0 {
            self.start_hashing();
        }
        let mut digits = itoa::Buffer::new();
        let text = digits.format(number).as_bytes();
        let code =
            if self.is_hashing { self.dictionary.code(text) } else { self.dictionary.list(text) };
        self.recent[place] = high << 32 | u64::from(code);
        code
    }
}

/// The number's code, or 0.
#[inline(always)]
fn known(recent: &[u64], number: i64) -> u32 {
    let entry = recent[number as usize & (recent.len() - 1)];
    select_unpredictable(entry >> 32 == number as u64 >> PLACE_BITS, entry as u32, 0)
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    proptest! {
        #[test]
        fn every_number_keeps_its_spelling(segments in vec(vec((0..3_i64, 0..43_u32, 0..3_i64), 1..3000), 1..4)) {
            let mut coder = Coder::default();
            for segment in segments {
                let numbers: Vec<i64> = segment.iter().map(|(high, shift, low)| (high << shift) + low).collect();
                let field = coder.field(SegmentColumn { values: Packed::new(&numbers), texts: Texts::default() }, numbers.len());
                for (code, number) in field.values(numbers.len()).zip(numbers) {
                    prop_assert_eq!(coder.texts().get(code as usize), number.to_string()); } }
            let distinct: std::collections::BTreeSet<&str> = coder.texts().iter().collect();
            prop_assert_eq!(distinct.len(), coder.texts().len());
        }
    }
}
