//! Everything that is decided about a set of files, as plain data. The build only carries it out.

mod amount;
mod extracts;
mod ruling;
mod schema;
mod slot;
pub mod step;

pub use self::{
    amount::{AmountRule, AmountSource, Base, DiscountUnit, Formula, LineDiscount},
    extracts::{Extract, ExtractId, Extracts, Overlap, Precision, Relation},
    ruling::{Mark, Outcome, Ruling},
    schema::{Attribute, FileSchema, Measure, MeasureColumn, Schema},
    slot::{BySlot, Slot},
};
use crate::{Milestone, Process};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    pub schema: Schema,
    pub tables: Vec<TablePlan>,
    pub extracts: Extracts,
    /// The index of the file whose list prices stand in, where no line has a price.
    pub price_list: Option<usize>,
    /// Sorted by row.
    pub rulings: Vec<Ruling>,
    /// The tables whose entry date says which copy of the order book a row is from.
    pub tables_of_snapshots: Vec<usize>,
    pub process: Process,
    /// Those of the process that some file has.
    pub milestones: Vec<Milestone>,
    /// By status code.
    pub steps: Vec<step::Step>,
    pub formula: Formula,
    /// The formulas whose results the build compares with the orders' totals.
    pub formulas_on_trial: Vec<Formula>,
    /// Whether totals hold tax or freight, so that a total above its lines isn't odd.
    pub totals_hold_extras: bool,
}

/// What holds for all the files of one table.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TablePlan {
    pub discount: DiscountUnit,
    /// Whether its orders' totals are of the goods alone, with no freight.
    pub has_subtotals: bool,
    /// Whether a return has a negative price as well as a negative quantity.
    pub signs_returns_twice: bool,
    /// Whether its sales are negative and its credit notes positive, as in a ledger.
    pub has_ledger_signs: bool,
    pub first_row_fields: Option<FirstRowFields>,
    /// Whether an order has one row, so that an exact copy of it is no second line.
    pub has_a_row_per_order: bool,
    /// The codes of the currencies whose money it stores at a hundredth of its value.
    pub in_hundreds: Vec<u32>,
    /// The slots whose money is in cents.
    pub in_cents: Vec<Slot>,
}

/// Shops such as Shopify give an order's fields on one of its rows only.
#[derive(Debug, Clone, PartialEq)]
pub struct FirstRowFields {
    /// Filled on that row, and on no other.
    pub marker: Slot,
    /// What the order's other rows take from it.
    pub inherited: Vec<Slot>,
}

/// What a build found when it held the plan against every row.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Checks {
    /// Events with no status that weren't their line's only one.
    pub blank_statuses: u64,
    /// Lines that have the first milestone and a later one.
    pub lines_with_steps: u64,
    /// Those of them in which the first milestone didn't come first.
    pub late_starts: u64,
    pub orders_with_totals: u64,
    /// Those of them whose total is more than their lines come to, by what could be tax and freight.
    pub totals_above: u64,
    /// Those whose total is over twice or under half what their lines come to.
    pub totals_far: u64,
    /// For each formula on trial, how many totals it reproduces.
    pub totals_reproduced: Vec<u64>,
    /// The lines that are worth anything, and those of them that have no order date.
    pub valued_lines: u64,
    pub undated_lines: u64,
    /// Without their signs: the largest amount, the sum of all, and the sum of the negative ones.
    pub largest_amount: u64,
    pub all_amounts: u64,
    pub negative_amounts: u64,
}

impl Checks {
    pub fn merge(&mut self, other: &Checks) {
        self.blank_statuses += other.blank_statuses;
        self.lines_with_steps += other.lines_with_steps;
        self.late_starts += other.late_starts;
        self.orders_with_totals += other.orders_with_totals;
        self.totals_above += other.totals_above;
        self.totals_far += other.totals_far;
        self.valued_lines += other.valued_lines;
        self.undated_lines += other.undated_lines;
        self.largest_amount = self.largest_amount.max(other.largest_amount);
        self.all_amounts = self.all_amounts.saturating_add(other.all_amounts);
        self.negative_amounts = self.negative_amounts.saturating_add(other.negative_amounts);
        let formulas = self.totals_reproduced.len().max(other.totals_reproduced.len());
        self.totals_reproduced.resize(formulas, 0);
        for (own, other) in self.totals_reproduced.iter_mut().zip(&other.totals_reproduced) {
            *own += other;
        }
    }
}
