//! The month's pack: the request for one, and the engine's answers that it is made from.

use serde::{Deserialize, Serialize};

pub use crate::pack_choices::{PackChoices, SectionChoice, SectionKind};
use crate::{
    DateOrder, Day, Query,
    inventory::Inventory,
    query::Dimension,
    report::{
        Member, View, balances::Balances, causes::Causes, forecast::Forecast, overview::Overview,
        quality::MoneyTally,
    },
};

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
