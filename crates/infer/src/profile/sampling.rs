//! Draws a sample by key, so that all the rows of an order are in it or none are.

/// Whether a key is in a sample of one key in `one_in`. It is FNV-1a, which unlike the faster
/// hashes gives the page and the tool the same sample.
pub fn is_drawn(key: &[u8], one_in: u64) -> bool {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    one_in <= 1 || (key.iter().fold(0xcbf2_9ce4_8422_2325, step) >> 16).is_multiple_of(one_in)
}
