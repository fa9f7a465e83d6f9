//! Finds the rows of each order.

use std::ops::Range;

use milepost_model::plan::Slot;
use milepost_store::{
    packed::NONE,
    stretch::{STRETCH, stretch},
};

use crate::rows::{RowId, Stage, StagedFile};

/// The rows of each order, from whichever files they are in.
pub struct OrderIndex {
    ends: Vec<u32>,
    rows: Vec<RowId>,
}

impl OrderIndex {
    /// `count` is above every code in the order slot of the wanted files.
    pub fn group(stage: &Stage, count: usize, wanted: fn(&StagedFile) -> bool) -> OrderIndex {
        let mut ends = vec![0_u32; count];
        for segment in stage.segments_where(wanted) {
            let ends = &mut ends[..];
            segment.each_value(Slot::ORDER, move |_, order| {
                if order != NONE {
                    ends[order as usize] += 1;
                }
            });
        }
        let mut total = 0;
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        let mut rows = vec![0; total as usize];
        for segment in stage.segments_where(wanted) {
            let (ends, rows, first_id) = (&mut ends[..], &mut rows[..], segment.first_id);
            segment.each_value(Slot::ORDER, move |row, order| {
                if order != NONE {
                    rows[ends[order as usize] as usize] = first_id + row as u32;
                    ends[order as usize] += 1;
                }
            });
        }
        OrderIndex { ends, rows }
    }

    #[inline]
    pub fn rows_of(&self, order: u32) -> &[RowId] {
        &self.rows[self.start_of(order)..self.ends[order as usize] as usize]
    }

    /// Above every order's code.
    pub fn order_count(&self) -> u32 {
        self.ends.len() as u32
    }

    /// The rows of all these orders, one order after another.
    pub fn rows_in(&self, orders: Range<u32>) -> &[RowId] {
        &self.rows[self.start_of(orders.start)..self.start_of(orders.end)]
    }

    /// Cuts a range of orders into ranges with about `rows` rows each.
    pub fn batches(&self, mut orders: Range<u32>, rows: usize) -> impl Iterator<Item = Range<u32>> {
        std::iter::from_fn(move || {
            let (first, limit) = (orders.start, self.start_of(orders.start) + rows);
            let rest = &self.ends[first as usize..orders.end as usize];
            let fitting = rest.iter().take_while(|&&end| end as usize <= limit).count();
            orders.start = orders.end.min(first + fitting.max(1) as u32);
            (first < orders.end).then_some(first..orders.start)
        })
    }

    #[inline]
    fn start_of(&self, order: u32) -> usize {
        order.checked_sub(1).map_or(0, |before| self.ends[before as usize] as usize)
    }

    /// Gives `take` each order that has at least `least` rows, and those rows, a [stretch] at a time.
    #[inline(always)]
    pub fn for_each(&self, least: usize, mut take: impl FnMut(u32, &[RowId])) {
        let (mut order, mut start) = (0, 0);
        for ends in self.ends.chunks(STRETCH) {
            stretch(|| {
                for &end in ends {
                    let rows =
                        &self.rows[std::mem::replace(&mut start, end as usize)..end as usize];
                    if rows.len() >= least {
                        take(order, rows);
                    }
                    order += 1;
                }
            });
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &[RowId])> {
        (0..self.ends.len() as u32)
            .map(|order| (order, self.rows_of(order)))
            .filter(|(_, rows)| !rows.is_empty())
    }
}
