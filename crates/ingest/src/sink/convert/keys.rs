//! Keys, attributes and ids.

use milepost_model::report::quality::Cause;

use crate::{
    cell::{self, Cell},
    limits::MAX_TEXT_BYTES,
    numbers,
};
use milepost_store::{dictionary::Dictionary, packed::NONE, segment::KEY_NUMBERS};

/// Why trimmed text can't be a key or an attribute's value, if it can't.
fn objection(text: &[u8], is_key: bool) -> Option<Cause> {
    let is_rounded = || matches!(text, [.., b'E', b'+', _, _]) && numbers::parse(text).is_some();
    if cell::is_error(text) {
        return Some(Cause::ErrorCell);
    }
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
        Cell::Text(b"") => Ok(0),
        // An order's lines repeat its number and its buyer.
        Cell::Text(text) if let Some(code) = dictionary.code_if_last(text) => Ok(code.into()),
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
pub fn identity(cell: Cell<'_>, head: u64) -> Result<i64, Cause> {
    Ok(match cell {
        Cell::Integer(number @ 0..1_000_000_000_000_000_000) => number,
        Cell::Text(text) => match numbers::parse_short_whole(head, text.len()) {
            Some(number) if head as u8 != b'0' => number,
            _ if cell::is_error(cell::trim(text)) => return Err(Cause::ErrorCell),
            _ => identity_of(cell::trim(text)),
        },
        other => identity_of(other.to_text().as_bytes()),
    })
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
