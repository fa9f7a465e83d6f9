//! A look at a workspace before its rows are read.

use milepost_model::{inventory::Inventory, keeping::Arrival};

use super::{Handed, Progress, Session};
use crate::{
    QueryError, Readers, Viewer,
    load::restored,
    workspace::{self, Restored, lines},
};

/// Shows what the session will once the workspace is added, except for timelines and the exports of
/// problems. Its own session has no rows, so nothing may save or change it.
pub struct Preview<F>(Session<F>);

impl<F: Clone> Preview<F> {
    pub fn inventory(&self) -> Inventory {
        self.0.inventory()
    }

    pub fn viewer(&self) -> Result<Viewer<'_>, QueryError> {
        self.0.viewer()
    }
}

impl<F: Clone> Session<F> {
    /// For an empty session that is handed one workspace, if its stored lines still hold.
    pub async fn preview<R: Readers<File = F>>(
        &self,
        readers: &R,
        handed: &Handed<F>,
        progress: Progress<'_>,
    ) -> Option<Preview<F>> {
        let workspace = handed.lone_workspace().filter(|_| self.entries.is_empty())?;
        let meter = self.meter(lines::size_in(&workspace.1), progress);
        let in_force = (&self.settings, self.today);
        let (Restored { mut entries, settings, view, .. }, derived) =
            workspace::restore_lines(readers, workspace, in_force, self.next_id, &meter).await?;
        restored::sort(&mut entries);
        let arrival = Arrival { view, changes: None };
        Some(Preview(Session {
            entries,
            derived,
            arrival,
            ..Session::new(self.today, settings, None)
        }))
    }
}
