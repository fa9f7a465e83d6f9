//! The report on screen.

use std::sync::Arc;

use milepost_model::{
    Query,
    inventory::Inventory,
    report::{Report, View},
    selection::LineSet,
};

/// A report with what it answers. Views draw from this alone, so its indexes always agree.
pub struct Shown {
    pub query: Query,
    pub inventory: Arc<Inventory>,
    pub report: Report,
}

impl Shown {
    /// A selection, such as a backlog, can hold lines where none passes the date filter.
    pub fn has_grid(&self) -> bool {
        let selected = self.query.lines.selection.set != LineSet::All;
        matches!(self.report.view, View::Orders) && (self.report.lines > 0 || selected)
    }
}
