//! A column's name as a set of ideas.

use std::{collections::BTreeMap, sync::LazyLock};

use crate::ideas::*;

/// Longer text is a sentence, not a name.
const MAX_NAME_BYTES: usize = 120;

static KNOWN: LazyLock<BTreeMap<&str, Ideas>> = LazyLock::new(|| {
    let words = WORDS.iter().flat_map(|&(idea, words)| words.split(' ').map(move |w| (w, idea)));
    // An idiom's words must survive the taking apart of compounds.
    let in_idioms = idioms().flat_map(|(written, _)| written.split(' ')).map(|w| (w, UNKNOWN));
    in_idioms.chain(words).filter(|(word, _)| !word.is_empty()).collect()
});

fn idioms() -> impl Iterator<Item = (&'static str, &'static str)> {
    IDIOMS.split(',').filter_map(|idiom| idiom.split_once('='))
}

/// Ideas that a name must have, further ones that it may have, and how well it then fits.
pub type Pattern = (Ideas, Ideas, i32);

#[derive(Debug, Clone, Default)]
pub struct Name {
    pub ideas: Ideas,
    words: Vec<(String, Ideas)>,
}

impl Name {
    pub fn read(text: &str) -> Name {
        if text.len() > MAX_NAME_BYTES {
            return Name { ideas: UNKNOWN, words: Vec::new() };
        }
        let text = text.replace('#', " number ").replace('%', " percent ").replace("N°", "no ");
        let parts: Vec<String> = split_words(&text).iter().flat_map(|w| take_apart(w)).collect();
        let mut joined = format!(" {} ", parts.join(" "));
        for (written, meant) in idioms() {
            if joined.contains(written) {
                joined = joined.replace(&format!(" {written} "), &format!(" {meant} "));
            }
        }
        let words: Vec<_> = joined.split_whitespace().map(|w| (w.to_owned(), idea(w))).collect();
        let mut ideas = words.iter().fold(0, |all, word| all | word.1) & !FILLER;
        if joined == " orders " {
            ideas = COUNT;
        }
        for (phrase, meant) in
            [(WITHOUT | TAX, NET), (WITH | TAX, TAXED), (WITHOUT | DISCOUNT, GROSS)]
        {
            if ideas & phrase == phrase {
                ideas = ideas & !phrase | meant;
            }
        }
        Name { ideas, words }
    }

    /// Reads a header, without the table's name or initials before each column's.
    pub fn read_all(names: &[String]) -> Vec<Name> {
        let first = names.first().filter(|_| names.len() > 2).map_or("", String::as_str);
        let prefixes = first.rmatch_indices(['.', '_']).map(|(at, _)| &first[..=at]);
        // One whole word, as in `product_id, product_name`, is needed to tell what they are of.
        let is_table = |p: &&str| p.ends_with('.') || p.len() <= 4 || p.matches('_').count() > 1;
        let is_shared = |prefix: &&str| names.iter().all(|name| name.starts_with(prefix));
        let prefix = prefixes.filter(is_table).find(is_shared).map_or(0, str::len);
        names.iter().map(|name| Name::read_qualified(&name[prefix..])).collect()
    }

    /// `o.order_date` says all after the dot; `product.name` and `Order.Date` don't.
    pub fn read_qualified(text: &str) -> Name {
        let is_table = |table: &str| !table.contains(|c: char| c.is_uppercase() || c == ' ');
        let column = text.rsplit_once('.').filter(|(table, _)| is_table(table));
        let column = column.map(|(_, column)| Name::read(column));
        let vague = ID | CODE | KEY | NAME | DESCRIPTION | DATE | TIME;
        column.filter(|name| !name.only(vague)).unwrap_or_else(|| Name::read(text))
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.iter().any(|own| own.0 == word)
    }

    pub fn any(&self, ideas: Ideas) -> bool {
        self.ideas & ideas != 0
    }

    pub fn all(&self, ideas: Ideas) -> bool {
        self.ideas & ideas == ideas
    }

    pub fn only(&self, ideas: Ideas) -> bool {
        self.ideas & !ideas == 0
    }

    /// Whether it has one of `wanted`, and nothing else but `allowed`.
    pub fn is(&self, wanted: Ideas, allowed: Ideas) -> bool {
        self.any(wanted) && self.only(wanted | allowed)
    }

