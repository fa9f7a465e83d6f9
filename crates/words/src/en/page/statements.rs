//! Sales beside the budget, and bridged to the ledger.

use milepost_model::{Decimal, Month, query::Dimension, report::statements::Withheld};

use super::{format, nouns};
use crate::en::months;

pub const WHAT_A_ROW_IS: &str =
    "Its figures are set beside the sales on Balances, and add nothing to them.";
pub const ONLY_AMOUNTS: &str = "This compares amounts. Choose Amount to see it.";

pub const AGAINST_BUDGET: &str = "Sales against the budget";
pub const BUDGET_NOTE: &str = "Both accumulate as balances do, over the months that have a budget.";
pub const WHOLE_BUDGET: &str = "The shaded period is unfinished, and its budget counts whole.";
pub const ACTUAL: &str = "Actual";
pub const BUDGET: &str = "Budget";
pub const VARIANCE: &str = "Variance";
pub const VARIANCE_PERCENT: &str = "Variance %";
pub const PERIOD: &str = "Period";

pub fn variance_title(dimension: Option<&Dimension>) -> String {
    dimension.map_or("Variance".into(), |it| format!("Variance by {}", nouns::group(it)))
}

pub fn variance_note((first, last): (Month, Month)) -> String {
    format!("For {}, the largest difference first.", months(first, last))
}

pub fn budget_withheld(why: &Withheld) -> String {
    match why {
        Withheld::NotSplitBy(it) => {
            format!("The budget isn't split by {}. Remove that filter to see it.", nouns::group(it))
        }
        Withheld::OtherMonths => "The budget has none of these months.".into(),
    }
}

pub const BRIDGE: &str = "From sales to the ledger";
pub const STEP: &str = "Step";
/// In the order of a bridge's fields.
pub const STEPS: [&str; 6] =
    ["Sales", "Cut-off", "Cancellations", "Undated lines", "Unexplained", "Ledger"];
pub const KEEPS_CANCELLED: &str = "It seems not to reverse cancellations.";
pub const UNDATED_IN_TOTAL: &str = "Lines with no date are in the total alone.";

pub fn booked_at(milestone: Option<&str>) -> String {
    match milestone {
        Some(name) => format!("The ledger fits best if it books a sale at \"{name}\"."),
        None => "The ledger fits best if it books a sale when these figures do.".into(),
    }
}

pub fn ledger_withheld(why: &Withheld) -> String {
    match why {
        Withheld::NotSplitBy(it) => {
            format!("The ledger isn't split by {}. Remove that filter to see it.", nouns::group(it))
        }
        Withheld::OtherMonths => "The ledger has none of these months.".into(),
    }
}

pub fn opening(balance: &Result<Decimal, Withheld>) -> String {
    match balance {
        Ok(balance) => {
            format!("Balances start from an opening balance of {}.", format::money(*balance))
        }
        Err(Withheld::NotSplitBy(it)) => {
            format!("Opening balances are left out, as they aren't split by {}.", nouns::group(it))
        }
        Err(Withheld::OtherMonths) => String::new(),
    }
}
