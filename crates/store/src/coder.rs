use std::hint::select_unpredictable;

use crate::{
    dictionary::Dictionary,
    packed::{NONE, Packed},
    segment::{KEY_NUMBERS, SegmentColumn},
    texts::{Texts, whole_number},
};

use crate::field::Field;
use crate::stretch::{self, stretch};

/// The low bits of a number that every size of table takes as its place.
const PLACE_BITS: u32 = 12;
/// A table is made as wide as the numbers are spread, up to this. It may always have twice as many
/// places as there are numbers, and never 64 times, which a small file would spend its time clearing.
const WIDEST_SPAN: u64 = 1 << 22;
/// Short, as a new number is looked up twice in each of its rows within one.
const STRETCH: usize = 1 << 10;

/// Codes one column's text for a whole file, or for several.
#[derive(Clone, Default)]
pub struct Coder {
    dictionary: Dictionary,
    /// The last number seen at each place: its high bits, then its code. Keys that count up stay
    /// in the processor's cache here, where hashing would scatter them.
    recent: Vec<u64>,
    /// Until two numbers want one place, or text comes, `recent` knows every key and nothing is hashed.
    is_hashing: bool,
    /// Whether it took over a segment's texts, which `recent` knows nothing of.
    has_unhashed_texts: bool,
    span: Option<(i64, i64)>,
}

impl Coder {
    /// Each text keeps its index as its code, even if a damaged workspace lists it twice.
    pub fn with_codes_of(texts: &Texts) -> Coder {
        let mut coder = Coder::default();
        coder.code_texts(texts);
        if coder.texts().len() == texts.len() {
            return coder;
        }
        Coder { dictionary: Dictionary::with_codes_of(texts), is_hashing: true, ..Coder::default() }
    }

    pub fn texts(&self) -> &Texts {
        self.dictionary.texts()
    }

    pub fn into_texts(self) -> Texts {
        self.dictionary.into_texts()
    }

    pub fn field(&mut self, column: SegmentColumn, rows: usize) -> Field {
        if column.are_distinct && column.texts.len() > 1 && self.texts().len() == 1 {
            // A small file has no other segment, and then its texts never need hashing here.
            let codes = Vec::from_iter(0..column.texts.len() as u32);
            *self = Coder {
                dictionary: Dictionary::listing(column.texts),
                has_unhashed_texts: true,
                ..Coder::default()
            };
            return Field::new(column.values, codes);
        }
        if !column.texts.is_empty() {
            return Field::new(column.values, self.dictionary().codes(&column.texts));
        }
        if column.values.is_blank() {
            return Field::blank();
        }
        let codes = self.code_numbers(&column.values, rows);
        Field::new(Packed::of_codes(&codes, self.texts().len()).with_zero_as_empty(), Vec::new())
    }

    /// The code here of each of `texts`, which are added if new.
    pub fn code_texts(&mut self, texts: &Texts) -> Vec<u32> {
        let mut codes = Vec::with_capacity(texts.len());
        for start in (0..texts.len()).step_by(stretch::STRETCH) {
            let end = texts.len().min(start + stretch::STRETCH);
            match stretch(|| {
                (start..end).map(|at| plain_number(texts.bytes(at))).collect::<Option<Vec<_>>>()
            }) {
                Some(numbers) => {
                    codes.extend(self.code_numbers(&Packed::new(&numbers), end - start))
                }
                None => return self.dictionary().codes(texts),
            }
        }
        codes
    }

    pub fn dictionary(&mut self) -> &mut Dictionary {
        if !std::mem::replace(&mut self.is_hashing, true) {
            self.dictionary = Dictionary::with_codes_of(self.texts());
        }
        &mut self.dictionary
    }

    #[inline(never)]
    fn code_numbers(&mut self, values: &Packed, rows: usize) -> Vec<u32> {
        if self.has_unhashed_texts {
            self.dictionary();
        }
        // Keys that count up with gaps span more places than there are keys.
        let (low, high) = values.bounds();
        let (lowest, highest) =
            self.span.map_or((low, high), |span| (span.0.min(low), span.1.max(high)));
        self.span = Some((lowest, highest));
        let most = self.texts().len() + rows;
        let span = highest
            .abs_diff(lowest)
            .min(WIDEST_SPAN.clamp(2 * most as u64, 64 * most as u64)) as usize;
        self.widen(most.max(span).max(1 << PLACE_BITS).next_power_of_two());
        let mut codes = Vec::with_capacity(rows);
        for start in (0..rows).step_by(STRETCH) {
            let (numbers, recent) = (values.reader(), &self.recent[..]);
            // Looking up first, and adding afterwards, leaves the first loop with no call or branch.
            stretch(|| {
                codes.extend(
                    (start..rows.min(start + STRETCH))
                        .map(move |row| known(recent, numbers.get(row))),
                )
            });
            self.add_new(&mut codes[start..], move |at| numbers.get(start + at));
        }
        codes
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
            self.dictionary();
        }
        let mut digits = itoa::Buffer::new();
        let text = digits.format(number).as_bytes();
        let code =
            if self.is_hashing { self.dictionary.code(text) } else { self.dictionary.list(text) };
        self.recent[place] = high << 32 | u64::from(code);
        code
    }
}

/// The key number that a text is the plain spelling of.
#[inline(always)]
fn plain_number(text: &[u8]) -> Option<i64> {
    match text {
        [] => Some(NONE),
        [b'0', _, ..] => None,
        _ => whole_number(text)
            .map(|number| number as i64)
            .filter(|number| KEY_NUMBERS.contains(number)),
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
        fn texts_of_several_files_share_their_codes(files in vec(vec("[0-2]{0,3}|[19]{13,17}|a", 0..30), 1..4)) {
            let (mut coder, mut plain) = (Coder::default(), Dictionary::default());
            for words in files {
                let mut texts = Texts::default();
                words.iter().for_each(|word| texts.push(word.as_bytes()));
                prop_assert_eq!(coder.code_texts(&texts), plain.codes(&texts));
            }
        }

        #[test]
        fn numbers_that_follow_a_segment_of_texts_share_its_codes(first in 0..50_i64, second in 0..50_i64) {
            let (mut coder, mut texts) = (Coder::default(), Dictionary::default());
            let values = Packed::of_codes(&[texts.code(b"a"), texts.code(first.to_string().as_bytes())], 3);
            let earlier = coder.field(SegmentColumn { values, texts: texts.into_texts(), are_distinct: true }, 2);
            let later = coder.field(SegmentColumn::of_numbers(Packed::new(&[second])), 1);
            prop_assert_eq!(earlier.get(1) == later.get(0), first == second);
        }

        #[test]
        fn every_number_keeps_its_spelling(segments in vec(vec((0..3_i64, 0..43_u32, 0..3_i64), 1..3000), 1..4)) {
            let mut coder = Coder::default();
            for segment in segments {
                let numbers: Vec<i64> = segment.iter().map(|(high, shift, low)| (high << shift) + low).collect();
                let field = coder.field(SegmentColumn::of_numbers(Packed::new(&numbers)), numbers.len());
                for (code, number) in field.values(numbers.len()).zip(numbers) {
                    prop_assert_eq!(coder.texts().get(code as usize), number.to_string()); } }
            let distinct: std::collections::BTreeSet<&str> = coder.texts().iter().collect();
            prop_assert_eq!(distinct.len(), coder.texts().len());
        }
    }
}
