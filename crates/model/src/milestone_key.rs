//! The name by which settings and links refer to a milestone.

use std::{borrow::Borrow, fmt, ops::Deref};

use serde::{Deserialize, Serialize};

/// It stays the same when the user renames the milestone, so it must never be mixed up with a name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MilestoneKey(String);

impl MilestoneKey {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for MilestoneKey {
    fn from(key: &str) -> MilestoneKey {
        MilestoneKey(key.to_owned())
    }
}

impl From<String> for MilestoneKey {
    fn from(key: String) -> MilestoneKey {
        MilestoneKey(key)
    }
}

impl Deref for MilestoneKey {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for MilestoneKey {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for MilestoneKey {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl PartialEq<&str> for MilestoneKey {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for MilestoneKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
