//! What the files hold and no figure uses.

use serde::{Deserialize, Serialize};

use crate::{MilestoneKey, reading::Sheet};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum LeftOut {
    /// It is no table, or none that joins the workbook's orders.
    Sheet {
        workbook: String,
        sheet: Sheet,
    },
    /// A table that neither shares the orders' keys nor has any that they refer to.
    List {
        name: String,
    },
    /// `name` is that of the table's first file.
    Columns {
        name: String,
        columns: Vec<String>,
        why: Unused,
    },
    Milestone {
        key: MilestoneKey,
        is_over_limit: bool,
    },
    /// The settings have columns' roles, but for none of these files.
    Mappings,
}

/// Why a column isn't used.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Unused {
    /// It has no role, and is no text to group by.
    Ignored,
    /// The name of its type.
    Type(String),
    /// It has more distinct values than this.
    Crowded(u64),
}

impl LeftOut {
    /// How many things it stands for.
    pub fn count(&self) -> usize {
        if let LeftOut::Columns { columns, .. } = self { columns.len() } else { 1 }
    }
}
