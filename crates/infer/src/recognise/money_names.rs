//! What a column of numbers may be, going by its name alone. The arithmetic has the last word.

use milepost_vocabulary::{
    ideas::*,
    name::{Name, Pattern},
};

const OF_LINE: Ideas = LINE | ITEM | PRODUCT | SKU;
pub const SUBJECT: Ideas = OF_LINE | ORDER | SALES | DOCUMENT | MONTH;
pub const SUM: Ideas = AMOUNT | TOTAL | SUBTOTAL;

pub const QUANTITIES: &[Pattern] = &[
    (QUANTITY | ORDER, SUBJECT | TOTAL, 90),
    (QUANTITY, SUBJECT | UNIT, 80),
    (QUANTITY, SUBJECT | TOTAL | NET | REQUESTED, 70),
    (UNIT | SALES, 0, 60),
    (COUNT | ITEM, ORDER | TOTAL, 50),
    (COUNT | PRODUCT, ORDER | TOTAL, 50),
    (COUNT | SALES, 0, 50),
    (QUANTITY, SUBJECT | UNKNOWN | UNIT | CREATED, 30),
    (QUANTITY, SUBJECT | INVOICE | CONFIRM | ACTUAL | LIST, 25),
];
pub const PRICES: &[Pattern] = &[
    (PRICE | NET, SUBJECT | UNIT, 90),
    (PRICE | UNIT, SUBJECT | ACTUAL, 85),
    (PRICE, SUBJECT | ACTUAL, 80),
    (PRICE | TIME, SUBJECT | UNIT, 80),
    (PRICE, SUBJECT | UNIT | PROMISED | CONFIRM | INVOICE | PAY | VENDOR | CUSTOMER, 65),
    (UNIT | AMOUNT, SUBJECT | NET, 60),
    (PRICE | UNIT, SUBJECT | GROSS | TAXED | LIST | UNKNOWN, 50),
    (PRICE, SUBJECT | TAXED | LIST | UNKNOWN, 40),
    (PRICE | UNIT, SUBJECT | PLANNED | REQUESTED | UNKNOWN, 35),
];
/// What a buyer, or an invoice, calls the price.
pub const UNIT_COSTS: &[Pattern] = &[
    (RATE, SUBJECT | UNIT | NET, 35),
    (COST | UNIT, SUBJECT | PRICE | NET | ACTUAL | VENDOR, 30),
    (COST | PRICE, SUBJECT | NET | ACTUAL | VENDOR, 25),
    (COST, SUBJECT | NET | ACTUAL, 20),
];

/// How surely a name means the value sold, the least sure first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A sum of something that has no known word.
    Vague,
    Taxed,
    /// Paid, invoiced or a grand total.
    Charged,
    Gross,
    Plain,
}

pub fn amount_rank(name: &Name) -> Option<Rank> {
    let is_sum =
        name.any(SUM) || name.any(SALES | NET) && !name.any(PRICE) || name.all(GROSS | PRICE);
    let plain = SUM | SUBJECT | PRICE | ACTUAL | CUSTOMER | CURRENCY | NET;
    let ranks = [
        (plain, Rank::Plain),
        (plain | GROSS, Rank::Gross),
        (plain | GRAND | PAY | INVOICE, if name.any(NET) { Rank::Plain } else { Rank::Charged }),
        (plain | GRAND | PAY | INVOICE | TAXED | PROMISED, Rank::Taxed),
        (plain | GROSS | CREATED | CONFIRM | UNKNOWN, Rank::Vague),
    ];
    ranks.into_iter().find(|rank| is_sum && name.only(rank.0)).map(|rank| rank.1)
}

/// The part that a column can have in a sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// A price or an amount.
    Value,
    Discount,
    Tax,
    Freight,
    /// The buyer may pay it on top, or a marketplace may keep it back.
    Fee,
    /// What the seller paid or kept: a cost, a commission, a profit.
    Cost,
    /// Paid so far, still owed, or paid back.
    Settlement,
    Count,
    Unnamed,
}

/// `None` for a key, a date or a description that happens to be a number.
pub fn part(name: &Name) -> Option<Part> {
    let money = SUM | PRICE | COST | DISCOUNT | TAX | FREIGHT;
    let is_carriage = name.any(SHIP | DELIVERY) && !name.any(QUANTITY | COUNT | MEASURE | DATE);
    let is_label = name.any(DATE | TIMESTAMP | YEAR | MONTH | DAY | STATUS | ROW | CURRENCY)
        || name.any(DESCRIPTOR | NAME | REVIEW);
    Some(match () {
        _ if name.any(ID | CODE | KEY | SKU | SECRET) && !name.any(money | QUANTITY) => {
            return None;
        }
        _ if name.any(REFUND | CANCEL | OUTSTANDING) => Part::Settlement,
        _ if name.any(TAX) => Part::Tax,
        _ if name.any(DISCOUNT) && !name.any(PRICE) && name.any(SHIP | DELIVERY | FREIGHT) => {
            Part::Fee
        }
        _ if name.any(DISCOUNT) => Part::Discount,
        _ if is_carriage => Part::Freight,
        _ if name.any(FREIGHT) && name.any(PAY | UNKNOWN | VENDOR | DOCUMENT) => Part::Fee,
        _ if name.any(FREIGHT) => Part::Freight,
        _ if name.any(COST | MEASURE) => Part::Cost,
        _ if name.any(QUANTITY | COUNT) && !name.any(PRICE | AMOUNT) => Part::Count,
        _ if name.any(RECEIVE) => Part::Settlement,
        _ if name.any(PRICE) || amount_rank(name).is_some() => Part::Value,
        _ if is_label && !name.any(money | PERCENT) => return None,
        _ => Part::Unnamed,
    })
}
