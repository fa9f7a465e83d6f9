use std::sync::Arc;

use crate::packed::{NONE, Packed, Reader};

/// One column of one segment. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Field {
    values: Arc<Packed>,
    /// For text, what each of the segment's own codes is in a wider dictionary. Else empty.
    codes: Arc<[u32]>,
    /// The value, if every row is known to have the same. Rules ask each row for many fields that
    /// its file lacks, and this answers without following a pointer.
    constant: Option<i64>,
}

impl Field {
    pub fn new(values: Packed, codes: Vec<u32>) -> Field {
        Field::sharing(Arc::new(values), codes.into())
    }

    fn sharing(values: Arc<Packed>, codes: Arc<[u32]>) -> Field {
        let reader = FieldReader { values: values.reader(), codes: &codes };
        let constant = values.constant().map(|_| reader.get(0));
        Field { values, codes, constant }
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
        match self.constant {
            Some(value) => value,
            None => self.reader().get(row),
        }
    }

    /// Whether it is known to be empty in every row.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.constant == Some(NONE)
    }

    /// Appends the values of these rows.
    #[inline(never)]
    pub fn gather(&self, rows: &[u32], values: &mut Vec<i64>) {
        let reader = self.reader();
        match self.constant {
            Some(value) => values.resize(values.len() + rows.len(), value),
            None => values.extend(rows.iter().map(move |&row| reader.get(row as usize))),
        }
    }

    /// Whether `test` holds for the value of each of these rows.
    #[inline(never)]
    pub fn all_of(
        &self,
        rows: impl IntoIterator<Item = usize>,
        test: impl Fn(i64) -> bool,
    ) -> bool {
        let reader = self.reader();
        self.constant.is_some_and(&test) || rows.into_iter().all(|row| test(reader.get(row)))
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
        Field::sharing(Arc::new(self.values.reordered(rows)), self.codes.clone())
    }

    /// Like [`Field::reordered`], except that each of `patches` gives one row a value of its own.
    #[inline(never)]
    pub fn reordered_and_patched(&self, rows: &[u32], patches: &[(usize, i64)]) -> Field {
        let reader = self.values.reader();
        let stored = rows.iter().map(move |&row| reader.get(row as usize));
        if self.codes.is_empty() {
            let mut values: Vec<i64> = stored.collect();
            patches.iter().for_each(|&(row, value)| values[row] = value);
            return Field::new(Packed::new(&values), Vec::new());
        }
        // As a `u32`, `NONE` is the empty text's code.
        let mut own_codes: Vec<u32> = stored.map(|code| code as u32).collect();
        let mut codes = self.codes.to_vec();
        for &(row, code) in patches {
            own_codes[row] = codes.len() as u32;
            codes.push(code as u32);
        }
        Field::new(Packed::of_codes(&own_codes, codes.len()), codes)
    }

    /// The same text under the codes that `map` gives.
    pub fn recoded(&self, rows: usize, map: &[u32]) -> Field {
        if self.codes.is_empty() && self.is_blank() {
            return self.clone();
        }
        if self.codes.is_empty() {
            let mapped =
                |code: i64| map.get(usize::try_from(code).ok()?).filter(|&&code| code != 0);
            return Field::collect(
                self.values(rows).map(|code| mapped(code).map_or(NONE, |&c| c.into())),
            );
        }
        let codes = self.codes.iter().map(|&code| map[code as usize]).collect();
        Field::sharing(self.values.clone(), codes)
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
