use std::sync::Arc;

use crate::packed::{NONE, Packed, Reader};

/// One column of one segment. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Field {
    values: Arc<Packed>,
    /// For text, what each of the segment's own codes is in a wider dictionary. Else empty.
    codes: Arc<[u32]>,
}

impl Field {
    pub fn new(values: Packed, codes: Vec<u32>) -> Field {
        Field { values: Arc::new(values), codes: codes.into() }
    }

    pub fn blank() -> Field {
        Field::new(Packed::blank(), Vec::new())
    }

    pub fn collect(values: impl Iterator<Item = i64>) -> Field {
        Field::new(Packed::new(&values.collect::<Vec<_>>()), Vec::new())
    }

    /// A number, a stamp or a text's code; [`NONE`] if the cell is empty.
    #[inline(always)]
    pub fn get(&self, row: usize) -> i64 {
        self.reader().get(row)
    }

    #[inline(always)]
    pub fn reader(&self) -> FieldReader<'_> {
        FieldReader { values: self.values.reader(), codes: &self.codes }
    }

    pub fn values(&self, rows: usize) -> impl Iterator<Item = i64> {
        let reader = self.reader();
        (0..rows).map(move |row| reader.get(row))
    }

    pub fn reordered(&self, rows: &[u32]) -> Field {
        Field { values: Arc::new(self.values.reordered(rows)), codes: self.codes.clone() }
    }

    /// The same text under the codes that `map` gives.
    pub fn recoded(&self, rows: usize, map: &[u32]) -> Field {
        if self.codes.is_empty() {
            let mapped =
                |code: i64| map.get(usize::try_from(code).ok()?).filter(|&&code| code != 0);
            return Field::collect(
                self.values(rows).map(|code| mapped(code).map_or(NONE, |&c| c.into())),
            );
        }
        let codes = self.codes.iter().map(|&code| map[code as usize]).collect();
        Field { values: self.values.clone(), codes }
    }

    pub fn as_raw(&self) -> (&Packed, &[u32]) {
        (&self.values, &self.codes)
    }

    pub fn heap_bytes(&self) -> usize {
        self.values.heap_bytes() + self.codes.len() * 4
    }
}

/// A field with no pointer left to follow, for loops over every row.
#[derive(Clone, Copy)]
pub struct FieldReader<'a> {
    values: Reader<'a>,
    codes: &'a [u32],
}

impl FieldReader<'_> {
    #[inline(always)]
    pub fn get(&self, row: usize) -> i64 {
        let value = self.values.get(row);
        match self.codes.get(value as usize) {
            Some(0) => NONE,
            Some(&code) => code.into(),
            None => value,
        }
    }

    /// For a field of text. The empty text's code is 0.
    #[inline(always)]
    pub fn code(&self, row: usize) -> u32 {
        let value = self.values.get(row) as u32;
        self.codes.get(value as usize).copied().unwrap_or(value)
    }

    /// For a field that isn't of text.
    #[inline(always)]
    pub fn number(&self, row: usize) -> i64 {
        self.values.get(row)
    }
}
