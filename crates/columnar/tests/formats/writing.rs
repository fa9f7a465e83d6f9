use std::io::Cursor;

use arrow_ipc::reader::FileReader;
use arrow_schema::{DataType::*, TimeUnit};
use bytes::Bytes;
use milepost_columnar::{ARROW, PARQUET, arrow_writer, parquet_writer};
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;

use crate::{
    export::{ROWS, written},
    table::Table,
};

#[test]
fn exports_read_back_exactly() {
    for table in
        [Table::read(&ARROW, written(arrow_writer)), Table::read(&PARQUET, written(parquet_writer))]
    {
        assert_eq!(table.unwrap().layout.sample.rows, ROWS);
    }
}

#[test]
fn exports_have_real_types_and_say_what_they_show() {
    let arrow = FileReader::try_new(Cursor::new(written(arrow_writer)), None).unwrap();
    let parquet =
        ParquetRecordBatchReaderBuilder::try_new(Bytes::from(written(parquet_writer))).unwrap();
    for schema in [&arrow.schema(), parquet.schema()] {
        let types: Vec<_> = schema.fields().iter().map(|field| field.data_type().clone()).collect();
        assert_eq!(
            types,
            [Utf8, Int64, Decimal128(19, 4), Date32, Timestamp(TimeUnit::Millisecond, None)]
        );
        assert_eq!(schema.metadata()["As of"], "2017-01-31");
    }
}
