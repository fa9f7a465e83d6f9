use std::fmt::Write;

use milepost_model::Stamp;
pub use milepost_store::texts::head_of;

/// One value as a format holds it. The column's role decides what becomes of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    Empty,
    /// UTF-8, as written: it may be padded, or spell a null, a date or a number.
    Text(&'a [u8]),
    Integer(i64),
    /// `digits × 10^-scale`.
    Decimal {
        digits: i128,
        scale: i32,
    },
    Float(f64),
    Time(Stamp),
    /// A time of day with no date, in seconds.
    Clock(u32),
}

impl Cell<'_> {
    /// The plain spelling: ISO dates, and numbers with a point and no needless zeros.
    pub fn write_to(&self, out: &mut String) {
        let _ = match *self {
            Cell::Empty => Ok(()),
            Cell::Text(text) => out.write_str(&String::from_utf8_lossy(text)),
            Cell::Integer(number) => write!(out, "{number}"),
            Cell::Decimal { digits, scale } => out.write_str(&decimal_text(digits, scale)),
            Cell::Float(number) if number.is_nan() => Ok(()),
            Cell::Float(number) => write!(out, "{number}"),
            Cell::Time(stamp) => write!(out, "{stamp}"),
            Cell::Clock(s) => write!(out, "{:02}:{:02}:{:02}", s / 3600, s / 60 % 60, s % 60),
        };
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write_to(&mut text);
        text
    }
}

fn decimal_text(digits: i128, scale: i32) -> String {
    let places = scale.unsigned_abs() as usize;
    if scale <= 0 {
        return format!("{digits}{}", "0".repeat(if digits == 0 { 0 } else { places }));
    }
    let all = format!("{:0>width$}", digits.unsigned_abs(), width = places + 1);
    let (whole, fraction) = all.split_at(all.len() - places);
    let text = format!("{}{whole}.{fraction}", if digits < 0 { "-" } else { "" });
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Drops outer white space, including the no-break and ideographic spaces that spreadsheets keep.
#[inline]
pub fn trim(text: &[u8]) -> &[u8] {
    match (text.first(), text.last()) {
        (Some(0x21..=0x7f), Some(0x21..=0x7f)) | (None, _) => text,
        _ => trim_slowly(text.trim_ascii()),
    }
}

fn trim_slowly(text: &[u8]) -> &[u8] {
    // Every such space starts with one of these bytes, and has two or three.
    let leads = |byte: &u8| matches!(byte, 0xc2 | 0xe2 | 0xe3 | 0xef);
    if !text.first().is_some_and(leads) && !text.iter().rev().take(3).any(leads) {
        return text;
    }
    let padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    std::str::from_utf8(text).map_or(text, |text| text.trim_matches(padding).as_bytes())
}

/// The text with the digits and signs of East Asian and Arabic keyboards, or of print, made plain, if it has any.
pub fn narrowed(text: &[u8]) -> Option<Vec<u8>> {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0),
        '\u{660}'..='\u{669}' | '\u{6f0}'..='\u{6f9}' => char::from_digit(c as u32 % 16, 10),
        // The hyphens and the minus sign of typeset text.
        '\u{2010}'..='\u{2013}' | '\u{2212}' => Some('-'),
        '\u{66b}' => Some('.'),
        '\u{66c}' | '\u{60c}' => Some(','),
        // Marks of the direction of writing.
        '\u{200e}' | '\u{200f}' | '\u{61c}' => None,
        _ => Some(c),
    };
    let text = std::str::from_utf8(text).ok()?;
    let changes = text.contains(|c: char| narrow(c) != Some(c));
    changes.then(|| text.chars().filter_map(narrow).collect::<String>().into_bytes())
}

/// The text without what exports put around a value to keep a spreadsheet from changing it.
#[inline]
pub fn unguarded(text: &[u8]) -> &[u8] {
    match text {
        [b'\'', inner @ .., b'\'']
        | [b'=', b'"', inner @ .., b'"']
        | [b'"', inner @ .., b'"']
        | [b'\'', inner @ ..] => trim(inner),
        _ => text,
    }
}

/// Whether trimmed text is a database's or an export's way of writing nothing.
#[inline]
pub fn is_null(text: &[u8]) -> bool {
    matches!(text, b"" | b"\\N" | b"NULL" | b"null" | b"(null)" | b"(unknown)" | b"--")
}

/// Whether trimmed text is empty, or what a formula shows in a row that nobody has filled in yet.
pub fn is_idle_formula(text: &str) -> bool {
    matches!(text, "" | "-" | "0" | "0.0" | "0.00" | "0,00")
}

