use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

use crate::texts::{Texts, head_of};

/// Gives each distinct text a code, counting from 0, which is the empty text.
///
/// It has its own open-addressed table, because a general hash map can neither look up a short
/// text by one word nor fetch ahead, and nearly every cell passes through here.
#[derive(Debug, Clone)]
pub struct Dictionary {
    texts: Texts,
    /// A power of two of them, at most 5/8 in use. A free one is all zeros.
    slots: Vec<Slot>,
}

#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Slot {
    fingerprint: u64,
    code: u32,
}

/// Past this many slots, a lookup is likely to miss the processor's cache.
const CACHED_SLOTS: usize = 1 << 17;
const FETCHED_AHEAD: usize = 64;

impl Default for Dictionary {
    fn default() -> Dictionary {
        let mut texts = Texts::default();
        texts.push(b"");
        Dictionary { texts, slots: vec![Slot::default(); 256] }
    }
}

impl Dictionary {
    /// Each text keeps its index as its code, even if a damaged workspace lists it twice.
    pub fn with_codes_of(texts: &Texts) -> Dictionary {
        let mut dictionary = Dictionary::default();
        dictionary.codes(texts);
        if dictionary.texts.len() < texts.len() {
            dictionary = Dictionary::default();
            for (code, text) in (1..texts.len()).map(|code| (code, texts.bytes(code))) {
                if dictionary.code(text) as usize != code {
                    dictionary.list(text);
                }
            }
        }
        dictionary
    }

    /// As if each text after the first, which is the empty one, had been [listed](Dictionary::list).
    pub fn listing(texts: Texts) -> Dictionary {
        Dictionary { texts, ..Dictionary::default() }
    }

    #[inline]
    pub fn code(&mut self, text: &[u8]) -> u32 {
        self.code_by(text, fingerprint(head_of(text), text))
    }

    pub fn find(&self, text: &[u8]) -> Option<u32> {
        self.find_by(text, fingerprint(head_of(text), text)).ok()
    }

    /// Finds a text of up to seven bytes that `word` starts with.
    #[inline(always)]
    pub fn find_short(&self, word: u64, length: usize) -> Option<u32> {
        let head = (length < 8).then(|| word & ((1 << (8 * length)) - 1))?;
        self.find_by(&[], head | (length as u64) << 56).ok()
    }

    /// The code of a text whose [`head_of`] is known. `admit` vets the text only if it is new.
    #[inline(always)]
    pub fn code_if(&mut self, head: u64, text: &[u8], admit: impl FnOnce() -> bool) -> Option<u32> {
        let print = fingerprint(head, text);
        match self.find_by(text, print) {
            Ok(code) => Some(code),
            Err(free) => admit().then(|| self.insert(text, print, free)),
        }
    }

    /// Gives a text a new code whether or not it has one, and so can't be found again.
    #[inline]
    pub fn list(&mut self, text: &[u8]) -> u32 {
        self.texts.push(text);
        self.texts.len() as u32 - 1
    }

    /// The code of the text that was added last, if this is it again.
    #[inline(always)]
    pub fn code_if_last(&self, text: &[u8]) -> Option<u32> {
        let code = self.texts.len() - 1;
        let last = self.texts.bytes(code);
        let is_same = match text.len() {
            8.. => are_equal(last, text),
            length => last.len() == length && head_of(last) == head_of(text),
        };
        is_same.then_some(code as u32)
    }

    /// The code here of each of `texts`, which are added if new.
    pub fn codes(&mut self, texts: &Texts) -> Vec<u32> {
        let mut codes = Vec::with_capacity(texts.len());
        let mut prints = Vec::with_capacity(FETCHED_AHEAD);
        for start in (0..texts.len()).step_by(FETCHED_AHEAD) {
            let run = start..texts.len().min(start + FETCHED_AHEAD);
            prints.clear();
            prints.extend(
                run.clone().map(|at| fingerprint(head_of(texts.bytes(at)), texts.bytes(at))),
            );
            if self.slots.len() > CACHED_SLOTS {
                self.fetch_ahead(&prints);
            }
            codes.extend(run.zip(&prints).map(|(at, &print)| self.code_by(texts.bytes(at), print)));
        }
        codes
    }

    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    pub fn into_texts(mut self) -> Texts {
        self.texts.shrink_to_fit();
        self.texts
    }

    pub fn take_texts(&mut self) -> Texts {
        std::mem::take(self).texts
    }

