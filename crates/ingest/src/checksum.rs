//! The CRC-32 of zip.

pub use crc32fast::Hasher;

pub fn of(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

/// For content that comes in pieces.
pub fn start() -> Hasher {
    Hasher::new()
}
