//! The quantity and the unit price. Names propose them, and `quantity × price = amount` decides.

use std::cmp::{Ordering, Reverse};

use milepost_ingest::{cell, limits::SAMPLE_ROWS, numbers};
use milepost_model::{Arrange, Form, Role};
use milepost_vocabulary::{ideas::*, name::Pattern};

use super::{
    by_product::{Behaviour, behaviour, product},
    draft::Draft,
    field::Field,
    figures::{Comparison, Figure, Figures},
    identities::{Start, count_agreeing, explain},
    line_price::ignores_quantity,
    money_names::{PRICES, Part, QUANTITIES, Rank, SUBJECT, SUM, UNIT_COSTS},
};

/// How many products that only a discount or a charge could explain are searched.
const MOST_SEARCHES: usize = 12;

/// Whether a column could be read as numbers. Blanks or "not known" throughout the sample say
/// nothing of the rows after it, if there are any.
pub fn may_hold_numbers(field: &Field, is_clearly_named: bool) -> bool {
    let values = &field.values;
    let has_more_rows = values.cells.is_empty() || values.cells.len() >= SAMPLE_ROWS;
    let is_wide = |text: &str| {
        cell::narrowed(text.as_bytes()).is_some_and(|it| numbers::parse(&it).is_some())
    };
    values.numbers >= 0.5
        || values.share(is_wide) >= 0.5
        || is_clearly_named && has_more_rows && values.are_placeholders()
}

fn named(patterns: &'static [Pattern]) -> impl Fn(&Field) -> Option<i32> {
    move |field| {
        // What is the line's own beats what is the product's in general.
        // So does a sale price a purchase price.
        let is_own =
            i32::from(field.name.any(LINE | ITEM)) + i32::from(field.name.all(SALES | PRICE));
        let score = field.name.fit(patterns)? + is_own;
        may_hold_numbers(field, score >= 80)
            .then_some(score - 70 * i32::from(field.values.numbers == 0.0))
    }
}

pub fn assign_price(draft: &mut Draft) {
    draft.pick(Role::UnitPrice, named(PRICES));
}

pub fn assign(draft: &mut Draft) {
    draft.pick(Role::Quantity, named(QUANTITIES));
    prefer_quantity_of_line(draft);
    assign_price(draft);
    let figures = Figures::of(draft);
    if let Some(Product { quantity, price, .. }) = proven_product(draft, &figures) {
        draft.recast(&Role::Quantity, None);
        draft.recast(&Role::UnitPrice, None);
        draft.give(Some(quantity.index), Role::Quantity, Form::Value);
        return draft.give(Some(price.index), Role::UnitPrice, Form::Value);
    }
    // In a summary, a bare "count" is more likely of orders than of goods.
    let (has_orders, has_price) = (draft.has(&Role::Order), draft.has(&Role::UnitPrice));
    let counts_goods = |field: &Field| {
        field.name.is(TOTAL, ITEM | PRODUCT | UNIT)
            && figures.at(field.index).is_some_and(|it| it.part == Part::Count)
    };
    // A total of goods beats the quantity of one kind of them.
    if draft.holder(&Role::Quantity).is_some_and(|it| it.name.any(UNKNOWN))
        && !draft.has(&Role::UnitPrice)
        && draft.free().any(counts_goods)
    {
        draft.recast(&Role::Quantity, None);
    }
    draft.pick(Role::Quantity, |field| {
        let is_ordered =
            field.name.has_word("ordered") && field.name.only(ORDER | UNKNOWN | UNIT) && has_price;
        // In the plural, which few languages mark, "unit" is how many there were.
        let is_units = field.name.ideas == UNIT && field.values.distinct > 1;
        (counts_goods(field)
            || is_units && field.values.are_integers()
            || is_ordered && field.values.are_integers()
            || has_orders && field.name.ideas == COUNT && field.values.are_integers())
        .then_some(0)
    });
    draft.give(count_called_amount(draft, &figures), Role::Quantity, Form::Value);
    if let Some(paid) = lower_price(draft, &figures) {
        draft.recast(&Role::UnitPrice, None);
        draft.give(Some(paid), Role::UnitPrice, Form::Value);
    }
    if draft.has(&Role::Quantity) && !draft.has(&Role::UnitPrice) {
        draft.give(amount_per_unit(draft, &figures), Role::UnitPrice, Form::Value);
        if !figures.free(draft).iter().any(|it| it.rank > Some(Rank::Vague)) {
            draft.pick(Role::UnitPrice, named(UNIT_COSTS));
        }
    }
    super::pack_size::drop_price_of_piece(draft, &figures);
}

