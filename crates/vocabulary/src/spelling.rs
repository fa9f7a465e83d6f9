//! One spelling for each word, for the data files and for the user's text alike.

/// Whether the character is of a script whose words need no spaces: Thai, kana, Han or Hangul.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e01}'..='\u{e3a}' | '\u{e40}'..='\u{e4e}' | '\u{3041}'..='\u{30fa}' | 'ー')
        || matches!(c, '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}

/// Combining accents, and Arabic's vowel signs and stretching stroke.
fn is_mark(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{65f}' | '\u{640}')
}

/// Lower-case words without accents, split at punctuation and at changes of case or script.
pub fn split_words(text: &str) -> Vec<String> {
    let chars: Vec<char> = text.chars().filter(|&c| !is_mark(c)).collect();
    let mut spaced = String::new();
    for (at, &c) in chars.iter().enumerate() {
        let before = if at == 0 { ' ' } else { chars[at - 1] };
        let lower_next = chars.get(at + 1).is_some_and(|next| next.is_lowercase());
        // In `IDproducto` the second capital ends a word, and starts none.
        let starts_with_id =
            chars.starts_with(&['I', 'D']) && chars.len() > 5 && chars[2].is_lowercase();
        let hump = match at {
            1 | 2 if starts_with_id => at == 2,
            _ => c.is_uppercase() && (before.is_lowercase() || lower_next),
        };
        if hump || is_unspaced(c) != is_unspaced(before) || c.is_numeric() != before.is_numeric() {
            spaced.push(' ');
        }
        c.to_lowercase().filter(|&c| !is_mark(c)).for_each(|c| push_plain(c, &mut spaced));
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn push_plain(c: char, out: &mut String) {
    match c {
        'a'..='z' | '0'..='9' => out.push(c),
        // Unicode takes none of these for a letter with an accent.
        'ß' => out.push_str("ss"),
        'æ' => out.push_str("ae"),
        'œ' => out.push_str("oe"),
        'đ' | 'ð' => out.push('d'),
        'ı' => out.push('i'),
        'ł' => out.push('l'),
        'ø' => out.push('o'),
        // Arabic writers use either of each pair.
        'ة' => out.push('ه'),
        'ى' => out.push('ي'),
        _ if is_unspaced(c) => out.push(c),
        _ if c.is_alphanumeric() => out.push(crate::letters::base_letter(c)),
        _ => out.push(' '),
    }
}

/// The words as they are looked up: without Arabic's article, and without the spaces that Korean
/// and Chinese may or may not have.
pub fn terms(text: &str) -> Vec<String> {
    let mut terms: Vec<String> = Vec::new();
    for word in split_words(text) {
        let bare = word.strip_prefix("ال").filter(|rest| rest.chars().count() > 2);
        match (terms.last_mut(), bare) {
            (Some(last), _) if last.starts_with(is_unspaced) && word.starts_with(is_unspaced) => {
                last.push_str(&word);
            }
            (_, Some(bare)) => terms.push(bare.to_owned()),
            _ => terms.push(word),
        }
    }
    terms
}
