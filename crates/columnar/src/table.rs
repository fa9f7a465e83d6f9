//! Probing and reading, for anything that yields record batches.

use std::ops::{ControlFlow, Range};

use arrow_array::RecordBatch;
use arrow_schema::Schema;
use milepost_ingest::{
    ReadError,
    cell::{self, Cell, Rows, Typed, Window},
    format::{Layout, Slice},
    header,
    limits::{MAX_COLUMNS, SAMPLE_ROWS},
    sample::Sample,
    sink::Sink,
};
use milepost_model::reading::Description;

use crate::{
    column::Column,
    fetch::MOST_AHEAD_BYTES,
    leaf::{self, Leaf},
};

/// Few enough rows that a run's columns stay in the processor's cache.
pub const RUN_ROWS: usize = 8_192;

pub type TakeBatch<'a> = &'a mut dyn FnMut(RecordBatch) -> ControlFlow<()>;

pub trait Table {
    fn description(&self) -> Description;

    fn schema(&self) -> &Schema;

    /// At least one.
    fn slices(&self) -> Vec<Slice>;

    /// The offset and length of each piece of a slice, where they are known beforehand.
    fn pieces(&self, slice: Slice) -> Vec<(i64, i64)>;

    /// Decodes the schema's fields at `columns`, in rising order, until the slice ends or `take` breaks.
    fn scan(&self, slice: Slice, columns: &[usize], take: TakeBatch) -> Result<(), ReadError>;
}

/// Joins neighbouring parts into slices of at least `least` in size.
pub fn slices_of(sizes: impl Iterator<Item = u64>, least: u64) -> Vec<Slice> {
    let (mut slices, mut open, mut size) = (Vec::new(), Slice::default(), 0_u64);
    for part in sizes {
        if size >= least {
            slices.push(open);
            (open.start, size) = (open.end, 0);
        }
        open.end += 1;
        size = size.saturating_add(part);
    }
    slices.push(open);
    slices
}

pub fn probe(table: &dyn Table) -> Result<Layout, ReadError> {
    let leaves = leaf::leaves(table.schema());
    match leaves.len() {
        0 => return Err(ReadError::Empty),
        width if width > MAX_COLUMNS => return Err(header::too_many_columns()),
        _ => {}
    }
    let slices = table.slices();
    let whole = Slice { start: 0, end: slices.last().map_or(0, |last| last.end) };
    let mut rows = Vec::new();
    each_run(table, &leaves, whole, &|_| true, &mut |run| {
        let wanted = run.count.min(SAMPLE_ROWS - rows.len());
        let spell = |row| {
            (0..leaves.len()).map(|column| cell::for_sample(&run.text(row, column))).collect()
        };
        rows.extend((0..wanted).map(spell));
        if rows.len() < SAMPLE_ROWS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let unusable = (leaves.iter().enumerate())
        .filter_map(|(index, leaf)| Some((index, leaf.why_unusable()?)))
        .collect();
    let names = header::distinct_names(leaves.into_iter().map(|leaf| leaf.name).collect());
    let sample = Sample { names, has_header: true, rows_above: 1, rows, unusable };
    Ok(Layout { description: table.description(), sample, slices, ..Layout::default() })
}

/// The bytes that a slice is read from, with what may be read ahead.
pub fn extent(table: &dyn Table, slice: Slice) -> Option<Range<u64>> {
    let pieces = table.pieces(slice);
    let start = pieces.iter().map(|piece| piece.0).min()?;
    let end = pieces.iter().map(|piece| piece.0.saturating_add(piece.1)).max()?;
    Some(start as u64..(end as u64).saturating_add(MOST_AHEAD_BYTES as u64))
}

pub fn read(table: &dyn Table, slice: Slice, sink: &mut Sink) -> Result<u64, ReadError> {
    let leaves = leaf::leaves(table.schema());
    let wanted: Vec<bool> = (0..leaves.len()).map(|c| sink.wants(c)).collect();
    each_run(table, &leaves, slice, &|column| wanted[column], &mut |run| {
        sink.push(run);
        ControlFlow::Continue(())
    })
}

/// Returns the number of rows that `take` was given.
fn each_run(
    table: &dyn Table,
    leaves: &[Leaf],
    slice: Slice,
    wants: &dyn Fn(usize) -> bool,
    take: &mut dyn FnMut(&Run) -> ControlFlow<()>,
) -> Result<u64, ReadError> {
    let decoded: Vec<usize> = (0..leaves.len())
        .filter(|&index| wants(index) && leaves[index].why_unusable().is_none())
        .collect();
    let mut roots: Vec<usize> = decoded.iter().map(|&index| leaves[index].root).collect();
    roots.dedup();
    let mut first = 0;
    table.scan(slice, &roots, &mut |batch| {
        for start in (0..batch.num_rows()).step_by(RUN_ROWS) {
            let count = RUN_ROWS.min(batch.num_rows() - start);
            let mut columns: Vec<Column> = leaves.iter().map(|_| Column::default()).collect();
            for &index in &decoded {
                let array = batch.column(roots.partition_point(|&root| root < leaves[index].root));
                columns[index] = leaves[index].column(&array.slice(start, count));
            }
            let run = Run { columns, first, count };
            first += count as u64;
            take(&run)?;
        }
        ControlFlow::Continue(())
    })?;
    Ok(first)
}

struct Run {
    columns: Vec<Column>,
    first: u64,
    count: usize,
}

impl Rows for Run {
    fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn each_cell(&self, column: usize, take: impl FnMut(Cell<'_>)) {
        self.columns[column].each_cell(self.count, take);
    }

    fn fill_quickly(
        &self,
        column: usize,
        values: &mut [i64],
        quick: impl FnMut(&Window, usize) -> Option<i64>,
    ) -> bool {
        self.columns[column].fill_quickly(values, quick).is_some()
    }

    fn typed(&self, column: usize) -> Option<Typed<'_>> {
        self.columns[column].typed()
    }

    fn has_local_zone(&self, column: usize) -> bool {
        self.columns[column].has_local_zone
    }

    fn text(&self, row: usize, column: usize) -> String {
        self.columns[column].cell(row).to_text()
    }

    fn position(&self, row: usize) -> u64 {
        self.first + row as u64
    }
}
