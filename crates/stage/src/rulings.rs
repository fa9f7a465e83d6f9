//! Carries out what the plan says of single rows.

use std::sync::Arc;

use milepost_model::plan::{Mark, Outcome, Plan, Ruling, Slot};
use milepost_store::{
    field::Field,
    packed::{NONE, Packed},
    segment::SET_ASIDE,
};

use crate::rows::{Stage, StagedSegment};

/// The rulings are sorted by row. An index of orders is out of date if any sets a row aside.
pub fn apply_rulings(stage: &mut Stage, plan: &Plan) {
    for segment in &mut stage.segments {
        if plan.tables_of_snapshots.contains(&stage.files[segment.file].table) {
            segment.fields[Slot::MODIFIED] = segment.fields[Slot::ENTRY].clone();
        }
        let before = |id: u32| plan.rulings.partition_point(|ruling| ruling.row < id);
        let own = before(segment.first_id)..before(segment.first_id + segment.rows as u32);
        if !own.is_empty() {
            apply(segment, &plan.rulings[own]);
        }
    }
}

#[inline(never)]
fn apply(segment: &mut StagedSegment, rulings: &[Ruling]) {
    let mut states: Vec<i64> = segment.states.values(segment.rows).collect();
    let (mut marks, mut returns) = (vec![NONE; segment.rows], Vec::new());
    for ruling in rulings {
        let row = (ruling.row - segment.first_id) as usize;
        match ruling.outcome {
            Outcome::Marked(mark) => marks[row] = marks[row].max(mark as i64),
            Outcome::Return => {
                marks[row] = marks[row].max(Mark::Finished as i64);
                returns.push(row);
            }
            _ => states[row] = SET_ASIDE.into(),
        }
    }
    segment.states = Arc::new(Packed::new(&states));
    segment.fields[Slot::MARK] = Field::collect(marks.into_iter());
    returns.dedup();
    turn_negative(segment, returns);
}

fn turn_negative(segment: &mut StagedSegment, mut rows: Vec<usize>) {
    // The price comes before the quantity, while that still tells whether it carries the sign.
    const FIGURES: [Slot; 5] =
        [Slot::PRICE, Slot::QUANTITY, Slot::AMOUNT, Slot::GROSS, Slot::TOTAL];
    let is_negative =
        |slot: Slot, row: usize| (NONE + 1..0).contains(&segment.fields[slot].get(row));
    rows.retain(|&row| !FIGURES.iter().any(|&slot| is_negative(slot, row)));
    if rows.is_empty() {
        return;
    }
    for slot in FIGURES {
        let mut values: Vec<i64> = segment.fields[slot].values(segment.rows).collect();
        for &row in &rows {
            let keeps_sign = slot == Slot::PRICE && segment.fields[Slot::QUANTITY].get(row) != NONE;
            if values[row] != NONE && !keeps_sign {
                values[row] = -values[row];
            }
        }
        segment.fields[slot] = Field::collect(values.into_iter());
    }
}
