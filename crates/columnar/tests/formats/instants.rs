use std::sync::Arc;

use arrow_array::TimestampMillisecondArray;
use futures::FutureExt;
use milepost_columnar::PARQUET;
use milepost_infer::read_plan;
use milepost_ingest::{
    evidence::Instants,
    format::Format,
    plan::ReadPlan,
    source::SharedSource,
    task::{self, FormatKind, Found, Message, Task},
};
use milepost_model::{Column, Form, Kind, Mapping, Role, Stamp};
use parquet::basic::Compression;

use crate::files::*;

/// The first value of a Parquet file's only column, as a date in Shanghai.
fn in_shanghai(bytes: Vec<u8>) -> (Stamp, Instants) {
    let source: SharedSource = Arc::new(bytes);
    let layout = PARQUET.probe(&source).unwrap().tables.remove(0);
    let column = Column { name: "c0".into(), role: Role::Date, form: Form::Value };
    let plan = read_plan(&Mapping::new(Kind::Events, vec![column]));
    let task = Task::Read {
        member: None,
        slice: layout.slices[0],
        found: Box::new(Found { kind: FormatKind::Parquet, is_gzipped: false, layout }),
        plan: Box::new(ReadPlan { time_zone: Some("Asia/Shanghai".into()), ..plan }),
    };
    let mut messages = Vec::new();
    task::perform(&task, &source, |_| Some(&PARQUET), &mut |it| messages.push(it)).now_or_never();
    match &messages[..] {
        [Message::Segment { segment, .. }, Message::Read { evidence, .. }] => {
            (Stamp(segment.columns[0].values.get(0)), evidence.instants)
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn only_timestamps_that_are_instants_move() {
    // 2025-02-28 16:00 in UTC.
    let times = TimestampMillisecondArray::from(vec![1_740_758_400_000]);
    let file = |zone: Option<&str>| {
        parquet_file(
            &[batch(vec![Arc::new(times.clone().with_timezone_opt(zone))])],
            Compression::SNAPPY,
        )
    };
    let in_utc = Instants { count: 1, in_utc: 1, utc_seconds: Some((57_600, 57_600)) };
    let local = Instants { count: 1, ..Instants::default() };
    for (bytes, expected) in [
        (file(Some("UTC")), in_utc),
        (int96_file(&[(2_460_735, 57_600)]), in_utc),
        (file(Some("Europe/London")), local),
        (file(Some("-05:00")), local),
    ] {
        let (stamp, instants) = in_shanghai(bytes);
        assert_eq!((&*stamp.to_string(), stamp.offset()), ("2025-03-01 00:00:00", Some(28_800)));
        assert_eq!(instants, expected);
    }
    let (stamp, instants) = in_shanghai(file(None));
    assert_eq!((&*stamp.to_string(), instants), ("2025-02-28 16:00:00", Instants::default()));
}
