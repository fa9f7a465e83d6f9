//! For `#[serde(with)]`: a plain column, stored in as few bits as its values need.

use crate::packed::{NONE, Packed};
use milepost_model::Day;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub trait Integer: Copy {
    fn widened(self) -> i64;
    fn narrowed(value: i64) -> Self;
}

impl Integer for i64 {
    fn widened(self) -> i64 {
        self
    }

    fn narrowed(value: i64) -> i64 {
        value
    }
}

impl Integer for u32 {
    fn widened(self) -> i64 {
        self.into()
    }

    fn narrowed(value: i64) -> u32 {
        value as u32
    }
}

impl Integer for Day {
    fn widened(self) -> i64 {
        if self == Day::NEVER { NONE } else { self.0.into() }
    }

    fn narrowed(value: i64) -> Day {
        if value == NONE { Day::NEVER } else { Day(value as i32) }
    }
}

#[derive(Serialize, Deserialize)]
struct Column {
    count: usize,
    values: Packed,
}

impl Column {
    #[inline(never)]
    fn of<T: Integer>(values: &[T]) -> Column {
        let wide: Vec<i64> = values.iter().map(|value| value.widened()).collect();
        Column { count: wide.len(), values: Packed::new(&wide) }
    }

    #[inline(never)]
    fn unpacked<T: Integer>(self) -> Vec<T> {
        match self.values.constant() {
            Some(value) => vec![T::narrowed(value); self.count],
            None => self.values.values(self.count).map(T::narrowed).collect(),
        }
    }
}

pub fn serialize<T: Integer, S: Serializer>(values: &[T], to: S) -> Result<S::Ok, S::Error> {
    Column::of(values).serialize(to)
}

pub fn deserialize<'de, T: Integer, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    Column::deserialize(from).map(Column::unpacked)
}

/// For a list of columns.
pub mod each {
    use super::{Column, Day, Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(columns: &[Vec<Day>], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(columns.iter().map(|days| Column::of(days)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Vec<Day>>, D::Error> {
        Ok(Vec::<Column>::deserialize(from)?.into_iter().map(Column::unpacked).collect())
    }
}
