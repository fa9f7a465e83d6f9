//! The sample's columns of numbers, read once so that they can be compared.

use milepost_ingest::dates;
use milepost_model::{Arrange, DecimalMark, Role};
use milepost_vocabulary::{ideas::*, name::Name, rows::PURCHASE};

use super::{
    approximate::read,
    decimal_mark,
    draft::Draft,
    field::Field,
    money_names::{Part, Rank, amount_rank, part},
};

/// How many rows, spread over the sample, an identity is tried on.
const TRIED_ROWS: usize = 40;
/// Discounts, taxes, refunds and lines of several units can be rare, so up to this many rows that have
/// one are tried as well.
const RARE_ROWS: usize = 16;
const MOST_COLUMNS: usize = 40;

#[derive(Clone)]
pub struct Figure {
    /// The field's place in the draft.
    pub index: usize,
    pub name: Name,
    pub part: Part,
    pub rank: Option<Rank>,
    /// One for each tried row. A blank is NaN, which is near nothing.
    pub values: Vec<f64>,
    /// The sum of the values without their signs.
    pub size: f64,
    pub is_whole: bool,
}

impl Figure {
    pub fn or_zero(&self, row: usize) -> f64 {
        if self.values[row].is_nan() { 0.0 } else { self.values[row] }
    }

    pub fn nonzero(&self) -> impl Iterator<Item = f64> + Clone {
        self.values.iter().copied().filter(|value| value.abs() > 0.0)
    }

    /// Whether some rows have none of it, as is usual for a discount and never for a cost.
    pub fn has_gaps(&self) -> bool {
        self.nonzero().count() < self.values.len()
    }

    pub fn varies(&self) -> bool {
        self.nonzero().zip(self.nonzero().skip(1)).any(|(a, b)| a != b)
    }

    /// Whether a row's value is `expected`, but for rounding. A price that was rounded to the cent
    /// is off by half a cent for each of its `units`.
    pub fn is_near(&self, row: usize, expected: f64, units: f64) -> bool {
        let rounding = 0.005 * (units.abs() - 1.0).max(0.0) + f64::from(self.is_whole);
        (self.values[row] - expected).abs() < 0.0201 + rounding.min(0.004 * expected.abs())
    }

    /// How many rows are below, equal to and above `other`'s.
    pub fn compare(&self, other: &[f64]) -> Comparison {
        let mut found = Comparison::default();
        for (row, (own, other)) in self.values.iter().zip(other).enumerate() {
            match () {
                _ if !(own.abs() > 0.0 && other.abs() > 0.0) => {}
                _ if self.is_near(row, *other, 1.0) => found.equal += 1,
                _ if own.abs() < other.abs() => found.below += 1,
                _ => found.above += 1,
            }
        }
        found
    }
}

#[derive(Default, Clone, Copy)]
pub struct Comparison {
    pub below: usize,
    pub equal: usize,
    pub above: usize,
}

impl Comparison {
    pub fn rows(self) -> usize {
        self.below + self.equal + self.above
    }

    /// Below in some rows, and as good as never above.
    pub fn is_lower(self) -> bool {
        self.below > 0 && self.above * 20 <= self.rows()
    }

    /// Lower, but equal in some rows: it was discounted there, as a cost or a fee is in every row.
    pub fn is_discounted(self) -> bool {
        self.is_lower() && self.equal * 10 >= self.rows()
    }
}

pub struct Figures {
    pub all: Vec<Figure>,
    mark: DecimalMark,
}

