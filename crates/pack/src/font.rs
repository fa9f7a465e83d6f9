//! How wide text is, with no browser to ask.
//!
//! The pack is set in Arial, Helvetica or Liberation Sans, whichever the reader has. Their letters
//! are equally wide, so a layout that is worked out here holds in all three.

/// In pixels. It is 9 points, the least that the pack sets anything in.
const SIZE: f64 = 12.0;

/// From the space to the tilde, in hundredths of the size.
const ASCII_WIDTHS: [u8; 95] = [
    28, 28, 35, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72,
    78, 67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28,
    56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58,
];

/// In pixels. Letters beyond ASCII are taken to be as wide as is usual for their kind.
pub fn width(text: &str) -> f64 {
    let hundredths = |letter: char| match letter {
        ' '..='~' => ASCII_WIDTHS[letter as usize - 0x20],
        '\u{a0}' | '\u{202f}' | '·' | '’' => 28,
        '→' | '…' | '—' | '\u{2e80}'.. => 100,
        _ if letter.is_uppercase() => 76,
        _ => 59,
    };
    text.chars().map(|letter| f64::from(hundredths(letter))).sum::<f64>() * SIZE / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_equally_wide_and_chinese_is_square() {
        assert_eq!(width("1,111.11"), width("8,000.45"));
        assert_eq!(width("里程碑"), 36.0);
        assert!(width("W") > 3.0 * width("i"));
    }
}
