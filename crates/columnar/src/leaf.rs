//! A table's columns: its schema's fields, with each struct replaced by the fields in it.

use arrow_array::{Array, ArrayRef, cast::AsArray};
use arrow_buffer::NullBuffer;
use arrow_schema::{DataType, Field, Schema};
use milepost_ingest::cell;

use crate::{
    column::{self, Column},
    period::{self, Frequency},
};

pub struct Leaf<'s> {
    /// `parent.child` for a struct's field.
    pub name: String,
    /// The index of the schema's field that it is, or is in.
    pub root: usize,
    /// Its index in each struct on the way down from there.
    path: Vec<usize>,
    field: &'s Field,
    frequency: Option<Frequency>,
}

pub fn leaves(schema: &Schema) -> Vec<Leaf<'_>> {
    let mut leaves = Vec::new();
    for (root, field) in schema.fields().iter().enumerate() {
        Leaf::new(cell::for_sample(field.name()), root, Vec::new(), field)
            .flatten_into(&mut leaves);
    }
    leaves
}

impl<'s> Leaf<'s> {
    fn new(name: String, root: usize, path: Vec<usize>, field: &'s Field) -> Leaf<'s> {
        let frequency = period::frequency_name(field).and_then(Frequency::named);
        Leaf { name, root, path, field, frequency }
    }

    fn flatten_into(self, leaves: &mut Vec<Leaf<'s>>) {
        match self.field.data_type() {
            DataType::Struct(children) if !children.is_empty() => {
                for (index, child) in children.iter().enumerate() {
                    let name = format!("{}.{}", self.name, child.name().trim());
                    let path = [&self.path[..], &[index]].concat();
                    Leaf::new(name, self.root, path, child).flatten_into(leaves);
                }
            }
            _ => leaves.push(self),
        }
    }

    /// The name of its type, if that type has no cells.
    pub fn why_unusable(&self) -> Option<String> {
        match period::frequency_name(self.field) {
            Some(name) if self.frequency.is_none() => Some(format!("period[{name}]")),
            _ => column::why_unusable(self.field.data_type()),
        }
    }

    /// Its cells, given its root field's array. They are empty wherever a struct around it is null.
    pub fn column(&self, root: &ArrayRef) -> Column {
        let (mut array, mut parent_nulls) = (root, None);
        for &index in &self.path {
            parent_nulls = NullBuffer::union(parent_nulls.as_ref(), array.nulls());
            array = array.as_struct().column(index);
        }
        let column = match self.frequency {
            Some(frequency) => Column::of_periods(array, frequency),
            None => Column::new(array),
        };
        column.with_nulls(parent_nulls.as_ref())
    }
}
