//! The home currency, where orders are in several and the file doesn't name it.

use milepost_model::{Form, Mapping, Role};
use milepost_vocabulary::{ideas::*, rows::CURRENCY_FACTOR};

use super::{
    discounts,
    draft::Draft,
    figures::{Figure, Figures},
    identities::count_agreeing,
    money_names::Part,
};

const HOME_WORDS: [&str; 5] = ["base", "bc", "home", "local", "company"];

/// The column of currencies, in a layout in which a blank there is the company's own.
pub fn currency_left_blank_if_local(mapping: &Mapping) -> Option<usize> {
    let column = mapping.position(&Role::Currency, Form::Value)?;
    mapping.columns.iter().any(|it| CURRENCY_FACTOR.has(&it.name)).then_some(column)
}

/// An amount that an exchange rate turns into another column adds up several currencies.
pub fn prefer(draft: &mut Draft, figures: &Figures) {
    let held = |role: Role| Some((figures.holder(draft, &role)?, role));
    let Some((amount, role)) =
        held(Role::Amount).or(held(Role::OrderTotal)).filter(|_| !draft.has(&Role::Currency))
    else {
        return;
    };
    let free = figures.free(draft);
    // Rates of tax, discount and commission are round. Exchange rates aren't.
    let is_rate = |it: &&&Figure| {
        it.part == Part::Unnamed
            && it.nonzero().any(|rate| (rate * 1000.0 - (rate * 1000.0).round()).abs() > 1e-6)
    };
    // Prices are in the order's own currency, and so is an amount that is worked out from them.
    let is_foreign = draft.has(&Role::UnitPrice) && role == Role::Amount;
    let is_home = |it: &&&Figure| {
        matches!(it.part, Part::Value | Part::Unnamed)
            && !it.name.any(PRICE)
            && (is_foreign || HOME_WORDS.iter().any(|word| it.name.has_word(word)))
            && free
                .iter()
                .filter(is_rate)
                .any(|rate| rate.index != it.index && converts(amount, rate, it))
    };
    if let Some(home) = free.iter().find(is_home).map(|it| it.index) {
        let in_own_currency =
            [role.clone(), Role::UnitPrice, Role::OrderTotal, Role::OrderDiscount];
        in_own_currency.iter().chain(&discounts::OF_LINE).for_each(|role| draft.recast(role, None));
        draft.give(Some(home), role, Form::Value);
    }
}

/// Whether `home` is the amount itself in some rows, and the amount at that rate in the others.
fn converts(amount: &Figure, rate: &Figure, home: &Figure) -> bool {
    let comparison = home.compare(&amount.values);
    let differs = |row: &usize| {
        amount.values[*row].abs() > 0.0 && !home.is_near(*row, amount.values[*row], 1.0)
    };
    let rows: Vec<usize> = (0..amount.values.len()).filter(differs).collect();
    let holds = |at: usize| {
        let (ratio, rate) =
            (home.values[rows[at]] / amount.values[rows[at]], rate.values[rows[at]]);
        [ratio / rate, ratio * rate].iter().any(|it| (it - 1.0).abs() < 0.001)
    };
    comparison.equal > 0 && rows.len() >= 2 && count_agreeing(rows.len(), holds).is_some()
}
