//! A staged row, with what is needed to sort it among its order's.

use std::cmp::Ordering;

use milepost_model::{Stamp, plan::step::Step};
use milepost_stage::{Row, Stage};

/// The item of rows that are about the whole order. It sorts last.
pub const WHOLE_ORDER: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct KeyedRow<'a> {
    /// Which of the order's lines it is about: its line number, or else its product.
    pub item: u32,
    /// What happened, in an event. In any other row, the current status.
    pub step: Step,
    pub fate: Fate,
    /// Whether it is the kind of event that the fast path takes.
    pub is_ordinary: bool,
    pub stamp: Stamp,
    /// Empty means the ordered quantity.
    pub quantity: i64,
    pub row: Row<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    /// Another row says the same, or is a newer version of it.
    Repeat,
    /// It has a newer version, whose file lacks some of its columns. It fills in only those.
    Fallback,
}

/// By line, then earliest first.
#[inline]
pub fn by_time(stage: &Stage, a: &KeyedRow, b: &KeyedRow) -> Ordering {
    (a.item, a.stamp, a.step)
        .cmp(&(b.item, b.stamp, b.step))
        .then_with(|| stage.compare_values(a.row, b.row))
}
