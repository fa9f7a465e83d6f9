//! The columns that could be a file's amount, to be offered where that is in doubt.

use std::cmp::Reverse;

use milepost_ingest::{numbers, sample::Sample};
use milepost_model::{Arrange, Form, Kind, Mapping, Role};
use milepost_vocabulary::{ideas::*, name::Name};

use super::{
    draft::Draft,
    field::Field,
    figures::{Figure, Figures},
    money_names::{PRICES, Part, Rank, SUBJECT, SUM, amount_rank},
    scope::Scope,
};

const MOST_OFFERED: usize = 6;

pub struct MoneyColumn {
    pub column: usize,
    /// Whether it could be the value of a line or an order.
    pub may_be_sum: bool,
    pub may_be_price: bool,
}

/// The likeliest first.
pub fn money_columns(sample: &Sample, mapping: &Mapping) -> Vec<MoneyColumn> {
    use Role::{Amount, Attribute, GrossAmount, Ignore, OrderAmount, OrderTotal, UnitPrice};
    let draft = Draft::new(sample);
    let figures = Figures::of(&draft);
    let has_money =
        [Amount, GrossAmount, UnitPrice, OrderTotal, OrderAmount].iter().any(|it| mapping.has(it));
    let is_money = |figure: &&Figure| {
        let field = &draft.fields[figure.index];
        let has_sign = |text: &str| {
            numbers::parse(text.as_bytes()).is_some_and(|number| !number.currency.is_empty())
        };
        let is_positive = figure.nonzero().all(|value| value > 0.0);
        let has_cents = !figure.is_whole
            && figure.nonzero().all(|value| (value * 100.0 - (value * 100.0).round()).abs() < 1e-6)
            && figure.nonzero().any(|value| value > 10.0);
        let is_in_hundreds = figure.nonzero().all(|value| value % 100.0 == 0.0);
        let by_values = figure.varies() && is_positive && (has_cents || is_in_hundreds);
        let role = &mapping.columns[field.column].role;
        let is_open = role.is_measure()
            || matches!(
                role,
                Ignore | Attribute | Amount | GrossAmount | UnitPrice | OrderTotal | OrderAmount
            );
        // A list price is what nobody paid.
        let is_listed = figure.name.any(LIST) && role.is_measure() && has_money;
        is_open
            && !is_listed
            && match figure.part {
                Part::Value => true,
                // In a log of events, a cost is that of the work.
                Part::Cost => figure.name.any(COST) && mapping.kind != Kind::Events,
                Part::Unnamed => {
                    let is_rate = figure.name.any(PERCENT | RATE) && !figure.name.only(RATE | UNIT);
                    !is_rate
                        && (by_values
                            || figure.name.any(SUM)
                            || is_positive && field.values.mostly(has_sign))
                }
                // Some languages have one word for a count and a sum, but only a sum is taxed.
                Part::Count => !has_money && figure.name.any(TAXED),
                _ => false,
            }
    };
    // Money in a spelling that can't be read adds up to nothing, and the user should hear of it.
    let is_unreadable = |field: &&Field| {
        let is_named = amount_rank(&field.name) == Some(Rank::Plain)
            || field.name.is(PRICE, UNIT | SUBJECT | QUANTITY)
            || field.name.any(PRICE)
                && !has_money
                && !field.name.any(KEY | ID | CODE)
                && field.values.mostly(|text| !text.contains(char::is_alphabetic));
        let has_digits = field.values.mostly(|text| text.contains(char::is_numeric));
        !field.is_date()
            && is_named
            && field.name.any(SUM | PRICE)
            && field.values.numbers < 0.5
            && has_digits
    };
    let has_role = |field: &Field| {
        matches!(
            mapping.columns[field.column].role,
            Amount | GrossAmount | UnitPrice | OrderTotal | OrderAmount
        )
    };
    let found = figures.all.iter().filter(is_money).map(|figure| &draft.fields[figure.index]);
    let mut fields: Vec<&Field> = found.chain(draft.free().filter(is_unreadable)).collect();
    fields.arrange_by_key(|field| {
        let name = &field.name;
        (
            !has_role(field),
            name.any(COST | LIST),
            Reverse(amount_rank(name)),
            !name.any(PRICE),
            field.index,
        )
    });
    let offer = |field: &Field| {
        let (name, role) = (&field.name, &mapping.columns[field.column].role);
        let is_sum = name.any(SUM) && !name.any(UNIT) || has_role(field) && *role != UnitPrice;
        MoneyColumn {
            column: field.column,
            may_be_sum: is_sum || !name.any(UNIT) && *role != UnitPrice,
            may_be_price: *role == UnitPrice || !is_sum && mapping.has(&Role::Quantity),
        }
    };
    fields.into_iter().take(MOST_OFFERED).map(offer).collect()
}

/// Whether it has a column of prices, whatever use is made of it.
pub fn has_prices(sample: &Sample) -> bool {
    let draft = Draft::new(sample);
    // A short list of keys with one figure each is most likely one of prices.
    let is_lone_figure =
        |it: &Figure| sample.names.len() <= 3 && it.part == Part::Unnamed && !it.is_whole;
    let is_price =
        |it: &Figure| (it.name.fit(PRICES).is_some() || is_lone_figure(it)) && it.varies();
    Figures::of(&draft).all.iter().any(is_price)
}

/// The name of a column whose cells are records of their own, with a price or an amount among their fields.
pub fn nested_money(sample: &Sample) -> Option<&str> {
    let holds_money = |text: &str| {
        let mut quoted = text.split(['"', '\'']).take(100);
        text.starts_with(['[', '{'])
            && quoted.any(|it| it.len() < 30 && Name::read(it).any(PRICE | AMOUNT))
    };
    let is_nested = |&column: &usize| {
        sample.rows.iter().take(3).any(|row| row.get(column).is_some_and(|it| holds_money(it)))
    };
    (0..sample.names.len()).find(is_nested).map(|column| sample.names[column].as_str())
}

/// Whether a column's figure is for a whole order, in a table whose other roles are known.
pub fn is_of_order(sample: &Sample, mapping: &Mapping, column: usize) -> bool {
    use Role::{Line, Order, Product, ProductName, Quantity, UnitPrice};
    let mut draft = Draft::new(sample);
    for role in [Order, Line, Product, ProductName, Quantity, UnitPrice] {
        if let Some(holder) = mapping.position(&role, Form::Value).filter(|&it| it != column) {
            draft.know(holder, role, Form::Value);
        }
    }
    let figures = Figures::of(&draft);
    let scope = Scope::new(&draft, &figures, mapping.kind);
    draft.fields.iter().any(|field| field.column == column && scope.is_of_order(field))
}
