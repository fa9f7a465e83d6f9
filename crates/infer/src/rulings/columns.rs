//! A column of text, over all the files of its table.

use milepost_model::plan::{Outcome, Ruling, Schema, Slot};
use milepost_stage::{OrderIndex, Row, Stage, StagedFile};

/// A column with more distinct values holds no types, statuses or flags.
const MOST_LABELS: usize = 64;

#[derive(Clone, Copy)]
pub struct TextColumn<'a> {
    pub stage: &'a Stage,
    /// The first of the table's files that has it.
    pub file: &'a StagedFile,
    pub slot: Slot,
    pub name: &'a str,
}

impl<'a> TextColumn<'a> {
    /// Those of each table of orders.
    pub fn attributes(stage: &'a Stage, schema: &Schema) -> Vec<TextColumn<'a>> {
        let mut columns: Vec<TextColumn> = Vec::new();
        for slot in schema.attribute_slots() {
            let start = columns.len();
            for file in stage.files.iter().filter(|file| file.has_orders()) {
                if columns[start..].iter().all(|known| known.file.table != file.table) {
                    let name = file.column_name(slot);
                    columns.extend(name.map(|name| TextColumn { stage, file, slot, name }));
                }
            }
        }
        columns
    }

    pub fn is_in(self, file: &StagedFile) -> bool {
        file.table == self.file.table && file.has(self.slot)
    }

    pub fn rows(self) -> impl Iterator<Item = Row<'a>> {
        self.stage.rows_where(move |file| self.is_in(file))
    }

    pub fn text(self, row: Row) -> &'a str {
        self.stage.texts_in(self.slot).get(self.code(row))
    }

    pub fn code(self, row: Row) -> usize {
        row.code(self.slot) as usize
    }

    /// What each of its texts means, by code. `None` if it has too many to be labels.
    pub fn read<T>(self, meaning: impl Fn(&str) -> T) -> Option<Vec<T>> {
        let texts = self.stage.texts_in(self.slot);
        (texts.len() <= MOST_LABELS).then(|| texts.iter().map(meaning).collect())
    }

    pub fn ruling(self, row: Row, outcome: Outcome) -> Ruling {
        Ruling { row: row.id(), slot: self.slot, outcome }
    }
}

/// The rows of the same order in any file, this one included.
pub fn order_of<'a>(
    stage: &'a Stage,
    orders: &'a OrderIndex,
    row: Row,
) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
    let ids = row.value(Slot::ORDER).map_or(&[][..], |order| orders.rows_of(order as u32));
    ids.iter().map(|&id| stage.row(id))
}

/// 1 for a row that brings money in, -1 for one that gives it back, and otherwise 0.
pub fn money_sign(row: Row) -> i64 {
    let sign = |slot| row.value(slot).map(i64::signum);
    let priced = || Some(sign(Slot::PRICE)? * sign(Slot::QUANTITY).unwrap_or(1));
    sign(Slot::AMOUNT).or(sign(Slot::GROSS)).or_else(priced).or(sign(Slot::TOTAL)).unwrap_or(0)
}
