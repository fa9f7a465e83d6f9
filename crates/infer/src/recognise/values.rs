//! What a column's sampled values look like.

use foldhash::{HashMap, HashSet};

use milepost_model::{DateOrder, Day, DecimalMark};

use milepost_ingest::{cell, dates, limits::SAMPLE_ROWS, numbers};
use milepost_vocabulary::{is_quotation, status_meaning};

/// How many of a column's filled cells are judged, spread over the sample.
const JUDGED: usize = 100;

/// Whether a sample of this many rows is all of its table. A full one may have lost a few blank rows.
pub fn is_whole_table(rows: usize) -> bool {
    rows < SAMPLE_ROWS * 9 / 10
}

pub struct Values<'a> {
    /// One for each row.
    pub cells: Vec<&'a str>,
    pub filled: usize,
    pub distinct: usize,
    judged: Vec<&'a str>,
    /// Shares of the filled cells. A bare number such as `42000` counts as a number and a date.
    pub dates: f32,
    pub numbers: f32,
}

impl<'a> Values<'a> {
    pub fn of(rows: &'a [Vec<String>], column: usize) -> Values<'a> {
        let cells: Vec<&str> = rows.iter().map(|row| row.get(column).map_or("", |c| c)).collect();
        let is_filled = |text: &&str| !cell::is_blank_value(text.as_bytes());
        let filled: Vec<&str> = cells.iter().copied().filter(is_filled).collect();
        let step = filled.len().div_ceil(JUDGED).max(1);
        let mut values = Values {
            cells,
            filled: filled.len(),
            distinct: filled.iter().collect::<HashSet<_>>().len(),
            judged: filled.into_iter().step_by(step).collect(),
            dates: 0.0,
            numbers: 0.0,
        };
        values.dates = values.share(is_date);
        values.numbers = values.share(|text| numbers::parse(text.as_bytes()).is_some());
        values
    }

    /// The share of filled cells that pass. It is 0 for an empty column.
    pub fn share(&self, test: impl Fn(&str) -> bool) -> f32 {
        let passed = self.judged.iter().filter(|text| test(text)).count();
        passed as f32 / self.judged.len().max(1) as f32
    }

    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.share(test) > 0.7
    }

    pub fn is_empty(&self) -> bool {
        self.filled == 0
    }

    pub fn is_unique(&self) -> bool {
        self.distinct * 50 >= self.cells.len() * 49
    }

    pub fn may_be_numbers(&self) -> bool {
        self.is_empty() || self.numbers >= 0.5
    }

    /// A word or two in every row, such as "not known", which says nothing of later rows.
    pub fn are_placeholders(&self) -> bool {
        self.distinct <= 2 && self.numbers == 0.0 && self.dates == 0.0
    }

    /// Whether rows that agree in this column nearly always agree in the other.
    pub fn decide(&self, other: &Values) -> bool {
        let mut first = HashMap::default();
        let pairs = self.cells.iter().zip(&other.cells);
        let differing = pairs.filter(|&(key, value)| *first.entry(key).or_insert(value) != value);
        differing.count() * 5 <= self.cells.len() - first.len()
    }

    pub fn are_integers(&self) -> bool {
        self.mostly(|text| text.parse::<i64>().is_ok())
    }

    /// Long whole numbers that all start alike and are seldom round, as no amounts are.
    pub fn are_serial_numbers(&self) -> bool {
        let Some(first) = self.judged.first().filter(|it| it.len() >= 8 && self.distinct >= 5)
        else {
            return false;
        };
        let is_alike = |text: &str| {
            text.len() == first.len()
                && text.bytes().all(|byte| byte.is_ascii_digit())
                && text.as_bytes()[0] == first.as_bytes()[0]
        };
        self.share(is_alike) == 1.0 && !self.mostly(|text| text.ends_with("00"))
    }

    /// Long ids that a spreadsheet has cut to their first digits, as in `5E+17`.
    pub fn are_rounded_keys(&self) -> bool {
        self.mostly(|text| matches!(text.as_bytes(), [.., b'E', b'+', _, _])) && self.numbers > 0.7
    }

    pub fn are_fractions(&self) -> bool {
        self.numbers > 0.7
            && self.share(|text| text.contains(['.', ',']) && !text.ends_with(".0")) > 0.3
    }

    /// Dates that no one could take for numbers.
    pub fn are_spelled_dates(&self) -> bool {
        self.dates - self.numbers >= 0.5
    }

    /// `20160704`, or a time since 1970.
    pub fn are_long_number_dates(&self) -> bool {
        let placeholder = |text: &str| matches!(text, "0" | "-1");
        self.share(|text| text.len() >= 8) > 0.0
            && self.mostly(|text| placeholder(text) || text.len() >= 8 && is_date(text))
    }

    pub fn are_clocks(&self) -> bool {
        self.mostly(|text| text.contains(':') && dates::parse_clock(text.as_bytes()).is_some())
    }

    /// Months with their year, or dates.
    pub fn are_months(&self) -> bool {
        self.mostly(|text| dates::parse_month(text.as_bytes()).is_some())
    }

    /// Months with no day, or dates that are all a month's first or all its last.
    pub fn are_whole_months(&self) -> bool {
        let starts = |text: &str, shift: i32| {
            let written = dates::parse_month(text.as_bytes());
            let mut days = [DateOrder::Dmy, DateOrder::Mdy]
                .into_iter()
                .filter_map(|order| written?.under(order)?.map(|stamp| Day(stamp.day().0 + shift)));
            days.any(|day| day == day.month().first_day())
        };
        let has_clock =
            |text: &str| text.contains(':') && !text.contains("00:00") && !text.contains("23:59");
        !self.mostly(has_clock)
            && [0, 1].into_iter().any(|shift| self.share(|text| starts(text, shift)) > 0.95)
    }

    pub fn known_statuses(&self) -> f32 {
        self.share(|text| status_meaning(text).is_some() || is_quotation(text))
    }

    /// Each row's number, near enough to compare columns by.
    pub fn amounts(&self) -> Vec<Option<f64>> {
        let proves_comma = |text: &str| {
            numbers::parse(text.as_bytes()).and_then(|n| n.proves()) == Some(DecimalMark::Comma)
        };
        let mark =
            if self.share(proves_comma) > 0.0 { DecimalMark::Comma } else { DecimalMark::Point };
        let read = |text: &&str| {
            let digits = numbers::parse(text.as_bytes())?.under(mark)?;
            Some(digits.value as f64 / 10_f64.powi(digits.scale))
        };
        self.cells.iter().map(read).collect()
    }
}

fn is_date(text: &str) -> bool {
    let is_typeset =
        || cell::narrowed(text.as_bytes()).is_some_and(|it| dates::parse(&it).is_some());
    dates::parse(text.as_bytes()).is_some() || !text.is_ascii() && is_typeset()
}
