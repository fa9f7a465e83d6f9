//! What a pack says, in order.

use crate::{cell::Cell, table::Table};

pub struct Document {
    pub title: String,
    pub period: String,
    /// The as-of date, the currency and the filters.
    pub scope: String,
    /// What a reader must know before trusting any figure.
    pub warnings: Vec<String>,
    /// By paragraph.
    pub commentary: Vec<String>,
    pub headlines: Vec<Headline>,
    /// The rest of the first page.
    pub briefs: Vec<Brief>,
    pub sections: Vec<Section>,
    /// Each term, and what it means.
    pub definitions: Vec<(String, String)>,
    pub tie_out: Section,
}

pub struct Headline {
    pub name: String,
    pub figure: Cell,
    /// Follows the figure, as `days` does.
    pub unit: String,
    pub earlier: Option<Earlier>,
    pub note: String,
    /// By month, up to the period's last.
    pub trend: Vec<Option<f64>>,
    /// How many of the last months in `trend` the figure is about.
    pub own_months: usize,
}

/// What a headline figure is compared with.
pub struct Earlier {
    pub period: String,
    pub figure: Cell,
    pub change: Cell,
}

/// A few lines of the first page.
pub struct Brief {
    pub title: String,
    /// Each with the words that lead it, if it has any.
    pub points: Vec<(Option<String>, String)>,
    pub table: Option<Table>,
}

pub struct Section {
    pub title: String,
    /// What its figures come to, in a sentence or two.
    pub message: String,
    pub tables: Vec<Table>,
}
