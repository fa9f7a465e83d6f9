//! A fixed label or sentence, in every language.

use std::{fmt, ops::Deref};

use crate::language::{CODES, Language};

/// It reads as the language in force, so a `&Text` can be passed wherever a `&str` is expected.
#[derive(Debug)]
pub struct Text([&'static str; CODES.len()]);

impl Text {
    pub(crate) const fn new(translations: [&'static str; CODES.len()]) -> Text {
        Text(translations)
    }

    pub fn as_str(&self) -> &'static str {
        self.in_language(Language::current())
    }

    pub fn in_language(&self, language: Language) -> &'static str {
        self.0[language.index()]
    }

    /// Without this, the call would copy the reference instead of the words.
    pub fn to_owned(&self) -> String {
        self.as_str().to_owned()
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl From<&Text> for String {
    fn from(text: &Text) -> String {
        text.to_owned()
    }
}
