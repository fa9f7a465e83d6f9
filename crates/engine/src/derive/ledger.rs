use milepost_model::inventory::RowTally;

use super::{
    amounts::Formula,
    facts::{Facts, RowProblem},
};

/// What became of the rows and the money that aren't in any line.
#[derive(Debug, Clone)]
pub struct Ledger {
    /// By sheet, of the rows that the reader could use.
    pub rows: Vec<RowTally>,
    pub problems: Vec<RowProblem>,
    pub blank_statuses: u64,
    pub repeated: i64,
    pub set_aside: i64,
    pub orders_with_totals: u64,
    /// Those of them that are more than their lines come to.
    pub totals_above: u64,
    /// The formulas on trial, each with the totals that it reproduces.
    pub formulas: Vec<(Formula, u64)>,
}

impl Ledger {
    pub fn new(facts: &Facts, on_trial: Vec<Formula>) -> Ledger {
        Ledger {
            rows: vec![RowTally::default(); facts.sheets.len()],
            problems: facts.unknown_date_keys.clone(),
            blank_statuses: 0,
            repeated: 0,
            set_aside: 0,

            orders_with_totals: 0,
            totals_above: 0,
            formulas: on_trial.into_iter().map(|formula| (formula, 0)).collect(),
        }
    }

    /// The formula that reproduces most order totals, and more of them than the first does.
    pub fn better_formula(&self) -> Option<Formula> {
        let (best, fits) = *self.formulas.iter().rev().max_by_key(|(_, fits)| *fits)?;
        (fits > self.formulas[0].1 && fits * 2 > self.orders_with_totals).then_some(best)
    }
}
