use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Day;

const ZONE_BITS: u32 = 8;
const SECOND_SHIFT: u32 = ZONE_BITS + 10;
const DAY_SHIFT: u32 = SECOND_SHIFT + 17;
const DATE_ONLY: i64 = 0;
const NO_OFFSET: i64 = 1;
const UTC: i64 = 128;
const QUARTER_HOUR: i32 = 900;

/// A date and perhaps a time of day, as written, with the UTC offset if one was given.
///
/// From the top bit down: day, second, millisecond, zone. Stamps therefore sort by wall time,
/// and the parts that a file doesn't use cost nothing once packed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Stamp(pub i64);

impl Stamp {
    #[inline]
    pub const fn date(day: Day) -> Stamp {
        Stamp((day.0 as i64) << DAY_SHIFT)
    }

    /// `second` is below 86,400 and `milli` below 1,000; `offset` is in seconds east of UTC.
    #[inline]
    pub fn at(day: Day, second: u32, milli: u32, offset: Option<i32>) -> Stamp {
        let zone = offset.map_or(NO_OFFSET, |s| UTC + i64::from((s / QUARTER_HOUR).clamp(-99, 99)));
        let clock = i64::from(second) << SECOND_SHIFT | i64::from(milli) << ZONE_BITS;
        Stamp(Stamp::date(day).0 | clock | zone)
    }

    /// From wall-clock milliseconds since 1970, which must lie within a million years of it.
    #[inline]
    pub fn from_wall_millis(millis: i64, offset: Option<i32>) -> Stamp {
        let in_day = millis.rem_euclid(86_400_000) as u32;
        let day = millis.div_euclid(86_400_000).clamp(-(1 << 26), 1 << 26) as i32;
        Stamp::at(Day(day), in_day / 1000, in_day % 1000, offset)
    }

    #[inline]
    pub fn day(self) -> Day {
        Day((self.0 >> DAY_SHIFT) as i32)
    }

    #[inline]
    pub fn second_of_day(self) -> u32 {
        (self.0 >> SECOND_SHIFT) as u32 & ((1 << (DAY_SHIFT - SECOND_SHIFT)) - 1)
    }

    /// Whether a time was written, even `00:00:00`.
    #[inline]
    pub fn has_clock(self) -> bool {
        self.zone() != DATE_ONLY
    }

    #[inline]
    pub fn is_midnight(self) -> bool {
        self.wall() == Stamp::date(self.day()).wall()
    }

    /// Equal for stamps that read the same on the wall.
    #[inline]
    pub fn wall(self) -> i64 {
        self.0 >> ZONE_BITS
    }

    #[inline]
    pub fn wall_seconds(self) -> i64 {
        i64::from(self.day().0) * 86_400 + i64::from(self.second_of_day())
    }

    /// The same time of day on another date.
    #[inline]
    pub fn on(self, day: Day) -> Stamp {
        Stamp(Stamp::date(day).0 | self.0 & ((1 << DAY_SHIFT) - 1))
    }

    /// Seconds that passed until `end`. Offsets count only where both stamps have one.
    #[inline]
    pub fn seconds_until(self, end: Stamp) -> i64 {
        let both_zoned = self.zone() > NO_OFFSET && end.zone() > NO_OFFSET;
        let shift = if both_zoned { end.zone() - self.zone() } else { 0 };
        end.wall_seconds() - self.wall_seconds() - shift * i64::from(QUARTER_HOUR)
    }

    /// Seconds east of UTC, if the stamp is an instant and not just a time on some wall.
    #[inline]
    pub fn offset(self) -> Option<i32> {
        (self.zone() > NO_OFFSET).then(|| (self.zone() - UTC) as i32 * QUARTER_HOUR)
    }

    /// The same instant as a clock at another offset shows it. A stamp with no offset stays.
    pub fn at_offset(self, offset: i32) -> Stamp {
        let Some(own) = self.offset() else { return self };
        let milli = self.wall() & ((1 << (SECOND_SHIFT - ZONE_BITS)) - 1);
        let seconds = self.wall_seconds() + i64::from(offset - own);
        Stamp::from_wall_millis(seconds * 1000 + milli, Some(offset))
    }

    #[inline]
    fn zone(self) -> i64 {
        self.0 & ((1 << ZONE_BITS) - 1)
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.day().fmt(f)?;
        if !self.has_clock() {
            return Ok(());
        }
        let second = self.second_of_day();
        write!(f, " {:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_matter_to_elapsed_time_and_not_to_the_date() {
        let day = Day::from_ymd(2017, 1, 1).unwrap();
        let (east, west) =
            (Stamp::at(day, 60, 0, Some(28_800)), Stamp::at(day, 60, 0, Some(-3600)));
        assert_eq!(east.to_string(), "2017-01-01 00:01:00");
        assert_eq!(east.seconds_until(west), 9 * 3600);
        assert_eq!(east.seconds_until(Stamp::at(day, 120, 0, None)), 60);
    }

    #[test]
    fn only_an_instant_moves_to_another_offset() {
        let day = Day::from_ymd(2025, 2, 28).unwrap();
        let moved = Stamp::at(day, 16 * 3600, 250, Some(0)).at_offset(28_800);
        assert_eq!(moved, Stamp::at(Day(day.0 + 1), 0, 250, Some(28_800)));
        assert_eq!(moved.offset(), Some(28_800));
        for naive in [Stamp::date(day), Stamp::at(day, 60, 0, None)] {
            assert_eq!(naive.at_offset(28_800), naive);
        }
    }

    #[test]
    fn times_before_1970_keep_their_day() {
        assert_eq!(Stamp::from_wall_millis(-1000, None).to_string(), "1969-12-31 23:59:59");
    }
}
