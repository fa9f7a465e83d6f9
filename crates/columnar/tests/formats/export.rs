//! A small export with a column of each kind and a row of missing values.

use milepost_ingest::writer::{ColumnValues, TableHead, TableWriter, WriteError};
use milepost_model::{
    Day, Stamp,
    report::lines::{Heading, ValueKind::*},
};
use milepost_store::{packed::NONE, texts::Texts};

pub const ROWS: [[&str; 5]; 4] = [
    ["007", "3", "1234.5", "2017-01-01", "2017-01-01 23:59:59"],
    ["=1+1", "", "", "", ""],
    ["<b>已_x0041_", "-1", "-0.0001", "2016-12-31", "2016-12-31 00:00:01"],
    ["", "9007199254740993", "922337203685477.5807", "2017-01-01", ""],
];

pub fn written(writer: fn(&TableHead) -> Result<Box<dyn TableWriter>, WriteError>) -> Vec<u8> {
    let kinds = [
        ("order", Text),
        ("lines", Integer),
        ("amount", Decimal),
        ("due", Date),
        ("shipped", DateTime),
    ];
    let headings = kinds.map(|(name, kind)| Heading { name: name.into(), kind }).into();
    let about = vec![("As of".into(), "2017-01-31".into())];
    let mut writer = writer(&TableHead { name: "snapshot".into(), headings, about }).unwrap();

    let (first, last) = (Day(17_167), Day(17_166));
    let numbers = [
        [3, 12_345_000, Stamp::date(first).0, Stamp::at(first, 86_399, 0, Some(-18_000)).0],
        [NONE; 4],
        [-1, -1, Stamp::date(last).0, Stamp::at(last, 1, 0, None).0],
        [9_007_199_254_740_993, i64::MAX, Stamp::date(first).0, NONE],
    ];
    let mut bytes = Vec::new();
    for (row, numbers) in ROWS.iter().zip(numbers) {
        let mut texts = Texts::default();
        texts.push(row[0].as_bytes());
        let mut batch = vec![ColumnValues::Text(texts)];
        batch.extend(numbers.map(|number| ColumnValues::Numbers(vec![number])));
        bytes.extend(writer.write(&batch).unwrap());
    }
    bytes.extend(writer.finish().unwrap());
    bytes
}
