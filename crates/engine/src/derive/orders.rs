use milepost_store::packed::NONE;

use super::facts::{Facts, RowId, Sheet, slot};

/// The rows of each order, from whichever files they are in.
pub struct Orders {
    ends: Vec<u32>,
    rows: Vec<RowId>,
}

impl Orders {
    /// `count` is above every code in the order slot of the wanted sheets.
    pub fn group(facts: &Facts, count: usize, wanted: fn(&Sheet) -> bool) -> Orders {
        let mut ends = vec![0_u32; count];
        for run in facts.runs_where(wanted) {
            let ends = &mut ends[..];
            run.each_value(slot::ORDER, move |_, order| {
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
        for run in facts.runs_where(wanted) {
            let (ends, rows, first_id) = (&mut ends[..], &mut rows[..], run.first_id);
            run.each_value(slot::ORDER, move |row, order| {
                if order != NONE {
                    rows[ends[order as usize] as usize] = first_id + row as u32;
                    ends[order as usize] += 1;
                }
            });
        }
        Orders { ends, rows }
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn rows_of(&self, order: u32) -> &[RowId] {
        let start = order.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.rows[start as usize..self.ends[order as usize] as usize]
    }

    /// Runs of whole orders with about `rows` rows: the first order, each one's end, and their rows.
    pub fn batches(
        &self,
        rows: u32,
    ) -> impl Iterator<Item = (u32, impl Iterator<Item = usize>, &[RowId])> {
        let (mut first, mut start) = (0, 0);
        std::iter::from_fn(move || {
            let rest = self.ends.get(first..).filter(|rest| !rest.is_empty())?;
            let ends = &rest[..rest.iter().take_while(|&&end| end - start <= rows).count().max(1)];
            let (order, offset) = (first as u32, start);
            (first, start) = (first + ends.len(), ends[ends.len() - 1]);
            Some((
                order,
                ends.iter().map(move |end| (end - offset) as usize),
                &self.rows[offset as usize..start as usize],
            ))
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &[RowId])> {
        (0..self.ends.len() as u32)
            .map(|order| (order, self.rows_of(order)))
            .filter(|(_, rows)| !rows.is_empty())
    }
}
