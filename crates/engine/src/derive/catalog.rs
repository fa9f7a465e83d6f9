//! What queries need to know of the files, besides their lines.

use std::sync::Arc;

use milepost_model::{Decimal, Kind, inventory::RowTally};
use milepost_store::texts::Texts;
use serde::{Deserialize, Serialize};

use super::{
    facts::{Attribute, Facts, Sheet, slot},
    ledger::Ledger,
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Catalog {
    pub orders: Arc<Texts>,
    pub line_numbers: Arc<Texts>,
    /// By dimension.
    pub members: Vec<Arc<Texts>>,
    pub attributes: Vec<Attribute>,
    /// For each source, in their order.
    pub row_tallies: Vec<RowTally>,
    pub repeated_money: Decimal,
    pub money_set_aside: Decimal,
    /// A bit for each slot before the attributes that some file of orders or sales has.
    slots: u32,
}

impl Catalog {
    pub(super) fn of(facts: &Facts, ledger: &Ledger) -> Catalog {
        let texts = |at: usize| facts.texts_in(at).clone();
        let is_filled =
            |at: &usize| facts.sheets.iter().any(|it| it.kind != Kind::Lookup && it.has(*at));
        Catalog {
            orders: texts(slot::ORDER),
            line_numbers: texts(slot::LINE),
            members: (slot::PRODUCT..).take(facts.dimension_count()).map(texts).collect(),
            attributes: facts.attributes.clone(),
            row_tallies: facts.sheets.iter().zip(&ledger.rows).map(tally).collect(),
            repeated_money: Decimal(ledger.repeated),
            money_set_aside: Decimal(ledger.set_aside),
            slots: (0..slot::ATTRIBUTES).filter(is_filled).map(|at| 1 << at).sum(),
        }
    }

    pub fn any_file_has(&self, slot: usize) -> bool {
        self.slots >> slot & 1 == 1
    }
}

/// `later` is what became of the rows that the reader could use.
fn tally((sheet, later): (&Sheet, &RowTally)) -> RowTally {
    let read = sheet.table.rows;
    match sheet.kind {
        _ if sheet.table.mapping.is_unused() => {
            RowTally { used: 0, skipped: read.skipped + read.used, ..read }
        }
        Kind::Lookup => read,
        _ => RowTally {
            read: read.read,
            used: later.used,
            repeats: later.repeats,
            skipped: read.skipped + later.skipped,
            set_aside: read.used + read.set_aside - later.used - later.repeats - later.skipped,
        },
    }
}
