//! Dates and times as people write them.

pub mod common;
mod names;
mod scanner;

use milepost_model::{DateOrder, Day, Stamp};

use self::scanner::{Part, Scanner};

/// 1899-12-30, from which spreadsheets count.
const SERIAL_EPOCH: i64 = -25_569;
const MILLIS_PER_DAY: i64 = 86_400_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WrittenDate {
    /// Nothing, or a placeholder such as `0000-00-00`.
    Empty,
    Known(Stamp),
    /// Day and month are both numbers before the year. At least one reading exists.
    Ordered {
        dmy: Option<Stamp>,
        mdy: Option<Stamp>,
    },
}

impl WrittenDate {
    /// `None` if it is no date in that order; `Some(None)` if it is empty.
    pub fn under(self, order: DateOrder) -> Option<Option<Stamp>> {
        match (self, order) {
            (WrittenDate::Empty, _) => Some(None),
            (WrittenDate::Known(stamp), _) => Some(Some(stamp)),
            (WrittenDate::Ordered { dmy, .. }, DateOrder::Dmy) => dmy.map(Some),
            (WrittenDate::Ordered { mdy, .. }, DateOrder::Mdy) => mdy.map(Some),
            (WrittenDate::Ordered { .. }, DateOrder::Ymd) => None,
        }
    }

    /// Sorts a real date from a placeholder. Any other date before 1900 is a mistake.
    pub fn checked(stamp: Stamp) -> Option<WrittenDate> {
        match stamp.day().0 {
            // 0001-01-01, 1753-01-01, 1899-12-30 to 1900-01-01, 1970-01-01, and 2200 onwards.
            ..=-719_162 | -79_257 | -25_569..=-25_567 | 0 | 84_006.. => Some(WrittenDate::Empty),
            -25_566.. => Some(WrittenDate::Known(stamp)),
            _ => None,
        }
    }
}

/// Reads trimmed text in any spelling that `docs/input-files.md` lists.
pub fn parse(text: &[u8]) -> Option<WrittenDate> {
    let text = crate::cell::unguarded(text);
    if !text.iter().any(u8::is_ascii_digit) {
        return crate::cell::is_blank_value(text).then_some(WrittenDate::Empty);
    }
    // `Mar` is March before it is Tuesday in French or Spanish.
    parse_without_weekday(text)
        .or_else(|| parse_after_weekday(text))
        .or_else(|| parse_after_clock(text))
}

fn parse_after_weekday(text: &[u8]) -> Option<WrittenDate> {
    let mut scanner = Scanner(text);
    let is_led = scanner.weekday() || scanner.eat("ngày ");
    parse_without_weekday(Some(scanner.0).filter(|rest| is_led && !rest.is_empty())?)
}

/// Vietnamese puts the time first: `13:20 04/03/2025`.
fn parse_after_clock(text: &[u8]) -> Option<WrittenDate> {
    let (clock, date) = text.split_at(text.iter().position(|&byte| byte == b' ')?);
    let is_clock = matches!(clock, [_, b':', ..] | [_, _, b':', ..]);
    is_clock.then(|| parse_without_weekday(&[&date[1..], b" ", clock].concat()))?
}

fn parse_without_weekday(text: &[u8]) -> Option<WrittenDate> {
    let mut scanner = Scanner(text);
    let Some(first) = scanner.part() else {
        return crate::cell::is_blank_value(text).then_some(WrittenDate::Empty);
    };
    if let Part::Number(_, length @ (5.. | 1)) = first
        && (length > 1 || scanner.0.is_empty())
    {
        return parse_number(text, length);
    }
    let [first, second, third] = [first, scanner.next_part()?, scanner.next_part()?];
    let third = match third {
        // After a Thai month, `68` is the Buddhist year 2568.
        Part::Number(year @ 40.., 2) if names::has_thai(text) => Part::Number(2500 + year, 4),
        other => other,
    };
    scanner.end_of_date();
    let clock = scanner.clock()?;
    let on = |year: Part, month: u32, day: u32| {
        let day = Day::from_ymd(year.year()?, month, day)?;
        WrittenDate::checked(clock.map_or(Stamp::date(day), |clock| clock.on(day)))
    };
    use Part::{Month, Number};
    match [first, second, third] {
        // Spreadsheets show an empty date as day 0 of January 1900.
        [Number(0, _), Number(0, _), Number(0, _)]
        | [Number(1900, 4), Number(1, _), Number(0, _)]
        | [Number(0, _), Number(1, _), Number(1900, 4)]
        | [Number(1, _), Number(0, _), Number(1900, 4)] => Some(WrittenDate::Empty),
        [Number(_, 4), Number(month, ..=2) | Month(month), Number(day, ..=2)] => {
            on(first, month as u32, day as u32)
        }
        [Number(day, ..=2), Month(month), year] | [Month(month), Number(day, ..=2), year] => {
            on(year, month as u32, day as u32)
        }
        [Number(a, ..=2), Number(b, ..=2), year] => {
            match (on(year, b as u32, a as u32), on(year, a as u32, b as u32)) {
                (None, None) => None,
                (Some(WrittenDate::Empty), _) | (_, Some(WrittenDate::Empty)) => {
                    Some(WrittenDate::Empty)
                }
                (dmy, mdy) => {
                    let stamp = |date: Option<WrittenDate>| date?.under(DateOrder::Dmy)?;
                    Some(WrittenDate::Ordered { dmy: stamp(dmy), mdy: stamp(mdy) })
                }
            }
        }
        _ => None,
    }
}

