use milepost_model::reading::{Codec, Unsupported};
use serde::{Deserialize, Serialize};

use crate::ReadError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum FormatKind {
    Text,
    Arrow,
    Parquet,
    Workbook,
}

/// How much of a file tells its format: the first header of a tar.
pub const HEAD_BYTES: usize = 512;
pub const ZIP: &[u8] = b"PK\x03\x04";
pub const GZIP: &[u8] = b"\x1f\x8b";

/// Tells a format by its first bytes, whatever the file is called.
pub fn format_of(head: &[u8]) -> Result<FormatKind, ReadError> {
    const SIGNATURES: [(&[u8], Result<FormatKind, Unsupported>); 17] = [
        (b"ARROW1", Ok(FormatKind::Arrow)),
        (b"\xff\xff\xff\xff", Ok(FormatKind::Arrow)),
        (b"PAR1", Ok(FormatKind::Parquet)),
        (ZIP, Ok(FormatKind::Workbook)),
        (b"\xd0\xcf\x11\xe0", Ok(FormatKind::Workbook)),
        (b"FEA1", Err(Unsupported::Feather1)),
        (b"%PDF", Err(Unsupported::Pdf)),
        (b"\x89PNG", Err(Unsupported::Image)),
        (b"\xff\xd8\xff", Err(Unsupported::Image)),
        (b"7z\xbc\xaf", Err(Unsupported::SevenZip)),
        (b"Rar!", Err(Unsupported::Rar)),
        (b"\xfd7zXZ", Err(Unsupported::Compression(Codec::Xz))),
        (b"\x28\xb5\x2f\xfd", Err(Unsupported::Compression(Codec::Zstd))),
        (b"BZh9", Err(Unsupported::Compression(Codec::Bzip2))),
        (b"Obj\x01", Err(Unsupported::Avro)),
        (b"SQLite format", Err(Unsupported::Sqlite)),
        (b"-- MySQL dump", Err(Unsupported::SqlScript)),
    ];
    // A tar starts with a file's name, which could spell any signature.
    if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) && head.contains(&0) {
        return Err(ReadError::Unsupported(Unsupported::Tar));
    }
    let known = SIGNATURES.iter().find(|(magic, _)| head.starts_with(magic)).map(|known| known.1);
    let text = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start();
    let after = text.get(1..).unwrap_or_default().trim_ascii_start().first();
    let kind = known.unwrap_or(match (head, text.first(), after) {
        // Arrow streams from before 2019 start with a bare length and a small offset.
        ([_, _, 0, 0, 1..=64, 0, 0, 0, ..], ..) => Ok(FormatKind::Arrow),
        (_, Some(b'<'), Some(b'?' | b'!' | b'h' | b'H' | b't' | b'T')) => {
            Err(Unsupported::HtmlOrXml)
        }
        (_, Some(b'{'), Some(b'"')) | (_, Some(b'['), Some(b'{')) => Err(Unsupported::Json),
        _ => Ok(FormatKind::Text),
    });
    kind.map_err(ReadError::Unsupported)
}
