//! Bytes → text, in any encoding.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Outcome, lines::Input, probe, read};
use crate::{
    ReadError,
    format::{Layout, Slice},
    sink::Sink,
};

fn detect(bytes: &[u8]) -> &'static Encoding {
    let telling = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + (64 << 10));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..telling], false);
    detector.guess(None, Utf8Detection::Allow)
}

/// `size` is given where the text can be read from any offset.
pub fn probe(stream: &mut dyn Read, size: Option<u64>) -> Result<Layout, ReadError> {
    let head = probe::head(stream)?;
    let encoding = Encoding::for_bom(&head).map_or_else(|| detect(&head), |bom| bom.0);
    let (text, size) = (
        encoding.decode_with_bom_removal(&head).0,
        size.filter(|_| encoding.is_ascii_compatible()),
    );
    probe::layout(&head, &text, encoding.name(), size)
}

pub async fn read(
    input: Input<'_>,
    layout: &Layout,
    slice: Slice,
    sink: &mut Sink<'_>,
) -> Result<Outcome, ReadError> {
    let mut encoding = Encoding::for_label(layout.dialect.encoding.as_bytes()).unwrap_or(UTF_8);
    let mut decoded;
    let input = if encoding.is_ascii_compatible() {
        Input { stream: input.stream, source: input.source }
    } else {
        decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(std::mem::replace(&mut encoding, UTF_8)))
            .build_with_buffer(input.stream, vec![0; 1 << 20])?;
        Input { stream: &mut decoded, source: None }
    };
    read::rows(input, layout, slice, sink, &|block| match encoding
        .decode_without_bom_handling(block)
    {
        (_, true) if layout.dialect.encoding_unproved => Err(Some(detect(block).name())),
        (text, _) => Ok(text),
    })
    .await
}
