//! An export's values, as Excel can hold them.

use std::borrow::Cow;

use milepost_model::{Decimal, Stamp, report::lines::ValueKind};

/// Excel keeps this many digits of a number.
const EXACT_DIGITS: usize = 15;
/// The most UTF-16 units that one of its cells holds.
pub const CELL_UNITS: usize = 32_767;

/// A text that is too long for a cell ends in an ellipsis, rather than costing the whole file.
pub fn fitted(text: &str) -> Cow<'_, str> {
    if text.len() <= CELL_UNITS || text.encode_utf16().count() <= CELL_UNITS {
        return text.into();
    }
    let mut units = 0;
    let start = text.chars().take_while(|c| {
        units += c.len_utf16();
        units < CELL_UNITS
    });
    start.chain(['…']).collect()
}

pub enum Figure {
    Whole(i64),
    Fraction(f64),
    /// One that Excel would round.
    Text(String),
}

impl Figure {
    #[inline]
    pub fn of(kind: ValueKind, value: i64) -> Figure {
        let is_exact = value.unsigned_abs() < 10_u64.pow(EXACT_DIGITS as u32);
        match kind {
            ValueKind::Date => Figure::Whole(serial_day(Stamp(value)).into()),
            ValueKind::DateTime => {
                let clock = f64::from(Stamp(value).second_of_day()) / 86_400.0;
                Figure::Fraction(f64::from(serial_day(Stamp(value))) + clock)
            }
            ValueKind::Decimal if value % Decimal::SCALE == 0 => {
                Figure::Whole(value / Decimal::SCALE)
            }
            ValueKind::Decimal if is_exact => Figure::Fraction(Decimal(value).to_f64()),
            ValueKind::Decimal => exactly(Decimal(value).to_string()),
            ValueKind::Integer | ValueKind::Text if is_exact => Figure::Whole(value),
            ValueKind::Integer | ValueKind::Text => Figure::Text(value.to_string()),
        }
    }
}

fn exactly(text: String) -> Figure {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    text.parse()
        .ok()
        .filter(|_| digits <= EXACT_DIGITS)
        .map_or(Figure::Text(text), Figure::Fraction)
}

/// Excel counts a 29 February 1900, which never was.
fn serial_day(stamp: Stamp) -> i32 {
    let days = stamp.day().0 + 25_569;
    days - i32::from(days < 61)
}
