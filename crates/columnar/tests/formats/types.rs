use std::{collections::HashMap, sync::Arc};

use arrow_array::{types::*, *};
use arrow_buffer::{NullBuffer, i256};
use arrow_schema::{DataType, Field, Schema, TimeUnit};
use milepost_columnar::{ARROW, PARQUET};
use parquet::{
    arrow::{
        ARROW_SCHEMA_META_KEY, ArrowWriter, arrow_writer::ArrowWriterOptions, encode_arrow_schema,
    },
    basic::Compression,
    file::metadata::KeyValue,
};

use crate::{files::*, table::Table};

/// 2016-12-31 16:30 in UTC, and 2017-01-01 00:30 in Shanghai.
const NEW_YEAR: i64 = 1_483_201_800;

#[track_caller]
fn assert_reads(array: impl Array + 'static, expected: &[&str]) {
    let batches = [batch(vec![Arc::new(array)])];
    for table in [
        Table::read(&ARROW, arrow_file(&batches, None)),
        Table::read(&ARROW, arrow_stream(&batches)),
        Table::read(&PARQUET, parquet_file(&batches, Compression::SNAPPY)),
    ] {
        let table = table.unwrap();
        assert_eq!(table.column(0), expected, "{:?}", table.layout.description);
        assert_eq!(table.layout.sample.rows.concat(), expected);
    }
}

#[test]
fn a_decimal_keeps_its_scale() {
    let (digits, plain) = ([Some(123_450), None, Some(-5)], ["1234.5", "", "-0.05"]);
    assert_reads(Decimal32Array::from_iter(digits).with_precision_and_scale(9, 2).unwrap(), &plain);
    let wide = digits.map(|n| n.map(i64::from));
    assert_reads(Decimal64Array::from_iter(wide).with_precision_and_scale(18, 2).unwrap(), &plain);
    let wider = digits.map(|n| n.map(i128::from));
    assert_reads(
        Decimal128Array::from_iter(wider).with_precision_and_scale(38, 2).unwrap(),
        &plain,
    );
    let zeros = i256::from_i128(10_i128.pow(36));
    let widest = wider.map(|n| n.map(|n| i256::from_i128(n) * zeros));
    assert_reads(
        Decimal256Array::from_iter(widest).with_precision_and_scale(76, 38).unwrap(),
        &plain,
    );
}

#[test]
fn long_ids_keep_their_digits() {
    assert_reads(UInt64Array::from(vec![u64::MAX, 7]), &["18446744073709551615", "7"]);
    assert_reads(Int64Array::from(vec![9_007_199_254_740_993]), &["9007199254740993"]);
    let ids = Decimal128Array::from(vec![12_345_678_901_234_567_890_123]);
    assert_reads(ids.with_precision_and_scale(30, 0).unwrap(), &["12345678901234567890123"]);
}

#[test]
fn a_single_float_gains_no_digits() {
    let floats = vec![Some(19.99), Some(123_456.79), Some(f32::NAN), None];
    assert_reads(Float32Array::from(floats), &["19.99", "123456.79", "", ""]);
}

#[test]
fn every_kind_of_text_reads_alike() {
    let texts = vec![Some("007"), None, Some("已发货, and longer than a view holds"), Some("007")];
    let plain: Vec<&str> = texts.iter().map(|text| text.unwrap_or("")).collect();
    assert_reads(StringArray::from(texts.clone()), &plain);
    assert_reads(LargeStringArray::from(texts.clone()), &plain);
    assert_reads(StringViewArray::from(texts.clone()), &plain);
    assert_reads(BinaryArray::from(StringArray::from(texts.clone())), &plain);
    assert_reads(DictionaryArray::<UInt8Type>::from_iter(texts.clone()), &plain);
    assert_reads(DictionaryArray::<Int32Type>::from_iter([None::<&str>]), &[""]);
    let runs = batch(vec![Arc::new(RunArray::<Int16Type>::from_iter(texts))]);
    assert_eq!(Table::read(&ARROW, arrow_file(&[runs], None)).unwrap().column(0), plain);
}

