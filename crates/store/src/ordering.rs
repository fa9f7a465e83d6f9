//! Puts texts in order.

use std::cmp::Ordering;

use crate::texts::{Texts, whole_number};

/// Whole numbers by value, then everything else by its bytes.
pub fn compare_texts(a: &[u8], b: &[u8]) -> Ordering {
    let key = |text| whole_number(text).unwrap_or(u64::MAX);
    key(a).cmp(&key(b)).then_with(|| a.cmp(b))
}

/// The codes in the order of [`compare_texts`].
pub fn sorted_codes(texts: &Texts) -> Vec<u32> {
    // Keys often share a prefix, and eight bytes past it settle nearly every comparison.
    let mut words =
        (1..texts.len()).map(|code| texts.bytes(code)).filter(|t| whole_number(t).is_none());
    let first = words.next().unwrap_or_default();
    let shared = words.fold(first.len(), |shared, text| {
        first[..shared].iter().zip(text).take_while(|(a, b)| a == b).count()
    });
    let key = |code: usize| {
        let text = texts.bytes(code);
        whole_number(text).unwrap_or_else(|| {
            let mut prefix = [0; 8];
            text.iter().skip(shared).zip(&mut prefix).for_each(|(byte, to)| *to = *byte);
            1 << 63 | u64::from_be_bytes(prefix) >> 1
        })
    };
    let mut keyed: Vec<(u64, u32)> =
        (0..texts.len()).map(|code| (key(code), code as u32)).collect();
    keyed.sort_unstable_by_key(|pair| pair.0);
    for tied in keyed.chunk_by_mut(|a, b| a.0 == b.0) {
        tied.sort_by_key(|pair| texts.bytes(pair.1 as usize));
    }
    keyed.into_iter().map(|pair| pair.1).collect()
}

/// Each code's place in that order.
pub fn ranks(texts: &Texts) -> Vec<u32> {
    let mut ranks = vec![0; texts.len()];
    sorted_codes(texts).into_iter().zip(0..).for_each(|(code, rank)| ranks[code as usize] = rank);
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dictionary::Dictionary;

    proptest::proptest! {
        #[test]
        fn the_quick_sort_agrees_with_the_comparison(words in proptest::collection::vec("[0-2]{1,4}|SO-[a1]{0,11}", 0..40)) {
            let mut dictionary = Dictionary::default();
            words.iter().for_each(|word| _ = dictionary.code(word.as_bytes()));
            let texts = dictionary.texts();
            let sorted: Vec<&[u8]> = sorted_codes(texts).iter().map(|&c| texts.bytes(c as usize)).collect();
            assert!(sorted.is_sorted_by(|a, b| compare_texts(a, b).is_lt()));
        }
    }
}
