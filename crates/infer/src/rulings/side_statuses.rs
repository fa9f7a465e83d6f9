//! The statuses of a payment, a delivery or a line beside the order's own, and columns of yes and no.

use milepost_ingest::cell;
use milepost_model::{
    Meaning,
    plan::{Mark, Outcome, Ruling, Schema, Slot},
};
use milepost_stage::Row;
use milepost_vocabulary::{
    ideas::*,
    is_no,
    name::Name,
    rows::{DELETED_HEADING, FLAG_HEADING, REFUNDED, YES},
    status_meaning,
};

use super::columns::TextColumn;

const SUBJECT: Ideas = ORDER | LINE | ITEM | SALES;

pub fn rule(column: TextColumn, schema: &Schema) -> Vec<Ruling> {
    let name = Name::read(column.name);
    if lists_refunds(column, schema) {
        return refused_refunds(column, &name);
    }
    let marks = flags(column, &name).or_else(|| statuses(column, &name, schema));
    let Some(marks) = marks.filter(|marks| marks.iter().any(Option::is_some)) else {
        return Vec::new();
    };
    let mut rulings = Vec::new();
    for segment in column.stage.segments_where(|file| column.is_in(file)) {
        segment.each_value(column.slot, |index, code| {
            let row = column.stage.row_in(segment, index);
            let is_refunded = || row.value(Slot::REFUND).is_some_and(|refund| refund != 0);
            let mark = match marks[code as u32 as usize] {
                None => return,
                // The refund's own column says how much went back.
                Some(Mark::Returned) if is_refunded() => Mark::Finished,
                Some(mark) => mark,
            };
            rulings.push(column.ruling(row, Outcome::Marked(mark)));
        });
    }
    rulings
}

fn lists_refunds(column: TextColumn, schema: &Schema) -> bool {
    let has = |slot| column.file.has(slot);
    [Slot::REFUND, Slot::RETURNED_QUANTITY, Slot::REFUND_DATE].into_iter().any(has)
        && !has(Slot::QUANTITY)
        && ![Slot::AMOUNT, Slot::GROSS, Slot::PRICE, Slot::TOTAL].into_iter().any(has)
        && !schema.milestone_slot("order").is_some_and(has)
}

/// A return that was rejected or called off gave nothing back.
fn refused_refunds(column: TextColumn, name: &Name) -> Vec<Ruling> {
    let is_refused =
        |text: &str| status_meaning(text) == Some(Meaning::Cancel) && !Name::read(text).any(REFUND);
    let Some(refused) = column.read(is_refused).filter(|_| name.any(STATUS | STATE)) else {
        return Vec::new();
    };
    let rows = column.rows().filter(|&row| refused[column.code(row)]);
    rows.map(|row| column.ruling(row, Outcome::NoSale)).collect()
}

/// By code, for a column such as `Returned` or `is_delivered`.
fn flags(column: TextColumn, name: &Name) -> Option<Vec<Option<Mark>>> {
    let says = |ideas: Ideas| {
        let rest = name.words_without(ideas | SUBJECT | STATUS);
        name.any(ideas) && rest.split_whitespace().all(|word| FLAG_HEADING.has(word))
    };
    let rest = name.words_without(SUBJECT);
    let mut words = rest.split_whitespace().filter(|word| !FLAG_HEADING.has(word));
    let says_deleted =
        words.next().is_some_and(|word| DELETED_HEADING.has(word)) && words.next().is_none();
    let by_idea =
        [(REFUND, Mark::Returned), (RECEIVE | COMPLETE, Mark::Finished), (SHIP, Mark::Shipped)];
    let mark = by_idea.into_iter().find(|it| says(it.0)).map(|it| it.1);
    // With no status to say more, a row that isn't valid was called off.
    let says_valid = says(VALID) && !column.file.has(Slot::STATUS);
    if says_valid {
        let is_flag = |text: &str| YES.has(text) || is_no(text) || text.is_empty();
        let marks = column.read(|text| {
            is_flag(text).then(|| (!text.is_empty() && is_no(text)).then_some(Mark::Cancelled))
        })?;
        return marks.into_iter().collect();
    }
    let mark = mark.or(says_deleted.then_some(Mark::Cancelled))?;
    // A column of returns may spell it out, as "Returned" and "Not returned".
    let is_raised = |text: &str| YES.has(text) || mark == Mark::Returned && REFUNDED.has(text);
    let is_lowered = |text: &str| {
        is_no(text)
            || cell::is_blank_value(text.as_bytes())
            || mark == Mark::Returned && status_meaning(text) == Some(Meaning::Ignore)
    };
    let raised =
        column.read(|text| (is_raised(text) || is_lowered(text)).then(|| is_raised(text)))?;
    raised.into_iter().map(|raised| Some(raised?.then_some(mark))).collect()
}

