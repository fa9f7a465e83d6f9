//! Dates that are spread over several columns.

use milepost_model::{DateOrder, Day, Stamp};
use milepost_store::packed::NONE;

use super::instants::Localizer;
use crate::{dates::WrittenDate, plan::SplitDate};

impl SplitDate {
    /// `value` gives the row's converted cell in a column. `None` if they make no date.
    pub(super) fn join(
        &self,
        value: impl Fn(usize) -> i64,
        localizer: &mut Localizer,
    ) -> Option<i64> {
        let mut date = value(self.anchor);
        if self.anchor_is_year {
            let parts = [date, self.month.map_or(1, &value), self.day.map_or(1, &value)];
            if matches!(date, NONE | 0) {
                return Some(NONE);
            }
            let [year, month, day] = parts.map(|part| u32::try_from(part).ok());
            let day = Day::from_ymd(year? as i32, month?, day?)?;
            date = WrittenDate::checked(Stamp::date(day))?
                .under(DateOrder::Dmy)?
                .map_or(NONE, |s| s.0);
        }
        let clock = self.time.map(&value).filter(|&clock| clock != NONE && date != NONE).map(Stamp);
        // A time with an offset makes an instant of the whole. Otherwise only the date can be one.
        let (zoned, naive) = match clock {
            Some(clock) if clock.offset().is_some() => (clock.on(Stamp(date).day()).0, None),
            naive => (date, naive),
        };
        let mut local = [zoned];
        localizer.localize(&mut local, false);
        Some(naive.map_or(local[0], |clock| clock.on(Stamp(local[0]).day()).0))
    }
}
