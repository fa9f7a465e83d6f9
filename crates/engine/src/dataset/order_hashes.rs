//! A number for each order that depends on nothing but its key, by which samples are drawn.

use milepost_store::stretch::{STRETCH, stretch};

use super::Dataset;

impl Dataset {
    /// By order code.
    pub fn order_hashes(&self) -> &[u32] {
        self.order_hashes.get_or_init(|| {
            let orders = &self.catalog.orders;
            let mut hashes = Vec::with_capacity(orders.len());
            for first in (0..orders.len()).step_by(STRETCH) {
                let codes = first..orders.len().min(first + STRETCH);
                stretch(|| hashes.extend(codes.map(|code| hash(orders.bytes(code)))));
            }
            hashes
        })
    }
}

/// FNV-1a with its bits mixed once more, which is the same on every host.
fn hash(text: &[u8]) -> u32 {
    let step = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    let hash = text.iter().fold(0x811c_9dc5, step);
    (hash ^ hash >> 15).wrapping_mul(0x9e37_79b1)
}
