//! The dimensions that are read from the lines' statuses. Their indexes follow the catalog's.

use std::sync::Arc;

use milepost_model::query::Dimension;
use milepost_store::texts::Texts;

use super::Dataset;
use crate::{build::trails::Traced, pause::at_once, trail::Horizon};

impl Dataset {
    /// Gives the blocks their trails, unless they have them. That takes a pass over every row.
    /// `None` where lines have no paths, or where the rows are still unread.
    pub async fn traced_in_stretches(&self) -> Option<&Traced> {
        let catalog = &self.catalog.statuses;
        let lineage = self.lineage().ok().filter(|_| !catalog.dimensions.is_empty())?;
        if self.traced.get().is_none() {
            let blocks = [&self.blocks[..], &self.unallocated];
            drop(
                self.traced.set(Traced::from_rows(lineage, catalog, blocks, self.horizon()).await),
            );
        }
        self.traced.get()
    }

    pub fn traced(&self) -> Option<&Traced> {
        at_once(self.traced_in_stretches())
    }

    /// All that lines can be filtered and grouped by: the columns, and then the statuses.
    pub fn dimensions_with_hindsight(&self) -> Vec<Dimension> {
        [&self.dimensions()[..], &self.catalog.statuses.dimensions].concat()
    }

    pub fn horizon(&self) -> Horizon {
        Horizon { latest: self.default_as_of, today: self.today }
    }

    /// Nobody has such an index before the trails are there to be read.
    pub(super) fn traced_index(&self, dimension: &Dimension) -> Option<usize> {
        let nth = self.catalog.statuses.dimensions.iter().position(|it| it == dimension)?;
        self.traced().map(|_| self.catalog.members.len() + nth)
    }

    pub(super) fn traced_texts(&self, dimension: usize) -> &Arc<Texts> {
        let traced = self.traced.get().expect("the index came with the trails");
        &traced.members[dimension - self.catalog.members.len()]
    }
}
