//! What a locale's name says.

/// The country code in a language tag: `gb` in `en-GB`, `tw` in `zh-Hant-TW`.
pub fn region_of(tag: &str) -> Option<String> {
    tag.split('-').skip(1).find(|part| part.len() == 2).map(str::to_ascii_lowercase)
}
