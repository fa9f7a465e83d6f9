//! Parquet, a row group at a time and a page at a time within it.

use std::{fmt::Display, sync::Arc};

use arrow_schema::{DataType, Field, FieldRef, Fields, Schema, TimeUnit};
use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use milepost_ingest::{ReadError, format::Slice, source::SharedSource};
use milepost_model::reading::{Codec, Damage, Description, FileFormat, Unsupported};
use parquet::{
    arrow::{
        ARROW_SCHEMA_META_KEY, ProjectionMask,
        arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder},
    },
    basic::{Compression, Type},
    errors::ParquetError,
    file::{
        metadata::{ColumnChunkMetaData, ParquetMetaData, ParquetStatisticsPolicy},
        reader::{ChunkReader, Length},
    },
    schema::types::{Type as StoredType, TypePtr},
};

use crate::{
    fetch::{FetchReader, Fetcher, check_memory_limit},
    table::{RUN_ROWS, Table, TakeBatch, slices_of},
};

const SLICE_ROWS: u64 = 200_000;

pub struct ParquetTable {
    source: SharedSource,
    metadata: ArrowReaderMetadata,
}

fn damaged(damage: Damage) -> ReadError {
    ReadError::damaged(FileFormat::Parquet, damage)
}

/// Without the `Parquet error: ` that each layer of the library puts in front.
fn rejected(error: impl Display) -> ReadError {
    damaged(Damage::library(error.to_string().rsplit("error: ").next().unwrap_or_default()))
}

/// Keeps an error of the source's or the fetcher's as it was.
fn explain(error: ParquetError) -> ReadError {
    match &error {
        ParquetError::External(inner) => inner.downcast_ref().cloned(),
        _ => None,
    }
    .unwrap_or_else(|| rejected(error))
}

impl ParquetTable {
    pub fn open(source: &SharedSource) -> Result<ParquetTable, ReadError> {
        let fetcher = Fetcher::new(source, FileFormat::Parquet, 1);
        // Statistics are no use to a reader of every row.
        let options = ArrowReaderOptions::new()
            .with_column_stats_policy(ParquetStatisticsPolicy::SkipAll)
            .with_encoding_stats_policy(ParquetStatisticsPolicy::SkipAll)
            .with_size_stats_policy(ParquetStatisticsPolicy::SkipAll);
        let found = ArrowReaderMetadata::load(&fetcher, options).map_err(explain)?;
        let options = ArrowReaderOptions::new().with_schema(Arc::new(schema_to_read(&found)));
        let metadata =
            ArrowReaderMetadata::try_new(found.metadata().clone(), options).map_err(explain)?;
        Ok(ParquetTable { source: source.clone(), metadata })
    }
}

impl Table for ParquetTable {
    fn description(&self) -> Description {
        Description::Parquet
    }

    fn schema(&self) -> &Schema {
        self.metadata.schema()
    }

    fn slices(&self) -> Vec<Slice> {
        let groups = self.metadata.metadata().row_groups();
        slices_of(groups.iter().map(|group| group.num_rows() as u64), SLICE_ROWS)
    }

    fn pieces(&self, slice: Slice) -> Vec<(i64, i64)> {
        let groups = self.metadata.metadata().row_groups().iter();
        let chunks = groups
            .take(slice.end as usize)
            .skip(slice.start as usize)
            .flat_map(|group| group.columns());
        chunks.map(|chunk| (start_of(chunk), chunk.compressed_size())).collect()
    }

    fn scan(&self, slice: Slice, columns: &[usize], take: TakeBatch) -> Result<(), ReadError> {
        let mask = ProjectionMask::roots(self.metadata.parquet_schema(), columns.iter().copied());
        let fetcher = Fetcher::new(&self.source, FileFormat::Parquet, columns.len());
        for index in slice.start as usize..slice.end as usize {
            let groups = self.metadata.metadata().row_groups();
            let group = groups.get(index).ok_or_else(|| damaged(Damage::RowGroupMissing))?;
            let mut chunks =
                group.columns().iter().enumerate().filter(|(leaf, _)| mask.leaf_included(*leaf));
            chunks.try_for_each(|(_, chunk)| check_chunk(chunk))?;
            let batches = ParquetRecordBatchReaderBuilder::new_with_metadata(
                fetcher.clone(),
                self.metadata.clone(),
            )
            .with_row_groups(vec![index])
            .with_projection(mask.clone())
            .with_batch_size(RUN_ROWS)
            .build()
            .map_err(explain)?;
            let mut rows = 0;
            for batch in batches {
                let batch = batch.map_err(rejected)?;
                rows += batch.num_rows() as i64;
                if rows > group.num_rows() {
                    break;
                }
                if take(batch).is_break() {
                    return Ok(());
                }
            }
            if rows != group.num_rows() {
                return Err(damaged(Damage::WrongRowCount));
            }
        }
        Ok(())
    }
}

