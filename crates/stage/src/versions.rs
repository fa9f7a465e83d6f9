//! Compares two rows that may be versions of each other.

use milepost_model::{
    Stamp,
    plan::{Precision, Schema, Slot},
};
use milepost_store::packed::NONE;

use crate::rows::Row;

/// The slots that say something about the order, rather than about the row's bookkeeping.
pub struct Comparison {
    /// Each with whether it holds a time.
    slots: Vec<(Slot, bool)>,
}

impl Comparison {
    pub fn new(schema: &Schema) -> Comparison {
        const BOOKKEEPING: [Slot; 4] = [Slot::ORDER, Slot::ID, Slot::ENTRY, Slot::MODIFIED];
        let is_filled = |&slot: &Slot| schema.files.iter().any(|file| file.columns[slot].is_some());
        let slots = schema.slots().filter(is_filled).filter(|slot| !BOOKKEEPING.contains(slot));
        Comparison { slots: slots.map(|slot| (slot, schema.holds_time(slot))).collect() }
    }

    /// The slots that both rows' files have, and in which the rows differ.
    pub fn differences(&self, a: Row, b: Row, precision: Precision) -> impl Iterator<Item = Slot> {
        let differs = move |&&(slot, is_time): &&(Slot, bool)| {
            let (own, other) = (a.get(slot), b.get(slot));
            let is_same_time = || {
                is_time
                    && own != NONE
                    && other != NONE
                    && precision.equates(Stamp(own), Stamp(other))
            };
            own != other && a.file.has(slot) && b.file.has(slot) && !is_same_time()
        };
        self.slots.iter().filter(differs).map(|&(slot, _)| slot)
    }

    pub fn are_copies(&self, a: Row, b: Row, precision: Precision) -> bool {
        self.differences(a, b, precision).next().is_none()
    }
}
