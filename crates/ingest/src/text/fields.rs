//! Takes a field's text out of a scanned block.

use crate::cell::{Window, Windows, head_of};

#[derive(Clone, Copy)]
pub struct Fields<'t> {
    pub text: &'t [u8],
    pub ends: &'t [u32],
    pub has_quotes: bool,
    pub has_inner_quotes: bool,
}

impl<'t> Fields<'t> {
    /// See [`crate::cell::Rows::fill_quickly`]. The fields are the one after entry `before`, and
    /// every `stride`th from there. Unless they are `BARE`, they lose their quotes and a row's CR.
    #[inline(never)]
    pub fn fill<const BARE: bool>(
        self,
        (before, stride): (usize, usize),
        values: &mut [i64],
        mut quick: impl FnMut(&Window, usize) -> Option<i64>,
    ) -> Option<()> {
        let (text, windows) = (self.text, Windows::on(self.text));
        let bounds =
            self.ends.get(before..before + stride * values.len()).filter(|_| stride > 1)?;
        for (value, bounds) in values.iter_mut().zip(bounds.chunks_exact(stride)) {
            let (mut start, mut end) = (bounds[0].wrapping_add(1) as usize, bounds[1] as usize);
            if !BARE && end > start {
                end -= usize::from(text[end - 1] == b'\r');
                if end > start + 1 && text[start] == b'"' && text[end - 1] == b'"' {
                    (start, end) = (start + 1, end - 1);
                }
            }
            *value = quick(windows.at(start)?, end - start)?;
        }
        Some(())
    }

    /// The text of the field after entry `before`, and its [`head_of`]. Reading past a field's
    /// end and masking is cheaper than a branch on its length.
    #[inline(always)]
    pub fn unquoted<'s>(
        self,
        before: usize,
        may_end_row: bool,
        scratch: &'s mut Vec<u8>,
    ) -> (&'s [u8], u64)
    where
        't: 's,
    {
        let bounds = &self.ends[before..before + 2];
        let (start, mut end) = (bounds[0].wrapping_add(1) as usize, bounds[1] as usize);
        if may_end_row && end > start {
            end -= usize::from(self.text[end - 1] == b'\r');
        }
        let masked = |text: &'t [u8], word: &[u8]| {
            let word = word.try_into().map_or(0, u64::from_le_bytes);
            (
                text,
                word & ((1_u64 << (4 * text.len().min(8)) << (4 * text.len().min(8)))
                    .wrapping_sub(1)),
            )
        };
        let field = &self.text[start..end];
        if let Some(ahead) = self.text.get(start..start + 9) {
            match field {
                _ if !matches!(ahead[0], b'"' | b'=' | b' ') => return masked(field, &ahead[..8]),
                [b'"', inner @ .., b'"'] if !self.has_inner_quotes => {
                    return masked(inner, &ahead[1..]);
                }
                _ => {}
            }
        }
        let text = unquote(field, scratch);
        (text, head_of(text))
    }
}

/// A field's text without its quotes, or the `="007"` that keeps a spreadsheet off leading zeros.
pub fn unquote<'t>(field: &'t [u8], scratch: &'t mut Vec<u8>) -> &'t [u8] {
    let text = match field.trim_ascii() {
        [b'"', inner @ .., b'"'] if inner.contains(&b'"') => {
            scratch.clear();
            let mut escaped = false;
            scratch.extend(inner.iter().filter(|&&byte| {
                escaped = byte == b'"' && !escaped;
                byte != b'"' || escaped
            }));
            scratch
        }
        [b'"', inner @ .., b'"'] => inner,
        plain => plain,
    };
    match text {
        [b'=', b'"', inner @ .., b'"'] if !inner.contains(&b'"') => inner,
        _ => text,
    }
}

/// Writes a value as RFC 4180 does.
pub fn write_field(value: &[u8], delimiter: u8, output: &mut Vec<u8>) {
    if !value.iter().any(|byte| [delimiter, b'"', b'\n', b'\r'].contains(byte)) {
        return output.extend_from_slice(value);
    }
    output.push(b'"');
    for &byte in value {
        output.extend(std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 }));
    }
    output.push(b'"');
}
