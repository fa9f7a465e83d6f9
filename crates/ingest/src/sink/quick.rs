//! Fast paths for whole runs of the commonest cells. Each gives what [`super::convert`] would, or
//! `None` to leave the run to it. A cell comes as a window of bytes that starts with its text.

use crate::{
    cell::{Typed, Window},
    dates, numbers,
    plan::Conversion,
};
use milepost_store::{packed::NONE, texts::Texts};

#[inline(always)]
fn word(window: &Window, at: usize) -> u64 {
    window[at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
}

/// A whole number of up to 13 digits in its one plain spelling, as a key or an id.
#[inline(always)]
pub fn whole(window: &Window, length: usize) -> Option<i64> {
    match length {
        0 => Some(NONE),
        _ if (window[0] == b'0') & (length > 1) => None,
        1..=8 => numbers::parse_short_whole(word(window, 0), length),
        9..=13 => {
            let high = numbers::parse_short_whole(word(window, 0), length - 8)?;
            Some(high * 100_000_000 + numbers::parse_short_whole(word(window, length - 8), 8)?)
        }
        _ => None,
    }
}

/// In ten-thousandths, and whether it had the mark.
#[inline(always)]
pub fn number(window: &Window, length: usize, mark: u8) -> Option<(i64, bool)> {
    match length {
        0 => Some((NONE, false)),
        _ => numbers::parse_short(word(window, 0), length, mark).map(|(n, marked)| (n.0, marked)),
    }
}

#[inline(always)]
pub fn time(window: &Window, length: usize) -> Option<i64> {
    let stamp = match length {
        19 => dates::common::iso(&window[..19]),
        10 => dates::common::iso(&window[..10]),
        0 => return Some(NONE),
        _ => None,
    };
    stamp.map(|stamp| stamp.0)
}

/// Fills `values` from a column that needs no parsing, if all of it is in range.
#[inline(never)]
pub fn typed(column: Typed, conversion: Conversion, values: &mut [i64]) -> bool {
    let mut fill = |numbers: &[i64], factor: i64| {
        values
            .iter_mut()
            .zip(numbers)
            .for_each(|(value, number)| *value = number.wrapping_mul(factor));
        (0..1 << 42).contains(&numbers.iter().fold(0, |all, number| all | number))
    };
    match (column, conversion) {
        (Typed::Integers(numbers), Conversion::Identity | Conversion::Text { .. }) => {
            fill(numbers, 1)
        }
        (Typed::Integers(numbers), Conversion::Number(figure)) => {
            fill(numbers, 10_i64.pow(figure.places() as u32))
        }
        (Typed::Stamps(stamps), Conversion::Time { is_month: false }) => {
            values.iter_mut().zip(stamps).for_each(|(value, stamp)| *value = stamp.0);
            // Dates that stand for none lie outside 2 January 1970 to 2099.
            let usual = 1..47_482;
            stamps.iter().fold(true, |all, stamp| all & usual.contains(&stamp.day().0))
        }
        _ => false,
    }
}

/// The codes of texts that fit a window and were seen lately. Unlike a dictionary, it finds one
/// with no branch on its length, which matters in a column that is empty on every other row.
#[derive(Default)]
pub struct RecentTexts {
    /// By hash, the code that was last seen with it.
    codes: Vec<u16>,
    /// By code.
    keys: Vec<TextKey>,
}

/// A text's length, and its first, middle and last eight bytes, which together are all of it.
type TextKey = [u64; 4];

impl RecentTexts {
    const HASH_BITS: u32 = 14;

    /// Whether it has been [reset](RecentTexts::reset), which it must be before it is used.
    pub fn is_ready(&self) -> bool {
        !self.codes.is_empty()
    }

    /// Forgets every text but the empty one.
    pub fn reset(&mut self) {
        (self.codes, self.keys) = (vec![0; 1 << Self::HASH_BITS], vec![TextKey::default()]);
    }

    /// `look_up` gives the code of a text that isn't known here.
    #[inline(always)]
    pub fn code(
        &mut self,
        window: &Window,
        length: usize,
        look_up: impl FnOnce(&[u8]) -> Option<i64>,
    ) -> Option<i64> {
        let text = window.get(..length)?;
        let (last, bits) = (length.saturating_sub(8), 4 * length.min(8));
        let mask = (1_u64 << bits << bits).wrapping_sub(1);
        let [first, middle, end] = [0, last / 2, last].map(|at| word(window, at) & mask);
        let key = [length as u64, first, middle, end];
        let mixed = first ^ middle.rotate_left(21) ^ end.rotate_left(43);
        let hash = (mixed ^ mixed >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::HASH_BITS);
        let code = self.codes[hash as usize];
        let known = &self.keys[usize::from(code)];
        if (0..4).fold(0, |differing, at| differing | known[at] ^ key[at]) == 0 {
            return Some(code.into());
        }
        let code = look_up(text)?;
        self.remember(hash as usize, key, code);
        Some(code)
    }

    #[inline(never)]
    fn remember(&mut self, hash: usize, key: TextKey, code: i64) {
        // Code 0 keeps the empty text's key, though `NULL` has that code too.
        if let Ok(code @ 1..) = u16::try_from(code) {
            let at = usize::from(code);
            self.keys.resize(self.keys.len().max(at + 1), [u64::MAX; _]);
            (self.codes[hash], self.keys[at]) = (code, key);
        } else if key[0] == 0 {
            self.codes[hash] = 0;
        }
    }
}

/// The code of each byte, where no text is longer: flags and status letters.
pub struct SingleByteCodes([u8; 256]);

impl SingleByteCodes {
    pub fn of(texts: &Texts) -> Option<SingleByteCodes> {
        (texts.as_raw().0.len() + 1 == texts.len()).then(|| {
            let mut codes = [0; 256];
            texts
                .as_raw()
                .0
                .iter()
                .zip(1..=u8::MAX)
                .for_each(|(&byte, code)| codes[usize::from(byte)] = code);
            SingleByteCodes(codes)
        })
    }

    #[inline(always)]
    pub fn code(&self, window: &Window, length: usize) -> Option<i64> {
        match (length, self.0[usize::from(window[0])]) {
            (1, code @ 1..) => Some(code.into()),
            (0, _) => Some(0),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use milepost_model::{DateOrder, Day, DecimalMark, Stamp};
    use milepost_store::dictionary::Dictionary;
    use proptest::prelude::*;

    use super::*;
    use crate::{
        cell::{Cell, head_of},
        evidence::Votes,
        sink::convert::{self, EvidenceCollector},
    };

    proptest! {
        #[test]
        fn typed_columns_agree_with_the_full_conversion(number in any::<i64>(), narrow in 0..64_u32, day in -30_000..90_000) {
            let (number, stamp, mut votes) = (number >> narrow, Stamp::at(Day(day), 60, 0, None), Votes::default());
            let collector = &mut EvidenceCollector::new(&mut votes);
            let (cell, integers) = (Cell::Integer(number), Typed::Integers(&[number]));
            let cases = [
                (integers, Conversion::Identity, convert::identity(cell, 0).ok()),
                (integers, Conversion::Text { is_key: true }, convert::plain_key(cell, 0)),
                (integers, Conversion::Number(crate::plan::Figure::UnitPrice), convert::number(cell, 0, 6, DecimalMark::Point, collector, |_| {}).ok()),
                (Typed::Stamps(&[stamp]), Conversion::Time { is_month: false }, convert::time(Cell::Time(stamp), false, DateOrder::Dmy, collector).ok()),
            ];
            for (column, conversion, full) in cases {
                let mut value = [0];
                prop_assert!(!typed(column, conversion, &mut value) || Some(value[0]) == full);
            }
        }

        #[test]
        fn recent_texts_have_the_dictionary_s_codes(
            texts in prop::collection::vec("a{0,24}|a{0,11}[b\0]a{0,12}", 0..200),
            after in "[ab]{24}",
        ) {
            let (mut recent, mut dictionary) = (RecentTexts::default(), Dictionary::default());
            recent.reset();
            for text in texts {
                let bytes = format!("{text}{after}").into_bytes();
                let look_up = |text: &[u8]| Some(dictionary.code(text).into());
                let code = recent.code(bytes.first_chunk().unwrap(), text.len(), look_up);
                prop_assert_eq!(code, dictionary.find(text.as_bytes()).map(i64::from));
            }
        }

        #[test]
        fn each_agrees_with_the_full_conversion(
            text in "[0-9]{0,15}|[0-9.,-]{1,9}|[ab ]{1,3}|[12][09][0-9]{2}-[01][0-9]-[0-3][0-9]( [0-2][0-9]:[0-6][0-9]:[0-6][0-9])?",
            after in "[0-9.,a]{24}",
        ) {
            let bytes = format!("{text}{after}").into_bytes();
            let (window, length) = (bytes.first_chunk().unwrap(), text.len());
            let (cell, head) = (Cell::Text(text.as_bytes()), head_of(text.as_bytes()));
            if let Some(value) = whole(window, length) {
                prop_assert_eq!(Some(value), convert::plain_key(cell, head));
                prop_assert_eq!(Ok(value), convert::identity(cell, head));
            }
            let (mut votes, mut expected) = (Votes::default(), Votes::default());
            if let Some(stamp) = time(window, length) {
                let full = convert::time(cell, false, DateOrder::Dmy, &mut EvidenceCollector::new(&mut votes));
                prop_assert_eq!(Ok(stamp), full);
            }
            if let Some((value, marked)) = number(window, length, b',') {
                let collector = &mut EvidenceCollector::new(&mut votes);
                prop_assert_eq!(Ok(value), convert::number(cell, head, 4, DecimalMark::Comma, collector, |_| {}));
                expected.prove_by(DecimalMark::Comma, marked.into());
            }
            prop_assert_eq!(votes, expected);

            let mut dictionary = Dictionary::default();
            [b"b", b"a"].iter().for_each(|known| _ = dictionary.code(*known));
            let known = dictionary.find(text.as_bytes()).map(i64::from);
            prop_assert_eq!(SingleByteCodes::of(dictionary.texts()).unwrap().code(window, length), known);
        }
    }
}
