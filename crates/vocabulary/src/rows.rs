//! Words that say what a row is: a sale, a return, a fee. They are listed in `data/rows`.

use std::{collections::BTreeSet, sync::LazyLock};

use crate::name::split_words;

const FILES: [&str; 5] = [
    include_str!("../data/rows/dynamics.txt"),
    include_str!("../data/rows/fatturapa.txt"),
    include_str!("../data/rows/words.txt"),
    include_str!("../data/rows/odoo.txt"),
    include_str!("../data/rows/sap.txt"),
];

static PHRASES: LazyLock<BTreeSet<(&str, String)>> = LazyLock::new(|| {
    let lines = FILES.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#'));
    let lists = lines.filter_map(|line| line.split_once(':'));
    lists.flat_map(|(list, all)| all.split(',').map(move |it| (list, plain(it)))).collect()
});

fn plain(text: &str) -> String {
    split_words(text).join(" ")
}

/// One of the data files' lists, by its name there.
#[derive(Clone, Copy)]
pub struct List(&'static str);

pub const LEDGER: List = List("ledger");
pub const OPENING: List = List("opening");
pub const PLAN: List = List("budget");
pub const ASIDE: List = List("aside");
pub const PURCHASE: List = List("purchase");
pub const PURCHASE_NUMBER: List = List("purchase number");
pub const SUPPLIER: List = List("supplier");
pub const CURRENCY_FACTOR: List = List("currency factor");
pub const CENTS: List = List("cents");
pub const SUCCESS: List = List("success");
pub const TIP: List = List("tip");
pub const DISCARDED: List = List("discarded");
pub const FAILURE: List = List("failure");
pub const HOLD: List = List("hold");
pub const RELEASE: List = List("release");
pub const REFUNDED: List = List("refunded");
pub const YES: List = List("yes");
pub const FLAG_HEADING: List = List("flag heading");
pub const DELETED_HEADING: List = List("deleted heading");
pub const REASON_HEADING: List = List("reason heading");
pub const REJECTION_HEADING: List = List("rejection heading");
pub const ACTIVITY_BEGUN: List = List("activity begun");
pub const ACTIVITY_DONE: List = List("activity done");
pub const CONFIRMED_QUOTATION: List = List("confirmed quotation");
pub const SENT_QUOTATION: List = List("sent quotation");

impl List {
    /// Whether the whole text is one of its phrases.
    pub fn has(self, text: &str) -> bool {
        PHRASES.contains(&(self.0, plain(text)))
    }

    /// Whether one of its phrases is among the text's words.
    pub fn is_in(self, text: &str) -> bool {
        let text = format!(" {} ", plain(text));
        let is_among = |phrase: &str| {
            text.contains(&format!(" {phrase} ")) || !phrase.is_ascii() && text.contains(phrase)
        };
        PHRASES.iter().any(|(list, phrase)| *list == self.0 && is_among(phrase))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowType {
    Sale,
    /// A purchase or a payment, which is the sale only in a file that has no other.
    SaleIfAlone,
    Return,
    NoSale,
}

/// How a column spells the types of rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypeSpelling {
    Words,
    /// A system's letters, which mean nothing under another heading.
    Codes,
}

impl TypeSpelling {
    /// `None` unless the heading could be that of a column of row types.
    pub fn under(heading: &str) -> Option<TypeSpelling> {
        let field = heading.rsplit(['.', '-']).next().unwrap_or(heading);
        if [heading, field].iter().any(|name| List("coded heading").has(name)) {
            return Some(TypeSpelling::Codes);
        }
        // Scripts without spaces end a compound with the word for a type.
        let says_type = |word: &String| {
            let starts = word.char_indices().filter(|&(at, c)| at == 0 || c > '\u{2e80}');
            starts.map(|(at, _)| &word[at..]).any(|end| List("type heading").has(end))
        };
        // `tpvenda` is short for "tipo de venda".
        let abbreviates =
            |word: &String| word.strip_prefix("tp").is_some_and(|it| List("sale").has(it));
        split_words(heading)
            .iter()
            .any(|it| says_type(it) || abbreviates(it))
            .then_some(TypeSpelling::Words)
    }

    pub fn read(self, text: &str) -> Option<RowType> {
        use RowType::*;
        let lists: &[_] = match self {
            TypeSpelling::Words => &[
                ("sale", Sale),
                ("sale if alone", SaleIfAlone),
                ("return", Return),
                ("no sale", NoSale),
            ],
            TypeSpelling::Codes => {
                &[("coded sale", Sale), ("coded return", Return), ("coded no sale", NoSale)]
            }
        };
        let listed = lists.iter().find(|(list, _)| List(list).has(text)).map(|it| it.1);
        let words = split_words(text);
        let is_fee = || words.last().is_some_and(|word| List("fee").has(word));
        let led = || {
            let first = words.first().filter(|_| self == TypeSpelling::Words)?;
            let leads = [("starts sale", Sale), ("starts no sale", NoSale)];
            leads.into_iter().find(|(list, _)| List(list).has(first)).map(|it| it.1)
        };
        listed.or_else(|| is_fee().then_some(NoSale)).or_else(led)
    }
}
