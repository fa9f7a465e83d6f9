//! Letters without their accents.

/// The letter under a lower-case letter's accents, from a table that `build.rs` makes.
pub fn base_letter(c: char) -> char {
    const PAIRS: &[(char, char)] = include!(concat!(env!("OUT_DIR"), "/base_letters.rs"));
    PAIRS.binary_search_by_key(&c, |pair| pair.0).map_or(c, |at| PAIRS[at].1)
}
