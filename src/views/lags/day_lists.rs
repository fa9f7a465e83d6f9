//! Reads the lists of days that are typed or pasted into the calendar.

use std::{cmp::Ordering, collections::BTreeSet};

use milepost_model::{DateOrder, Day};
use milepost_words::{self as words, locale::Locale};

const LONGEST_RANGE: i32 = 366;
/// Besides `..`.
const RANGE_SIGNS: [char; 5] = ['–', '~', '～', '至', '到'];

/// Why what was typed makes no calendar. `entry` is the offending date or range.
#[derive(Debug, PartialEq)]
pub enum CalendarError {
    NoWorkingDay,
    NotADate { entry: String },
    UnclearOrder { entry: String },
    BadRange { entry: String },
}

impl CalendarError {
    pub fn message(&self) -> String {
        match self {
            CalendarError::NoWorkingDay => words::page::calendar::NO_WORKING_DAY.to_owned(),
            CalendarError::NotADate { entry } => words::page::calendar::not_a_date(entry),
            CalendarError::UnclearOrder { entry } => words::page::calendar::unclear_order(entry),
            CalendarError::BadRange { entry } => words::page::calendar::bad_range(entry),
        }
    }
}

/// One date such as 25/12/2024 settles the order of day and month for both lists. Without one the
/// region does, unless it writes the year first and so has no custom for the other two.
pub fn parse_lists(lists: [&str; 2]) -> Result<[BTreeSet<Day>; 2], CalendarError> {
    let all = || lists.into_iter().flat_map(entries);
    let fits = |order| all().filter(|entry| ends(entry, order).is_some()).count();
    let (day_first, month_first) = (fits(DateOrder::Dmy), fits(DateOrder::Mdy));
    let order = match month_first.cmp(&day_first) {
        Ordering::Greater => DateOrder::Mdy,
        Ordering::Less => DateOrder::Dmy,
        Ordering::Equal => Locale::current().date_order,
    };
    let days = [days_in(lists[0], order)?, days_in(lists[1], order)?];
    let is_unclear = |entry: &&str| {
        order == DateOrder::Ymd && ends(entry, DateOrder::Dmy) != ends(entry, DateOrder::Mdy)
    };
    match all().find(is_unclear) {
        Some(entry) => Err(CalendarError::UnclearOrder { entry: entry.to_owned() }),
        None => Ok(days),
    }
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(['\n', '\t', ',', ';', '，', '；', '、'])
        .map(str::trim)
        .filter(|entry| !entry.is_empty())
}

fn days_in(list: &str, order: DateOrder) -> Result<BTreeSet<Day>, CalendarError> {
    let mut days = BTreeSet::new();
    for entry in entries(list) {
        let (first, last) = ends(entry, order)
            .ok_or_else(|| CalendarError::NotADate { entry: entry.to_owned() })?;
        if !(0..LONGEST_RANGE).contains(&(last.0 - first.0)) {
            return Err(CalendarError::BadRange { entry: entry.to_owned() });
        }
        days.extend((first.0..=last.0).map(Day));
    }
    Ok(days)
}

fn ends(entry: &str, order: DateOrder) -> Option<(Day, Day)> {
    let (first, last) =
        entry.split_once("..").or_else(|| entry.split_once(RANGE_SIGNS)).unwrap_or((entry, entry));
    day(first, order).zip(day(last, order))
}

/// The year has four digits, and comes first or last.
fn day(text: &str, order: DateOrder) -> Option<Day> {
    let parts: Vec<&str> =
        text.trim().trim_end_matches(['日', '号']).split(['-', '/', '.', '年', '月']).collect();
    let (year, month, day) = match (&parts[..], order) {
        (&[year, month, day], _) if year.len() == 4 => (year, month, day),
        (&[month, day, year], DateOrder::Mdy) | (&[day, month, year], _) => (year, month, day),
        _ => return None,
    };
    format!("{year}-{month:0>2}-{day:0>2}").parse().ok().filter(|_| year.len() == 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days(text: &str) -> Result<String, String> {
        let [days, _] = parse_lists([text, ""]).map_err(|error| error.message())?;
        Ok(days.iter().map(Day::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn days_come_singly_and_in_ranges() {
        let found = days("2024-12-25, 2024-02-28 .. 2024/3/1\r\n\n");
        assert_eq!(found.unwrap(), "2024-02-28 2024-02-29 2024-03-01 2024-12-25");
    }

    #[test]
    fn one_date_settles_the_order_of_day_and_month() {
        assert_eq!(days("25/12/2024\n1.5.2024").unwrap(), "2024-05-01 2024-12-25");
        assert_eq!(days("12/25/2024\n7/4/2024").unwrap(), "2024-07-04 2024-12-25");
        assert_eq!(days("01/01/2024").unwrap(), "2024-01-01");
    }

    #[test]
    fn the_region_settles_what_the_dates_leave_open() {
        assert_eq!(days("03/04/2024").unwrap(), "2024-04-03");
        Locale { date_order: DateOrder::Mdy, ..Locale::DEFAULT }.make_current();
        assert_eq!(days("03/04/2024").unwrap(), "2024-03-04");
        assert_eq!(days("03/04/2024\n25/12/2024").unwrap(), "2024-04-03 2024-12-25");
    }

    #[test]
    fn days_can_be_written_in_chinese() {
        let found = days("2024年10月1日至2024年10月2日、2024/5/1");
        assert_eq!(found.unwrap(), "2024-05-01 2024-10-01 2024-10-02");
    }

    #[test]
    fn an_entry_that_is_no_date_or_could_be_two_is_quoted() {
        Locale { date_order: DateOrder::Ymd, ..Locale::DEFAULT }.make_current();
        let message = |text| days(text).unwrap_err();
        assert!(
            message("2024-01-01\n03/04/2024").starts_with("\"03/04/2024\" could have its day or")
        );
        assert!(message("25/12/2024\n12/26/2024").starts_with("\"12/26/2024\" is no date"));
        assert!(message("2024-03-01..2024-02-01").contains("forwards"));
    }
}
