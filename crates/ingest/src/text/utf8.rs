//! Text that is UTF-8, for a reader that has to be a small download: the tables of the other
//! encodings weigh 200 kB.

use std::io::Read;

use super::{
    lines::Input,
    probe::Head,
    read::{self, Outcome},
};
use crate::{
    ReadError,
    dialect::EncodingChoice,
    format::{Layout, Slice},
    sample::Depth,
    sink::Sink,
};

pub const NAME: &str = "UTF-8";

/// `None` if it is in another encoding.
pub fn probe(
    stream: &mut dyn Read,
    size: u64,
    choice: &EncodingChoice,
    depth: Depth,
) -> Result<Option<Layout>, ReadError> {
    let head = Head::read(stream, depth)?;
    if !head.is_utf8() {
        return Ok(None);
    }
    let text = String::from_utf8_lossy(&head.bytes);
    head.layout(text.trim_start_matches('\u{feff}'), NAME, choice, Some(size)).map(Some)
}

pub async fn read(
    input: Input<'_>,
    layout: &Layout,
    slice: Slice,
    sink: &mut Sink<'_>,
) -> Result<Outcome, ReadError> {
    read::rows(input, layout, slice, sink, &|block| match simdutf8::basic::from_utf8(block) {
        Ok(text) => Ok(text.into()),
        Err(_) if layout.dialect.encoding_unproved => Err(None),
        Err(_) => Ok(String::from_utf8_lossy(block)),
    })
    .await
}
