//! Short cuts for the spellings that large files use. Each gives what [`super::parse`] would, or
//! `None` to leave the text to it.

use milepost_model::{Day, Stamp};

use super::WrittenDate;

/// Exactly `YYYY-MM-DD`, perhaps with ` HH:MM:SS`, and then perhaps with milliseconds and an offset.
#[inline(always)]
pub fn iso(text: &[u8]) -> Option<Stamp> {
    let (date, rest) = text.split_first_chunk::<10>()?;
    let [year, month, day] = digit_pairs(*date[2..].first_chunk()?, b'-')?;
    let century = match date[..2] {
        [b'2', b'0'] => 2000,
        [b'1', b'9'] => 1900,
        _ => return None,
    };
    let day = civil(century + year, month, day)?;
    match rest {
        [] => Some(Stamp::date(day)),
        [b' ' | b'T', clock @ ..] => {
            let (clock, rest) = clock.split_first_chunk()?;
            let stamp = at(day, digit_pairs(*clock, b':')?)?;
            if rest.is_empty() { Some(stamp) } else { refined(stamp, rest) }
        }
        _ => None,
    }
}

/// Adds what follows the seconds: `.250`, and then `Z`, ` UTC`, `+08:00` or ` -0500`.
fn refined(stamp: Stamp, rest: &[u8]) -> Option<Stamp> {
    let (milli, zone) = match *rest {
        [b'.', a, b, c, ref zone @ ..] => (pair(a, b)? * 10 + pair(b'0', c)?, zone),
        _ => (0, rest),
    };
    let offset = match *zone.strip_prefix(b" ").unwrap_or(zone) {
        [] => None,
        [b'Z'] | [b'U', b'T', b'C'] => Some(0),
        [sign @ (b'+' | b'-'), h, i, m, n] | [sign @ (b'+' | b'-'), h, i, b':', m, n] => {
            let seconds = (pair(h, i)? * 3600 + pair(m, n)? * 60) as i32;
            Some(if sign == b'-' { -seconds } else { seconds })
        }
        _ => return None,
    };
    Some(Stamp::at(stamp.day(), stamp.second_of_day(), milli, offset))
}

/// `4/7/2016`, `04.07.2016` or `2016/7/4`, perhaps with ` 9:05`, ` 09:05:00` or ` 9:05 PM`.
#[inline]
pub fn numeric(mut text: &[u8]) -> Option<WrittenDate> {
    let is_year_first = text.get(2)?.is_ascii_digit() && text.get(1)?.is_ascii_digit();
    let first = if is_year_first { year(&mut text)? } else { short(&mut text)? };
    let separator = *text.split_off_first().filter(|byte| matches!(byte, b'/' | b'.' | b'-'))?;
    let second = short(&mut text)?;
    text = text.strip_prefix(&[separator])?;
    let third = if is_year_first { short(&mut text)? } else { year(&mut text)? };
    let clock = match text.strip_prefix(b" ") {
        Some(mut rest) => {
            let mut hour = short(&mut rest)?;
            if let [before @ .., b' ', half @ (b'A' | b'P'), b'M'] = rest
                && hour <= 12
            {
                (rest, hour) = (before, hour % 12 + 12 * u32::from(*half == b'P'));
            }
            Some(match *rest {
                [b':', m, n] => [hour, pair(m, n)?, 0],
                [b':', m, n, b':', s, t] => [hour, pair(m, n)?, pair(s, t)?],
                _ => return None,
            })
        }
        None if text.is_empty() => None,
        None => return None,
    };
    let on = |day: Day| clock.map_or(Some(Stamp::date(day)), |clock| at(day, clock));
    if is_year_first {
        return on(civil(first, second, third)?).map(WrittenDate::Known);
    }
    let (dmy, mdy) = (civil(third, second, first), civil(third, first, second));
    let stamp = on(dmy.or(mdy)?)?;
    Some(WrittenDate::Ordered {
        dmy: dmy.map(|day| stamp.on(day)),
        mdy: mdy.map(|day| stamp.on(day)),
    })
}

/// For 1971 to 2099, where every fourth year is a leap year and no date is a placeholder.
#[inline(always)]
fn civil(year: u32, month: u32, day: u32) -> Option<Day> {
    /// The first day of each month from January 1971 on.
    static STARTS: [u16; 129 * 12 + 1] = {
        let lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        let (mut starts, mut at) = ([365; 129 * 12 + 1], 0);
        while at + 1 < starts.len() {
            starts[at + 1] = starts[at] + lengths[at % 12] + (at % 48 == 13) as u16;
            at += 1;
        }
        starts
    };
    let (month, day) = (month.wrapping_sub(1), day.wrapping_sub(1));
    let at = year.wrapping_sub(1971).wrapping_mul(12).wrapping_add(month) as usize;
    if month >= 12 || at >= STARTS.len() - 1 {
        return None;
    }
    let (start, end) = (u32::from(STARTS[at]), u32::from(STARTS[at + 1]));
    (day < end - start).then(|| Day((start + day) as i32))
}

#[inline(always)]
fn at(day: Day, [hour, minute, second]: [u32; 3]) -> Option<Stamp> {
    ((hour < 24) & (minute < 60) & (second < 60))
        .then(|| Stamp::at(day, hour * 3600 + minute * 60 + second, 0, None))
}

/// Reads `12?34?56` in one word, where `?` is `separator`.
#[inline(always)]
fn digit_pairs(text: [u8; 8], separator: u8) -> Option<[u32; 3]> {
    let zeros = u64::from_le_bytes([b'0', b'0', separator, b'0', b'0', separator, b'0', b'0']);
    let digits = u64::from_le_bytes(text) ^ zeros;
    let stray = (digits | digits.wrapping_add(0x0606_0006_0600_0606)) & 0xf0f0_fff0_f0ff_f0f0;
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8);
    let pair = |shift: u32| (pairs >> shift) as u32 & 0xff;
    (stray == 0).then_some([pair(0), pair(24), pair(48)])
}

#[inline(always)]
fn pair(tens: u8, ones: u8) -> Option<u32> {
    (tens.is_ascii_digit() & ones.is_ascii_digit())
        .then(|| u32::from(tens - b'0') * 10 + u32::from(ones - b'0'))
}

/// Takes one or two digits.
#[inline(always)]
fn short(text: &mut &[u8]) -> Option<u32> {
    let (value, rest) = match *text {
        [tens, ones @ b'0'..=b'9', rest @ ..] => (pair(*tens, *ones)?, rest),
        [ones, rest @ ..] => (pair(b'0', *ones)?, rest),
        [] => return None,
    };
    *text = rest;
    Some(value)
}

#[inline(always)]
fn year(text: &mut &[u8]) -> Option<u32> {
    let (&[a, b, c, d], rest) = text.split_first_chunk()?;
    *text = rest;
    Some(pair(a, b)? * 100 + pair(c, d)?)
}
