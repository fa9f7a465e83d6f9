//! What the sampled figures prove about a column of money, whatever it is called.

use foldhash::HashMap;
use milepost_model::{Kind, Role};

use super::{draft::Draft, field::Field};
use milepost_vocabulary::ideas::*;

/// Tax and freight columns that are tried in every combination.
const MOST_EXTRAS: usize = 8;

/// Tells a figure for a whole order from one for a line.
pub struct Scope {
    pub has_lines: bool,
    /// The first row of each line, for the orders that have several.
    orders: Vec<Vec<usize>>,
    /// Unit price × quantity in each row, where the file has both.
    pub priced: Vec<Option<f64>>,
    /// The file marks its line columns, as in "Lineitem price".
    marks_lines: bool,
}

impl Scope {
    pub fn new(draft: &Draft, kind: Kind) -> Scope {
        let has_lines = draft.names_products()
            || draft.has(&Role::Line)
            || draft.has(&Role::UnitPrice) && draft.has(&Role::Quantity);
        let first_rows =
            |lines: Vec<Vec<usize>>| match draft.names_products() || kind == Kind::Events {
                true => lines.iter().map(|rows| rows[0]).collect(),
                false => lines.concat(),
            };
        let orders = draft.orders().into_iter().map(first_rows).filter(|o: &Vec<_>| o.len() > 1);
        let factors = draft.holder(&Role::UnitPrice).zip(draft.holder(&Role::Quantity));
        let priced = factors.map_or(Vec::new(), |(price, quantity)| {
            let pairs = price.values.amounts().into_iter().zip(quantity.values.amounts());
            pairs.map(|(price, quantity)| Some(price? * quantity?)).collect()
        });
        let marks_lines = factors.is_some_and(|(p, q)| p.name.any(LINE) && q.name.any(LINE));
        Scope { has_lines, orders: orders.collect(), priced, marks_lines }
    }

    pub fn is_of_order(&self, field: &Field) -> bool {
        let (name, amounts) = (&field.name, field.values.amounts());
        let (mut repeated, mut varied, mut once) = (0, 0, 0);
        for rows in &self.orders {
            let given: Vec<f64> = rows.iter().filter_map(|&row| amounts[row]).collect();
            let is_priced =
                |&row: &usize| near(self.priced.get(row).copied().flatten(), amounts[row]);
            match given[..] {
                _ if given.iter().all(|&value| value == 0.0) => {}
                _ if rows.iter().all(is_priced) => varied += 1,
                [_] => once += 1,
                _ if given.iter().all(|&value| value == given[0]) => repeated += 1,
                _ => varied += 1,
            }
        }
        if varied * 10 > repeated + once {
            return false;
        }
        if !self.has_lines || name.any(LINE | ITEM) {
            return !self.has_lines;
        }
        // Two lines may cost the same by chance, so a line's usual names need more proof.
        let needed = if name.any(TOTAL | SUBTOTAL) || !self.priced.is_empty() { 1 } else { 3 };
        let pairs = self.priced.iter().zip(&amounts).filter_map(|(p, a)| p.zip(*a));
        let far_above = pairs.filter(|(priced, amount)| *amount > priced * 1.5).count();
        repeated + once >= needed
            || self.marks_lines && name.any(TOTAL | SUBTOTAL | NET | DISCOUNT)
            || name.any(GRAND)
            || name.any(ORDER) && far_above * 5 > amounts.len()
            || name.all(ORDER | TOTAL) && !self.priced.is_empty()
            || name.all(ORDER | DISCOUNT)
    }

    /// Whether a line's figure is its price × quantity plus the tax or freight beside it.
    pub fn includes_extras(&self, draft: &Draft, field: &Field) -> bool {
        let (extras, amounts) = (Extras::of(draft), field.values.amounts());
        let rows = self.priced.iter().zip(&amounts).enumerate().take(50);
        let explained = rows.clone().filter(|&(row, (&priced, &amount))| {
            !near(priced, amount) && extras.lead(row, priced, amount)
        });
        explained.count() * 2 > rows.count()
    }
}

fn near(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).is_some_and(|(a, b)| (a - b).abs() < 0.011)
}

/// Whether a product's "price" grows with its quantity, and so is for the whole line.
pub fn is_price_of_line(draft: &Draft) -> Option<bool> {
    let product = draft.holder(&Role::Product).or(draft.holder(&Role::ProductName))?;
    let price = draft.holder(&Role::UnitPrice).filter(|price| !price.name.any(UNIT))?;
    let figures =
        price.values.amounts().into_iter().zip(draft.holder(&Role::Quantity)?.values.amounts());
    let (mut first, mut compared, mut grown) = (HashMap::default(), 0, 0);
    for (product, figures) in product.values.cells.iter().zip(figures) {
        let (Some(price @ 0.01..), Some(quantity)) = figures else { continue };
        let (first_price, first_quantity) = *first.entry(product).or_insert((price, quantity));
        if quantity != first_quantity {
            compared += 1;
            grown += i32::from(near(Some(price / quantity), Some(first_price / first_quantity)));
        }
    }
    Some(grown * 2 > compared)
}

/// Whether the order's discount has yet to come off its total, as a grand total beside it shows.
pub fn is_total_before_discount(draft: &Draft) -> bool {
    let held = |role: Role| draft.holder(&role).map(|field| field.values.amounts());
    let Some((totals, discounts)) = held(Role::OrderTotal).zip(held(Role::OrderDiscount)) else {
        return false;
    };
    let is_grand = |f: &&Field| f.name.any(TOTAL) && !f.name.any(DISCOUNT) && !is_extra(f);
    let grands: Vec<_> =
        draft.free().filter(is_grand).take(MOST_EXTRAS).map(|f| f.values.amounts()).collect();
    let extras = Extras::of(draft);
    let leads_to_grand = |row: usize, value: Option<f64>| {
        grands.iter().any(|grand| extras.lead(row, value, grand[row]))
    };
    let (mut before, mut after) = (0, 0);
    for (row, discount) in
        discounts.iter().enumerate().filter(|(_, d)| d.is_some_and(|d| d != 0.0)).take(50)
    {
        let net = totals[row].zip(*discount).map(|(total, discount)| total - discount.abs());
        before += i32::from(leads_to_grand(row, net));
        after += i32::from(leads_to_grand(row, totals[row]));
    }
    before > after
}

fn is_extra(field: &Field) -> bool {
    field.name.any(TAX | FREIGHT)
        || field.name.is(SHIP, AMOUNT | TOTAL | COST | PRICE | NET | TAXED | ORDER)
}

/// The tax and freight columns.
struct Extras(Vec<Vec<Option<f64>>>);

impl Extras {
    fn of(draft: &Draft) -> Extras {
        let extras = draft.free().filter(|field| is_extra(field) && field.values.numbers >= 0.5);
        Extras(extras.take(MOST_EXTRAS).map(|field| field.values.amounts()).collect())
    }

    /// Whether some of a row's extras, or none, make up the difference between two figures.
    fn lead(&self, row: usize, from: Option<f64>, to: Option<f64>) -> bool {
        (0..1_u32 << self.0.len()).any(|chosen| {
            let extras = self.0.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1);
            let sum: f64 = extras.filter_map(|(_, extra)| extra[row]).sum();
            near(from.map(|from| from + sum), to)
        })
    }
}