fn start_of(chunk: &ColumnChunkMetaData) -> i64 {
    chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset())
}

fn check_chunk(chunk: &ColumnChunkMetaData) -> Result<(), ReadError> {
    if start_of(chunk) < 0 || chunk.compressed_size() < 0 || chunk.uncompressed_size() < 0 {
        return Err(damaged(Damage::NegativeSize));
    }
    let codec = match chunk.compression() {
        Compression::BROTLI(_) => Codec::Brotli,
        Compression::LZO => Codec::Lzo,
        _ => return check_memory_limit(chunk.uncompressed_size() as u64),
    };
    Err(ReadError::Unsupported(Unsupported::Compression(codec)))
}

/// The library's choice of types, mended where it would lose something or be slow.
fn schema_to_read(found: &ArrowReaderMetadata) -> Schema {
    let written = written_schema(found.metadata());
    let stored = found.parquet_schema().root_schema();
    Schema::new(fields_to_read(
        found.schema().fields(),
        stored,
        written.as_ref().map(Schema::fields),
    ))
}

/// `stored` is the Parquet group of these fields, and `written` is what their writer had.
fn fields_to_read(fields: &Fields, stored: &StoredType, written: Option<&Fields>) -> Fields {
    let mend = |(index, (field, stored)): (usize, (&FieldRef, &TypePtr))| {
        let written = written.and_then(|fields| fields.get(index));
        let written = written.map(|field| values_of(field.data_type()));
        Field::clone(field).with_data_type(type_to_read(field.data_type(), stored, written))
    };
    fields.iter().zip(stored.get_fields()).enumerate().map(mend).collect()
}

fn type_to_read(found: &DataType, stored: &StoredType, written: Option<&DataType>) -> DataType {
    match values_of(found) {
        // Views point into the pages, so no text is copied.
        DataType::Utf8 | DataType::LargeUtf8 => DataType::Utf8View,
        DataType::Struct(fields)
            if stored.is_group() && stored.get_fields().len() == fields.len() =>
        {
            let written = match written {
                Some(DataType::Struct(fields)) => Some(fields),
                _ => None,
            };
            DataType::Struct(fields_to_read(fields, stored, written))
        }
        DataType::Timestamp(unit, zone) => {
            // The library drops the zone if the unit changed on writing, as seconds always do.
            let zone = match written {
                Some(DataType::Timestamp(_, written @ Some(_))) => written.clone(),
                _ => zone.clone(),
            };
            if stored.is_primitive() && stored.get_physical_type() == Type::INT96 {
                // Spark and Hive store these in UTC. In nanoseconds, 9999-12-31 would wrap to 1816.
                return DataType::Timestamp(TimeUnit::Millisecond, zone.or(Some("UTC".into())));
            }
            DataType::Timestamp(*unit, zone)
        }
        other => other.clone(),
    }
}

fn values_of(data_type: &DataType) -> &DataType {
    match data_type {
        DataType::Dictionary(_, values) => values,
        other => other,
    }
}

/// The schema that Arrow-based writers leave in the file's metadata.
fn written_schema(metadata: &ParquetMetaData) -> Option<Schema> {
    let pairs = metadata.file_metadata().key_value_metadata()?;
    let encoded = pairs.iter().find(|pair| pair.key == ARROW_SCHEMA_META_KEY)?.value.as_ref()?;
    arrow_ipc::convert::try_schema_from_ipc_buffer(&BASE64_STANDARD.decode(encoded).ok()?).ok()
}

impl Length for Fetcher {
    fn len(&self) -> u64 {
        self.size()
    }
}

impl ChunkReader for Fetcher {
    type T = FetchReader;

    fn get_read(&self, start: u64) -> Result<FetchReader, ParquetError> {
        Ok(self.reader(start))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        self.get(start, length as u64).map_err(|error| ParquetError::External(Box::new(error)))
    }
}
