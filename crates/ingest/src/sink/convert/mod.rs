//! Turns single cells into the integers that segments hold.

mod figures;
mod keys;
mod times;

use milepost_model::{Column, Form, Role, ValueType};

pub use self::{
    figures::{byte_of, number},
    keys::{identity, listed_text, plain_key, text},
    times::{part, time},
};
use crate::evidence::Votes;

/// Prices and discounts are multiplied before they are rounded, so they keep two more places.
pub const FINE_PLACES: i32 = 6;

/// What a column's numbers measure.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Figure {
    Quantity,
    Money,
    UnitPrice,
    Percentage,
    /// A discount, which only all its values together show to be the one or the other.
    FractionOrMoney,
}

impl Figure {
    /// How many decimal places are kept.
    pub fn places(self) -> i32 {
        match self {
            Figure::Quantity | Figure::Money => 4,
            Figure::UnitPrice | Figure::Percentage | Figure::FractionOrMoney => FINE_PLACES,
        }
    }

    pub fn may_have_currency(self) -> bool {
        self != Figure::Quantity
    }
}

/// How one column's cells are converted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Conversion {
    Text { is_key: bool },
    Number(Figure),
    Time { is_month: bool },
    Part(Form),
    Identity,
}

impl Conversion {
    pub fn of(column: &Column) -> Option<Conversion> {
        let role = &column.role;
        Some(match (role.value_type(), column.form) {
            _ if *role == Role::Ignore => return None,
            (ValueType::Text, _) | (ValueType::Time, Form::Key) => Conversion::Text {
                is_key: matches!(role, Role::Order | Role::Product | Role::Customer),
            },
            (ValueType::Time, Form::Value) => Conversion::Time { is_month: *role == Role::Month },
            (ValueType::Time, part) => Conversion::Part(part),
            (ValueType::Number, _) => Conversion::Number(match role {
                Role::Quantity | Role::MilestoneQuantity(_) => Figure::Quantity,
                Role::UnitPrice => Figure::UnitPrice,
                Role::DiscountPercent => Figure::Percentage,
                Role::Discount => Figure::FractionOrMoney,
                _ => Figure::Money,
            }),
            (ValueType::Identity, _) => Conversion::Identity,
        })
    }
}

/// Counts votes, and notes which rows of a run could serve as witnesses.
pub struct EvidenceCollector<'a> {
    pub votes: &'a mut Votes,
    pub row: usize,
    pub ambiguous: Option<usize>,
    pub contrary: Option<usize>,
}

impl EvidenceCollector<'_> {
    pub fn new(votes: &mut Votes) -> EvidenceCollector<'_> {
        EvidenceCollector { votes, row: 0, ambiguous: None, contrary: None }
    }
}