impl Figures {
    /// Of the columns with no role, the quantity and the price. One that is all zeros is left out.
    pub fn of(draft: &Draft) -> Figures {
        let is_open = |field: &&Field| {
            let is_free = matches!(field.role, None | Some((Role::Quantity | Role::UnitPrice, _)));
            let numbers_lines = draft.holder(&Role::Line).is_some_and(|line| {
                line.values.cells == field.values.cells && field.role.is_none()
            });
            is_free && field.values.numbers >= 0.5 && !field.is_date() && !numbers_lines
        };
        let mut fields: Vec<(&Field, Part)> = (draft.fields.iter().filter(is_open))
            .filter_map(|field| Some((field, part_of(field)?)))
            .collect();
        let columns: Vec<_> = fields.iter().map(|it| &it.0.values.cells[..]).collect();
        let mark = decimal_mark::from_spelling(&columns).unwrap_or(DecimalMark::Point);
        fields.arrange_by_key(|(field, part)| {
            (field.role.is_none(), *part == Part::Unnamed, field.name.any(UNKNOWN))
        });

        let mut rows = tried_rows(&fields, mark);
        rows.retain(|&row| !is_foreign(draft, row));
        let figure = |(field, part): (&Field, Part)| {
            let values: Vec<f64> =
                rows.iter().map(|&row| read(field.values.cells[row], mark)).collect();
            let known = || values.iter().filter(|value| !value.is_nan());
            let size: f64 = known().map(|value| value.abs()).sum();
            let is_whole = known().all(|value| value.fract() == 0.0);
            // A "sales organisation" is a code, and has few values however many rows there are.
            let is_code = is_whole
                && field.values.distinct * 10 <= field.values.filled
                && field.values.distinct <= 3;
            let rank = amount_rank(&field.name).filter(|rank| *rank > Rank::Vague || !is_code);
            let name = field.name.clone();
            (size > 0.0).then_some(Figure {
                index: field.index,
                name,
                part,
                rank,
                values,
                size,
                is_whole,
            })
        };
        let mut all: Vec<Figure> = Vec::new();
        for figure in fields.into_iter().filter_map(figure) {
            // An API gives each sum several times, and the copies would crowd the others out.
            let is_copied = |it: &Figure| {
                (it.part, it.size) == (figure.part, figure.size)
                    && it.rank >= figure.rank
                    && figure.name.all(it.name.ideas)
                    && figure.name.any(UNKNOWN | CURRENT)
            };
            if all.len() < MOST_COLUMNS && !all.iter().any(is_copied) {
                all.push(figure);
            }
        }
        find_counts(&mut all);
        find_purchase_costs(&mut all);
        find_taxable_values(&mut all);
        find_fees_for_services(&mut all);
        find_free_freight(&mut all);
        Figures { all, mark }
    }

    pub fn at(&self, index: usize) -> Option<&Figure> {
        self.all.iter().find(|figure| figure.index == index)
    }

    pub fn holder(&self, draft: &Draft, role: &Role) -> Option<&Figure> {
        self.at(draft.holder(role)?.index)
    }

    pub fn free<'f>(&'f self, draft: &Draft) -> Vec<&'f Figure> {
        self.all.iter().filter(|figure| draft.fields[figure.index].role.is_none()).collect()
    }

    /// A column's value in any row of the sample, tried or not.
    pub fn cell(&self, field: &Field, row: usize) -> Option<f64> {
        Some(read(field.values.cells[row], self.mark)).filter(|value| !value.is_nan())
    }
}

/// "Total items" or "total purchases" is a count, if it is whole and far below the money beside it.
fn find_counts(figures: &mut [Figure]) {
    let is_money = |it: &&Figure| it.part == Part::Value || it.name.any(COST);
    let largest = figures.iter().filter(is_money).map(|it| it.size).fold(0.0, f64::max);
    let is_in_cents =
        |it: &&Figure| it.rank == Some(Rank::Plain) && !it.is_whole && it.name.any(AMOUNT);
    let largest_in_cents = figures.iter().filter(is_in_cents).map(|it| it.size).fold(0.0, f64::max);
    // The only total of prices that have cents would have some too.
    let have_cents = figures.iter().filter(|it| it.rank.is_some()).count() == 1
        && figures.iter().filter(is_money).any(|it| !it.is_whole);
    for figure in figures {
        // Tax and freight don't double a total.
        let is_bare_count = figure.name.ideas == TOTAL && figure.size * 2.0 < largest_in_cents;
        let is_small =
            (figure.size * 5.0 < largest || have_cents) && figure.nonzero().all(|it| it <= 100.0);
        let of_things = ITEM | PRODUCT | ORDER | DOCUMENT | UNIT | SALES;
        if figure.is_whole
            && (is_bare_count
                || is_small && figure.name.any(of_things) && figure.name.is(TOTAL, of_things))
        {
            (figure.part, figure.rank) = (Part::Count, None);
        }
    }
}

/// Beside what it was sold for, what a thing was bought for is its cost.
fn find_purchase_costs(figures: &mut [Figure]) {
    let is_bought = |it: &Figure| PURCHASE.is_in(&it.name.words_without(0));
    let is_sold = |it: &Figure| it.part == Part::Value && it.name.any(SALES) && !is_bought(it);
    if figures.iter().any(is_sold) {
        for cost in figures.iter_mut().filter(|it| it.part == Part::Value && is_bought(it)) {
            (cost.part, cost.rank) = (Part::Cost, None);
        }
    }
}

