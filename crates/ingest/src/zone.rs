//! The time zone in which instants are reported.
//!
//! The zone tables are large, so only [`crate::task::perform`] and [`is_known_time_zone`] link them.

use chrono::{DateTime, FixedOffset, Offset, TimeZone};
use chrono_tz::TZ_VARIANTS;

/// Gives a zone's offset at a Unix time. Both are in seconds.
pub type OffsetAt = Box<dyn Fn(i64) -> i32>;

/// Whether this is an IANA name such as `Asia/Shanghai`, in any case, or an offset such as `+08:00`.
pub fn is_known_time_zone(name: &str) -> bool {
    named(name).is_some()
}

pub fn named(name: &str) -> Option<OffsetAt> {
    if let Some(&zone) = TZ_VARIANTS.iter().find(|zone| zone.name().eq_ignore_ascii_case(name)) {
        return Some(Box::new(move |seconds| {
            let time = DateTime::from_timestamp(seconds, 0).unwrap_or_default();
            zone.offset_from_utc_datetime(&time.naive_utc()).fix().local_minus_utc()
        }));
    }
    let offset = name.parse::<FixedOffset>().ok()?.local_minus_utc();
    // The parser ignores whatever follows an offset, and a stamp holds only whole quarter hours.
    let is_exact = name.len() <= "+08:00".len() && name.ends_with(['0', '5']) && offset % 900 == 0;
    is_exact.then(|| Box::new(move |_| offset) as OffsetAt)
}
