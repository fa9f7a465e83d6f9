//! Where no file says what a line was worth, a product list's prices do.

use milepost_model::{Kind, plan::Slot};
use milepost_stage::{Stage, StagedFile};

/// The index of the newest price list, if the lines need one.
pub fn list_to_lend(stage: &Stage) -> Option<usize> {
    let has_priced_lines = |file: &StagedFile| {
        file.has_orders()
            && file.has(Slot::PRODUCT)
            && [Slot::AMOUNT, Slot::GROSS, Slot::PRICE].iter().any(|&slot| file.has(slot))
    };
    let lists = (stage.files.iter().enumerate())
        .filter(|(_, file)| file.kind == Kind::Lookup && file.has(Slot::PRICE));
    let (newest, _) = lists.max_by_key(|(_, file)| file.recency)?;
    (!stage.files.iter().any(has_priced_lines)).then_some(newest)
}
