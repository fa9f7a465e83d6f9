//! How a file of delimited text is written.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// What the user has said, or their locale suggests, about the encoding of text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncodingChoice {
    /// A WHATWG label, which overrides the guess. A byte order mark overrides both.
    pub chosen: Option<String>,
    /// The country code of the user's locale, such as `gb`, which helps the guess.
    pub region: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Dialect {
    /// Its WHATWG name.
    pub encoding: String,
    /// The file starts as plain ASCII, so a later row may show another encoding.
    pub encoding_unproved: bool,
    /// See [`EncodingChoice::region`].
    pub(crate) region: Option<String>,
    pub(crate) delimiter: u8,
    /// Whether a quote at a field's start encloses the field.
    pub(crate) quoting: bool,
    pub(crate) escaping: Escaping,
    /// The writer spells out empty cells at a row's end, so a short row is a damaged one.
    pub(crate) writes_last_empty: bool,
    /// Many rows leave out their last cells.
    pub(crate) often_short: bool,
    /// Rows end with a delimiter, and the header doesn't.
    pub(crate) trailing_delimiter: bool,
}

impl Dialect {
    /// Whether the same program could have written both. If so, this takes on a habit that the
    /// other's rows showed and its own had no occasion to.
    pub fn conform_to(&mut self, other: &Dialect) -> bool {
        let syntax = |it: &Dialect| {
            (it.delimiter, it.quoting, it.escaping.style, it.often_short, it.trailing_delimiter)
        };
        let is_alike = self.encoding == other.encoding && syntax(self) == syntax(other);
        self.writes_last_empty |= is_alike && other.writes_last_empty;
        is_alike
    }

    /// How many fields this writer's rows have, in a table of `width` columns.
    pub(crate) fn row_widths(&self, width: usize) -> RangeInclusive<usize> {
        let least = if self.often_short { width.div_ceil(2) } else { width };
        least.max(2)..=width + usize::from(self.trailing_delimiter)
    }
}

/// Where a backslash escapes the character after it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Escapes {
    /// As in RFC 4180, which doubles a quote instead.
    #[default]
    Nowhere,
    /// As Spark writes, and MySQL with `ENCLOSED BY`.
    InQuotes,
    /// As MySQL writes without `ENCLOSED BY`.
    Everywhere,
}

/// What the text so far has shown about its backslashes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Escaping {
    /// The style under which it is read.
    pub style: Escapes,
    /// For each style, whether some rows fitted another better.
    pub ruled_out: [bool; 3],
}
