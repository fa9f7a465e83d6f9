use milepost_ingest::{
    ReadError,
    evidence::Instants,
    is_known_time_zone,
    plan::ReadPlan,
    task::{EncodingChoice, Message, Task},
};
use milepost_model::Kind;

use crate::reading::{Table, perform, perform_minimal, plan, table_in};

const TIMES: &str = "order,date\n1,2025-02-28T16:00:00Z\n2,2025-06-30 23:30:00-04:00\n\
    3,1740762000\n4,2025-02-28 16:00:00\n5,2025-02-28\n";

fn in_zone(zone: &str, names: &str) -> ReadPlan {
    ReadPlan { time_zone: Some(zone.into()), ..plan(Kind::Events, names) }
}

#[test]
fn instants_move_to_the_zone_and_other_dates_stay() {
    let shanghai = ["2025-03-01 00:00:00", "2025-07-01 11:30:00", "2025-03-01 01:00:00"];
    let berlin = ["2025-02-28 17:00:00", "2025-07-01 05:30:00", "2025-02-28 18:00:00"];
    for (zone, instants) in
        [("Asia/Shanghai", shanghai), ("+08:00", shanghai), ("europe/berlin", berlin)]
    {
        let table = Table::under(&in_zone(zone, "order,date"), TIMES);
        assert_eq!(table.column(1)[..3], instants);
        assert_eq!(table.column(1)[3..], ["2025-02-28 16:00:00", "2025-02-28"]);
    }
}

#[test]
fn without_a_zone_instants_stay_as_written_and_are_counted() {
    let table = Table::under(&plan(Kind::Events, "order,date"), TIMES);
    assert_eq!(table.column(1)[..2], ["2025-02-28 16:00:00", "2025-06-30 23:30:00"]);
    let utc_seconds = Some((16 * 3600, 17 * 3600));
    assert_eq!(table.evidence.instants, Instants { count: 3, in_utc: 2, utc_seconds });
}

#[test]
fn a_date_and_its_time_move_together() {
    let text = "order,date,time\n1,2025-02-28,16:30:00Z\n2,2025-02-28,16:30:00\n";
    let table = Table::under(&in_zone("+08:00", "order,date,time"), text);
    assert_eq!(table.column(1), ["2025-03-01 00:30:00", "2025-02-28 16:30:00"]);
}

#[test]
fn a_zone_needs_the_full_reader_and_a_known_name() {
    assert!(["UTC", "-03:30", "America/New_York"].into_iter().all(is_known_time_zone));
    assert!(
        !["", "Mars/Olympus", "+08:07", "+08:00 please", "+25:00"]
            .into_iter()
            .any(is_known_time_zone)
    );
    let found = Box::new(table_in(TIMES.as_bytes(), EncodingChoice::default()));
    let (slice, plan) = (found.layout.slices[0], in_zone("Mars/Olympus", "order,date"));
    let task = Task::Read { member: None, found, plan: Box::new(plan), slice };
    assert_eq!(perform_minimal(&task, TIMES.as_bytes()), None);
    let unknown = ReadError::UnknownTimeZone { name: "Mars/Olympus".into() };
    assert_eq!(perform(&task, TIMES.as_bytes()), [Message::Failed(unknown)]);
}
