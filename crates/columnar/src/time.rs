//! Timestamps, as the wall clock read in their own zone.

use arrow_array::{Array, timezone::Tz, types::*};
use arrow_schema::TimeUnit;
use chrono::{DateTime, Offset, TimeZone};
use milepost_model::{Day, Stamp};

use crate::primitive::map;

#[derive(Clone, Copy)]
pub enum Zone {
    /// The values are wall times already.
    Naive,
    Utc,
    Other(Tz),
}

impl Zone {
    /// From a name such as `Asia/Shanghai` or `+08:00`.
    pub fn named(name: &str) -> Option<Zone> {
        match name {
            "" => Some(Zone::Naive),
            "UTC" | "utc" | "Z" | "+00:00" | "+0000" | "+00" | "Etc/UTC" | "GMT" | "Etc/GMT" => {
                Some(Zone::Utc)
            }
            _ => name.parse().ok().map(Zone::Other),
        }
    }

    fn offset(self, millis: i64) -> Option<i32> {
        match self {
            Zone::Naive => None,
            Zone::Utc => Some(0),
            Zone::Other(zone) => DateTime::from_timestamp_millis(millis).map(|time| {
                zone.offset_from_utc_datetime(&time.naive_utc()).fix().local_minus_utc()
            }),
        }
    }
}

pub fn stamps(array: &dyn Array, unit: TimeUnit, zone: Option<&str>) -> Vec<Stamp> {
    // Beyond any date that is accepted, and far from overflowing.
    const FARTHEST: i64 = 1 << 50;
    let millis: Vec<i64> = match unit {
        TimeUnit::Second => {
            map::<TimestampSecondType, _, _>(array, |n| n.clamp(-FARTHEST, FARTHEST) * 1000)
        }
        TimeUnit::Millisecond => map::<TimestampMillisecondType, _, _>(array, |n| n),
        TimeUnit::Microsecond => {
            map::<TimestampMicrosecondType, _, _>(array, |n| n.div_euclid(1000))
        }
        TimeUnit::Nanosecond => {
            map::<TimestampNanosecondType, _, _>(array, |n| n.div_euclid(1_000_000))
        }
    };
    let zone = zone.and_then(Zone::named).unwrap_or(Zone::Naive);
    match zone {
        Zone::Naive => on_the_wall(millis, |_| None),
        _ => on_the_wall(millis, |millis| zone.offset(millis)),
    }
}

#[inline(never)]
fn on_the_wall(millis: Vec<i64>, offset_at: impl Fn(i64) -> Option<i32>) -> Vec<Stamp> {
    let stamp = move |millis: i64| {
        let offset = offset_at(millis);
        let wall = millis.saturating_add(i64::from(offset.unwrap_or(0)) * 1000);
        // A 64-bit division is slow in a browser. A day is 1,024 times 84,375 milliseconds.
        match u32::try_from(wall >> 10) {
            Ok(kibis) => {
                let in_day = (kibis % 84_375) << 10 | wall as u32 & 1023;
                Stamp::at(Day((kibis / 84_375) as i32), in_day / 1000, in_day % 1000, offset)
            }
            Err(_) => Stamp::from_wall_millis(wall, offset),
        }
    };
    millis.into_iter().map(stamp).collect()
}
