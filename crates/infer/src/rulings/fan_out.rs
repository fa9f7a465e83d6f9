//! Lines that a join has repeated, once for each of their order's payments, reviews or deliveries.

use foldhash::HashSet;
use milepost_model::{
    Decimal, Kind,
    plan::{Outcome, Ruling, Schema, Slot},
};
use milepost_stage::{OrderIndex, Row, Stage, StagedFile};
use milepost_vocabulary::{ideas::*, name::Name};

use super::columns::TextColumn;

/// What stays the same in every copy of a line.
const OF_LINE: [Slot; 9] = [
    Slot::LINE,
    Slot::PRODUCT,
    Slot::QUANTITY,
    Slot::AMOUNT,
    Slot::GROSS,
    Slot::PRICE,
    Slot::STATUS,
    Slot::MODIFIED,
    Slot::ENTRY,
];

/// Rows with one line number and the same figures are one line. The exception is a row for each unit,
/// so rows of one unit must also differ in a payment or a review. A row that is `ruled` on already,
/// such as a return, is no copy.
pub fn rule(stage: &Stage, orders: &OrderIndex, schema: &Schema, ruled: &[Ruling]) -> Vec<Ruling> {
    let Some(ordered) = schema.milestone_slot("order") else { return Vec::new() };
    let could_repeat = |file: &StagedFile| {
        let has_money = [Slot::AMOUNT, Slot::GROSS, Slot::PRICE].iter().any(|&at| file.has(at));
        file.kind == Kind::MilestoneColumns
            && file.has(Slot::LINE)
            && file.has(ordered)
            && has_money
    };
    if !stage.files.iter().any(could_repeat) {
        return Vec::new();
    }
    let is_joined = |it: &TextColumn| Name::read(it.name).any(PAY | REVIEW);
    let joined: Vec<Slot> = TextColumn::attributes(stage, schema)
        .into_iter()
        .filter(is_joined)
        .map(|it| it.slot)
        .collect();
    let line = |row: &Row| (row.file.extract, row.get(ordered), OF_LINE.map(|at| row.get(at)));
    let counts = |it: &&Ruling| it.outcome == Outcome::Return || it.outcome.sets_aside();
    let is_ruled: HashSet<u32> = ruled.iter().filter(counts).map(|it| it.row).collect();
    let (mut rulings, mut rows) = (Vec::new(), Vec::new());
    orders.for_each(2, |_, ids| {
        let numbered = |row: &Row| could_repeat(row.file) && row.value(Slot::LINE).is_some();
        rows.clear();
        rows.extend(ids.iter().map(|&id| stage.row(id)).filter(numbered));
        if rows.is_sorted_by(|a, b| a.get(Slot::LINE) < b.get(Slot::LINE)) {
            return;
        }
        rows.retain(|row| !is_ruled.contains(&row.id()));
        rows.sort_by(|a, b| line(a).cmp(&line(b)).then_with(|| stage.compare_values(*b, *a)));
        for copies in rows.chunk_by(|a, b| line(a) == line(b)) {
            let kept = copies[0];
            let is_of_several = kept.value(Slot::QUANTITY).is_some_and(|it| it > Decimal::SCALE);
            // Exact copies are the build's to count as repeats.
            let is_fanned_out = |row: &&Row| match is_of_several {
                true => stage.compare_values(kept, **row).is_ne(),
                false => joined.iter().any(|&at| row.get(at) != kept.get(at)),
            };
            let outcome = Outcome::PartOfLine;
            let ruling = |row: &Row| Ruling { row: row.id(), slot: Slot::LINE, outcome };
            rulings.extend(copies.iter().filter(is_fanned_out).map(ruling));
        }
    });
    rulings
}
