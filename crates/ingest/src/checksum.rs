//! The CRC-32 of zip.

use std::sync::LazyLock;

use crc::{CRC_32_ISO_HDLC, Crc, Digest, Table};

/// Its tables are worked out on first use, as they would add 16 kB to the page's download.
static ZIP: LazyLock<Crc<u32, Table<16>>> =
    LazyLock::new(|| Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC));

pub fn of(bytes: &[u8]) -> u32 {
    ZIP.checksum(bytes)
}

pub fn start() -> Digest<'static, u32, Table<16>> {
    ZIP.digest()
}
