//! Numbers as people write them.

use milepost_model::{Decimal, DecimalMark};

/// What a text says under each decimal mark. At least one reading exists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrittenNumber<'a> {
    point: Option<Digits>,
    comma: Option<Digits>,
    /// A currency sign or code beside the digits, or nothing.
    pub currency: &'a str,
    pub is_percent: bool,
}

/// `value × 10^-scale`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Digits {
    pub value: i128,
    pub scale: i32,
}

impl WrittenNumber<'_> {
    pub fn under(&self, mark: DecimalMark) -> Option<Digits> {
        match mark {
            DecimalMark::Point => self.point,
            DecimalMark::Comma => self.comma,
        }
    }

    /// The only mark under which this is a number.
    pub fn proves(&self) -> Option<DecimalMark> {
        match (self.point, self.comma) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    pub fn is_ambiguous(&self) -> bool {
        self.proves().is_none() && self.point != self.comma
    }
}

/// The last `length` bytes of a word as digit values, if `head` holds a text of 1 to 8 bytes.
#[inline(always)]
fn right_aligned(head: u64, length: usize) -> Option<u64> {
    (1..=8).contains(&length).then(|| (head ^ 0x3030_3030_3030_3030) << (64 - 8 * length))
}

#[inline(always)]
fn eight_digits(word: u64) -> Option<i64> {
    let is_digits = (word.wrapping_add(0x7676_7676_7676_7676) | word) & 0x8080_8080_8080_8080 == 0;
    let pairs = word.wrapping_mul(10).wrapping_add(word >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100).wrapping_add(pairs >> 16) & 0x0000_ffff_0000_ffff;
    is_digits.then_some((fours.wrapping_mul(10_000).wrapping_add(fours >> 32) & 0xffff_ffff) as i64)
}

/// A whole number of up to eight digits, from its text's head and length.
#[inline(always)]
pub fn parse_short_whole(head: u64, length: usize) -> Option<i64> {
    eight_digits(right_aligned(head, length)?)
}

/// The common cases: plain digits, or digits with `mark` and 1, 2 or 4 places, which no one could
/// take for thousands. Returns the value and whether the mark was there.
#[inline(always)]
pub fn parse_plain(text: &[u8], head: u64, mark: u8) -> Option<(Decimal, bool)> {
    parse_short(head, text.len(), mark).or_else(|| parse_plain_bytes(text, mark))
}

/// Those of them that are whole or have two places, in up to eight bytes.
#[inline(always)]
pub fn parse_short(head: u64, length: usize, mark: u8) -> Option<(Decimal, bool)> {
    let word = right_aligned(head, length)?;
    if (word >> 40) as u8 == mark ^ b'0' && length > 3 {
        let without_mark = word & 0xffff << 48 | word << 24 >> 16;
        return Some((Decimal(eight_digits(without_mark)? * 100), true));
    }
    Some((Decimal(eight_digits(word)? * 10_000), false))
}

fn parse_plain_bytes(text: &[u8], mark: u8) -> Option<(Decimal, bool)> {
    let digits = |from: i64, text: &[u8]| {
        text.iter().try_fold(from, |value, byte| {
            byte.is_ascii_digit().then(|| value * 10 + i64::from(byte - b'0'))
        })
    };
    if !(1..=14).contains(&text.len()) {
        return None;
    }
    let Some(at) = text.iter().rposition(|&byte| byte == mark) else {
        return Some((Decimal(digits(0, text)? * 10_000), false));
    };
    let (whole, places) = (&text[..at], &text[at + 1..]);
    let scale = [None, Some(1_000), Some(100), None, Some(1)].get(places.len()).copied()??;
    let (leading, groups) = whole.split_at(whole.len() % 4);
    let other_mark = b'.' + b',' - mark;
    let whole = match (leading, groups) {
        ([b'1'..=b'9', ..], [first, ..]) if *first == other_mark => {
            let group = |value, group: &[u8]| digits(value, group.strip_prefix(&[other_mark])?);
            groups.chunks(4).try_fold(digits(0, leading)?, group)?
        }
        ([], []) => return None,
        _ => digits(0, whole)?,
    };
    Some((Decimal(digits(whole, places)? * scale), true))
}

/// Reads trimmed text such as `1.234,50`, `$1,234.50`, `(12.00)`, `12.00-`, `15%` or `1.5E+3`.
pub fn parse(text: &[u8]) -> Option<WrittenNumber<'_>> {
    let text = std::str::from_utf8(text).ok()?;
    let mut start = text.find(|c: char| c.is_ascii_digit())?;
    let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
    let letter_before = text[..start].trim_end_matches('.').ends_with(char::is_alphabetic);
    if text[..start].ends_with(['.', ',']) && !letter_before {
        start -= 1;
    }
    let (before, after) = (&text[..start], &text[end..]);
    let sign = |c: char| matches!(c, '-' | '−' | '–' | '+' | '(' | ')' | '%') || c.is_whitespace();
    let count = |wanted: &[char]| before.matches(wanted).count() + after.matches(wanted).count();
    let bracketed = before.contains('(') && after.contains(')');
    let minus = count(&['-', '−', '–']) + usize::from(bracketed);
    if minus > 1 || count(&['(', ')']) != 2 * usize::from(bracketed) {
        return None;
    }
    let currency = match (before.trim_matches(sign), after.trim_matches(sign)) {
        ("", "" | ".") => "",
        (name, "") | ("", name) => currency_named(name)?,
        _ => return None,
    };
    let (body, exponent) = match text[start..end].split_once(['e', 'E']) {
        Some((body, exponent)) => (body, exponent.parse::<i16>().ok()?),
        None => (&text[start..end], 0),
    };
    let read = |mark: char| {
        let Digits { value, scale } = digits_under(body, mark, exponent == 0)?;
        let value = if minus == 1 { -value } else { value };
        Some(Digits { value, scale: scale - i32::from(exponent) })
    };
    let (point, comma) = (read('.'), read(','));
    point.or(comma)?;
    Some(WrittenNumber { point, comma, currency, is_percent: count(&['%']) > 0 })
}