#[test]
fn bytes_that_are_no_text_are_still_distinct_keys() {
    assert_reads(BinaryArray::from_vec(vec![b"\xff\x00", b"\xfe\x00"]), &["ff00", "fe00"]);
    let uuid = 0x123e4567_e89b_42d3_a456_426614174000_u128.to_be_bytes();
    let ids = FixedSizeBinaryArray::try_from_iter([uuid].into_iter()).unwrap();
    assert_reads(ids, &["123e4567-e89b-42d3-a456-426614174000"]);
}

#[test]
fn dates_and_times_read_in_every_unit() {
    assert_reads(Date32Array::from(vec![17_167, -1]), &["2017-01-01", "1969-12-31"]);
    assert_reads(Date64Array::from(vec![17_167 * 86_400_000]), &["2017-01-01"]);
    let wall = ["2016-12-31 16:30:00"];
    assert_reads(TimestampSecondArray::from(vec![NEW_YEAR]), &wall);
    assert_reads(TimestampMillisecondArray::from(vec![NEW_YEAR * 1_000]), &wall);
    assert_reads(TimestampMicrosecondArray::from(vec![NEW_YEAR * 1_000_000]), &wall);
    assert_reads(TimestampNanosecondArray::from(vec![-1]), &["1969-12-31 23:59:59"]);
    assert_reads(Time32SecondArray::from(vec![3_661]), &["01:01:01"]);
    assert_reads(Time32MillisecondArray::from(vec![3_661_000]), &["01:01:01"]);
    assert_reads(Time64MicrosecondArray::from(vec![3_661_000_000]), &["01:01:01"]);
    assert_reads(Time64NanosecondArray::from(vec![3_661_000_000_000]), &["01:01:01"]);
}

#[test]
fn the_first_of_january_is_not_the_last_of_december() {
    let times =
        TimestampMillisecondArray::from(vec![NEW_YEAR * 1000, (NEW_YEAR + 182 * 86_400) * 1000]);
    for (zone, wall) in [
        ("Asia/Shanghai", ["2017-01-01 00:30:00", "2017-07-02 00:30:00"]),
        ("+08:00", ["2017-01-01 00:30:00", "2017-07-02 00:30:00"]),
        ("America/New_York", ["2016-12-31 11:30:00", "2017-07-01 12:30:00"]),
        ("UTC", ["2016-12-31 16:30:00", "2017-07-01 16:30:00"]),
    ] {
        assert_reads(times.clone().with_timezone(zone), &wall);
    }
}

/// pyarrow stores seconds as milliseconds in UTC, and notes the zone beside them.
#[test]
fn a_zone_survives_a_change_of_unit_in_parquet() {
    let stored = TimestampMillisecondArray::from(vec![NEW_YEAR * 1000]).with_timezone("UTC");
    let stored = batch(vec![Arc::new(stored)]);
    let noted = DataType::Timestamp(TimeUnit::Second, Some("Asia/Shanghai".into()));
    let noted = encode_arrow_schema(&Schema::new(vec![Field::new("c0", noted, true)]));
    let options = ArrowWriterOptions::new().with_skip_arrow_metadata(true);
    let mut writer =
        ArrowWriter::try_new_with_options(Vec::new(), stored.schema(), options).unwrap();
    writer.append_key_value_metadata(KeyValue::new(ARROW_SCHEMA_META_KEY.into(), noted));
    writer.write(&stored).unwrap();
    let table = Table::read(&PARQUET, writer.into_inner().unwrap()).unwrap();
    assert_eq!(table.column(0), ["2017-01-01 00:30:00"]);
}

#[test]
fn int96_reaches_the_year_9999() {
    let table = Table::read(&PARQUET, int96_file(&[(2_457_755, 0), (5_373_484, 0)])).unwrap();
    assert_eq!(table.column(0), ["2017-01-01 00:00:00", "9999-12-31 00:00:00"]);
}

#[test]
fn an_unusable_column_is_named_and_costs_no_other() {
    let batches = [batch(vec![
        Arc::new(ListArray::from_iter_primitive::<Int32Type, _, _>([Some([Some(1), Some(2)])])),
        Arc::new(TimestampMillisecondArray::from(vec![0]).with_timezone("Mars/Olympus")),
        Arc::new(BooleanArray::from(vec![true])),
    ])];
    for table in [
        Table::read(&ARROW, arrow_file(&batches, None)).unwrap(),
        Table::read(&PARQUET, parquet_file(&batches, Compression::UNCOMPRESSED)).unwrap(),
    ] {
        let unusable = [(0, "list".into()), (1, "timestamp[Mars/Olympus]".into())];
        assert_eq!(table.layout.sample.unusable, unusable);
        assert_eq!(table.rows[0].1, ["", "", "true"]);
    }
}

