use std::ops::{Deref, DerefMut};

/// A column's values, in room that isn't wiped between segments. Wiping would be one more pass
/// over memory that has left the cache.
#[derive(Default)]
pub struct ValueBuffer {
    room: Vec<i64>,
    count: usize,
}

impl ValueBuffer {
    /// The new values may be anything.
    pub fn grow(&mut self, by: usize) {
        self.count += by;
        self.room.resize(self.room.len().max(self.count), 0);
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }
}

impl Deref for ValueBuffer {
    type Target = [i64];

    #[inline(always)]
    fn deref(&self) -> &[i64] {
        &self.room[..self.count]
    }
}

impl DerefMut for ValueBuffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i64] {
        &mut self.room[..self.count]
    }
}