/// Reads three short numbers as a year, a month and a day, which [`parse`] never does.
pub fn parse_short_year_first(text: &[u8]) -> Option<Stamp> {
    use Part::Number;
    let mut scanner = Scanner(text);
    let [year @ Number(_, 2), Number(month, ..=2), Number(day, ..=2)] =
        [scanner.part()?, scanner.next_part()?, scanner.next_part()?]
    else {
        return None;
    };
    scanner.end_of_date();
    let day = Day::from_ymd(year.year()?, month as u32, day as u32)?;
    Some(scanner.clock()?.map_or(Stamp::date(day), |clock| clock.on(day)))
}

/// Reads a month (`2016-07`, `201607`, `7/2016`, `Jul-16`, `2016年7月`) as its first day, or any date.
pub fn parse_month(text: &[u8]) -> Option<WrittenDate> {
    use Part::{Month, Number};
    let mut scanner = Scanner(text);
    let parts = (scanner.part(), scanner.next_part());
    let (year, month) = match parts {
        _ if !scanner.0.is_empty() => return parse(text),
        (Some(Number(both, 6)), None) => (Number(both / 100, 4), both % 100),
        (Some(year @ Number(_, 4)), Some(Number(month, ..=2) | Month(month)))
        | (Some(Number(month, ..=2)), Some(year @ Number(_, 4)))
        | (Some(Month(month)), Some(year)) => (year, month),
        _ => return parse(text),
    };
    WrittenDate::checked(Stamp::date(Day::from_ymd(year.year()?, month as u32, 1)?))
}

/// A month's number from its name or digits.
pub fn parse_month_of_year(text: &[u8]) -> Option<u32> {
    let mut scanner = Scanner(text);
    let (Part::Number(month, _) | Part::Month(month)) = scanner.part()?;
    (scanner.0.is_empty() && (1..=12).contains(&month)).then_some(month as u32)
}

/// A time of day on its own (`13:20`, `1:20 PM`, `132000`), as a stamp on day 0.
pub fn parse_clock(text: &[u8]) -> Option<Stamp> {
    Scanner(text).clock()?
}

/// Text that starts with a run of digits too long for a day or a year.
fn parse_number(text: &[u8], length: usize) -> Option<WrittenDate> {
    let mut scanner = Scanner(text);
    let (whole, _) =
        scanner.digits(if length == 8 || length == 14 || length == 12 { 8 } else { 19 })?;
    if length == 8 || length == 14 || length == 12 && (19..=21).contains(&(whole / 1_000_000)) {
        let (year, month, day) = (whole / 10_000, whole / 100 % 100, whole % 100);
        if whole == 0 || year == 9999 {
            return Some(WrittenDate::Empty);
        }
        let day = Day::from_ymd(year as i32, month as u32, day as u32)?;
        let clock = if matches!(scanner.0, b".0") { None } else { scanner.clock()? };
        return WrittenDate::checked(clock.map_or(Stamp::date(day), |clock| clock.on(day)));
    }
    let text = std::str::from_utf8(text).ok()?;
    let Some((whole, fraction)) = text.split_once(['.', ',']) else {
        return from_integer(text.parse().ok()?);
    };
    let is_plain = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    from_float(format!("{whole}.{fraction}").parse().ok().filter(|_| is_plain)?)
}

/// A spreadsheet's serial, `20160704`, or seconds to nanoseconds since 1970, told apart by size.
pub fn from_integer(number: i64) -> Option<WrittenDate> {
    let millis = match number {
        0 | 2_958_465 => return Some(WrittenDate::Empty),
        10_000..=109_574 => {
            return WrittenDate::checked(Stamp::date(Day((number + SERIAL_EPOCH) as i32)));
        }
        10_000_000..=99_999_999 | 19_000_000_000_000..=99_999_999_999_999 => {
            return parse(number.to_string().as_bytes());
        }
        300_000_000..=9_999_999_999 => number * 1000,
        300_000_000_000..=9_999_999_999_999 => number,
        300_000_000_000_000..=9_999_999_999_999_999 => number / 1000,
        300_000_000_000_000_000.. => number / 1_000_000,
        _ => return None,
    };
    WrittenDate::checked(Stamp::from_wall_millis(millis, Some(0)))
}

pub fn from_float(number: f64) -> Option<WrittenDate> {
    if number.is_nan() {
        Some(WrittenDate::Empty)
    } else if number.fract() == 0.0 || number > 1e6 {
        from_integer(number as i64)
    } else {
        (10_000.0..109_575.0)
            .contains(&number)
            .then(|| from_serial(number))
            .and_then(WrittenDate::checked)
    }
}

/// Days since 1899-12-30, to the nearest second, since the fraction is rarely exact.
pub fn from_serial(days: f64) -> Stamp {
    let millis = (days.clamp(-1e7, 1e7) * 86_400.0).round() as i64 * 1000;
    Stamp::from_wall_millis(millis + SERIAL_EPOCH * MILLIS_PER_DAY, None)
}

#[cfg(test)]
mod tests;
