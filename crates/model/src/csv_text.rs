//! Keeps users' text from becoming a formula or a second field in a CSV file.

/// Whether a spreadsheet would run this text as a formula. CSV writers put `'` before it.
pub fn is_formula(text: &[u8]) -> bool {
    match text {
        [b'-' | b'+', rest @ ..] => !rest.iter().all(|b| b.is_ascii_digit() || *b == b'.'),
        [first, ..] => matches!(first, b'=' | b'@' | b'\t' | b'\r'),
        [] => false,
    }
}

/// Appends text as one CSV field that stays text in a spreadsheet.
pub fn push_csv_text(out: &mut Vec<u8>, text: &[u8]) {
    // Semicolons and tabs are quoted too, since spreadsheets in many locales split on them.
    let quoted = text.iter().any(|b| matches!(b, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t'));
    out.extend(quoted.then_some(b'"'));
    out.extend(is_formula(text).then_some(b'\''));
    if !quoted {
        return out.extend_from_slice(text);
    }
    for &byte in text {
        out.extend((byte == b'"').then_some(b'"'));
        out.push(byte);
    }
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text_and_plain_signed_numbers_stay_as_they_are() {
        for (text, field) in [
            ("=1+1", "'=1+1"),
            ("-2+3", "'-2+3"),
            ("@SUM(A1,A2)", "\"'@SUM(A1,A2)\""),
            ("a;=1", "\"a;=1\""),
            ("12\" pipe", "\"12\"\" pipe\""),
            ("-1", "-1"),
        ] {
            let mut out = Vec::new();
            push_csv_text(&mut out, text.as_bytes());
            assert_eq!(String::from_utf8(out).unwrap(), field);
        }
    }
}
