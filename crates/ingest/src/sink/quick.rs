//! Fast paths for whole runs of the commonest cells. Each gives what [`super::convert`] would, or
//! `None` to leave the run to it. A cell comes as a window of bytes that starts with its text.

use crate::{
    cell::{Typed, Window},
    dates, numbers,
    plan::Conversion,
};
use milepost_store::{dictionary::Dictionary, packed::NONE, texts::Texts};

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

/// A short text that the dictionary has.
#[inline(always)]
pub fn known_text(window: &Window, length: usize, dictionary: &Dictionary) -> Option<i64> {
    dictionary.find_short(word(window, 0), length).map(i64::from)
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
            prop_assert_eq!(known_text(window, length, &dictionary), known);
            prop_assert_eq!(SingleByteCodes::of(dictionary.texts()).unwrap().code(window, length), known);
        }
    }
}