/// Beside an item's quantity, an "order quantity" that all of an order's lines repeat is their sum.
fn prefer_quantity_of_line(draft: &mut Draft) {
    let Some(held) = draft.holder(&Role::Quantity).filter(|it| !it.name.any(LINE | ITEM)) else {
        return;
    };
    let Some(own) = draft.best(|it| named(QUANTITIES)(it).filter(|_| it.name.any(LINE | ITEM)))
    else {
        return;
    };
    let (whole, parts) = (held.values.amounts(), draft.fields[own].values.amounts());
    let orders: Vec<Vec<usize>> = draft.orders().iter().map(|lines| lines.concat()).collect();
    let several: Vec<&Vec<usize>> = orders.iter().filter(|rows| rows.len() > 1).collect();
    let is_sum = |rows: &&&Vec<usize>| {
        let sum = rows.iter().map(|&row| parts[row]).sum::<Option<f64>>();
        sum.is_some() && rows.iter().all(|&row| whole[row] == sum)
    };
    if several.iter().filter(is_sum).count() * 2 > several.len() {
        draft.recast(&Role::Quantity, None);
        draft.give(Some(own), Role::Quantity, Form::Value);
    }
}

/// `quantity × price` leads to `result`.
#[derive(Clone, Copy)]
struct Product<'f> {
    quantity: &'f Figure,
    price: &'f Figure,
    result: &'f Figure,
}

impl Product<'_> {
    /// The rows that can tell: with a factor of 1, any two equal columns would pass.
    fn telling_rows(self) -> impl Iterator<Item = usize> {
        let tells = |value: f64| value.abs() > 0.0 && value != 1.0;
        (0..self.result.values.len()).filter(move |&row| {
            tells(self.quantity.values[row])
                && tells(self.price.values[row])
                && self.result.values[row].abs() > 0.0
        })
    }

    fn expected(self, row: usize) -> f64 {
        self.quantity.values[row] * self.price.values[row]
    }

    /// Whether the result is exactly the product. `None` if it is nowhere near, or if too few rows tell.
    fn is_exact(self) -> Option<bool> {
        let is_close =
            |row: usize| (0.3..1.7).contains(&(self.result.values[row] / self.expected(row)));
        if self.telling_rows().take(4).filter(|&row| !is_close(row)).count() > 2 {
            return None;
        }
        let rows: Vec<usize> = self.telling_rows().collect();
        let is_named = self.quantity.part == Part::Count && self.price.part != Part::Unnamed;
        if rows.len() < if is_named { 1 } else { 2 } {
            return None;
        }
        count_agreeing(rows.len(), |at| is_close(rows[at]))?;
        let holds = |at: usize| {
            self.result.is_near(rows[at], self.expected(rows[at]), self.quantity.values[rows[at]])
        };
        Some(count_agreeing(rows.len(), holds).is_some())
    }
}

