//! The month's pack: what its author chooses, and the engine's answers that it is made from.

use serde::{Deserialize, Serialize};

use crate::{
    DateOrder, Day, Query,
    inventory::Inventory,
    query::Dimension,
    report::{
        Member, View, balances::Balances, causes::Causes, forecast::Forecast, overview::Overview,
        quality::MoneyTally,
    },
};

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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PackFormat {
    #[default]
    Html,
    Xlsx,
}

impl PackFormat {
    pub const ALL: [PackFormat; 2] = [PackFormat::Html, PackFormat::Xlsx];

    pub fn extension(self) -> &'static str {
        match self {
            PackFormat::Html => "html",
            PackFormat::Xlsx => "xlsx",
        }
    }
}

/// One pack that is asked for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PackRequest {
    pub query: Query,
    /// It is about one period, so it is never stored, and can't turn up in a later pack or a link.
    pub commentary: String,
    pub format: PackFormat,
    /// `None` where the pack is written by the program that asks for it.
    pub reader: Option<Reader>,
}

/// The page's language, and how its region writes figures, for the worker that writes the pack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reader {
    /// Such as `zh`.
    pub language: String,
    pub group_mark: char,
    pub decimal_mark: char,
    pub group_size: usize,
    pub date_order: DateOrder,
}

/// Everything that one pack says, before it is put into words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PackFigures {
    pub request: PackRequest,
    pub choices: PackChoices,
    pub inventory: Inventory,
    pub as_of: Day,
    /// The query's filters, with the names of their values.
    pub filters: Vec<(Dimension, Vec<Member>)>,
    pub overview: Overview,
    pub causes: Causes,
    /// By order. `None` where the process has fewer than two milestones.
    pub forecast: Option<Forecast>,
    /// By month, up to the period's last, with the budget.
    pub balances: Balances,
    pub sections: Vec<SectionFigures>,
    pub money: MoneyTally,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SectionFigures {
    pub choice: SectionChoice,
    /// The chosen grouping, or the view's if the files lack that one.
    pub group: Dimension,
    /// What is about the period, by group.
    pub period: Option<View>,
    /// What runs over the months.
    pub history: Option<View>,
}
