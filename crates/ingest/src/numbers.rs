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

/// Reads trimmed text such as `1.234,50`, `$1,234.50`, `(12.00)`, `12.00-`, `15%`, `1.5E+3`,
/// `'-4.5'`, `1.5万元` or `5 pcs`.
pub fn parse(text: &[u8]) -> Option<WrittenNumber<'_>> {
    let text = std::str::from_utf8(crate::cell::unguarded(text)).ok()?;
    let mut start = text.find(|c: char| c.is_ascii_digit())?;
    let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
    let ends_name = |c: char| c.is_alphabetic() || c == '/';
    let letter_before = text[..start].trim_end_matches('.').ends_with(ends_name);
    if text[..start].ends_with(['.', ',']) && !letter_before {
        start -= 1;
    }
    let multipliers = text[end..].trim_start().trim_start_matches(|c| power_of(c).is_some());
    let (before, body) = (&text[..start], text[start..text.len() - multipliers.len()].trim_end());
    // In `1.500,-` and `999:-` the dash stands for no cents.
    let (dashed_mark, after) = match multipliers.split_at_checked(1) {
        Some((mark @ ("." | ","), rest)) if rest.starts_with(['-', '–']) => {
            (mark.chars().next(), rest.trim_start_matches(['-', '–']))
        }
        Some((":", "-" | "–")) => (None, ""),
        _ => (None, multipliers),
    };
    let sign = |c: char| matches!(c, '-' | '−' | '–' | '+' | '(' | ')' | '%') || c.is_whitespace();
    let count = |wanted: &[char]| before.matches(wanted).count() + after.matches(wanted).count();
    let bracketed = before.contains('(') && after.contains(')');
    let minus = count(&['-', '−', '–']) + usize::from(bracketed);
    if minus > 1 || count(&['(', ')']) != 2 * usize::from(bracketed) {
        return None;
    }
    let currency = match (before.trim_matches(sign), after.trim_matches(sign)) {
        ("", "" | ".") => "",
        ("", unit) if is_unit(unit) => "",
        (name, "") | ("", name) | ("$", name) => currency_named(name)?,
        (sign, name) => currency_named(sign).filter(|&it| currency_named(name) == Some(it))?,
    };
    let (body, exponent) = match body.split_once(['e', 'E']) {
        Some((body, exponent)) => (body, exponent.parse::<i16>().ok()?),
        None => (body, 0),
    };
    let is_multiplied = !body.is_ascii() && body.contains(|c| power_of(c).is_some());
    let read = |mark: char| {
        let Digits { value, scale } = match dashed_mark {
            Some(written) if written != mark => return None,
            _ if is_multiplied => multiplied(body)?,
            _ => digits_under(body, mark, exponent == 0)?,
        };
        let value = if minus == 1 { -value } else { value };
        Some(Digits { value, scale: scale - i32::from(exponent) })
    };
    let (point, comma) = (read('.'), read(','));
    point.or(comma)?;
    let mut number = WrittenNumber { point, comma, currency, is_percent: count(&['%']) > 0 };
    // No one writes thousandths of a rupiah or a dong, so `Rp1.500` is whole.
    if number.is_ambiguous() && matches!(currency, "Rp" | "IDR" | "VND" | "KRW") {
        number.point = point.filter(|digits| digits.scale == 0);
        number.comma = comma.filter(|digits| digits.scale == 0);
    }
    Some(number)
}

/// The power of ten that a character of Chinese, Japanese or Korean multiplies by.
fn power_of(c: char) -> Option<u32> {
    match c {
        '千' | '천' => Some(3),
        '万' | '萬' | '만' => Some(4),
        '亿' | '億' | '억' => Some(8),
        _ => None,
    }
}

/// Reads `1.5万`, `3千万` or `1億2,000万`. A comma marks decimals only where it can't mark thousands.
fn multiplied(mut text: &str) -> Option<Digits> {
    const PLACES: i32 = 6;
    let (mut sum, mut last_power) = (0_i128, u32::MAX);
    while !text.is_empty() {
        let (digits, units) =
            text.split_at(text.find(|c| power_of(c).is_some()).unwrap_or(text.len()));
        let power: u32 = units.chars().map_while(power_of).sum();
        // In speech `1万5` is 15,000.
        let is_clear = power > 0 || digits.len() >= 3;
        (is_clear && power < last_power).then_some(())?;
        let Digits { value, scale } =
            ['.', ','].into_iter().find_map(|mark| digits_under(digits.trim(), mark, true))?;
        let shift = u32::try_from(power as i32 + PLACES - scale).ok()?;
        sum = sum.checked_add(value.checked_mul(10_i128.checked_pow(shift)?)?)?;
        (text, last_power) = (units.trim_start_matches(|c| power_of(c).is_some()), power);
    }
    Some(Digits { value: sum, scale: PLACES })
}

