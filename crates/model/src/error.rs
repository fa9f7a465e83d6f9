use std::fmt;

/// Text that isn't the plain spelling of a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ParseError {
    NotADay,
    NotAMonth,
    NotANumber,
}

/// The pattern that was expected, which a JSON parser puts into its own message.
impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ParseError::NotADay => "YYYY-MM-DD",
            ParseError::NotAMonth => "YYYY-MM",
            ParseError::NotANumber => "0.00",
        })
    }
}

/// Stores a value as its `Display` text, which JSON can't round and people can edit. Where no one
/// reads it, its number is quicker.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match serializer.is_human_readable() {
                    true => serializer.collect_str(self),
                    false => self.0.serialize(serializer),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if !deserializer.is_human_readable() {
                    return serde::Deserialize::deserialize(deserializer).map(Self);
                }
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(|pattern: $crate::error::ParseError| {
                    let found = serde::de::Unexpected::Str(&text);
                    serde::de::Error::invalid_value(found, &pattern.to_string().as_str())
                })
            }
        }
    };
}
pub(crate) use serde_as_text;