/// Whether trimmed text is a spreadsheet's error value, as a workbook holds it or a CSV spells it.
#[inline]
pub fn is_error(text: &[u8]) -> bool {
    /// Excel's in English, then in German, French, Spanish and Portuguese; then Google Sheets'.
    const ERRORS: &str = "\
        #REF! #VALUE! #DIV/0! #N/A #NAME? #NUM! #NULL! #SPILL! #CALC! #DATA! #GETTING_DATA \
        #BLOCKED! #UNKNOWN! #FIELD! #CONNECT! #BUSY! #PYTHON! \
        #BEZUG! #WERT! #NV #ZAHL! #ÜBERLAUF! \
        #VALEUR! #NOM? #NOMBRE! #NUL! \
        #¡REF! #¡VALOR! #¡DIV/0! #N/D #¿NOMBRE? #¡NUM! #¡NULO! \
        #VALOR! #NOME? #NÚM! #NULO! \
        #ERROR!";
    match text {
        // The last byte spares a search for the orders that shops number `#1001`.
        [b'#', .., b'!' | b'?' | b'A' | b'D' | b'V'] => {
            ERRORS.split(' ').any(|error| error.as_bytes() == text)
        }
        // LibreOffice's, such as `Err:502`.
        [b'E', b'r', b'r', b':', b'5', _, _] => true,
        _ => false,
    }
}

/// Trimmed text as a sample holds it: empty for a null or an error.
pub fn for_sample(text: &str) -> String {
    match trim(text.as_bytes()) {
        text if is_null(text) || is_error(text) => String::new(),
        text => String::from_utf8_lossy(text).into_owned(),
    }
}

/// Whether trimmed text means "no value" where a date or a number belongs. As a key, `NA` is real.
pub fn is_blank_value(text: &[u8]) -> bool {
    let words = ["-", "--", "–", "—", "na", "n/a", "nan", "nat", "none", "null", "<na>", "false"];
    is_null(text) || words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

/// Bytes that start with a cell's text, and go on with anything.
pub type Window = [u8; 24];

/// Gives windows on a text, even near its end.
pub struct Windows<'t> {
    text: &'t [u8],
    /// The text from `tail_start` on, then zeros.
    tail: [u8; 2 * size_of::<Window>()],
    tail_start: usize,
}

impl<'t> Windows<'t> {
    #[inline(always)]
    pub fn on(text: &'t [u8]) -> Windows<'t> {
        let (mut tail, tail_start) = ([0; _], text.len().saturating_sub(size_of::<Window>()));
        tail[..text.len() - tail_start].copy_from_slice(&text[tail_start..]);
        Windows { text, tail, tail_start }
    }

    #[inline(always)]
    pub fn at(&self, start: usize) -> Option<&Window> {
        match start.checked_sub(self.tail_start) {
            None => self.text.get(start..)?.first_chunk(),
            Some(into) => self.tail.get(into..)?.first_chunk(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Typed<'a> {
    Integers(&'a [i64]),
    Stamps(&'a [Stamp]),
}

/// A run of rows that can be read a column at a time.
pub trait Rows {
    fn count(&self) -> usize;

    /// Gives `take` the column's cell in every row, in order. Only asked of columns in use.
    fn each_cell(&self, column: usize, take: impl FnMut(Cell<'_>));

    /// Also gives the [`head_of`] each text, which some formats can find without a branch.
    #[inline(always)]
    fn each_cell_with_head(&self, column: usize, mut take: impl FnMut(Cell<'_>, u64)) {
        self.each_cell(
            column,
            #[inline(always)]
            |cell| take(cell, if let Cell::Text(text) = cell { head_of(text) } else { 0 }),
        );
    }

    /// Fills `values` with what `quick` makes of each cell's window and length, if the cells are
    /// text in a regular layout and it takes them all. Otherwise `values` may hold anything.
    fn fill_quickly(
        &self,
        _column: usize,
        _values: &mut [i64],
        _quick: impl FnMut(&Window, usize) -> Option<i64>,
    ) -> bool {
        false
    }

    /// The column, if it has one of these types and no empty cell.
    fn typed(&self, _column: usize) -> Option<Typed<'_>> {
        None
    }

    /// Whether the column's times are in a named local zone, in which an offset of 0 isn't UTC.
    fn has_local_zone(&self, _column: usize) -> bool {
        false
    }

    /// Gives `take` each row whose cell has a currency beside its value, as in a number format.
    fn each_currency(&self, _column: usize, _take: impl FnMut(usize, &str)) {}

    /// One cell in plain spelling, for the few rows that need a second look. It may be asked of
    /// any column, and is empty for one that wasn't decoded.
    fn text(&self, row: usize, column: usize) -> String;

    /// How many rows of the slice, counting blank ones, come before this one.
    fn position(&self, row: usize) -> u64;

    /// Whether the row was short, and was filled up with empty cells.
    fn was_padded(&self, _row: usize) -> bool {
        false
    }
}
