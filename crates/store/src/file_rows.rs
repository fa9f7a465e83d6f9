//! The rows of one file, as they were read.

use std::sync::Arc;

use crate::{
    packed::{NONE, Packed},
    segment::{Problem, Problems, SET_ASIDE, SKIPPED, USED},
    texts::Texts,
};
use milepost_model::{Form, Kind, Mapping, Role, ValueType, inventory::RowTally};

use crate::field::Field;

/// All the rows of one file.
#[derive(Debug, Clone)]
pub struct FileRows {
    pub mapping: Mapping,
    /// One for each column, then one of currency signs.
    pub dictionaries: Vec<Arc<Texts>>,
    pub segments: Vec<CodedSegment>,
    /// As the reader saw it: `used` has yet to lose repeats and unknown statuses.
    pub tally: RowTally,
    /// Attributes that were given up for having too many values.
    pub crowded: Vec<usize>,
}

/// A segment, with its text coded by the file's dictionaries.
#[derive(Debug, Clone)]
pub struct CodedSegment {
    pub rows: usize,
    /// The row number, as a spreadsheet shows it, of position 0.
    pub first_row: u64,
    pub states: Arc<Packed>,
    pub gaps: Packed,
    pub fields: Vec<Field>,
    pub problems: Problems,
}

/// Whether a column's values are codes. The one after the mapping's is of currency signs.
pub fn holds_text(mapping: &Mapping, column: usize) -> bool {
    mapping.columns.get(column).is_none_or(|column| {
        column.role.value_type() == ValueType::Text || column.form == Form::Key
    })
}

/// Roughly what will be derived from a file with this many used rows and distinct orders.
pub fn bytes_to_derive(kind: Kind, rows: u64, orders: usize) -> u64 {
    const PER_LINE: u64 = 120;
    rows * 4 + PER_LINE * if kind == Kind::Events { orders as u64 } else { rows }
}

impl CodedSegment {
    pub fn row_number(&self, row: usize) -> u64 {
        self.first_row.wrapping_add_signed(row as i64 + self.gaps.get(row))
    }

    /// Lines are built order by order. In a shuffled file that would touch every segment at random,
    /// so such a segment is put in the order of its orders' codes; `gaps` still finds each row.
    pub fn sort_if_scattered(&mut self, orders: usize) {
        const NEAR: u32 = 1 << 14;
        let order = |row: usize| self.fields[orders].get(row) as u32;
        let samples = (1..self.rows).step_by(self.rows / 64 + 1);
        if samples.filter(|&row| order(row).abs_diff(order(row - 1)) > NEAR).count() < 40 {
            return;
        }
        let mut keyed: Vec<u64> =
            (0..self.rows).map(|row| u64::from(order(row)) << 32 | row as u64).collect();
        keyed.sort_unstable();
        let rows: Vec<u32> = keyed.iter().map(|&key| key as u32).collect();
        let gap = |(&row, place): (&u32, i64)| self.gaps.get(row as usize) + i64::from(row) - place;
        self.gaps = Packed::new(&rows.iter().zip(0..).map(gap).collect::<Vec<_>>());
        self.states = Arc::new(self.states.reordered(&rows));
        for (column, field) in self.fields.iter_mut().enumerate() {
            *field =
                match column == orders {
                    true => Field::collect(keyed.iter().map(|key| {
                        Some((key >> 32) as i64).filter(|&code| code != 0).unwrap_or(NONE)
                    })),
                    false => field.reordered(&rows),
                };
        }
    }

    pub fn used_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows).filter(|&row| self.states.get(row) == i64::from(USED))
    }

    pub fn heap_bytes(&self) -> u64 {
        let problems = self.problems.entries.len() * 16 + self.problems.values.heap_bytes();
        (self.fields.iter().map(Field::heap_bytes).sum::<usize>() + problems) as u64
    }

    pub fn count_into(&self, tally: &mut RowTally) {
        let mut counts = [0; 3];
        match self.states.constant() {
            Some(state @ 0..3) => counts[state as usize] = self.rows as u64,
            _ => self.states.values(self.rows).for_each(|state| counts[state as usize] += 1),
        }
        tally.used += counts[usize::from(USED)];
        tally.skipped += counts[usize::from(SKIPPED)];
        let ragged = self.problems.entries.iter().filter(|problem| problem.column.is_none());
        tally.set_aside += counts[usize::from(SET_ASIDE)] + ragged.count() as u64;
    }
}

impl FileRows {
    pub fn heap_bytes(&self) -> u64 {
        let texts = self.dictionaries.iter().map(|texts| texts.heap_bytes() as u64);
        self.segments.iter().map(CodedSegment::heap_bytes).chain(texts).sum()
    }

    pub fn bytes_to_derive(&self) -> u64 {
        let column = self.mapping.position(&Role::Order, Form::Value);
        let orders = column.and_then(|at| self.dictionaries.get(at)).map_or(0, |texts| texts.len());
        bytes_to_derive(self.mapping.kind, self.tally.used, orders)
    }

    /// Whether both are one file read one way, however it was cut into segments.
    pub fn has_same_rows(&self, other: &FileRows) -> bool {
        fn used(table: &FileRows, column: usize) -> impl Iterator<Item = i64> {
            let parts = table.segments.iter();
            parts
                .flat_map(move |part| part.used_rows().map(move |row| part.fields[column].get(row)))
        }
        (self.mapping.kind, &self.mapping.columns, self.tally, &self.dictionaries)
            == (other.mapping.kind, &other.mapping.columns, other.tally, &other.dictionaries)
            && (0..self.dictionaries.len()).all(|at| used(self, at).eq(used(other, at)))
    }

    /// Each with its row number and what was written there.
    pub fn problems(&self) -> impl Iterator<Item = (u64, Problem, &str)> {
        self.segments.iter().flat_map(|segment| {
            let problems = segment.problems.entries.iter().zip(segment.problems.values.iter());
            problems.map(|(problem, value)| {
                (segment.first_row + u64::from(problem.position), *problem, value)
            })
        })
    }

    pub fn text(&self, column: usize, code: i64) -> &str {
        if code == NONE { "" } else { self.dictionaries[column].get(code as usize) }
    }
}