/// The quantity and the price whose product is another column, or leads to one.
fn proven_product<'f>(draft: &Draft, figures: &'f Figures) -> Option<Product<'f>> {
    let held = |figure: &Figure| draft.fields[figure.index].role.as_ref().map(|it| &it.0);
    let is_sold = figures.all.iter().any(|it| it.part == Part::Value && !it.name.any(COST));
    let is_money = |it: &&Figure| {
        let is_cost = it.name.any(COST) && it.part == Part::Cost;
        (matches!(it.part, Part::Value | Part::Unnamed) || is_cost) && !it.name.any(PERCENT)
    };
    let is_quantity = |it: &&Figure| {
        // An "amount" is a count in some files, but a quantity that is still to come never is.
        let may_count = it.part == Part::Unnamed || it.name.is(AMOUNT | UNIT | SALES, SUBJECT);
        // Goods may be priced by their weight, and work by the hour.
        let is_weighed = it.name.any(MEASURE)
            && !it.name.any(COST | SUM)
            && !draft.has(&Role::Quantity)
            && draft.holder(&Role::UnitPrice).is_some_and(|price| price.name.any(UNIT));
        let may_count = may_count || is_weighed;
        let is_progress = it.name.any(SHIP | DELIVERY | RECEIVE | PICK | PACK | ALLOCATE);
        let has_better = draft.has(&Role::Quantity) && (is_progress || it.has_gaps());
        held(it) == Some(&Role::Quantity)
            || !has_better && (it.part == Part::Count || may_count && it.varies())
    };
    let money: Vec<&Figure> = figures.all.iter().filter(is_money).collect();
    let (mut proven, mut close) = (Vec::new(), Vec::new());
    for quantity in figures.all.iter().filter(is_quantity) {
        let may_be_price = |it: &Figure| {
            // A share of the quantity, such as the part that was sold, multiplies it too.
            let is_share = !it.name.any(PRICE) && it.nonzero().all(|value| value <= 1.0);
            let is_sum = it.name.any(TOTAL | SUBTOTAL) && !it.name.any(UNIT);
            !(is_sum || is_share) || !draft.has(&Role::UnitPrice)
        };
        for &price in money.iter().filter(|it| it.index != quantity.index && may_be_price(it)) {
            // With no name to tell the factors apart, the quantity is the whole or the smaller one.
            let is_swapped = quantity.part != Part::Count
                && !price.name.any(PRICE | COST)
                && (!quantity.is_whole, quantity.size) > (!price.is_whole, price.size);
            // An exchange or a tax rate multiplies money too.
            let is_rate = quantity.part != Part::Count
                && !quantity.is_whole
                && (draft.has(&Role::Quantity)
                    || !price.name.any(PRICE) && quantity.name.any(RATE));
            let results = money.iter().filter(|it| {
                let is_other = it.index != quantity.index && it.index != price.index;
                let is_only_cost = is_sold && it.part == Part::Cost;
                // Every line that has a value has a price.
                let is_rare = price.nonzero().count() * 2 < it.nonzero().count();
                is_other && !is_rare && !is_swapped && !is_rate && !is_only_cost
            });
            for product in results.map(|&result| Product { quantity, price, result }) {
                match product.is_exact() {
                    Some(true) => proven.push(product),
                    Some(false) => close.push(product),
                    None => {}
                }
            }
        }
    }
    let by_name = |it: &Product| {
        let is_own = |figure, role: Role| held(figure) == Some(&role);
        (
            is_own(it.quantity, Role::Quantity),
            it.price.part != Part::Cost,
            it.result.rank.is_some(),
            it.price.name.any(ACTUAL),
            is_own(it.price, Role::UnitPrice),
        )
    };
    close.arrange_by_key(|it| Reverse(by_name(it)));
    let to_beat = proven.iter().map(by_name).max();
    let worth_trying = close.into_iter().filter(|it| Some(by_name(it)) > to_beat);
    proven.extend(worth_trying.take(MOST_SEARCHES).find(|it| {
        let is_term = |other: &&Figure| ![it.quantity.index, it.price.index].contains(&other.index);
        let others: Vec<&Figure> = figures.all.iter().filter(is_term).collect();
        let mut start = Start::priced(it.price, Some(it.quantity));
        let for_one = start.values.iter_mut().zip(&it.quantity.values).filter(|it| *it.1 == 1.0);
        for_one.for_each(|it| *it.0 = f64::NAN);
        explain(&start, it.result, &others).is_some()
    }));
    // Where the names give both, products of unknown columns are most likely costs or weights.
    let has_both = draft.has(&Role::Quantity) && draft.has(&Role::UnitPrice);
    // A result that was taken for the price is shown to be the whole line's.
    let is_named =
        |it: &Product| it.result.rank.is_some() || held(it.result) == Some(&Role::UnitPrice);
    proven.retain(|it| !has_both || is_named(it) || by_name(it).0 && by_name(it).4);
    proven.into_iter().reduce(|best, next| {
        let is_better = match by_name(&next).cmp(&by_name(&best)) {
            // Of two quantities, the smaller is what has been delivered so far.
            Ordering::Equal if next.price.index == best.price.index => {
                next.quantity.size > best.quantity.size
            }
            Ordering::Equal => is_paid_rather_than(next.price, best.price),
            ordering => ordering.is_gt(),
        };
        if is_better { next } else { best }
    })
}

/// Of two prices, a discounted one is paid. One that is lower in every row is a cost.
fn is_paid_rather_than(price: &Figure, other: &Figure) -> bool {
    let reverse = other.compare(&price.values);
    price.compare(&other.values).is_discounted() || reverse.is_lower() && !reverse.is_discounted()
}

