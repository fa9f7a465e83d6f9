//! Brings Arrow's many types down to the few that cells have.

use std::{borrow::Cow, fmt::Write};

use arrow_array::{
    Array, ArrowPrimitiveType, BinaryArray, BinaryViewArray, LargeBinaryArray, cast::AsArray,
    downcast_run_array, types::*,
};
use arrow_buffer::{NullBuffer, ScalarBuffer, i256};
use arrow_schema::{DataType, TimeUnit};
use milepost_ingest::cell::{Cell, Typed, Window, Windows};
use milepost_model::{Day, Stamp};

use crate::{
    period::Frequency,
    primitive::map,
    time::{self, Zone},
};

/// The name of a type that has no cells, or `None` for one that does.
pub fn why_unusable(data_type: &DataType) -> Option<String> {
    use DataType::*;
    let name = match data_type {
        Dictionary(_, values) => return why_unusable(values),
        RunEndEncoded(_, values) => return why_unusable(values.data_type()),
        Timestamp(_, Some(zone)) if Zone::named(zone).is_none() => {
            return Some(format!("timestamp[{zone}]"));
        }
        List(_) | LargeList(_) | ListView(_) | LargeListView(_) | FixedSizeList(..) => "list",
        Struct(_) => "struct",
        Map(..) => "map",
        Union(..) => "union",
        Duration(_) => "duration",
        Interval(_) => "interval",
        _ => return None,
    };
    Some(name.into())
}

/// One column of a run. The default is empty in every row.
#[derive(Default)]
pub struct Column {
    values: Storage,
    nulls: Option<NullBuffer>,
    /// Whether it has times in a named zone other than UTC.
    pub has_local_zone: bool,
}

#[derive(Default)]
enum Storage {
    #[default]
    Empty,
    Text(BinaryArray),
    LargeText(LargeBinaryArray),
    Views(BinaryViewArray),
    Integers(ScalarBuffer<i64>),
    Decimals(ScalarBuffer<i128>, i32),
    Stamps(Vec<Stamp>),
    /// The rarer types, which aren't worth a loop of their own.
    Cells(Vec<Cell<'static>>),
    /// For each row, a row of another column.
    Indexed(Vec<usize>, Box<Column>),
}

impl Column {
    pub fn new(array: &dyn Array) -> Column {
        let nulls = array.nulls().filter(|nulls| nulls.null_count() > 0).cloned();
        if array.null_count() == array.len() {
            return Column::default();
        }
        let has_local_zone = matches!(
            array.data_type(),
            DataType::Timestamp(_, Some(zone)) if matches!(Zone::named(zone), Some(Zone::Other(_)))
        );
        Column { values: Storage::new(array), nulls, has_local_zone }
    }

    /// Each period is read as its start.
    pub fn of_periods(ordinals: &dyn Array, frequency: Frequency) -> Column {
        let starts = map::<Int64Type, _, _>(ordinals, |ordinal| frequency.start(ordinal));
        Column { values: Storage::Stamps(starts), ..Column::default() }.with_nulls(ordinals.nulls())
    }

    /// Also empties the rows that are null in `more`.
    pub fn with_nulls(self, more: Option<&NullBuffer>) -> Column {
        let more = more.filter(|nulls| nulls.null_count() > 0);
        Column { nulls: NullBuffer::union(self.nulls.as_ref(), more), ..self }
    }

    pub fn cell(&self, row: usize) -> Cell<'_> {
        if self.is_null(row) {
            return Cell::Empty;
        }
        match &self.values {
            Storage::Empty => Cell::Empty,
            Storage::Text(texts) => Cell::Text(texts.value(row)),
            Storage::LargeText(texts) => Cell::Text(texts.value(row)),
            Storage::Views(texts) => Cell::Text(texts.value(row)),
            Storage::Integers(numbers) => Cell::Integer(numbers[row]),
            Storage::Decimals(digits, scale) => {
                Cell::Decimal { digits: digits[row], scale: *scale }
            }
            Storage::Stamps(stamps) => Cell::Time(stamps[row]),
            Storage::Cells(cells) => cells[row],
            Storage::Indexed(rows, column) => column.cell(rows[row]),
        }
    }