    /// The score of the first pattern that fits.
    pub fn fit(&self, patterns: &[Pattern]) -> Option<i32> {
        let fits = |&&(needs, may, _): &&Pattern| self.all(needs) && self.only(needs | may);
        patterns.iter().find(fits).map(|pattern| pattern.2)
    }

    pub fn is_mostly_known(&self) -> bool {
        let count = |wanted: fn(Ideas) -> bool| self.words.iter().filter(|w| wanted(w.1)).count();
        count(|idea| idea & (UNKNOWN | FILLER) == 0) >= count(|idea| idea == UNKNOWN).max(1)
    }

    /// Its first few words, less those for `ideas`.
    pub fn words_without(&self, ideas: Ideas) -> String {
        let kept = self.words.iter().filter(|word| word.1 & (ideas | FILLER) == 0);
        kept.take(3).map(|word| word.0.as_str()).collect::<Vec<_>>().join(" ")
    }
}

fn lookup(word: &str) -> Option<Ideas> {
    let singular = || KNOWN.get(word.strip_suffix('s').filter(|stem| stem.len() > 2)?);
    KNOWN.get(word).or_else(singular).copied()
}

fn idea(word: &str) -> Ideas {
    let is_initial = word.len() == 1 && !word.as_bytes()[0].is_ascii_digit();
    lookup(word).unwrap_or(if is_initial { FILLER } else { UNKNOWN })
}

fn is_han(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

/// Lower-case words without accents, split at punctuation and at changes of case or script.
pub fn split_words(text: &str) -> Vec<String> {
    let chars: Vec<char> = text.chars().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).collect();
    let mut spaced = String::new();
    for (at, &c) in chars.iter().enumerate() {
        let before = if at == 0 { ' ' } else { chars[at - 1] };
        let lower_next = chars.get(at + 1).is_some_and(|next| next.is_lowercase());
        let hump = c.is_uppercase() && (before.is_lowercase() || lower_next);
        if hump || is_han(c) != is_han(before) || c.is_numeric() != before.is_numeric() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase().map(|c| match c {
            'à'..='å' => 'a',
            'ç' => 'c',
            'è'..='ë' => 'e',
            'ì'..='ï' => 'i',
            'ñ' => 'n',
            'ò'..='ö' | 'º' => 'o',
            'ù'..='ü' => 'u',
            c if c.is_alphanumeric() => c,
            _ => ' ',
        }));
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// The known words that a compound is made of, else the compound itself.
fn take_apart(word: &str) -> Vec<String> {
    if word.starts_with(is_han) {
        return take_han_apart(word);
    }
    // The fewest parts that spell each prefix. Most two-letter words would be found anywhere.
    let mut best: Vec<Option<Vec<&str>>> = vec![None; word.len() + 1];
    best[0] = Some(Vec::new());
    for end in 1..=word.len() {
        let ending_here = (0..end).filter_map(|start| {
            let (before, part) = (best[start].as_ref()?, word.get(start..end)?);
            let short = ["id", "no", "nr", "dt", "sk", "at", "on", "to", "by"];
            let usable = part.len() > 2 || part == "id" || start > 0 && short.contains(&part);
            (usable && lookup(part).is_some()).then(|| [before.as_slice(), &[part]].concat())
        });
        best[end] = ending_here.min_by_key(Vec::len);
    }
    best.pop().flatten().unwrap_or(vec![word]).into_iter().map(str::to_owned).collect()
}

/// Chinese has no spaces: takes the longest known word each time, and keeps the rest in runs.
fn take_han_apart(mut text: &str) -> Vec<String> {
    let mut parts = vec![String::new()];
    while let Some(first) = text.chars().next() {
        let mut prefixes = (1..=4).rev().filter_map(|length| text.get(..length * first.len_utf8()));
        let known = prefixes.find(|prefix| KNOWN.contains_key(prefix));
        match (known, parts.last_mut()) {
            (Some(word), _) => parts.extend([word.to_owned(), String::new()]),
            (None, run) => run.into_iter().for_each(|run| run.push(first)),
        }
        text = &text[known.map_or(first.len_utf8(), str::len)..];
    }
    parts.retain(|part| !part.is_empty());
    parts
}