fn structure(fields: Vec<(&str, ArrayRef)>, is_valid: [bool; 3]) -> ArrayRef {
    let field =
        |(name, array): &(&str, ArrayRef)| Field::new(*name, array.data_type().clone(), true);
    let names = fields.iter().map(field).collect();
    let arrays = fields.into_iter().map(|(_, array)| array).collect();
    Arc::new(StructArray::new(names, arrays, Some(NullBuffer::from(&is_valid[..]))))
}

#[test]
fn a_structs_fields_are_columns() {
    let price = structure(
        vec![
            ("amount", Arc::new(Int64Array::from(vec![10, 20, 30]))),
            ("currency", Arc::new(StringArray::from(vec!["EUR", "JPY", "USD"]))),
        ],
        [true, false, true],
    );
    let tags = ListArray::from_iter_primitive::<Int32Type, _, _>([Some([Some(1)]); 3]);
    let at = TimestampMillisecondArray::from(vec![NEW_YEAR * 1000; 3]).with_timezone("+08:00");
    let line = structure(
        vec![("price", price), ("tags", Arc::new(tags)), ("at", Arc::new(at))],
        [true, true, false],
    );
    let batches = [batch(vec![line, Arc::new(Int64Array::from(vec![1, 2, 3]))])];
    for table in [
        Table::read(&ARROW, arrow_file(&batches, None)).unwrap(),
        Table::read(&PARQUET, parquet_file(&batches, Compression::SNAPPY)).unwrap(),
    ] {
        let sample = &table.layout.sample;
        assert_eq!(
            sample.names,
            ["c0.price.amount", "c0.price.currency", "c0.tags", "c0.at", "c1"]
        );
        assert_eq!(sample.unusable, [(2, "list".into())]);
        assert_eq!(table.rows[0].1, ["10", "EUR", "", "2017-01-01 00:30:00", "1"]);
        assert_eq!(table.rows[1].1, ["", "", "", "2017-01-01 00:30:00", "2"]);
        assert_eq!(table.rows[2].1, ["", "", "", "", "3"]);
    }
}

/// The ordinals and starts are those that pandas gives the periods around 2025-03-05 13:20:11.
#[test]
fn a_pandas_period_is_its_start() {
    for (frequency, ordinal, start) in [
        ("M", 662, "2025-03-01"),
        ("2M", 662, "2025-03-01"),
        ("D", 20_152, "2025-03-05"),
        ("B", 14_394, "2025-03-05"),
        ("W-SUN", 2_880, "2025-03-03"),
        ("W-WED", 2_879, "2025-02-27"),
        ("Q-DEC", 220, "2025-01-01"),
        ("Q-JAN", 224, "2025-02-01"),
        ("Y-JUN", 55, "2024-07-01"),
        ("h", 483_661, "2025-03-05 13:00:00"),
        ("ns", 1_741_180_811_000_000_000, "2025-03-05 13:20:11"),
        ("fortnight", 1, ""),
    ] {
        let metadata = HashMap::from([
            ("ARROW:extension:name".to_owned(), "pandas.period".to_owned()),
            ("ARROW:extension:metadata".to_owned(), format!(r#"{{"freq": "{frequency}"}}"#)),
        ]);
        let schema =
            Schema::new(vec![Field::new("month", DataType::Int64, true).with_metadata(metadata)]);
        let ordinals = Arc::new(Int64Array::from(vec![Some(ordinal), None]));
        let batches = [RecordBatch::try_new(Arc::new(schema), vec![ordinals]).unwrap()];
        for table in [
            Table::read(&ARROW, arrow_file(&batches, None)).unwrap(),
            Table::read(&PARQUET, parquet_file(&batches, Compression::SNAPPY)).unwrap(),
        ] {
            assert_eq!(table.column(0), [start, ""], "{frequency}");
            assert_eq!(table.layout.sample.unusable.is_empty(), !start.is_empty());
        }
    }
}
