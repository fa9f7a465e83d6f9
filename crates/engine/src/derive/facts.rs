//! Every loaded file in one shape: the same slot for the same role, the same code for the same text.

use std::{cmp::Ordering, sync::Arc};

use milepost_model::{Kind, Role, report::quality::Cause};
use milepost_store::{
    packed::{NONE, Packed},
    segment::USED,
    texts::Texts,
};
use serde::{Deserialize, Serialize};

use super::keys::compare_texts;
use crate::store::{Field, Part, Table};

/// Where each role is in a run's fields. Attributes follow, then a date and a quantity for each
/// milestone that has a column.
pub mod slot {
    pub const ORDER: usize = 0;
    pub const LINE: usize = 1;
    pub const STATUS: usize = 2;
    pub const STATUS_NAME: usize = 3;
    pub const DATE: usize = 4;
    pub const ID: usize = 5;
    pub const ENTRY: usize = 6;
    pub const MODIFIED: usize = 7;
    pub const QUANTITY: usize = 8;
    pub const AMOUNT: usize = 9;
    pub const GROSS: usize = 10;
    pub const PRICE: usize = 11;
    pub const DISCOUNT: usize = 12;
    pub const ORDER_DISCOUNT: usize = 13;
    pub const TOTAL: usize = 14;
    pub const REFUND: usize = 15;
    pub const REFUND_DATE: usize = 16;
    pub const REQUESTED: usize = 17;
    pub const CANCEL: usize = 18;
    /// 1 where the flag is raised.
    pub const CANCEL_FLAG: usize = 19;
    pub const EFFECTIVE: usize = 20;
    pub const EXPIRY: usize = 21;
    pub const PRODUCT_KEY: usize = 22;
    pub const CUSTOMER_KEY: usize = 23;
    /// The first of the dimensions.
    pub const PRODUCT: usize = 24;
    pub const CUSTOMER: usize = 25;
    pub const CURRENCY: usize = 26;
    pub const ATTRIBUTES: usize = 27;
}

/// A row of any file, in four bytes.
pub type RowId = u32;

/// Runs start on a page of row ids, so that a table finds a row's run.
pub const PAGE_BITS: u32 = 12;

pub struct Facts {
    /// In the order of their files' names.
    pub sheets: Vec<Sheet>,
    pub runs: Vec<Run>,
    pub pages: Vec<u32>,
    /// By slot, for those that hold text.
    pub texts: Vec<Option<Arc<Texts>>>,
    /// By code, each product's place when their texts are sorted.
    pub product_ranks: Vec<u32>,
    pub attributes: Vec<Attribute>,
    /// Where lines take their prices from a product list, its column and file.
    pub list_price: Option<String>,
    /// The keys of the milestones that have columns.
    pub column_milestones: Vec<String>,
    pub unknown_date_keys: Vec<RowProblem>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Attribute {
    pub name: String,
    pub is_product_name: bool,
    /// The subject of the lookups that give it, if any does.
    pub subject: Option<Role>,
}

/// A problem that shows only when files are seen together.
#[derive(Debug, Clone, Copy)]
pub struct RowProblem {
    pub row: RowId,
    pub slot: usize,
    pub cause: Cause,
    pub cost_row: bool,
}

/// One file.
pub struct Sheet {
    pub name: String,
    pub table: Arc<Table>,
    pub kind: Kind,
    /// The same for the parts of one folder; rises with the name.
    pub whole: u32,
    /// The same for files of one name, so that the order of loading settles nothing.
    pub name_rank: u32,
    /// The table's column behind each slot.
    pub columns: Vec<Option<usize>>,
    /// Where its product codes are. A list may be keyed by what the orders have as an attribute.
    pub product_slot: usize,
    /// Whether a row is about one line, rather than a whole order.
    pub names_lines: bool,
    pub discount: DiscountKind,
    /// Whether a refund that all an order's lines repeat is the order's.
    pub repeats_order_fields: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiscountKind {
    Fraction,
    Percent,
    Money,
}

impl Sheet {
    #[inline]
    pub fn has(&self, slot: usize) -> bool {
        self.columns[slot].is_some()
    }

    pub fn column_name(&self, slot: usize) -> Option<&str> {
        self.table.mapping.columns.get(self.columns[slot]?).map(|column| column.name.as_str())
    }