    #[inline(always)]
    fn code_by(&mut self, text: &[u8], print: u64) -> u32 {
        self.find_by(text, print).unwrap_or_else(|free| self.insert(text, print, free))
    }

    #[inline(always)]
    fn home(&self, print: u64) -> usize {
        ((print ^ print >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize
            & (self.slots.len() - 1)
    }

    /// Fails with the free slot where the text belongs. The empty text matches any free slot.
    #[inline(always)]
    fn find_by(&self, text: &[u8], print: u64) -> Result<u32, usize> {
        let mut at = self.home(print);
        loop {
            let Slot { fingerprint, code } = self.slots[at];
            if fingerprint == print
                && (text.len() < 8 || are_equal(self.texts.bytes(code as usize), text))
            {
                return Ok(code);
            } else if fingerprint == 0 {
                return Err(at);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    fn insert(&mut self, text: &[u8], fingerprint: u64, free: usize) -> u32 {
        let code = self.texts.len() as u32;
        self.texts.push(text);
        self.slots[free] = Slot { fingerprint, code };
        // Small tables stay sparse, as a collision there costs more than the room does.
        let eighths = if self.slots.len() < CACHED_SLOTS { 2 } else { 5 };
        if self.texts.len() * 8 > self.slots.len() * eighths {
            self.grow();
        }
        code
    }

    fn grow(&mut self) {
        let size = self.slots.len() * if self.slots.len() < CACHED_SLOTS / 2 { 4 } else { 2 };
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); size]);
        for slot in old.into_iter().filter(|slot| slot.code != 0) {
            let mut at = self.home(slot.fingerprint);
            while self.slots[at].code != 0 {
                at = (at + 1) & (size - 1);
            }
            self.slots[at] = slot;
        }
    }

    /// Reads what these lookups will read, in loops without branches, so that their cache misses
    /// overlap instead of queueing. Wasm has no prefetch instruction.
    fn fetch_ahead(&self, prints: &[u64]) {
        let mut found = [0; FETCHED_AHEAD];
        for (code, &print) in found.iter_mut().zip(prints) {
            let (home, last) = (self.home(print), self.slots.len() - 1);
            let [first, second] = [home, (home + 1) & last].map(|at| self.slots[at]);
            let is_long = (print >> 63) as u32;
            *code = if { first.fingerprint } == print { first.code } else { second.code } * is_long;
        }
        let ends = found.map(|code| self.texts.ends[code as usize] as usize);
        let byte = |at: usize| self.texts.bytes.get(at).copied().unwrap_or(0);
        std::hint::black_box(
            ends.iter().fold(0, |all, &end| {
                all ^ byte(end.saturating_sub(1)) ^ byte(end.saturating_sub(32))
            }),
        );
    }
}

/// For a `text` of eight bytes or more. In wasm, `==` compares a byte at a time.
#[inline(always)]
fn are_equal(known: &[u8], text: &[u8]) -> bool {
    let word = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes);
    let pairs = known.as_chunks().0.iter().zip(text.as_chunks().0);
    known.len() == text.len()
        && known.last_chunk().map(word) == text.last_chunk().map(word)
        && pairs.fold(0, |differing, (a, b)| differing | word(a) ^ word(b)) == 0
}

/// Text of up to seven bytes is its own fingerprint, so most keys are never compared bytewise.
#[inline(always)]
fn fingerprint(head: u64, text: &[u8]) -> u64 {
    if text.len() < 8 {
        return head | (text.len() as u64) << 56;
    }
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(text);
    hasher.finish() | 1 << 63
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn texts_keep_their_codes_though_they_recur(words in prop::collection::vec("[ab]{0,2}", 0..20)) {
            let mut texts = Dictionary::default().into_texts();
            words.iter().for_each(|word| texts.push(word.as_bytes()));
            prop_assert_eq!(Dictionary::with_codes_of(&texts).into_texts(), texts);
        }

        #[test]
        fn codes_are_equal_exactly_when_texts_are(words in prop::collection::vec("[a\0]{0,10}", 0..99)) {
            let mut dictionary = Dictionary::default();
            let codes: Vec<u32> = words.iter().map(|word| dictionary.code(word.as_bytes())).collect();
            for (word, &code) in words.iter().zip(&codes) {
                prop_assert_eq!(dictionary.texts().get(code as usize), word);
                prop_assert_eq!(dictionary.find(word.as_bytes()), Some(code));
            }
        }
    }
}
