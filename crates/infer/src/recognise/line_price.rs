//! Tells a figure for one unit from one for the whole line, whatever it is called.

use milepost_model::Role;
use milepost_vocabulary::ideas::*;

use super::{
    by_product::{Behaviour, behaviour, product},
    draft::Draft,
    field::Field,
    figures::{Figure, Figures},
    identities::{Start, count_agreeing, explain},
    money_names::Rank,
};

/// Whether the "price" is for the whole line: it grows with the quantity, or a total is worked out
/// from it whatever the quantity.
pub fn is_price_of_line(draft: &Draft, figures: &Figures) -> bool {
    let price = figures.holder(draft, &Role::UnitPrice).filter(|price| !price.name.any(UNIT));
    let Some((price, quantity)) = price.zip(figures.holder(draft, &Role::Quantity)) else {
        return false;
    };
    let of_product = |product| {
        behaviour(
            draft,
            figures,
            [product, &draft.fields[quantity.index], &draft.fields[price.index]],
        )
    };
    let Behaviour { compared, constant, proportional } =
        product(draft).map(of_product).unwrap_or_default();
    let free = figures.free(draft);
    let is_total = |sum: &&Figure| {
        sum.rank.is_some() && sum.name.any(TOTAL) && ignores_quantity(sum, price, quantity, &free)
    };
    let is_its_price =
        |it: &Field| is_multiple(figures, [quantity.index, it.index, price.index], draft);
    proportional * 2 > compared
        || draft
            .free()
            .filter(|it| it.name.any(UNIT) && it.name.any(PRICE | COST))
            .any(is_its_price)
        || constant * 2 <= compared
            && (divides_evenly(price, quantity)
                || price.rank.is_none() && free.iter().any(is_total))
}

/// Whether the third column is the first times the second, wherever several units were sold. The
/// second may be filled on too few rows to be the price itself.
fn is_multiple(figures: &Figures, columns: [usize; 3], draft: &Draft) -> bool {
    let [quantity, price, sum] = columns.map(|index| &draft.fields[index]);
    let holds = |row: usize| {
        let units = figures.cell(quantity, row).filter(|&units| units >= 2.0)?;
        let price = figures.cell(price, row).filter(|&price| price > 0.0)?;
        Some((figures.cell(sum, row)? / units - price).abs() < 0.0101)
    };
    let rows: Vec<bool> = (0..sum.values.cells.len()).filter_map(holds).collect();
    rows.len() >= 2 && count_agreeing(rows.len(), |at| rows[at]).is_some()
}

/// Whether each row's figure is whole cents for each of its units. Round prices divide by many
/// quantities, so it counts only if the next row's quantity mostly fails.
fn divides_evenly(figure: &Figure, quantity: &Figure) -> bool {
    let is_telling = |row: &usize| quantity.values[*row] >= 2.0 && figure.values[*row] > 0.0;
    let rows: Vec<usize> = (0..figure.values.len()).filter(is_telling).collect();
    let dividing = |shift: usize| {
        let divides = |at: &usize| {
            let cents =
                100.0 * figure.values[rows[*at]] / quantity.values[rows[(at + shift) % rows.len()]];
            (cents - cents.round()).abs() < 1e-6
        };
        (0..rows.len()).filter(divides).count()
    };
    rows.len() >= 15
        && dividing(0) == rows.len()
        && dividing(1) * 3 <= rows.len() * 2
        && dividing(7) * 3 <= rows.len() * 2
}

/// Whether a figure beside the price is another price. Most lines may be for one unit, so only the
/// others can tell. A clearly named sum is believed, unless the price is called one too.
pub fn is_for_one_unit(figure: &Figure, price: &Figure, quantity: &Figure) -> bool {
    if figure.rank > Some(Rank::Vague) && price.rank.is_none() {
        return false;
    }
    let (mut rows, mut like_price) = (0, 0);
    for (row, units) in quantity.values.iter().enumerate().filter(|it| *it.1 >= 2.0) {
        let times = figure.values[row] / price.values[row];
        rows += usize::from(times > 0.0);
        like_price += usize::from(times > 0.0 && times < units.sqrt());
    }
    like_price * 2 > rows || rows == 0 && figure.rank.is_none() && figure.name.any(PRICE)
}

/// Whether `sum` is worked out from the price alone, and not from price × quantity.
pub fn ignores_quantity(
    sum: &Figure,
    price: &Figure,
    quantity: &Figure,
    others: &[&Figure],
) -> bool {
    let mut start = Start::of(price, Some(quantity));
    let for_one = start.values.iter_mut().zip(&quantity.values).filter(|it| *it.1 == 1.0);
    for_one.for_each(|it| *it.0 = f64::NAN);
    quantity.nonzero().filter(|&units| units != 1.0).count() >= 2
        && explain(&start, sum, others).is_some()
}
