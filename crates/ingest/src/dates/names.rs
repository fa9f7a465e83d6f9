//! The names of months and weekdays, and Chinese numerals. Names are in lower case and without
//! accents, and any start of one stands for it.

use milepost_vocabulary::name::split_words;

/// In English, German, French, Spanish and Portuguese, which are tried first.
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

/// Where they differ: Italian, Dutch, the Scandinavian languages, Indonesian, Malay, Turkish,
/// Polish, Czech, Russian, Ukrainian and Arabic. Slavic dates use the genitive.
const OTHER_MONTHS: [&str; 12] = [
    "gennaio januari ocak styczen stycznia leden ledna январь января січень січня يناير",
    "febbraio februari pebruari subat luty lutego unor unora февраль февраля лютий лютого فبراير",
    "maart mrt marts maret mac marzec marca brezen brezna марта березень березня مارس",
    "aprile nisan kwiecien kwietnia duben dubna апрель апреля квітень квітня ابريل",
    "maggio mei maja mayis kveten kvetna май мая травень травня مايو",
    "giugno haziran czerwiec czerwca cerven cervna июнь июня червень червня يونيو",
    "luglio julai temmuz lipiec lipca cervenec cervence июль июля липень липня يوليو",
    "augustus augusti agustus agt ags ogos agustos sierpien sierpnia srpen srpna августа серпень серпня اغسطس",
    "settembre eylul wrzesien wrzesnia zari сентябрь сентября вересень вересня سبتمبر",
    "ottobre ekim pazdziernika rijen rijna октябрь октября жовтень жовтня اكتوبر",
    "nopember kasim listopada listopadu ноябрь ноября нояб листопада نوفمبر",
    "dicembre desember disember aralik grudzien grudnia prosinec prosince декабрь декабря грудень грудня ديسمبر",
];

/// Thai abbreviates with dots, and not by a name's start.
const THAI_MONTHS: [[&str; 2]; 12] = [
    ["มกราคม", "ม.ค"],
    ["กุมภาพันธ์", "ก.พ"],
    ["มีนาคม", "มี.ค"],
    ["เมษายน", "เม.ย"],
    ["พฤษภาคม", "พ.ค"],
    ["มิถุนายน", "มิ.ย"],
    ["กรกฎาคม", "ก.ค"],
    ["สิงหาคม", "ส.ค"],
    ["กันยายน", "ก.ย"],
    ["ตุลาคม", "ต.ค"],
    ["พฤศจิกายน", "พ.ย"],
    ["ธันวาคม", "ธ.ค"],
];

/// In Italian, Dutch, the Scandinavian languages, Indonesian, Polish and Russian.
const OTHER_WEEKDAYS: &str = "lunedi martedi mercoledi giovedi venerdi sabato domenica \
    maandag dinsdag woensdag donderdag vrijdag zaterdag zondag \
    mandag tisdag tirsdag onsdag torsdag fredag lordag sondag \
    senin selasa rabu kamis jumat sabtu minggu \
    poniedzialek wtorek sroda czwartek piatek sobota niedziela \
    понедельник вторник среда четверг пятница суббота воскресенье пн чт пт сб вс";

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
    common_month(text).or_else(|| other_month(text)).or_else(|| thai_month(text))
}

fn other_month(text: &[u8]) -> Option<(u64, &[u8])> {
    let (word, rest) = any_first_word(text).filter(|word| word.0.chars().count() >= 3)?;
    let months_with = |fits: fn(&str, &str) -> bool| {
        let months = OTHER_MONTHS.iter().zip(1..);
        let mut found = months.filter(|(names, _)| names.split(' ').any(|name| fits(name, &word)));
        found.next().filter(|_| found.next().is_none()).map(|(_, month)| (month, rest))
    };
    // Czech's June is the start of its July.
    months_with(|name, word| name == word)
        .or_else(|| months_with(|name, word| name.starts_with(word)))
}

fn thai_month(text: &[u8]) -> Option<(u64, &[u8])> {
    THAI_MONTHS.iter().zip(1..).find_map(|(names, month)| {
        Some((month, names.iter().find_map(|name| text.strip_prefix(name.as_bytes()))?))
    })
}

pub fn has_thai(text: &[u8]) -> bool {
    text.windows(2).any(|bytes| bytes == [0xe0, 0xb8])
}

/// The word at the start in any alphabet, spelled as the tables are, and the rest of the text.
fn any_first_word(text: &[u8]) -> Option<(String, &[u8])> {
    let text = std::str::from_utf8(text).ok()?;
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let may_be_name = word.chars().count() <= LONGEST;
    may_be_name.then(|| (split_words(word).concat(), rest.as_bytes()))
}

fn common_month(text: &[u8]) -> Option<(u64, &[u8])> {
    let (letters, length, rest) = first_word(text)?;
    // `jui` starts both June and July in French.
    let word = Some(&letters[..length]).filter(|word| word.len() >= 3 && word != b"jui")?;
    Some((position_in(&MONTHS, word)? as u64 + 1, rest))
}

/// What follows the weekday that the text starts with.
pub fn after_weekday(text: &[u8]) -> Option<&[u8]> {
    let (word, rest) = any_first_word(text).filter(|word| word.0.chars().count() >= 2)?;
    let common = WEEKDAYS.iter().flat_map(|names| names.iter().copied());
    common.chain(OTHER_WEEKDAYS.split(' ')).any(|name| name.starts_with(&word)).then_some(rest)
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
            // A later Latin letter, so the word is none of these.
            [0xc4 | 0xc5, ..] => return None,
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
