//! Which catalogue is in force.

use std::sync::atomic::{AtomicUsize, Ordering};

/// The catalogues' folders, English first.
pub(crate) const CODES: &[&str] = include!(concat!(env!("OUT_DIR"), "/codes.rs"));

static CURRENT: AtomicUsize = AtomicUsize::new(0);

/// A language that has a catalogue. The default is English.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    pub fn all() -> impl Iterator<Item = Language> {
        (0..CODES.len()).map(Language)
    }

    pub fn current() -> Language {
        Language(CURRENT.load(Ordering::Relaxed))
    }

    /// For every thread. Text that is already made stays as it is.
    pub fn make_current(self) {
        CURRENT.store(self.0, Ordering::Relaxed);
    }

    /// The language of a browser's tag or a POSIX locale, such as `zh-CN` or `zh_CN.UTF-8`.
    pub fn of_locale(locale: &str) -> Option<Language> {
        let code = locale.split(['-', '_', '.', '@']).next()?;
        CODES.iter().position(|known| known.eq_ignore_ascii_case(code)).map(Language)
    }

    /// `en`, `zh`
    pub fn code(self) -> &'static str {
        CODES[self.0]
    }

    /// Its place in [`Language::all`].
    pub fn index(self) -> usize {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_is_known_by_its_first_part() {
        let code = |locale| Language::of_locale(locale).map(Language::code);
        assert_eq!(["zh", "zh-Hans-CN", "zh_CN.UTF-8", "ZH-tw"].map(code), [Some("zh"); 4]);
        assert_eq!(code("en_GB@euro"), Some("en"));
        assert_eq!(["", "C.UTF-8", "de-DE", "zha"].map(code), [None; 4]);
        assert_eq!(Language::default().code(), "en");
    }
}
