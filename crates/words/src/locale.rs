//! How the reader's region writes numbers and dates, whatever the language.

use std::cell::Cell;

use milepost_model::DateOrder;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Locale {
    pub group_mark: char,
    pub decimal_mark: char,
    /// How many digits each group has before the last three: 2 in India, and 3 elsewhere.
    pub group_size: usize,
    pub date_order: DateOrder,
}

thread_local! {
    static CURRENT: Cell<Locale> = const { Cell::new(Locale::DEFAULT) };
}

impl Locale {
    /// `1,234.50` and `30 Jun 2025`. Only the page sets another.
    pub const DEFAULT: Locale =
        Locale { group_mark: ',', decimal_mark: '.', group_size: 3, date_order: DateOrder::Dmy };

    /// The number that [`Locale::from_example`] learns from.
    pub const EXAMPLE: f64 = 1_234_567.5;

    /// `number` is [`Locale::EXAMPLE`] as the region writes it, in the digits 0 to 9.
    pub fn from_example(number: &str, date_order: DateOrder) -> Locale {
        let is_mark = |letter: char| !letter.is_ascii_digit();
        let mut marks = number.chars().filter(|&letter| is_mark(letter));
        let second_group = number.split(is_mark).nth(1).map(str::len);
        match (marks.next(), marks.next_back(), second_group) {
            (Some(group_mark), Some(decimal_mark), Some(group_size @ 2..=3)) => {
                Locale { group_mark, decimal_mark, group_size, date_order }
            }
            _ => Locale { date_order, ..Locale::DEFAULT },
        }
    }

    pub fn current() -> Locale {
        CURRENT.get()
    }

    /// For this thread.
    pub fn make_current(self) {
        CURRENT.set(self);
    }
}
