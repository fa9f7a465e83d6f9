//! Reads a whole file through a sink, with every column as text.

use std::sync::Arc;

use milepost_infer::read_plan;
use milepost_ingest::{
    ReadError,
    format::{Format, Layout},
    plan::ReadPlan,
    sink::Sink,
    source::SharedSource,
};
use milepost_model::{Column, Form, Kind, Mapping, Role};
use milepost_store::segment::Segment;

#[derive(Debug)]
pub struct Table {
    pub layout: Layout,
    /// Each row's number, as a spreadsheet shows it, and its cells.
    pub rows: Vec<(u64, Vec<String>)>,
}

impl Table {
    /// The file's first table.
    pub fn read(format: &dyn Format, bytes: Vec<u8>) -> Result<Table, ReadError> {
        let source: SharedSource = Arc::new(bytes);
        Table::read_layout(format, &source, format.probe(&source)?.tables.remove(0))
    }

    pub fn read_layout(
        format: &dyn Format,
        source: &SharedSource,
        layout: Layout,
    ) -> Result<Table, ReadError> {
        let plan = plan_for(&layout.sample.names);
        let (mut rows, mut above) = (Vec::new(), layout.sample.rows_above);
        for &slice in &layout.slices {
            let mut accounted = 0;
            let mut keep = |segment: Segment| {
                accounted += segment.rows as u64 + segment.skipped_outside;
                for row in 0..segment.rows {
                    let columns = segment.columns[..layout.sample.names.len()].iter();
                    let cells = columns.map(|c| match c.values.get(row) {
                        milepost_store::packed::NONE => String::new(),
                        number if c.texts.is_empty() => number.to_string(),
                        code => c.texts.get(code as usize).to_owned(),
                    });
                    rows.push((
                        above + (segment.gaps.get(row) + row as i64) as u64 + 1,
                        cells.collect(),
                    ));
                }
            };
            let mut sink = Sink::new(&plan, &mut keep);
            let spanned = format.read(source, &layout, slice, &mut sink)?;
            sink.finish();
            assert_eq!(accounted, spanned, "every row is accounted for");
            above += spanned;
        }
        Ok(Table { layout, rows })
    }

    pub fn column(&self, index: usize) -> Vec<&str> {
        self.rows.iter().map(|(_, cells)| &*cells[index]).collect()
    }
}

fn plan_for(names: &[String]) -> ReadPlan {
    let column =
        |name: &String| Column { name: name.clone(), role: Role::Attribute, form: Form::Value };
    let columns = names.iter().map(column).collect();
    read_plan(&Mapping::new(Kind::OrderLines, columns))
}
