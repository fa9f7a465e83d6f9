//! The total of an order whose several products have no prices is a sale of no known product.
//!
//! Each line's share is written as a line of its own, which takes its dates from the real one but
//! is never counted, and describes only what all the order's lines have in common.

use milepost_store::packed::{NONE, Packed};

use crate::block::{Block, PRODUCT};

pub fn strip_to_orders(blocks: &mut [Block]) {
    let orders: Vec<u32> = blocks.iter().flat_map(|block| &block.order).copied().collect();
    for dimension in 0..blocks.first().map_or(0, |block| block.codes.len()) {
        let of_block = |block: &Block| -> Vec<i64> {
            block.codes[dimension].values(block.order.len()).collect()
        };
        let mut codes: Vec<i64> = blocks.iter().flat_map(of_block).collect();
        let mut rest = &mut codes[..];
        for order in orders.chunk_by(u32::eq) {
            let lines = rest.split_off_mut(..order.len()).unwrap_or_default();
            if dimension == PRODUCT || lines.iter().any(|&code| code != lines[0]) {
                lines.fill(0);
            }
        }
        let count = codes.iter().max().map_or(0, |&highest| highest as usize) + 1;
        let mut rest = &codes[..];
        for block in blocks.iter_mut() {
            let own = rest.split_off(..block.order.len()).unwrap_or_default();
            block.codes[dimension] = Packed::of_codes(own, count);
        }
    }
    blocks.iter_mut().for_each(|block| block.quantity.fill(NONE));
}
