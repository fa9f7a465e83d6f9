//! Finds row ids that start again in each extract.

use foldhash::HashMap;
use milepost_model::plan::Slot;
use milepost_stage::{Stage, StagedFile};
use milepost_store::packed::NONE;

/// About as many ids are compared, besides the first few.
const COMPARED: u64 = 20_000;

/// Whether some id belongs to one order in one of the family's extracts, and to another order in
/// another.
pub fn are_reused(stage: &Stage, family: usize) -> bool {
    let has_ids = |file: &StagedFile| file.family == family && file.has(Slot::ID);
    let rows: u64 = stage.segments_where(has_ids).map(|segment| segment.rows as u64).sum();
    // Every extract must draw the same ids, and those that start again start low.
    let mask = (rows / COMPARED + 1).next_power_of_two() as i64 - 1;
    let (mut first_seen, mut is_reused) = (HashMap::default(), false);
    for segment in stage.segments_where(has_ids) {
        let extract = stage.files[segment.file].extract;
        segment.each_value(Slot::ID, |row, id| {
            if id != NONE && (id & mask == 0 || (0..16).contains(&id)) {
                let order = segment.fields[Slot::ORDER].get(row);
                let (first_extract, first_order) =
                    *first_seen.entry(id).or_insert((extract, order));
                is_reused |= first_extract != extract && first_order != order;
            }
        });
    }
    is_reused
}
