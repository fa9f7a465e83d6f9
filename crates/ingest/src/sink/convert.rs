//! Turns single cells into the integers that segments hold.

use milepost_model::{
    Column, DateOrder, Decimal, DecimalMark, Form, Role, Stamp, ValueType, report::quality::Cause,
};

use crate::{
    cell::{self, Cell},
    dates::{self, WrittenDate},
    dictionary::Dictionary,
    evidence::Votes,
    limits::MAX_TEXT_BYTES,
    numbers::{self, Digits},
    packed::NONE,
    segment::KEY_NUMBERS,
};

/// Prices and discounts are multiplied before they are rounded, so they keep two more places.
pub const FINE_PLACES: i32 = 6;

/// How one column's cells are converted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Conversion {
    Text { is_key: bool },
    Number { places: i32, is_money: bool },
    Time { is_month: bool },
    Part(Form),
    Identity,
}

impl Conversion {
    pub fn of(column: &Column) -> Option<Conversion> {
        let role = &column.role;
        Some(match (role.value_type(), column.form) {
            _ if *role == Role::Ignore => return None,
            (ValueType::Text, _) | (ValueType::Time, Form::Key) => Conversion::Text {
                is_key: matches!(role, Role::Order | Role::Product | Role::Customer),
            },
            (ValueType::Time, Form::Value) => Conversion::Time { is_month: *role == Role::Month },
            (ValueType::Time, part) => Conversion::Part(part),
            (ValueType::Number, _) => Conversion::Number {
                places: match role {
                    Role::UnitPrice | Role::Discount | Role::DiscountPercent => FINE_PLACES,
                    _ => 4,
                },
                is_money: !matches!(role, Role::Quantity | Role::MilestoneQuantity(_)),
            },
            (ValueType::Identity, _) => Conversion::Identity,
        })
    }
}

/// Counts votes, and notes which rows of a run could serve as witnesses.
pub struct Ballot<'a> {
    pub votes: &'a mut Votes,
    pub row: usize,
    pub ambiguous: Option<usize>,
    pub contrary: Option<usize>,
}

impl Ballot<'_> {
    pub fn new(votes: &mut Votes) -> Ballot<'_> {
        Ballot { votes, row: 0, ambiguous: None, contrary: None }
    }
}

/// Text that a key column can't take as it stands.
fn objection(text: &[u8], is_key: bool) -> Option<Cause> {
    let is_rounded = || matches!(text, [.., b'E', b'+', _, _]) && numbers::parse(text).is_some();
    (text.len() > MAX_TEXT_BYTES)
        .then_some(Cause::TooLarge)
        .or((is_key && is_rounded()).then_some(Cause::RoundedKey))
}

#[inline]
fn is_clean(text: &[u8], is_key: bool) -> bool {
    cell::trim(text).len() == text.len()
        && !cell::is_null(text)
        && objection(text, is_key).is_none()
}

/// The number that a text is the plain spelling of, if it is below [`KEY_NUMBERS`].
#[inline(always)]
pub fn plain_key(cell: Cell<'_>, head: u64) -> Option<i64> {
    match cell {
        Cell::Empty | Cell::Text(b"") => Some(NONE),
        Cell::Text(text) if head as u8 == b'0' => (text.len() == 1).then_some(0),
        Cell::Text(text @ [_, _, _, _, _, _, _, _, _, ..]) => {
            Some(identity_of(text)).filter(|number| KEY_NUMBERS.contains(number))
        }
        Cell::Text(text) => numbers::parse_short_whole(head, text.len()),
        Cell::Integer(number) => KEY_NUMBERS.contains(&number).then_some(number),
        _ => None,
    }
}

#[inline(always)]
pub fn listed_text(
    cell: Cell<'_>,
    is_key: bool,
    dictionary: &mut Dictionary,
) -> Result<i64, Cause> {
    match cell {
        Cell::Text(text) if is_clean(text, is_key) => Ok(dictionary.list(text).into()),
        _ => uncommon_text(cell, is_key, dictionary).map(i64::from),
    }
}

/// A dictionary holds only clean texts, so one that it already has needs no cleaning.
#[inline(always)]
pub fn text(
    cell: Cell<'_>,
    head: u64,
    is_key: bool,
    dictionary: &mut Dictionary,
) -> Result<i64, Cause> {
    let code = match cell {
        Cell::Text(text) => dictionary.code_if(head, text, || is_clean(text, is_key)),
        Cell::Integer(number) => {
            Some(dictionary.code(itoa::Buffer::new().format(number).as_bytes()))
        }
        _ => None,
    };
    code.map_or_else(|| uncommon_text(cell, is_key, dictionary), Ok).map(i64::from)
}

