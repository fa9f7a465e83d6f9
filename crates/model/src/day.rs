use std::{fmt, str::FromStr};

use chrono::{Datelike, NaiveDate};

use crate::error::{ParseError, serde_as_text};

const EPOCH_FROM_CE: i32 = 719_163;

/// A calendar date with no time zone, as days since 1970-01-01.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(pub i32);

impl Day {
    /// Later than every date, so that `day <= as_of` also rules out what never happened.
    pub const NEVER: Day = Day(i32::MAX);

    #[inline]
    pub fn from_ymd(year: i32, month: u32, day: u32) -> Option<Day> {
        NaiveDate::from_ymd_opt(year, month, day)
            .map(|date| Day(date.num_days_from_ce() - EPOCH_FROM_CE))
    }

    pub fn ymd(self) -> (i32, u32, u32) {
        let date = NaiveDate::from_num_days_from_ce_opt(self.0.saturating_add(EPOCH_FROM_CE))
            .unwrap_or(NaiveDate::MAX);
        (date.year(), date.month(), date.day())
    }

    pub fn month(self) -> Month {
        let (year, month, _) = self.ymd();
        Month::new(year, month)
    }

    /// 1 for Monday to 7 for Sunday.
    pub fn weekday(self) -> u8 {
        (self.0 + 3).rem_euclid(7) as u8 + 1
    }

    /// This day, if it has come by `as_of`.
    #[inline]
    pub fn by(self, as_of: Day) -> Option<Day> {
        (self <= as_of).then_some(self)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.ymd();
        write!(f, "{year:04}-{month:02}-{day:02}")
    }
}

impl FromStr for Day {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Day, ParseError> {
        let parse = || {
            let (month, day) = text.rsplit_once('-')?;
            let month: Month = month.parse().ok()?;
            Day::from_ymd(month.year(), month.number(), day.parse().ok()?)
        };
        parse().ok_or(ParseError::NotADay)
    }
}

/// A calendar month, as months since January of year 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Month(pub i32);

impl Month {
    pub fn new(year: i32, number: u32) -> Month {
        Month(year * 12 + number as i32 - 1)
    }

    pub fn year(self) -> i32 {
        self.0.div_euclid(12)
    }

    /// 1 for January to 12 for December.
    pub fn number(self) -> u32 {
        self.0.rem_euclid(12) as u32 + 1
    }

    pub fn plus(self, months: i32) -> Month {
        Month(self.0 + months)
    }

    pub fn first_day(self) -> Day {
        Day::from_ymd(self.year(), self.number(), 1).unwrap_or(Day::NEVER)
    }

    pub fn last_day(self) -> Day {
        Day(self.plus(1).first_day().0 - 1)
    }

    /// The first month of the run of `length` months (3 or 12) that holds this one,
    /// when years begin in month `year_start`.
    pub fn period_start(self, length: i32, year_start: u8) -> Month {
        self.plus(-(self.0 + 1 - i32::from(year_start)).rem_euclid(length))
    }

    pub fn through(self, last: Month) -> impl DoubleEndedIterator<Item = Month> + Clone {
        (self.0..=last.0).map(Month)
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}", self.year(), self.number())
    }
}

impl FromStr for Month {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Month, ParseError> {
        let parse = || {
            let (year, number) = text.split_once('-')?;
            let (year, number) = (year.parse().ok()?, number.parse().ok()?);
            ((1899..=2200).contains(&year) && (1..=12).contains(&number))
                .then(|| Month::new(year, number))
        };
        parse().ok_or(ParseError::NotAMonth)
    }
}

serde_as_text!(Day);
serde_as_text!(Month);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_know_their_month_and_weekday() {
        let day: Day = "2016-02-29".parse().unwrap();
        assert_eq!(day, Day(16_860));
        assert_eq!(day.weekday(), 1);
        assert_eq!(day.month().last_day(), day);
        assert!("2015-02-29".parse::<Day>().is_err());
    }

    #[test]
    fn fiscal_periods_start_in_the_chosen_month() {
        let march = Month::new(2017, 3);
        assert_eq!(march.period_start(12, 4).to_string(), "2016-04");
        assert_eq!(march.period_start(12, 1).to_string(), "2017-01");
        assert_eq!(march.period_start(3, 2).to_string(), "2017-02");
    }
}
