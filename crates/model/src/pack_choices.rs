//! What the author of the month's pack chooses.

use serde::{Deserialize, Serialize};

use crate::query::Dimension;

/// What stays the same from one month to the next, and so is saved with the settings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PackChoices {
    /// If it is empty, the pack has its usual title.
    pub title: String,
    /// In the order in which they follow the first page.
    pub sections: Vec<SectionChoice>,
    /// Whether the orders that are most at risk are listed, with their numbers and customers.
    pub names_orders: bool,
}

impl Default for PackChoices {
    fn default() -> PackChoices {
        let usual = [
            SectionKind::Sales,
            SectionKind::Balances,
            SectionKind::Plan,
            SectionKind::Lags,
            SectionKind::OnTime,
            SectionKind::OpenOrders,
        ];
        let sections = usual.map(|kind| SectionChoice { kind, group: None }).into();
        PackChoices { title: String::new(), sections, names_orders: true }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SectionChoice {
    pub kind: SectionKind,
    /// `None` is whatever the view groups by.
    #[serde(default)]
    pub group: Option<Dimension>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SectionKind {
    Sales,
    Balances,
    /// Sales beside the budget and the ledger.
    Plan,
    /// The scorecard's Finance half.
    Backlog,
    /// The scorecard's Operations half.
    Scorecard,
    Lags,
    Causes,
    OnTime,
    OpenOrders,
    Paths,
}

impl SectionKind {
    pub const ALL: [SectionKind; 10] = [
        SectionKind::Sales,
        SectionKind::Balances,
        SectionKind::Plan,
        SectionKind::Backlog,
        SectionKind::Scorecard,
        SectionKind::Lags,
        SectionKind::Causes,
        SectionKind::OnTime,
        SectionKind::OpenOrders,
        SectionKind::Paths,
    ];

    pub fn has_groups(self) -> bool {
        !matches!(self, SectionKind::Causes | SectionKind::Paths)
    }
}
