use serde::{Deserialize, Serialize};

use crate::Decimal;

/// Some lines and what they are worth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub lines: u64,
    pub amount: Decimal,
}
