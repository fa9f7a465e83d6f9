//! The text of an xlsx cell, in which a UTF-16 unit that XML can't hold is spelled `_x000D_`.

use std::io::Write;

fn starts_escape(text: &str) -> bool {
    let digits = text.strip_prefix("_x").and_then(|rest| rest.get(..4));
    digits.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// Appends `text` as the content of an element.
pub fn push_escaped(xml: &mut Vec<u8>, text: &str) {
    for (at, c) in text.char_indices() {
        match c {
            '&' => xml.extend_from_slice(b"&amp;"),
            '<' => xml.extend_from_slice(b"&lt;"),
            '>' => xml.extend_from_slice(b"&gt;"),
            // A text that spells an escape, or will once the next one follows it, would
            // be read back as another text.
            '_' if starts_escape(&text[at..]) => xml.extend_from_slice(b"_x005F_"),
            '\t' | '\n' | ' '..='\x7f' => xml.push(c as u8),
            ..' ' | '\u{fffe}' | '\u{ffff}' => _ = write!(xml, "_x{:04X}_", u32::from(c)),
            _ => xml.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}
