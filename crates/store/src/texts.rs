use serde::{Deserialize, Serialize};

/// Many strings in one allocation.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Texts {
    #[serde(with = "serde_bytes")]
    pub(crate) bytes: Vec<u8>,
    #[serde(with = "words_as_bytes")]
    pub(crate) ends: Vec<u32>,
}

/// Far quicker than one number after another.
mod words_as_bytes {
    use serde::{Deserializer, Serializer};

    pub fn serialize<S: Serializer>(words: &[u32], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(super::bytes_of(words).as_flattened())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u32>, D::Error> {
        serde_bytes::deserialize(from).map(super::words_of)
    }
}

#[inline(never)]
fn bytes_of(words: &[u32]) -> Vec<[u8; 4]> {
    words.iter().map(|word| word.to_le_bytes()).collect()
}

#[inline(never)]
pub fn words_of(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// The value of up to 18 digits.
#[inline]
pub fn whole_number(text: &[u8]) -> Option<u64> {
    let digit =
        |value: u64, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0'));
    (1..=18).contains(&text.len()).then(|| text.iter().try_fold(0, digit)).flatten()
}

impl Texts {
    #[inline]
    pub fn push(&mut self, text: &[u8]) {
        self.bytes.extend_from_slice(text);
        self.ends.push(u32::try_from(self.bytes.len()).expect("under 4 GB of distinct text"));
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn bytes(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[index] as usize]
    }

    pub fn get(&self, index: usize) -> &str {
        std::str::from_utf8(self.bytes(index)).unwrap_or("\u{fffd}")
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// All the text, and where each ends.
    pub fn as_raw(&self) -> (&[u8], &[u32]) {
        (&self.bytes, &self.ends)
    }

    /// For texts that came from outside. `None` unless the ends divide the bytes.
    pub fn from_raw(bytes: Vec<u8>, ends: Vec<u32>) -> Option<Texts> {
        let is_divided =
            ends.is_sorted() && ends.last().map_or(0, |&end| end as usize) == bytes.len();
        is_divided.then_some(Texts { bytes, ends })
    }

    pub fn heap_bytes(&self) -> usize {
        self.bytes.capacity() + self.ends.capacity() * 4
    }

    pub fn shrink_to_fit(&mut self) {
        self.bytes.shrink_to_fit();
        self.ends.shrink_to_fit();
    }
}

/// The first eight bytes as a little-endian word, filled up with zeros.
#[inline(always)]
pub fn head_of(text: &[u8]) -> u64 {
    let length = text.len();
    let four = |at: usize| u64::from(text[at..at + 4].try_into().map_or(0, u32::from_le_bytes));
    let one = |at: usize| u64::from(text[at]) << (8 * at);
    match length {
        0 => 0,
        1..4 => one(0) | one(length / 2) | one(length - 1),
        4..8 => four(0) | four(length - 4) << (8 * (length - 4)),
        _ => four(0) | four(4) << 32,
    }
}