fn digits_under(body: &str, mark: char, may_group: bool) -> Option<Digits> {
    let (whole, fraction) = body.split_once(mark).unwrap_or((body, ""));
    let is_separator = |c: char| matches!(c, '.' | ',' | '\'' | '’') || c.is_whitespace();
    if let Some((leading, rest)) = whole.split_once(is_separator) {
        let mut groups = rest.rsplit(is_separator).map(str::len);
        // Indian grouping has twos before the last three.
        let regular = groups.next() == Some(3) && groups.all(|size| size == 3 || size == 2);
        if !(may_group && regular && (1..=3).contains(&leading.len())) || leading.starts_with('0') {
            return None;
        }
    }
    let mut number = Digits { value: 0, scale: 0 };
    for c in whole.chars().filter(|&c| !is_separator(c)) {
        number.value = number.value.checked_mul(10)?.checked_add(c.to_digit(10)?.into())?;
    }
    for c in fraction.chars() {
        let digit = i128::from(c.to_digit(10)?);
        // Places past 30 digits can't change a value rounded to four.
        if number.value < 10_i128.pow(30) {
            number = Digits { value: number.value * 10 + digit, scale: number.scale + 1 };
        }
    }
    Some(number)
}

/// The ISO code where a sign has only one, else the sign itself. `None` if it is no currency.
pub fn currency_named(name: &str) -> Option<&str> {
    let is_code = name.len() == 3 && name.bytes().all(|b| b.is_ascii_uppercase());
    let is_dollar = name.strip_suffix('$').is_some_and(|country| {
        country.len() <= 2 && country.bytes().all(|b| b.is_ascii_uppercase())
    });
    Some(match name {
        "€" => "EUR",
        "£" => "GBP",
        "US$" => "USD",
        "₹" => "INR",
        "₩" => "KRW",
        "₽" => "RUB",
        "₺" => "TRY",
        "₫" => "VND",
        "₪" => "ILS",
        "฿" => "THB",
        "zł" => "PLN",
        "Kč" => "CZK",
        "円" => "JPY",
        "¥" | "￥" | "元" => "¥",
        "kr" | "kr." => "kr",
        "Rs" | "Rs." => "Rs",
        "Fr." | "Ft" | "Rp" | "RM" | "₱" | "₦" | "₴" => name,
        _ if is_code || is_dollar => name,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use DecimalMark::{Comma, Point};

    use super::*;

    fn value(text: &str, mark: DecimalMark) -> Option<String> {
        let Digits { value, scale } = parse(text.as_bytes())?.under(mark)?;
        Some(Decimal::scaled(value, scale).unwrap().to_string())
    }

    #[test]
    fn reads_every_spelling() {
        for (text, mark, plain) in [
            ("1.234,50", Comma, "1234.5"),
            ("$1,234.50", Point, "1234.5"),
            ("1\u{a0}234,5 €", Comma, "1234.5"),
            ("1'234.50", Point, "1234.5"),
            ("12,34,567.00", Point, "1234567"),
            ("(12.00)", Point, "-12"),
            ("12.00-", Point, "-12"),
            ("-$.5", Point, "-0.5"),
            ("Rs.50", Point, "50"),
            ("1.5E+3", Point, "1500"),
            ("0.30000000000000004", Point, "0.3"),
            ("EUR 7", Comma, "7"),
        ] {
            assert_eq!(value(text, mark).as_deref(), Some(plain), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_number() {
        for text in ["12abc", "1.2.3", "1,23,4", "--1", "(1", "1-2", "2016-07-01", "p1", "1 2"] {
            assert_eq!(parse(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn only_three_places_after_a_short_number_are_ambiguous() {
        for (text, proves, ambiguous) in [
            ("1,234", None, true),
            ("1234", None, false),
            ("0.328", Some(Point), false),
            ("1234,567", Some(Comma), false),
            ("1,234,567", Some(Point), false),
        ] {
            let number = parse(text.as_bytes()).unwrap();
            assert_eq!((number.proves(), number.is_ambiguous()), (proves, ambiguous), "{text}");
        }
    }

    proptest::proptest! {
        #[test]
        fn the_plain_path_agrees_with_the_full_one(text in r"[0-9.,]{0,15}|[0-9]{0,4}(,[0-9]{3}){0,2}\.[0-9]{0,5}") {
            if let Some((plain, marked)) = parse_plain(text.as_bytes(), crate::cell::head_of(text.as_bytes()), b'.') {
                assert_eq!(value(&text, Point), Some(plain.to_string()));
                assert_eq!(parse(text.as_bytes()).unwrap().proves().is_some(), marked);
            }
        }
    }
}