fn uncommon_text(cell: Cell<'_>, is_key: bool, dictionary: &mut Dictionary) -> Result<u32, Cause> {
    Ok(match cell {
        Cell::Empty => 0,
        Cell::Text(text) => match cell::trim(text) {
            text if cell::is_null(text) => 0,
            text => objection(text, is_key).map_or_else(|| Ok(dictionary.code(text)), Err)?,
        },
        // Spreadsheets keep 15 digits.
        Cell::Float(number) if is_key && number.abs() >= 1e15 => return Err(Cause::RoundedKey),
        Cell::Float(number) if number == (number as i64) as f64 => {
            dictionary.code(itoa::Buffer::new().format(number as i64).as_bytes())
        }
        other => dictionary.code(other.to_text().as_bytes()),
    })
}

/// A whole number stands for itself; any other id for a negative hash of its text.
#[inline(always)]
pub fn identity(cell: Cell<'_>, head: u64) -> i64 {
    match cell {
        Cell::Integer(number @ 0..1_000_000_000_000_000_000) => number,
        Cell::Text(text) => numbers::parse_short_whole(head, text.len())
            .filter(|_| head as u8 != b'0')
            .unwrap_or_else(|| identity_of(cell::trim(text))),
        other => identity_of(other.to_text().as_bytes()),
    }
}

fn identity_of(text: &[u8]) -> i64 {
    let digit =
        |value: i64, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + i64::from(byte - b'0'));
    if let [b'1'..=b'9', ..] | b"0" = text
        && text.len() <= 18
        && let Some(number) = text.iter().try_fold(0, digit)
    {
        return number;
    }
    if cell::is_null(text) {
        return NONE;
    }
    // FNV-1a, which is the same on every host and in every version, as stored ids must be.
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    -1 - (text.iter().fold(0xcbf2_9ce4_8422_2325, step) >> 2) as i64
}

#[inline(always)]
pub fn byte_of(mark: DecimalMark) -> u8 {
    if mark == DecimalMark::Point { b'.' } else { b',' }
}

/// Also gives `sign` any currency sign beside the digits.
#[inline(always)]
pub fn number(
    cell: Cell<'_>,
    head: u64,
    places: i32,
    mark: DecimalMark,
    ballot: &mut Ballot,
    sign: impl FnOnce(&str),
) -> Result<i64, Cause> {
    let widen = if places == FINE_PLACES { 100 } else { 1 };
    let digits = match cell {
        Cell::Empty | Cell::Text(b"") => return Ok(NONE),
        Cell::Text(text) => {
            if let Some((value, marked)) = numbers::parse_plain(text, head, byte_of(mark)) {
                if marked {
                    ballot.votes.prove(mark);
                }
                return widened(value.0, widen);
            }
            match written_number(cell::trim(text), mark, ballot, sign)? {
                Some(digits) => digits,
                None => return Ok(NONE),
            }
        }
        Cell::Integer(value) => {
            return widened(value, Decimal::SCALE * widen);
        }
        Cell::Decimal { digits, scale: scale @ 0..=4 } if digits.unsigned_abs() < 1 << 40 => {
            return Ok(digits as i64 * [10_000, 1_000, 100, 10, 1][scale as usize] * widen);
        }
        Cell::Decimal { digits, scale } => Digits { value: digits, scale },
        Cell::Float(value) => return float(value, places),
        Cell::Time(_) | Cell::Clock(_) => return Err(Cause::NotANumber),
    };
    at_places(digits, places)
}

/// A checked 64-bit product is a library call in wasm, so small values skip it.
#[inline(always)]
fn widened(value: i64, factor: i64) -> Result<i64, Cause> {
    if value.unsigned_abs() < 1 << 42 {
        Ok(value * factor)
    } else {
        value.checked_mul(factor).ok_or(Cause::TooLarge)
    }
}

fn at_places(digits: Digits, places: i32) -> Result<i64, Cause> {
    let scaled = Decimal::scaled(digits.value, digits.scale + 4 - places);
    scaled.map(|decimal| decimal.0).map_err(|_| Cause::TooLarge)
}

