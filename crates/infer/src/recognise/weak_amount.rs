//! Whether an amount rests on nothing but a name that is only partly known.

use milepost_ingest::sample::Sample;
use milepost_model::{Mapping, Role};
use milepost_vocabulary::{ideas::*, name::Name};

use super::{
    agreement,
    draft::Draft,
    figures::{Figure, Figures},
    identities::{Start, explain},
    money_columns,
    money_names::{Rank, amount_rank},
};

/// Whether no arithmetic bears out the column that gives the amount, its name has words that
/// aren't known, and a larger column could as well be meant. A smaller one is more likely a charge.
pub fn has_equal_rival(sample: &Sample, mapping: &Mapping) -> bool {
    let roles = [Role::Amount, Role::GrossAmount, Role::UnitPrice, Role::OrderTotal];
    let Some((role, column)) = roles.iter().find_map(|it| Some((it, mapping.anchor(it)?))) else {
        return false;
    };
    let name = &Name::read_all(&sample.names)[column];
    let is_price = *role == Role::UnitPrice;
    let is_vague = match is_price {
        true => name.any(UNKNOWN) && !name.any(SALES | NET),
        false => amount_rank(name).is_none_or(|rank| rank == Rank::Vague) && !name.any(SALES | NET),
    };
    if !is_vague || agreement(sample, mapping).is_some() {
        return false;
    }
    let draft = Draft::new(sample);
    let figures = Figures::of(&draft);
    let figure = |column: usize| {
        figures.all.iter().find(|figure| draft.fields[figure.index].column == column)
    };
    let Some(own) = figure(column) else { return false };
    let others: Vec<&Figure> = figures.all.iter().filter(|it| it.index != own.index).collect();
    let is_rival = |rival: &Figure| {
        let is_alike = match is_price {
            true => rival.name.any(PRICE) && !rival.name.any(TOTAL | COST | LIST | TAXED | GROSS),
            false => rival.rank.is_some(),
        };
        is_alike
            && rival.size > 1.3 * own.size
            && explain(&Start::of(own, None), rival, &others).is_none()
    };
    money_columns(sample, mapping).iter().filter_map(|it| figure(it.column)).any(is_rival)
}
