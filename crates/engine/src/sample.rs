//! Draws whole orders by a hash of their numbers, so that the order of the rows never decides.

use milepost_model::{Day, report::lines::LineId};

use crate::{dataset::Dataset, line::Line};

/// Says which orders are in a sample.
pub struct Lottery<'a> {
    hashes: &'a [u32],
    highest: u64,
}

impl<'a> Lottery<'a> {
    /// For about `most` of so many `lines`, or for all if they are no more.
    pub fn new(data: &'a Dataset, lines: usize, most: usize) -> Lottery<'a> {
        // Hashes are spread evenly, so a limit on them keeps about that share of the lines.
        let highest = u64::from(u32::MAX) * most as u64 / lines.max(most) as u64;
        Lottery { hashes: data.order_hashes(), highest }
    }

    #[inline]
    pub fn draws(&self, order: u32) -> bool {
        u64::from(self.hashes[order as usize]) <= self.highest
    }
}

/// About `most` of the lines that exist on a day, in the order of their hashes. No line that comes
/// later can change them.
pub fn existing(data: &Dataset, as_of: Day, most: usize) -> Vec<Line<'_>> {
    let days = data.blocks.iter().map(|block| &block.first);
    let count = days.map(|days| days.iter().filter(|&&day| day <= as_of).count()).sum();
    let (lottery, mut keys) = (Lottery::new(data, count, most), Vec::new());
    data.line_ids().for_each(|id| {
        let line = data.line(id, as_of);
        if lottery.draws(line.order()) && line.exists() {
            let hash = lottery.hashes[line.order() as usize];
            keys.push(u64::from(hash) << LineId::BITS | u64::from(id));
        }
    });
    keys.sort_unstable();
    keys.into_iter().map(|key| data.line(key as LineId, as_of)).collect()
}
