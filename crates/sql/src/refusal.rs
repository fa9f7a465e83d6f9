//! A [`ScriptError`] as an error that prints itself.

use std::fmt;

use milepost_model::script::ScriptError;

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The settings lack something that inspecting a sample of the table may add.
    Missing(ScriptError),
    /// The settings or the names have to be changed.
    Unusable(ScriptError),
}

impl Refusal {
    pub fn cause(&self) -> &ScriptError {
        let (Refusal::Missing(cause) | Refusal::Unusable(cause)) = self;
        cause
    }
}

impl From<ScriptError> for Refusal {
    fn from(cause: ScriptError) -> Refusal {
        use ScriptError::{NoColumns, NoEntryDate, NoMapping, NoProcess};
        match cause {
            NoMapping | NoColumns { .. } | NoEntryDate | NoProcess => Refusal::Missing(cause),
            _ => Refusal::Unusable(cause),
        }
    }
}

/// Like other errors, it leaves the last full stop to whoever shows it.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(milepost_words::script::error(self.cause()).trim_end_matches('.'))
    }
}

impl std::error::Error for Refusal {}
