//! Prices that are for one piece, where the quantity counts packs of them.

use milepost_model::{Form, Role};

use super::{
    draft::Draft, field::Field, figures::Figures, identities::count_agreeing, money_names::Rank,
};

const COMPARED_ROWS: usize = 100;

/// Where a sum is quantity × pieces in a pack × price, the price alone gives no line's value.
pub fn drop_price_of_piece(draft: &mut Draft, figures: &Figures) {
    let factors = draft.holder(&Role::Quantity).zip(draft.holder(&Role::UnitPrice));
    let Some((quantity, price)) = factors else { return };
    let explains = |sum: &Field, pack: &Field| {
        let priced = |row: usize| {
            let [size, packs, price, sum] =
                [pack, quantity, price, sum].map(|field| figures.cell(field, row));
            Some((sum?, packs? * size.filter(|&size| size > 1.0)?, price?))
        };
        let rows: Vec<_> =
            (0..sum.values.cells.len().min(COMPARED_ROWS)).filter_map(priced).collect();
        // The price of a piece is rounded to the cent.
        let holds = |at: usize| {
            let (sum, pieces, price) = rows[at];
            sum > 0.0 && (sum / pieces - price).abs() < 0.0051
        };
        rows.len() >= 5 && count_agreeing(rows.len(), holds).is_some()
    };
    let is_per_piece =
        (figures.free(draft).iter().filter(|it| it.rank >= Some(Rank::Gross))).any(|sum| {
            let mut packs = draft.free().filter(|it| it.values.are_integers());
            packs.any(|pack| explains(&draft.fields[sum.index], pack))
        });
    if is_per_piece {
        let index = price.index;
        draft.fields[index].role = Some((Role::Rate, Form::Value));
    }
}
