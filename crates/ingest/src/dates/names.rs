//! The names of months and weekdays, in English, German, French, Spanish and Portuguese, and
//! Chinese numerals. Names are in lower case and without accents, and any start of one stands for it.

const MONTHS: [&[&str]; 12] = [
    &["january", "janner", "jaenner", "janvier", "enero", "janeiro"],
    &["february", "feber", "fevrier", "febrero", "fevereiro"],
    &["march", "marz", "maerz", "mrz", "mars", "marzo", "marco"],
    &["april", "avril", "abril"],
    &["may", "mayo", "maio"],
    &["june", "juin", "junio", "junho"],
    &["july", "juillet", "julio", "julho"],
    &["august", "aout", "agosto"],
    &["september", "septembre", "septiembre", "setiembre", "setembro"],
    &["october", "oktober", "octobre", "octubre", "outubro"],
    &["november", "novembre", "noviembre", "novembro"],
    &["december", "dezember", "decembre", "diciembre", "dezembro"],
];

const WEEKDAYS: [&[&str]; 7] = [
    &["monday", "montag", "lundi", "lunes", "segunda"],
    &["tuesday", "dienstag", "mardi", "martes", "terca"],
    &["wednesday", "mittwoch", "mercredi", "miercoles", "quarta"],
    &["thursday", "donnerstag", "jeudi", "jueves", "quinta"],
    &["friday", "freitag", "vendredi", "viernes", "sexta"],
    &["saturday", "samstag", "sonnabend", "samedi", "sabado"],
    &["sunday", "sonntag", "dimanche", "domingo"],
];

/// Longer than any name.
const LONGEST: usize = 12;

/// The month, from 1, that the text starts with, and the rest of the text.
pub fn month(text: &[u8]) -> Option<(u64, &[u8])> {
    let (letters, length, rest) = first_word(text)?;
    // `jui` starts both June and July in French.
    let word = Some(&letters[..length]).filter(|word| word.len() >= 3 && word != b"jui")?;
    Some((position_in(&MONTHS, word)? as u64 + 1, rest))
}

/// What follows the weekday that the text starts with.
pub fn after_weekday(text: &[u8]) -> Option<&[u8]> {
    let (letters, length, rest) = first_word(text).filter(|word| word.1 >= 2)?;
    position_in(&WEEKDAYS, &letters[..length]).map(|_| rest)
}

fn position_in(table: &[&[&str]], word: &[u8]) -> Option<usize> {
    table.iter().position(|names| names.iter().any(|name| name.as_bytes().starts_with(word)))
}

/// The letters at the start, spelled as the tables are, with their count and the rest of the text.
fn first_word(mut text: &[u8]) -> Option<([u8; LONGEST], usize, &[u8])> {
    let (mut letters, mut length) = ([0; LONGEST], 0);
    loop {
        let (letter, width) = match *text {
            [letter, ..] if letter.is_ascii_alphabetic() => (letter.to_ascii_lowercase(), 1),
            // In UTF-8 the accented letters of Latin-1 start with 0xC3, and differ in case by 0x20.
            [0xc3, second, ..] => match char::from((second | 0x20).wrapping_add(0x40)) {
                'á' | 'ä' => (b'a', 2),
                'ç' => (b'c', 2),
                'é' => (b'e', 2),
                'û' => (b'u', 2),
                _ => return None,
            },
            // A combining accent.
            [0xcc, _, ..] => {
                text = &text[2..];
                continue;
            }
            _ => return Some((letters, length, text)),
        };
        *letters.get_mut(length)? = letter;
        (length, text) = (length + 1, &text[width..]);
    }
}

/// A year such as 二〇二五, or a month or day such as 二十三, at the start of the text. Gives the
/// value, how many digits it would have, and the rest of the text.
pub fn chinese_number(mut text: &[u8]) -> Option<(u64, usize, &[u8])> {
    const NUMERALS: [(&str, u64); 12] = [
        ("〇", 0),
        ("零", 0),
        ("一", 1),
        ("二", 2),
        ("三", 3),
        ("四", 4),
        ("五", 5),
        ("六", 6),
        ("七", 7),
        ("八", 8),
        ("九", 9),
        ("十", 10),
    ];
    let mut values = Vec::new();
    while let Some((numeral, value)) = NUMERALS.iter().find(|it| text.starts_with(it.0.as_bytes()))
    {
        values.push(*value);
        text = &text[numeral.len()..];
    }
    let (value, digits) = match values[..] {
        [value @ 1..=10] => (value, 2),
        [10, ones @ 1..=9] => (10 + ones, 2),
        [tens @ 2..=3, 10] => (tens * 10, 2),
        [tens @ 2..=3, 10, ones @ 1..=9] => (tens * 10 + ones, 2),
        [a, b, c, d] if !values.contains(&10) => (a * 1000 + b * 100 + c * 10 + d, 4),
        _ => return None,
    };
    Some((value, digits, text))
}
