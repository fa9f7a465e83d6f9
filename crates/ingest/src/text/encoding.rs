//! Bytes → text, in any encoding.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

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

/// Whether this is a WHATWG label, such as `utf-8`, `latin1` or `gbk`, of an encoding that is read.
pub fn is_known_encoding(label: &str) -> bool {
    Encoding::for_label_no_replacement(label.as_bytes()).is_some()
}

/// `is_last` says that the file ends with these bytes.
fn guess(bytes: &[u8], is_last: bool, region: Option<&str>) -> &'static Encoding {
    // The library takes a top-level domain, and panics on one that isn't lower-case ASCII.
    let domain = region
        .filter(|code| code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_alphabetic()))
        .map(|code| code.to_ascii_lowercase().replace("gb", "uk"));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_last);
    detector.guess(domain.as_deref().map(str::as_bytes), Utf8Detection::Allow)
}

/// `size` is given where the text can be read from any offset.
pub fn probe(
    stream: &mut dyn Read,
    size: Option<u64>,
    choice: &EncodingChoice,
    depth: Depth,
) -> Result<Layout, ReadError> {
    let head = Head::read(stream, depth)?;
    let encoding = match (Encoding::for_bom(&head.bytes), &choice.chosen) {
        (Some((marked, _)), _) => marked,
        (None, Some(label)) => Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| ReadError::UnknownEncoding { label: label.clone() })?,
        (None, None) if head.is_utf8() => UTF_8,
        (None, None) => guess(&head.bytes, head.is_whole_file, choice.region.as_deref()),
    };
    let text = encoding.decode_with_bom_removal(&head.bytes).0;
    head.layout(&text, encoding.name(), choice, size.filter(|_| encoding.is_ascii_compatible()))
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
        (_, true) if layout.dialect.encoding_unproved => {
            Err(Some(guess(block, false, layout.dialect.region.as_deref()).name()))
        }
        (text, _) => Ok(text),
    })
    .await
}
