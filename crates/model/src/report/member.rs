use serde::{Deserialize, Serialize};

/// The value of a dimension for lines that have none.
pub const UNKNOWN: &str = "(unknown)";

/// One value of a dimension.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// What a filter holds.
    pub key: String,
    /// A product's latest name, where the files give one.
    pub name: Option<String>,
}

impl Member {
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.key)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Members {
    /// Each with its lines under the query's other filters.
    pub top: Vec<(Member, u64)>,
    pub matching: u64,
}