/// By code.
fn statuses(column: TextColumn, name: &Name, schema: &Schema) -> Option<Vec<Option<Mark>>> {
    let about = |ideas: Ideas| name.any(ideas) && name.is(STATUS | STATE, ideas | SUBJECT);
    if name.is(CANCEL, STATUS | SUBJECT) {
        let cancels = |text: &str| status_meaning(text) == Some(Meaning::Cancel);
        return column.read(|text| cancels(text).then_some(Mark::Cancelled));
    }
    let of_goods = about(SHIP | DELIVERY | LINE | ITEM | PRODUCT);
    if !of_goods && !about(PAY) {
        return None;
    }
    let mut marks = column.read(|text| match status_meaning(text) {
        _ if REFUNDED.has(text) => Some(Mark::Returned),
        Some(Meaning::Cancel) => Some(Mark::Cancelled),
        Some(Meaning::Closed) if of_goods => Some(Mark::Finished),
        Some(Meaning::Milestone(key)) if of_goods && key == "receive" => Some(Mark::Finished),
        Some(Meaning::Milestone(key)) if of_goods && key == "ship" => Some(Mark::Shipped),
        _ => None,
    })?;
    let reverses = marks.iter().any(|it| matches!(it, Some(Mark::Returned | Mark::Cancelled)));
    if reverses && !name.any(LINE | ITEM | PRODUCT) {
        keep_credible_reversals(column, schema, &mut marks);
    }
    Some(marks)
}

/// Only a line's own status can overrule an order's status that tells of cancellations itself.
/// Nor does a value cancel if its rows were shipped all the same, or if the file is a side file.
fn keep_credible_reversals(column: TextColumn, schema: &Schema, marks: &mut [Option<Mark>]) {
    let main: Vec<_> = column.stage.texts_in(Slot::STATUS).iter().map(status_meaning).collect();
    let dates_orders = schema.milestone_slot("order").is_some_and(|at| column.file.has(at));
    let may_reverse = dates_orders && !main.contains(&Some(Meaning::Cancel));
    let dates = ["ship", "receive"].map(|key| schema.milestone_slot(key));
    let has_left = |row: Row| {
        let by_status = match &main[row.code(Slot::STATUS) as usize] {
            Some(Meaning::Milestone(key)) => key == "ship" || key == "receive",
            other => *other == Some(Meaning::Closed),
        };
        by_status || dates.iter().flatten().any(|&at| row.value(at).is_some())
    };
    let (mut rows, mut left) = (vec![0_u64; marks.len()], vec![0_u64; marks.len()]);
    for row in column.rows() {
        rows[column.code(row)] += 1;
        left[column.code(row)] += u64::from(has_left(row));
    }
    for (code, mark) in marks.iter_mut().enumerate() {
        *mark = match *mark {
            Some(Mark::Returned) if !may_reverse => Some(Mark::Finished),
            Some(Mark::Cancelled) if !may_reverse || left[code] * 5 > rows[code] => None,
            other => other,
        };
    }
}
