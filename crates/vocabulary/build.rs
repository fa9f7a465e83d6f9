//! Turns the files in `data/` into sorted tables, so that the app has next to nothing to parse.
//! `data/README.md` describes the files, and `src/lexicon.rs` the tables.

#[allow(dead_code)]
#[path = "src/ideas.rs"]
mod ideas;
#[path = "src/sense.rs"]
mod sense;
#[path = "src/spelling.rs"]
mod spelling;

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

const ENGLISH: usize = 0;

/// By section, the value of each spelling in each language.
type Tables = BTreeMap<String, BTreeMap<(String, usize), String>>;

mod letters {
    use unicode_normalization::char::{decompose_compatible, is_combining_mark};

    /// The letter under the accents, in the scripts where accents are often left out.
    pub fn base_letter(c: char) -> char {
        let mut letters = Vec::new();
        if matches!(c, 'ª'..='ɏ' | 'Ḁ'..='ỿ' | 'ё' | 'آ'..='إ' | '０'..='ｚ') {
            decompose_compatible(c, |part| {
                letters.extend((!is_combining_mark(part)).then_some(part))
            });
        }
        if let [letter] = letters[..] { letter } else { c }
    }
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    println!("cargo::rerun-if-changed={folder}");
    let files = fs::read_dir(folder).expect(folder).map(|file| file.expect(folder).path());
    let mut files: Vec<_> = files.collect();
    files.sort_by_key(|file| (!file.ends_with("english.txt"), file.clone()));
    files
}

/// A file's text, after that of the file which it respells, if it has a `[respell FILE]` section.
fn read(file: &Path) -> String {
    let text = fs::read_to_string(file).expect("a data file in UTF-8");
    let Some((own, respelling)) = text.split_once("[respell ") else { return text };
    let (other, pairs) = respelling.split_once(']').expect("a closing bracket");
    let pair = |pair: &str| pair.chars().next().zip(pair.chars().nth(1));
    let pairs: BTreeMap<char, char> = pairs.split_whitespace().filter_map(pair).collect();
    let other = read(&file.with_file_name(other));
    other.chars().map(|c| *pairs.get(&c).unwrap_or(&c)).chain(own.chars()).collect()
}

fn spelled(written: &str) -> String {
    spelling::terms(written).join(" ") + if written.ends_with('*') { "*" } else { "" }
}

fn add(tables: &mut Tables, file: &Path, language: usize) {
    let text = read(file);
    let (mut section, mut heading) = ("", "");
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    for word in lines.flat_map(str::split_whitespace) {
        if let Some(name) = word.strip_prefix('[') {
            section = name.trim_end_matches(']');
        } else if let Some(name) = word.strip_suffix(':') {
            heading = name;
        } else {
            let (written, value) = match word.split_once('=') {
                Some((written, meant)) => (written, format!("={}", meant.replace('_', " "))),
                None => (word, number_of(section, heading).to_string()),
            };
            let table = tables.entry(section.to_owned()).or_default();
            let earlier = table.insert((spelled(written), language), value.clone());
            if earlier.is_some_and(|earlier| earlier != value) {
                println!("cargo::error={}: {written} has two meanings", file.display());
            }
        }
    }
}

fn number_of(section: &str, heading: &str) -> usize {
    let is_it = |name: &str| name.eq_ignore_ascii_case(heading);
    let number = match section {
        "columns" => ideas::IDEA_NAMES.iter().position(|name| is_it(name)),
        _ => sense::SENSES.iter().position(|sense| is_it(&format!("{sense:?}"))),
    };
    number.unwrap_or_else(|| panic!("[{section}] has no heading {heading}"))
}

/// Lists the words of English idioms, so that they are found in `goodsissuedate` too.
fn add_words_of_idioms(columns: &mut BTreeMap<(String, usize), String>) {
    let phrases = columns.keys().filter(|key| key.1 == ENGLISH && key.0.contains(' '));
    let words: Vec<String> = phrases.flat_map(|key| key.0.split(' ')).map(str::to_owned).collect();
    for word in words {
        let is_plural = |singular: &str| columns.contains_key(&(singular.to_owned(), ENGLISH));
        if word.len() > 2 && !word.strip_suffix('s').is_some_and(is_plural) {
            columns.entry((word, ENGLISH)).or_insert(number_of("columns", "unknown").to_string());
        }
    }
}

/// A status has no header to tell its language by, so its words must mean one thing in all.
fn check_languages_agree(statuses: &BTreeMap<(String, usize), String>) {
    for (a, b) in statuses.iter().zip(statuses.iter().skip(1)) {
        if a.0.0 == b.0.0 && a.1 != b.1 {
            println!("cargo::error=the status {} differs between languages", a.0.0);
        }
    }
}

fn main() {
    let mut tables = Tables::new();
    for (language, file) in files_in("data/languages").iter().enumerate() {
        add(&mut tables, file, language);
    }
    for file in files_in("data/systems") {
        add(&mut tables, &file, ENGLISH);
    }
    check_languages_agree(&tables["statuses"]);
    add_words_of_idioms(tables.entry("columns".to_owned()).or_default());

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let write = |name: &str, text: String| fs::write(folder.join(name), text).expect(name);
    for (section, table) in tables {
        let lines = table.into_iter().map(|((spelling, language), value)| {
            format!("{spelling}\t{}{value}\n", char::from(b'A' + language as u8))
        });
        write(&format!("{section}.txt"), lines.collect());
    }
    let letters = ('\u{80}'..='\u{ffff}').filter(|c| c.is_alphanumeric() && !c.is_uppercase());
    let pairs: Vec<_> =
        letters.map(|c| (c, letters::base_letter(c))).filter(|it| it.0 != it.1).collect();
    write("base_letters.rs", format!("&{pairs:?}"));
}
