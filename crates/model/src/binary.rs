//! Writes `postcard`, for what only this build of Milepost reads.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// `bytes`, and then the value.
pub fn appended(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    postcard::serialize_with_flavor(value, Room(bytes)).expect("plain data")
}

/// The library's own way to fill a given vector goes a byte at a time.
struct Room(Vec<u8>);

// Inlined into every field, these would add kilobytes to the first download.
impl Flavor for Room {
    type Output = Vec<u8>;

    #[inline(never)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(never)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}
