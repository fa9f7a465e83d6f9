use std::sync::Arc;

use arrow_array::{types::Int8Type, *};
use arrow_ipc::CompressionType;
use milepost_columnar::{ARROW, PARQUET};
use milepost_ingest::{ReadError, format::Format};
use parquet::basic::Compression;

use crate::{files::*, table::Table};

fn numbered(batches: i64, rows: i64) -> Vec<RecordBatch> {
    let numbers = |at| Int64Array::from_iter_values(at * rows..(at + 1) * rows);
    (0..batches).map(|at| batch(vec![Arc::new(numbers(at))])).collect()
}

#[track_caller]
fn assert_numbered(table: &Table, count: usize) {
    assert_eq!(table.rows.len(), count);
    for (index, (row, cells)) in table.rows.iter().enumerate() {
        assert_eq!((*row, &cells[0]), (index as u64 + 2, &index.to_string()));
    }
}

#[test]
fn compressed_feather_is_read() {
    for codec in [CompressionType::LZ4_FRAME, CompressionType::ZSTD] {
        assert_numbered(
            &Table::read(&ARROW, arrow_file(&numbered(3, 900), Some(codec))).unwrap(),
            2700,
        );
    }
}

#[test]
fn parquet_is_read_under_every_usual_codec() {
    use Compression::*;
    for codec in [SNAPPY, ZSTD(Default::default()), GZIP(Default::default()), LZ4, LZ4_RAW] {
        assert_numbered(
            &Table::read(&PARQUET, parquet_file(&numbered(3, 900), codec)).unwrap(),
            2700,
        );
    }
}

#[test]
fn slices_cover_every_row_once() {
    let table =
        Table::read(&PARQUET, parquet_file(&numbered(3, 110_000), Compression::UNCOMPRESSED))
            .unwrap();
    assert_eq!(table.layout.slices.len(), 2);
    assert_numbered(&table, 330_000);

    let padding: ArrayRef = Arc::new(StringArray::from(vec!["x".repeat(1000); 9_000]));
    let padded = |rows: &RecordBatch| batch(vec![rows.column(0).clone(), padding.clone()]);
    let batches: Vec<_> = numbered(3, 9_000).iter().map(padded).collect();
    let table = Table::read(&ARROW, arrow_file(&batches, None)).unwrap();
    assert_eq!(table.layout.slices.len(), 3);
    assert_numbered(&table, 27_000);
    assert_numbered(&Table::read(&ARROW, arrow_stream(&batches)).unwrap(), 27_000);
}

#[test]
fn a_stream_may_replace_its_dictionaries() {
    let batches = [["N", "A"], ["S", "N"]]
        .map(|words| batch(vec![Arc::new(DictionaryArray::<Int8Type>::from_iter(words))]));
    assert_eq!(
        Table::read(&ARROW, arrow_stream(&batches)).unwrap().column(0),
        ["N", "A", "S", "N"]
    );
}

#[test]
fn a_file_cut_anywhere_is_an_error_and_never_fewer_rows() {
    let batches = numbered(3, 4);
    let files: [(&dyn Format, _); 2] = [
        (&ARROW, arrow_file(&batches, None)),
        (&PARQUET, parquet_file(&batches, Compression::SNAPPY)),
    ];
    for (format, bytes) in files {
        for length in 1..bytes.len() {
            let outcome = Table::read(format, bytes[..length].to_vec());
            assert!(matches!(outcome, Err(ReadError::Damaged { .. })), "{length}: {outcome:?}");
        }
    }
}

#[test]
fn a_stream_may_stop_after_any_message_but_not_within_one() {
    let bytes = arrow_stream(&numbered(3, 4));
    let mut row_counts = Vec::new();
    for length in 1..=bytes.len() {
        match Table::read(&ARROW, bytes[..length].to_vec()) {
            Ok(table) => row_counts.push(table.rows.len()),
            Err(error) => assert!(matches!(error, ReadError::Damaged { .. }), "{length}: {error}"),
        }
    }
    // After the schema, after each batch, and after the end marker.
    assert_eq!(row_counts, [0, 4, 8, 12, 12]);
}

#[test]
fn a_second_stream_in_the_file_is_not_dropped_in_silence() {
    let outcome = Table::read(&ARROW, arrow_stream(&numbered(1, 4)).repeat(2));
    assert!(matches!(outcome, Err(ReadError::Damaged { .. })), "{outcome:?}");
}

#[test]
fn a_buffer_that_claims_a_huge_size_is_refused() {
    let zeros = batch(vec![Arc::new(Int64Array::from(vec![0; 777]))]);
    let mut bytes = arrow_file(&[zeros], Some(CompressionType::ZSTD));
    let at = bytes.windows(8).position(|size| size == (777_i64 * 8).to_le_bytes()).unwrap();
    bytes[at..at + 8].copy_from_slice(&(1_i64 << 40).to_le_bytes());
    assert!(matches!(Table::read(&ARROW, bytes), Err(ReadError::Limit(_))));
}
