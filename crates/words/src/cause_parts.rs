//! What a finding's sentence says, decided once for every language.

use milepost_model::{
    Decimal,
    query::Dimension,
    report::{Member, causes::Cause},
};

use crate::figures::fixed;

/// How much of the overall change in a step's mean one cause makes.
pub enum Part {
    /// Too little to mention.
    Slight,
    Some,
    All,
    /// Other lines got faster, so it is no part of the overall change.
    Offset,
}

pub fn part_of_overall(&Cause { contribution, overall, .. }: &Cause) -> Part {
    let read_alike = fixed(contribution, 1) == fixed(overall, 1);
    if contribution.0 < Decimal::SCALE / 20 {
        Part::Slight
    } else if !read_alike && contribution < overall {
        Part::Some
    } else if read_alike || contribution.0 <= overall.0 + overall.0 / 10 {
        Part::All
    } else {
        Part::Offset
    }
}

/// Whether a value needs no heading before it, as `Depot 4` doesn't.
pub fn says_what_it_is(dimension: &Dimension, heading: &str, member: &Member) -> bool {
    let is_named_product = *dimension == Dimension::Product && member.name.is_some();
    is_named_product || member.label().to_lowercase().contains(&heading.to_lowercase())
}

/// `20%`, with a decimal only below 1%.
pub fn whole_percent(share: Decimal) -> String {
    fixed(share, u32::from(share < Decimal::ONE)) + "%"
}
