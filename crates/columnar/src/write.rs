//! Exports as Arrow and Parquet.
//!
//! LZ4 and ZSTD pack the same data differently on 32 and 64 bits, and both hosts must give the
//! same bytes. So Arrow is left uncompressed, and Parquet uses Snappy.

use std::{collections::BTreeMap, mem, sync::Arc};

use arrow_array::{
    ArrayRef, Date32Array, Decimal128Array, Int64Array, RecordBatch, StringArray,
    TimestampMillisecondArray,
};
use arrow_ipc::writer::FileWriter;
use arrow_schema::{DataType, Field, Schema, SchemaRef, TimeUnit};
use milepost_ingest::writer::{Batch, ColumnValues, TableHead, TableWriter, WriteError};
use milepost_model::{Stamp, report::lines::ValueKind};
use milepost_store::packed::NONE;
use parquet::{
    arrow::ArrowWriter,
    basic::Compression,
    file::{metadata::KeyValue, properties::WriterProperties},
};

/// Room for any `Decimal`.
const DECIMAL: DataType = DataType::Decimal128(19, 4);
/// A row group is held in memory until it is full.
const GROUP_ROWS: usize = 1 << 18;

pub fn arrow_writer(head: &TableHead) -> Result<Box<dyn TableWriter>, WriteError> {
    let writer = FileWriter::try_new(Vec::new(), &schema_of(head)).map_err(WriteError::library)?;
    Ok(Box::new(ArrowOutput(writer)))
}

pub fn parquet_writer(head: &TableHead) -> Result<Box<dyn TableWriter>, WriteError> {
    let about = about(head).into_iter().map(|(key, value)| KeyValue::new(key, value)).collect();
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_max_row_group_row_count(Some(GROUP_ROWS))
        .set_key_value_metadata(Some(about))
        .build();
    let schema = schema_of(head);
    let writer = ArrowWriter::try_new(Vec::new(), schema.clone(), Some(properties))
        .map_err(WriteError::library)?;
    Ok(Box::new(ParquetOutput { writer, schema }))
}

struct ArrowOutput(FileWriter<Vec<u8>>);

impl TableWriter for ArrowOutput {
    fn write(&mut self, batch: &Batch) -> Result<Vec<u8>, WriteError> {
        self.0.write(&record_batch(self.0.schema(), batch)?).map_err(WriteError::library)?;
        Ok(mem::take(self.0.get_mut()))
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>, WriteError> {
        self.0.into_inner().map_err(WriteError::library)
    }
}

struct ParquetOutput {
    writer: ArrowWriter<Vec<u8>>,
    schema: SchemaRef,
}

impl TableWriter for ParquetOutput {
    fn write(&mut self, batch: &Batch) -> Result<Vec<u8>, WriteError> {
        self.writer.write(&record_batch(&self.schema, batch)?).map_err(WriteError::library)?;
        Ok(mem::take(self.writer.inner_mut()))
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>, WriteError> {
        self.writer.into_inner().map_err(WriteError::library)
    }
}

/// Metadata has one value to a key, so those that share a key are joined.
fn about(head: &TableHead) -> BTreeMap<String, String> {
    let mut about = BTreeMap::<String, String>::new();
    for (key, value) in &head.about {
        about
            .entry(key.clone())
            .and_modify(|all| *all += &format!("; {value}"))
            .or_insert(value.clone());
    }
    about
}

fn schema_of(head: &TableHead) -> SchemaRef {
    let fields = head.headings.iter().map(|heading| {
        let data_type = match heading.kind {
            ValueKind::Text => DataType::Utf8,
            ValueKind::Integer => DataType::Int64,
            ValueKind::Decimal => DECIMAL,
            ValueKind::Date => DataType::Date32,
            ValueKind::DateTime => DataType::Timestamp(TimeUnit::Millisecond, None),
        };
        Field::new(&heading.name, data_type, true)
    });
    Arc::new(Schema::new_with_metadata(fields.collect::<Vec<_>>(), about(head)))
}

fn record_batch(schema: &SchemaRef, batch: &Batch) -> Result<RecordBatch, WriteError> {
    let columns =
        schema.fields().iter().zip(batch).map(|(field, values)| array(field.data_type(), values));
    RecordBatch::try_new(schema.clone(), columns.collect()).map_err(WriteError::library)
}

fn array(data_type: &DataType, values: &ColumnValues) -> ArrayRef {
    let numbers = match values {
        ColumnValues::Text(texts) => {
            let texts: Vec<_> =
                texts.iter().map(|text| (!text.is_empty()).then_some(text)).collect();
            return Arc::new(StringArray::from(texts));
        }
        ColumnValues::Numbers(numbers) => {
            numbers.iter().map(|&number| (number != NONE).then_some(number))
        }
    };
    match data_type {
        DataType::Decimal128(..) => Arc::new(
            Decimal128Array::from_iter(numbers.map(|n| n.map(i128::from))).with_data_type(DECIMAL),
        ),
        DataType::Date32 => {
            Arc::new(Date32Array::from_iter(numbers.map(|n| Some(Stamp(n?).day().0))))
        }
        DataType::Timestamp(..) => Arc::new(TimestampMillisecondArray::from_iter(
            numbers.map(|n| Some(Stamp(n?).wall_seconds() * 1000)),
        )),
        _ => Arc::new(Int64Array::from_iter(numbers)),
    }
}
