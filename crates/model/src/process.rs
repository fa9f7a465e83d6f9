use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::MilestoneKey;

pub const MAX_MILESTONES: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    /// What roles, statuses, targets and links call it. A rename leaves it alone.
    pub key: MilestoneKey,
    /// What the screen and the exports call it.
    pub name: String,
}

impl Milestone {
    pub fn keyed(key: &str) -> Milestone {
        Milestone { key: key.into(), name: key.to_owned() }
    }

    /// The key for a milestone named after a status or a column: `Send invoice` → `send_invoice`.
    pub fn key_for(words: &str) -> MilestoneKey {
        let lower = words.to_lowercase();
        let parts = lower.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("_").into()
    }
}

/// What a status says about a line.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Milestone(MilestoneKey),
    Cancel,
    /// Waiting ends and the sale stands.
    Closed,
    Ignore,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Process {
    pub milestones: Vec<Milestone>,
    /// By the status as the files spell it. Statuses not listed are recognised by their words.
    pub statuses: BTreeMap<String, Meaning>,
    /// Keys of milestones that the files have and the process does without.
    pub left_out: BTreeSet<MilestoneKey>,
}