/// A "tax value" that is most of the total is what the tax is charged on.
fn find_taxable_values(figures: &mut [Figure]) {
    let sums = figures.iter().filter(|it| it.rank > Some(Rank::Vague));
    let Some(total) = sums.map(|it| it.size).reduce(f64::max) else { return };
    let is_tax = |it: &Figure| it.part == Part::Tax && !it.name.any(RATE | PERCENT);
    let is_base = |it: &Figure| is_tax(it) && (0.7 * total..total).contains(&it.size);
    if figures.iter().any(|it| is_tax(it) && it.size < 0.3 * total) {
        for base in figures.iter_mut().filter(|it| is_base(it) && it.name.any(AMOUNT | TOTAL)) {
            (base.part, base.rank) = (Part::Value, Some(Rank::Plain));
        }
    }
}

/// A report may nest rows of another layout under each order. They have no order number, and
/// something other than a date under the dates.
fn is_foreign(draft: &Draft, row: usize) -> bool {
    let cell = |role: &Role| draft.holder(role).map(|field| field.values.cells[row]);
    let date = cell(&Role::Milestone("order".into())).or(cell(&Role::Date)).unwrap_or_default();
    let is_no_date = date.len() < 5 || dates::parse(date.as_bytes()).is_none();
    cell(&Role::Order) == Some("") && !date.is_empty() && is_no_date
}

/// A "total fee" that is more than any other sum is no charge on top of it, but what was sold.
fn find_fees_for_services(figures: &mut [Figure]) {
    let sums = figures.iter().filter(|it| it.rank.is_some());
    let Some(largest) = sums.map(|it| it.size).reduce(f64::max) else { return };
    for fee in
        figures.iter_mut().filter(|it| it.name.ideas == TOTAL | FREIGHT && it.size >= largest)
    {
        (fee.part, fee.rank) = (Part::Value, Some(Rank::Plain));
    }
}

/// A discount that is the freight beside it, with or without tax, is no discount on the goods.
fn find_free_freight(figures: &mut [Figure]) {
    let Some(freight) = figures.iter().find(|it| it.part == Part::Freight).cloned() else { return };
    for discount in figures.iter_mut().filter(|it| it.part == Part::Discount && it.varies()) {
        let given = discount.values.iter().zip(&freight.values).filter(|it| it.0.abs() > 0.0);
        let ratios: Vec<f64> = given.map(|(discount, freight)| discount.abs() / freight).collect();
        let is_first_again = |ratio: &f64| (ratio - ratios[0]).abs() < 0.01;
        if ratios.len() >= 3
            && (0.995..1.3).contains(&ratios[0])
            && ratios.iter().all(is_first_again)
        {
            discount.part = Part::Fee;
        }
    }
}

/// A name that only seems to be a label's, as abbreviations can, gives way to values with fractions.
fn part_of(field: &Field) -> Option<Part> {
    if field.role.is_none() && field.values.are_serial_numbers() {
        return None;
    }
    let has_fraction = |text: &str| text.contains(['.', ',']) && !text.ends_with(".0");
    let is_figure = || {
        field.role.is_some()
            || field.values.share(has_fraction) > 0.1
                && !field.name.any(ID | CODE | KEY | SKU | REVIEW)
    };
    part(&field.name).or_else(|| is_figure().then_some(Part::Unnamed))
}

fn tried_rows(fields: &[(&Field, Part)], mark: DecimalMark) -> Vec<usize> {
    let count = fields.first().map_or(0, |it| it.0.values.cells.len());
    // An odd step doesn't keep landing on the same line of two-line orders.
    let mut rows: Vec<usize> = (0..count).step_by(count.div_ceil(TRIED_ROWS) | 1).collect();
    // Each with the size that a value has to exceed, to tell anything.
    let rare = fields.iter().filter_map(|&(field, part)| match part {
        _ if matches!(field.role, Some((Role::Quantity, _))) => Some((field, 1.0)),
        Part::Discount | Part::Tax => Some((field, 0.0)),
        _ => field.name.any(REFUND).then_some((field, 0.0)),
    });
    for (field, least) in rare.take(7) {
        let is_given = |row: &usize| read(field.values.cells[*row], mark).abs() > least;
        let lacking = RARE_ROWS.saturating_sub(rows.iter().copied().filter(is_given).count());
        rows.extend((0..count).filter(is_given).take(lacking));
        rows.arrange();
        rows.dedup();
    }
    rows
}