fn written_number(
    text: &[u8],
    mark: DecimalMark,
    ballot: &mut Ballot,
    sign: impl FnOnce(&str),
) -> Result<Option<Digits>, Cause> {
    let Some(number) = numbers::parse(text) else {
        if let Some(narrowed) = cell::narrowed(text) {
            return written_number(&narrowed, mark, ballot, sign);
        }
        return if cell::is_blank_value(text) { Ok(None) } else { Err(Cause::NotANumber) };
    };
    match number.proves() {
        Some(proved) => ballot.votes.prove(proved),
        None if number.is_ambiguous() => _ = ballot.ambiguous.get_or_insert(ballot.row),
        None => {}
    }
    let Some(digits) = number.under(mark) else {
        ballot.contrary.get_or_insert(ballot.row);
        return Err(Cause::NotANumber);
    };
    if !number.currency.is_empty() {
        sign(number.currency);
    }
    Ok(Some(Digits { scale: digits.scale + 2 * i32::from(number.is_percent), ..digits }))
}

/// Rounds the float's shortest spelling, which is the number that someone typed.
#[inline]
fn float(value: f64, places: i32) -> Result<i64, Cause> {
    let scaled = value * if places == FINE_PLACES { 1e6 } else { 1e4 };
    let nearest = (scaled + 0.5_f64.copysign(scaled)) as i64;
    if scaled.abs() < 1e14 && (scaled - nearest as f64).abs() < 0.4 {
        return Ok(nearest);
    }
    if value.is_nan() {
        return Ok(NONE);
    }
    let text = format!("{value:e}");
    let digits = numbers::parse(text.as_bytes()).and_then(|n| n.under(DecimalMark::Point));
    at_places(digits.ok_or(Cause::TooLarge)?, places)
}

#[inline(always)]
pub fn time(
    cell: Cell<'_>,
    is_month: bool,
    order: DateOrder,

    ballot: &mut Ballot,
) -> Result<i64, Cause> {
    let written = match cell {
        Cell::Empty | Cell::Text(b"") => return Ok(NONE),
        Cell::Time(stamp) => WrittenDate::checked(stamp),
        Cell::Text(text) if !is_month => match dates::common::iso(text) {
            Some(stamp) => return Ok(stamp.0),
            None => written_date(cell::trim(text)),
        },
        Cell::Integer(number) if !is_month => dates::from_integer(number),
        Cell::Float(number) if !is_month => dates::from_float(number),
        Cell::Clock(0) => return Ok(NONE),
        other => {
            let parse = if is_month { dates::parse_month } else { dates::parse };
            parse(cell::trim(other.to_text().as_bytes()))
        }
    };
    let written = written.ok_or(Cause::NotADate)?;
    match written {
        WrittenDate::Ordered { dmy: None, .. } => ballot.votes.prove(DateOrder::Mdy),
        WrittenDate::Ordered { mdy: None, .. } => ballot.votes.prove(DateOrder::Dmy),
        WrittenDate::Ordered { dmy, mdy } if dmy != mdy => {
            ballot.ambiguous.get_or_insert(ballot.row);
        }
        _ => {}
    }
    let Some(stamp) = written.under(order) else {
        ballot.contrary.get_or_insert(ballot.row);
        return Err(Cause::NotADate);
    };
    Ok(stamp.map_or(NONE, |stamp| stamp.0))
}

fn written_date(text: &[u8]) -> Option<WrittenDate> {
    dates::common::numeric(text)
        .or_else(|| dates::parse(text))
        .or_else(|| dates::parse(&cell::narrowed(text)?))
}

/// A year, month or day as its number; a time as a stamp on day 0.
pub fn part(cell: Cell<'_>, form: Form) -> Result<i64, Cause> {
    let on_day_0 = |stamp: Stamp| stamp.on(milepost_model::Day(0)).0;
    match (cell, form) {
        (Cell::Time(stamp), Form::Time) => return Ok(on_day_0(stamp)),
        (Cell::Float(days @ 0.0..1.0), Form::Time) => {
            return Ok(on_day_0(dates::from_serial(days)));
        }
        _ => {}
    }
    let text = cell.to_text();
    let text = cell::trim(text.as_bytes());
    if cell::is_blank_value(text) {
        return Ok(NONE);
    }
    let words = String::from_utf8_lossy(text);
    let whole = words.trim_end_matches(".0").parse::<u32>().ok();
    let value = match (form, whole) {
        // `HHMMSS` loses its leading zeros once it has been a number.
        (Form::Time, Some(clock)) => {
            dates::parse_clock(format!("{clock:06}").as_bytes()).map(on_day_0)
        }
        (Form::Time, None) => dates::parse_clock(text).map(on_day_0),
        (Form::Month, None) => dates::parse_month_of_year(text).map(i64::from),
        (Form::Year, Some(year @ 1..100)) => {
            Some(i64::from(year) + if year < 70 { 2000 } else { 1900 })
        }
        (_, whole) => whole.filter(|&number| number < 10_000).map(i64::from),
    };
    value.ok_or(Cause::NotADate)
}