    pub fn has_orders(&self) -> bool {
        matches!(self.kind, Kind::Events | Kind::MilestoneColumns | Kind::OrderLines)
    }
}

/// One part of a sheet.
pub struct Run {
    pub sheet: usize,
    pub part: usize,
    pub first_id: RowId,
    pub rows: usize,
    pub states: Arc<Packed>,
    pub fields: Vec<Field>,
}

impl Run {
    #[inline]
    pub fn used_rows(&self) -> impl Iterator<Item = usize> {
        let is_all_used = self.states.constant() == Some(USED.into());
        (0..self.rows).filter(move |&row| is_all_used || self.states.get(row) == i64::from(USED))
    }

    /// Gives `take` each used row and its value in a slot.
    #[inline(never)]
    pub fn each_value(&self, slot: usize, mut take: impl FnMut(usize, i64)) {
        let lane = self.fields[slot].lane();
        if self.states.constant() == Some(USED.into()) {
            (0..self.rows).for_each(|row| take(row, lane.get(row)));
        } else {
            self.used_rows().for_each(|row| take(row, lane.get(row)));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub run: &'a Run,
    pub sheet: &'a Sheet,
    pub index: usize,
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn get(self, slot: usize) -> i64 {
        self.run.fields[slot].get(self.index)
    }

    #[inline(always)]
    pub fn value(self, slot: usize) -> Option<i64> {
        Some(self.get(slot)).filter(|&value| value != NONE)
    }

    /// A text's code, which is 0 if it is empty.
    #[inline(always)]
    pub fn code(self, slot: usize) -> u32 {
        self.get(slot) as u32
    }

    pub fn id(self) -> RowId {
        self.run.first_id + self.index as u32
    }

    pub fn part(self) -> &'a Part {
        &self.sheet.table.parts[self.run.part]
    }

    pub fn number(self) -> u64 {
        self.part().row_number(self.index)
    }
}

impl Facts {
    #[inline(always)]
    pub fn row(&self, id: RowId) -> Row<'_> {
        let run = &self.runs[self.pages[(id >> PAGE_BITS) as usize] as usize];
        self.row_in(run, (id - run.first_id) as usize)
    }

    #[inline(always)]
    pub fn row_in<'a>(&'a self, run: &'a Run, index: usize) -> Row<'a> {
        Row { run, sheet: &self.sheets[run.sheet], index }
    }

    pub fn runs_where(&self, wanted: impl Fn(&Sheet) -> bool) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| wanted(&self.sheets[run.sheet]))
    }

    pub fn rows_where(&self, wanted: impl Fn(&Sheet) -> bool) -> impl Iterator<Item = Row<'_>> {
        self.runs_where(wanted)
            .flat_map(move |run| run.used_rows().map(move |row| self.row_in(run, row)))
    }

    pub fn texts_in(&self, slot: usize) -> &Arc<Texts> {
        self.texts[slot].as_ref().expect("a slot of text")
    }

    pub fn dimension_count(&self) -> usize {
        slot::ATTRIBUTES - slot::PRODUCT + self.attributes.len()
    }

    /// The slot of a milestone's date; its quantity is in the next.
    pub fn milestone_slot(&self, key: &str) -> Option<usize> {
        let index = self.column_milestones.iter().position(|known| known == key)?;
        Some(slot::ATTRIBUTES + self.attributes.len() + 2 * index)
    }

    /// Settles what nothing else does: by file name, then by value.
    pub fn compare_rows(&self, a: Row, b: Row) -> Ordering {
        a.sheet.name_rank.cmp(&b.sheet.name_rank).then_with(|| self.compare_values(a, b))
    }

    pub fn compare_values(&self, a: Row, b: Row) -> Ordering {
        let mut slots = self.texts.iter().enumerate();
        let differing = slots.find(|(slot, _)| a.get(*slot) != b.get(*slot));
        differing.map_or(Ordering::Equal, |(slot, texts)| match texts {
            Some(texts) => compare_texts(
                texts.bytes(a.code(slot) as usize),
                texts.bytes(b.code(slot) as usize),
            ),
            None => a.get(slot).cmp(&b.get(slot)),
        })
    }
}
