//! What a cell's number format adds to the meaning of its number.

use std::{ops::Range, rc::Rc};

use milepost_ingest::numbers::currency_named;

/// Longer runs of zeros pad no code.
const MOST_DIGITS: usize = 32;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct NumberFormat {
    /// A whole number is shown with at least this many digits, if that is more than one.
    pub digits: usize,
    /// As [`currency_named`] spells it.
    pub currency: Option<Rc<str>>,
}

impl NumberFormat {
    pub fn new(digits: usize, currency: Option<&str>) -> NumberFormat {
        let digits = if (2..=MOST_DIGITS).contains(&digits) { digits } else { 0 };
        NumberFormat { digits, currency: currency.map(Rc::from) }
    }

    /// Reads an Excel format code, such as `000` or `#,##0.00\ [$€-407]`.
    pub fn parse(code: &str) -> NumberFormat {
        // The text before the digits, and the text after them.
        let (mut literals, mut placeholders) = ([String::new(), String::new()], String::new());
        let (mut currency, mut rest) = (None, code.chars());
        while let Some(c) = rest.next() {
            let literal = &mut literals[usize::from(!placeholders.is_empty())];
            match c {
                // The later sections are for negative numbers, zero and text.
                ';' => break,
                '"' => literal.extend(rest.by_ref().take_while(|&c| c != '"')),
                '\\' => literal.extend(rest.next()),
                // These make room with the character after them.
                '_' | '*' => _ = rest.next(),
                '[' => {
                    let bracketed: String = rest.by_ref().take_while(|&c| c != ']').collect();
                    currency = currency.or(bracketed_currency(&bracketed).map(String::from));
                }
                '0' | '#' | '?' | '.' | ',' | '%' => placeholders.push(c),
                _ => literal.push(c),
            }
        }
        let literal = literals.iter().find_map(|text| literal_currency(text));
        let is_code =
            placeholders.bytes().all(|byte| byte == b'0') && literals.concat().trim().is_empty();
        NumberFormat::new(
            if is_code { placeholders.len() } else { 0 },
            currency.as_deref().or(literal),
        )
    }

    pub fn is_plain(&self) -> bool {
        *self == NumberFormat::default()
    }
}

/// The currency that some text beside the digits names.
pub fn literal_currency(text: &str) -> Option<&str> {
    currency_named(text.trim_matches(|c: char| c.is_whitespace() || "()+-".contains(c)))
}

/// Reads `$EUR` or `$€-407`. The number is a Windows locale, which tells apart the currencies
/// that share a sign.
fn bracketed_currency(bracketed: &str) -> Option<&str> {
    let named = bracketed.strip_prefix('$')?;
    let (sign, locale) = named.split_once('-').unwrap_or((named, ""));
    let sign = currency_named(sign.trim()).unwrap_or(sign.trim());
    Some(match (sign, u32::from_str_radix(locale, 16).map_or(0, |id| id & 0xffff)) {
        ("", _) => return None,
        ("¥", 0x411) => "JPY",
        ("¥", 0x804) => "CNY",
        ("$", 0xc09) => "AUD",
        ("$", 0x1009 | 0xc0c) => "CAD",
        ("$", 0x1409) => "NZD",
        ("$", 0x4809 | 0x1004) => "SGD",
        ("$", 0x80a) => "MXN",
        ("$", 0x2c0a) => "ARS",
        ("$", 0x340a) => "CLP",
        ("$", 0x240a) => "COP",
        ("kr", 0x41d) => "SEK",
        ("kr", 0x414 | 0x814) => "NOK",
        ("kr", 0x406) => "DKK",
        ("kr", 0x40f) => "ISK",
        _ => sign,
    })
}

/// The cells of a sheet whose number format isn't plain.
#[derive(Default)]
pub struct FormattedCells(Vec<FormattedRange>);

/// Two ranges have the same rows, or none in common.
pub struct FormattedRange {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
    pub format: NumberFormat,
}

impl FormattedCells {
    pub fn new(mut ranges: Vec<FormattedRange>) -> FormattedCells {
        ranges.sort_by_key(|range| (range.rows.start, range.columns.start));
        FormattedCells(ranges)
    }

    pub fn get(&self, row: u32, column: u32) -> Option<&NumberFormat> {
        let is_before = |it: &FormattedRange| {
            it.rows.end <= row || it.rows.start <= row && it.columns.end <= column
        };
        let range = self.0.get(self.0.partition_point(is_before))?;
        (range.rows.contains(&row) && range.columns.contains(&column)).then_some(&range.format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_gives_its_currency() {
        for (code, currency) in [
            (r"#,##0.00\ [$€-407];[Red]\-#,##0.00\ [$€-407]", Some("EUR")),
            (r"[$EUR]\ #,##0", Some("EUR")),
            (r"[$€-x-euro2]\ #,##0", Some("EUR")),
            ("\"¥\"#,##0", Some("¥")),
            (r"[$¥-411]#,##0", Some("JPY")),
            (r"[$$-409]#,##0", Some("$")),
            (r"[$$-1009]#,##0", Some("CAD")),
            (r#"_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)"#, Some("$")),
            (r#"_-* #,##0.00\ "zł"_-"#, Some("PLN")),
            (r"\R\$\ 0.00", Some("BRL")),
            ("£0.00", Some("GBP")),
            (r"_-* #,##0.00\ _€_-", None),
            ("[$-407]0.00", None),
            ("[Red]0.00", None),
            (r#"0.0 "kg""#, None),
            ("General", None),
        ] {
            assert_eq!(NumberFormat::parse(code).currency.as_deref(), currency, "{code}");
        }
    }

    #[test]
    fn only_a_run_of_zeros_pads() {
        for (code, digits) in [
            ("000", 3),
            ("00000;@", 5),
            ("0000_ ", 4),
            ("0", 0),
            ("00.0", 0),
            ("00%", 0),
            ("00-00", 0),
        ] {
            assert_eq!(NumberFormat::parse(code).digits, digits, "{code}");
        }
    }
}