/// Whole "amounts" or "sales" far below the price beside them count units.
fn count_called_amount(draft: &Draft, figures: &Figures) -> Option<usize> {
    let price = figures.holder(draft, &Role::UnitPrice)?;
    let is_count = |it: &&Figure| {
        let Comparison { below, equal, above } = it.compare(&price.values);
        it.name.is(AMOUNT | SALES, SUBJECT)
            && it.varies()
            && (it.name.any(AMOUNT) || !it.name.any(ITEM | LINE))
            && it.is_whole
            && it.size < 0.3 * price.size
            && below > 4 * (equal + above)
    };
    figures.free(draft).into_iter().find(is_count).map(|it| it.index)
}

/// A second price that is never above the first is the one paid, unless it could be a cost.
fn lower_price(draft: &Draft, figures: &Figures) -> Option<usize> {
    let price = figures.holder(draft, &Role::UnitPrice)?;
    let free = figures.free(draft);
    let is_paid = |other: &&&Figure| {
        let (name, comparison) = (&other.name, other.compare(&price.values));
        let is_agreed =
            name.any(ACTUAL | NET | SALES) && name.only(PRICE | UNIT | ACTUAL | NET | SUBJECT);
        let is_reduced = || {
            let identity = explain(&Start::of(price, None), other, &free);
            identity.is_some_and(|it| it.is_goods_only() && !it.is_equality())
        };
        name.any(PRICE)
            && !name.any(SUM | COST | LIST | TAX | SHIP | FREIGHT | REFUND | MEASURE)
            && comparison.is_lower()
            && comparison.rows() * 10 >= price.nonzero().count() * 9
            && other.size > 0.3 * price.size
            && (is_agreed || comparison.is_discounted() || is_reduced())
    };
    free.iter().filter(is_paid).min_by(|a, b| a.size.total_cmp(&b.size)).map(|it| it.index)
}

/// An "amount" that each product has one of, however many are sold, is its price.
fn amount_per_unit(draft: &Draft, figures: &Figures) -> Option<usize> {
    let could_be_product = |field: &&Field| {
        let repeats = (2..field.values.filled).contains(&field.values.distinct);
        let is_figure = figures.at(field.index).is_some_and(|it| it.part != Part::Unnamed);
        draft.has(&Role::Order) && repeats && !is_figure && field.name.any(ID | CODE | NAME)
    };
    let products: Vec<&Field> = match product(draft) {
        Some(product) => vec![product],
        None => draft.free().filter(could_be_product).take(4).collect(),
    };
    let mut sums = figures.free(draft);
    sums.retain(|it| it.rank > Some(Rank::Vague) && it.varies());
    sums.arrange_by(|a, b| b.rank.cmp(&a.rank).then(a.size.total_cmp(&b.size)));
    let sum = &draft.fields[sums.first()?.index];
    let quantity = draft.holder(&Role::Quantity)?;
    let is_price = |product: &&Field| {
        let Behaviour { compared, constant, .. } =
            behaviour(draft, figures, [product, quantity, sum]);
        compared >= 3 && constant * 4 >= compared * 3
    };
    // If a total is worked out from it whatever the quantity, it is the line's all the same.
    let (first, quantity) = (sums[0], figures.holder(draft, &Role::Quantity)?);
    let leads_to_total = || {
        let is_total = |it: &&Figure| it.name.any(TOTAL) && it.size > first.size;
        let mut totals = sums.iter().copied().filter(is_total);
        totals.any(|total| ignores_quantity(total, first, quantity, &figures.free(draft)))
    };
    let is_multiplied = || {
        let totals = &sums[1..];
        totals.iter().any(|it| follows_product(draft, figures, [quantity, first, it]))
    };
    (products.iter().any(is_price) && !leads_to_total() || is_multiplied()).then_some(sum.index)
}

/// Whether a total is near quantity × figure wherever several were sold. Discounts and an order's
/// other lines keep it from being exact.
fn follows_product(draft: &Draft, figures: &Figures, columns: [&Figure; 3]) -> bool {
    let [quantity, figure, total] = columns.map(|it| &draft.fields[it.index]);
    let share = |row: usize| {
        let units = figures.cell(quantity, row).filter(|&units| units >= 2.0)?;
        let total = figures.cell(total, row).filter(|&total| total > 0.0)?;
        Some(total / (units * figures.cell(figure, row)?))
    };
    let shares: Vec<f64> = (0..total.values.cells.len()).filter_map(share).collect();
    let near = shares.iter().filter(|share| (0.8..1.25).contains(*share)).count();
    let exact = shares.iter().filter(|&share| (share - 1.0).abs() < 0.002).count();
    exact >= 3 && near * 2 > shares.len()
}