    pub fn typed(&self) -> Option<Typed<'_>> {
        match (&self.values, &self.nulls) {
            (Storage::Integers(numbers), None) => Some(Typed::Integers(numbers)),
            (Storage::Stamps(stamps), None) => Some(Typed::Stamps(stamps)),
            _ => None,
        }
    }

    /// The common types get a loop each, in which `take` is compiled for that one kind of cell.
    #[inline(always)]
    pub fn each_cell(&self, count: usize, take: impl FnMut(Cell<'_>)) {
        match &self.values {
            Storage::Text(texts) => self.each(count, take, |row| Cell::Text(texts.value(row))),
            Storage::Views(texts) => self.each(count, take, |row| Cell::Text(texts.value(row))),
            Storage::Integers(numbers) => self.each(count, take, |row| Cell::Integer(numbers[row])),
            Storage::Decimals(digits, scale) => {
                self.each(count, take, |row| Cell::Decimal { digits: digits[row], scale: *scale });
            }
            Storage::Stamps(stamps) => self.each(count, take, |row| Cell::Time(stamps[row])),
            _ => self.each(count, take, |row| self.cell(row)),
        }
    }

    /// See [`milepost_ingest::cell::Rows::fill_quickly`].
    #[inline(never)]
    pub fn fill_quickly(
        &self,
        values: &mut [i64],
        mut quick: impl FnMut(&Window, usize) -> Option<i64>,
    ) -> Option<()> {
        let length = |row: usize, length: usize| if self.is_null(row) { 0 } else { length };
        match &self.values {
            Storage::Text(texts) => {
                let windows = Windows::on(texts.value_data());
                for (row, (value, ends)) in
                    values.iter_mut().zip(texts.offsets().windows(2)).enumerate()
                {
                    *value = quick(
                        windows.at(ends[0] as usize)?,
                        length(row, (ends[1] - ends[0]) as usize),
                    )?;
                }
            }
            // A view holds its text's length, then the text itself if that has up to 12 bytes.
            Storage::Views(texts) => {
                let mut window = Window::default();
                for (row, (value, &view)) in values.iter_mut().zip(texts.views()).enumerate() {
                    window[..16].copy_from_slice(&(view >> 32).to_le_bytes());
                    *value = quick(
                        &window,
                        Some(length(row, view as u32 as usize)).filter(|&n| n <= 12)?,
                    )?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    fn each<'a>(
        &self,
        count: usize,
        mut take: impl FnMut(Cell<'_>),
        cell: impl Fn(usize) -> Cell<'a>,
    ) {
        for row in 0..count {
            take(if self.is_null(row) { Cell::Empty } else { cell(row) });
        }
    }

    #[inline(always)]
    fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }
}

impl Storage {
    fn new(array: &dyn Array) -> Storage {
        use DataType::*;
        match array.data_type() {
            Utf8 => Storage::Text(array.as_string::<i32>().clone().into()),
            LargeUtf8 => Storage::LargeText(array.as_string::<i64>().clone().into()),
            Utf8View => Storage::Views(array.as_string_view().clone().to_binary_view()),
            Binary => spelled(array.as_binary::<i32>(), bytes_text),
            LargeBinary => spelled(array.as_binary::<i64>(), bytes_text),
            BinaryView => spelled(array.as_binary_view(), bytes_text),
            FixedSizeBinary(16) => spelled(array.as_fixed_size_binary(), uuid_text),
            FixedSizeBinary(_) => spelled(array.as_fixed_size_binary(), bytes_text),
            Boolean => spelled(array.as_boolean(), |yes| if yes { "true" } else { "false" }.into()),

            Int8 => Storage::Integers(map::<Int8Type, _, _>(array, i64::from)),
            Int16 => Storage::Integers(map::<Int16Type, _, _>(array, i64::from)),
            Int32 => Storage::Integers(map::<Int32Type, _, _>(array, i64::from)),
            Int64 => Storage::Integers(array.as_primitive::<Int64Type>().values().clone()),
            UInt8 => Storage::Integers(map::<UInt8Type, _, _>(array, i64::from)),
            UInt16 => Storage::Integers(map::<UInt16Type, _, _>(array, i64::from)),
            UInt32 => Storage::Integers(map::<UInt32Type, _, _>(array, i64::from)),
            UInt64 => decimals(map::<UInt64Type, _, _>(array, i128::from), 0),
            Decimal32(_, scale) => decimals(map::<Decimal32Type, _, _>(array, i128::from), *scale),
            Decimal64(_, scale) => decimals(map::<Decimal64Type, _, _>(array, i128::from), *scale),
            Decimal128(_, scale) => {
                decimals(array.as_primitive::<Decimal128Type>().values().clone(), *scale)
            }
            // A whole number may be a key, which keeps every digit.
            Decimal256(_, 0) => {
                spelled(array.as_primitive::<Decimal256Type>(), |n| n.to_string().into())
            }
            Decimal256(_, scale) => {
                Storage::Cells(map::<Decimal256Type, _, _>(array, |n| narrowed(n, *scale)))
            }
            Float16 => Storage::Cells(map::<Float16Type, _, _>(array, |n| widened(n.to_f32()))),
            Float32 => Storage::Cells(map::<Float32Type, _, _>(array, widened)),
            Float64 => Storage::Cells(map::<Float64Type, _, _>(array, Cell::Float)),

            Date32 => Storage::Stamps(map::<Date32Type, _, _>(array, |day| {
                Stamp::date(Day(day.clamp(-1 << 26, 1 << 26)))
            })),
            Date64 => Storage::Stamps(map::<Date64Type, _, _>(array, |millis| {
                Stamp::date(Stamp::from_wall_millis(millis, None).day())
            })),
            Timestamp(unit, zone) => Storage::Stamps(time::stamps(array, *unit, zone.as_deref())),
            Time32(TimeUnit::Second) => clocks::<Time32SecondType>(array, 1),
            Time32(_) => clocks::<Time32MillisecondType>(array, 1_000),
            Time64(TimeUnit::Microsecond) => clocks::<Time64MicrosecondType>(array, 1_000_000),
            Time64(_) => clocks::<Time64NanosecondType>(array, 1_000_000_000),

            Dictionary(..) => {
                let array = array.as_any_dictionary();
                Storage::Indexed(array.normalized_keys(), Box::new(Column::new(array.values())))
            }
            _ => downcast_run_array!(
                array => {
                    let rows = (0..array.len()).map(|row| array.get_physical_index(row)).collect();
                    Storage::Indexed(rows, Box::new(Column::new(array.values())))
                },
                _ => Storage::Empty
            ),
        }
    }
}

fn spelled<'a, T>(
    values: impl IntoIterator<Item = Option<T>>,
    spell: impl Fn(T) -> Cow<'a, str>,
) -> Storage {
    let texts = values.into_iter().map(|value| value.map(&spell).unwrap_or_default());
    Storage::LargeText(arrow_array::LargeStringArray::from_iter_values(texts).into())
}

/// Hive and Impala store text as plain bytes. Other bytes can still serve as keys, in hexadecimal.
fn bytes_text(bytes: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(bytes).map_or_else(|_| hex(bytes, &[]).into(), Cow::from)
}

fn uuid_text(bytes: &[u8]) -> Cow<'_, str> {
    let is_text = bytes.iter().all(|byte| matches!(byte, b' '..=b'~'));
    if is_text { bytes_text(bytes) } else { hex(bytes, &[4, 6, 8, 10]).into() }
}

fn hex(bytes: &[u8], dashes_before: &[usize]) -> String {
    let mut text = String::new();
    for (at, byte) in bytes.iter().enumerate() {
        let _ = write!(text, "{}{byte:02x}", if dashes_before.contains(&at) { "-" } else { "" });
    }
    text
}

/// Databases export whole-number keys as decimals, and integers are much quicker to read.
fn decimals(digits: ScalarBuffer<i128>, scale: i8) -> Storage {
    if scale == 0 && digits.iter().all(|&number| i64::try_from(number).is_ok()) {
        return Storage::Integers(digits.iter().map(|&number| number as i64).collect());
    }
    Storage::Decimals(digits, scale.into())
}

/// Drops the digits past the 38th, which can't change an amount that is rounded to four places.
fn narrowed(mut number: i256, scale: i8) -> Cell<'static> {
    let mut scale = i32::from(scale);
    loop {
        match number.to_i128() {
            Some(digits) => return Cell::Decimal { digits, scale },
            None => (number, scale) = (number.wrapping_div(i256::from_i128(10)), scale - 1),
        }
    }
}

/// Goes by the shortest spelling, since a cast makes 19.99 into 19.989999771118164.
fn widened(number: f32) -> Cell<'static> {
    Cell::Float(number.to_string().parse().unwrap_or(f64::NAN))
}

fn clocks<T: ArrowPrimitiveType<Native: Into<i64>>>(array: &dyn Array, per_second: i64) -> Storage {
    let clock = |ticks: T::Native| Cell::Clock((ticks.into() / per_second).clamp(0, 86_399) as u32);
    Storage::Cells(map::<T, _, _>(array, clock))
}
