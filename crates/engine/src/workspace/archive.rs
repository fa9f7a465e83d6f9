//! Lays out a zip of stored entries. The caller places the content, so a browser can join blobs
//! without copying them, and the first download carries no compressor.

const VERSION_NEEDED: u16 = 20;
const UTF8_NAMES: u16 = 1 << 11;
const STORED: u16 = 0;
/// 1980-01-01, so that the same content gives the same bytes.
const DATE: u16 = 1 << 5 | 1;

#[derive(Default)]
pub struct Archive {
    directory: Vec<u8>,
    entries: u16,
    length: u64,
}

fn narrow(bytes: u64) -> Result<u32, String> {
    let fits = u32::try_from(bytes).ok().filter(|&bytes| bytes < u32::MAX);
    fits.ok_or_else(|| "it would be larger than 4 GB, the most that a workspace holds".into())
}

impl Archive {
    /// What goes before an entry's content.
    pub fn header(&mut self, name: &str, size: u64, checksum: u32) -> Result<Vec<u8>, String> {
        let (offset, size) = (narrow(self.length)?, narrow(size)?);
        let mut fields = Vec::new();
        fields.extend([VERSION_NEEDED, UTF8_NAMES, STORED, 0, DATE].map(u16::to_le_bytes).concat());
        fields.extend([checksum, size, size].map(u32::to_le_bytes).concat());
        fields.extend([name.len() as u16, 0].map(u16::to_le_bytes).concat());
        let name = name.as_bytes();
        let (made_by, no_attributes) = (VERSION_NEEDED.to_le_bytes(), [0; 10]);
        self.directory.extend(
            [b"PK\x01\x02", &made_by[..], &fields, &no_attributes, &offset.to_le_bytes(), name]
                .concat(),
        );
        let header = [b"PK\x03\x04", &fields[..], name].concat();
        self.length += header.len() as u64 + u64::from(size);
        self.entries = self.entries.checked_add(1).ok_or("it would hold too many files")?;
        Ok(header)
    }

    /// What goes after the last entry.
    pub fn finish(self) -> Result<Vec<u8>, String> {
        let counts = [0, 0, self.entries, self.entries].map(u16::to_le_bytes).concat();
        let place = [self.directory.len() as u32, narrow(self.length)?].map(u32::to_le_bytes);
        Ok([&self.directory[..], b"PK\x05\x06", &counts, &place.concat(), &[0, 0]].concat())
    }
}