/// Whether the word is one that things are counted in, as in `5 pcs`.
fn is_unit(word: &str) -> bool {
    const UNITS: &str = "pc pcs piece pieces ea each unit units nos item items box boxes set sets \
        kg st stk stück stuks kpl db buc pz pza pzas pzs pezzi un und uds unid unidad unidades pièce pièces szt ks \
        шт adet buah cái ชิ้น 件 个 個 台 套 只 箱 盒 瓶 包 袋 本 张 張 双 雙 条 條 份 点 枚 개";
    let word = word.trim_end_matches('.');
    UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(word))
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
    // Any three capitals won't do, since `INV1042` is no sum of money.
    let is_code = is_currency_code(name);
    let is_dollar = name.strip_suffix('$').is_some_and(|country| {
        country.len() <= 2 && country.bytes().all(|b| b.is_ascii_uppercase())
    });
    Some(match name {
        "€" | "euro" | "euros" | "Euro" => "EUR",
        "£" => "GBP",
        "US$" | "U$S" | "US $" | "美元" => "USD",
        "CDN$" => "CAD",
        "R$" => "BRL",
        "₹" => "INR",
        "₩" | "￦" | "원" => "KRW",
        "₽" | "руб" | "руб." | "р." => "RUB",
        "₺" | "TL" => "TRY",
        "₫" | "đ" | "VNĐ" | "vnđ" => "VND",
        "₪" => "ILS",
        "฿" | "บาท" => "THB",
        "zł" | "zl" => "PLN",
        "Kč" => "CZK",
        "円" => "JPY",
        "¥" | "￥" | "元" => "¥",
        "грн" | "грн." | "₴" => "UAH",
        "₸" | "тг" => "KZT",
        "S/" | "S/." => "PEN",
        "ر.س" | "ر.س." => "SAR",
        "د.إ" | "د.إ." => "AED",
        "ج.م" | "ج.م." => "EGP",
        "Rp" | "Rp." => "Rp",
        "kr" | "kr." | "Kr" | "Kr." => "kr",
        "Rs" | "Rs." => "Rs",
        "Fr." | "Ft" | "RM" | "lei" | "лв." | "₱" | "₦" | "৳" | "ريال" => name,
        _ if is_code || is_dollar => name,
        _ => return None,
    })
}

/// Whether it is a code of ISO 4217 that has been in use since 2010, or RMB.
pub fn is_currency_code(text: &str) -> bool {
    const CODES: &str = "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN \
        BYR BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ \
        GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL \
        LTL LVL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR \
        PLN PYG QAR RMB RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD \
        TWD TZS UAH UGX USD UYU UZS VEF VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWL";
    text.len() == 3 && CODES.as_bytes().chunks(4).any(|code| code[..3] == *text.as_bytes())
}

/// The ISO codes that a sign which [`currency_named`] leaves as it is may stand for.
pub fn codes_of_sign(sign: &str) -> &'static [&'static str] {
    match sign {
        "$" => &["USD", "CAD", "AUD", "NZD", "MXN", "ARS", "CLP", "COP", "SGD", "HKD", "TWD"],
        "kr" => &["SEK", "NOK", "DKK", "ISK"],
        "¥" => &["CNY", "JPY"],
        "Rs" => &["INR", "PKR", "LKR", "NPR"],
        "Rp" => &["IDR"],
        "RM" => &["MYR"],
        "Ft" => &["HUF"],
        "Fr." => &["CHF"],
        _ => &[],
    }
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
            ("'-4.5'", Point, "-4.5"),
            ("'12", Point, "12"),
            ("=\"1,200.50\"", Point, "1200.5"),
            ("1.5万元", Point, "15000"),
            ("11,50万元", Comma, "115000"),
            ("-2 億", Point, "-200000000"),
            ("3千万", Point, "30000000"),
            ("1億2,000万円", Point, "120000000"),
            ("1만 2000원", Point, "12000"),
            ("Rp. 1.500,-", Comma, "1500"),
            ("Fr. 12.–", Point, "12"),
            ("R$ 1.234,50", Comma, "1234.5"),
            ("1 200,50 руб.", Comma, "1200.5"),
            ("S/.12.50", Point, "12.5"),
            ("$12.50 MXN", Point, "12.5"),
            ("5 pcs", Point, "5"),
            ("3件", Point, "3"),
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
    fn units_and_multipliers_must_be_plain() {
        for text in ["1万5", "2万3亿", "万", "5 apples", "pcs 5", "€5 pcs"] {
            assert_eq!(parse(text.as_bytes()), None, "{text}");
        }
        assert_eq!(parse(b"5 PCS").unwrap().currency, "");
    }

    #[test]
    fn only_three_places_after_a_short_number_are_ambiguous() {
        for (text, proves, ambiguous) in [
            ("1,234", None, true),
            ("1234", None, false),
            ("Rp1.500", Some(Comma), false),
            ("1.500万", None, false),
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
