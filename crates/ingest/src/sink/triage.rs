//! Tells the few rows that aren't data from those that are.

use crate::{
    cell, numbers,
    plan::{Continuation, ReadPlan},
};

/// A plan's [`crate::plan::RowRules`] for one file. Only the file's own columns tell what a row
/// is, since every row has the constants.
pub struct Triage {
    names: Vec<String>,
    is_list: bool,
    typed: Vec<usize>,
    /// The column of the order's number.
    key: Option<usize>,
    pub watched: Vec<usize>,
    /// Set where a constant stands in for a watched column. A totals row may then lack nothing,
    /// so the last row of each run gets a second look.
    pub watches_last_row: bool,
    pub continuation: Option<Continuation>,
    /// A row with fewer fields has lost an essential one.
    pub least_width: usize,
}

impl Triage {
    pub fn new(plan: &ReadPlan) -> Triage {
        let (rules, own) = (&plan.row_rules, &plan.columns[..plan.file_width()]);
        let is_own = |column: &usize| *column < own.len();
        let mut watched = rules.watched.clone();
        let watches_last_row = !watched.iter().all(is_own);
        if watches_last_row {
            watched.extend(rules.reserve);
            if !watched.iter().any(is_own) {
                watched.extend(own.iter().position(|column| column.conversion.is_some()));
            }
        }
        let mut continuation = rules.continuation.clone();
        continuation.iter_mut().for_each(|it| it.dates.retain(is_own));
        Triage {
            names: own.iter().map(|column| column.name.clone()).collect(),
            is_list: rules.is_list,
            typed: rules.typed.clone(),
            key: rules.required.first().copied().filter(|_| rules.subtotal_labels.is_none()),
            watched,
            watches_last_row,
            continuation: continuation.filter(|it| !it.dates.is_empty()),
            least_width: rules
                .essential
                .iter()
                .copied()
                .filter(is_own)
                .max()
                .map_or(0, |at| at + 1),
        }
    }

    fn is_header_cell(&self, column: usize, text: &str) -> bool {
        self.names.get(column).is_some_and(|name| name == text)
    }

    /// Whether these trimmed cells are a blank row, a ruled line, idle formulas, a title, a header, units or a total.
    pub fn is_not_data(&self, cells: &[String]) -> bool {
        let filled: Vec<(usize, &str)> = (cells.iter().map(String::as_str).enumerate())
            .filter(|(_, text)| !cell::is_null(text.as_bytes()))
            .collect();
        let is_rule = |text: &str| text.bytes().all(|byte| b"-=+|_` \x1a".contains(&byte));
        let is_number = |text: &str| numbers::parse(text.as_bytes()).is_some();
        let headers = filled.iter().filter(|(column, text)| self.is_header_cell(*column, text));
        if filled.iter().all(|(_, text)| is_rule(text)) || headers.count() * 2 > filled.len() {
            return true;
        }
        if self.is_list {
            return false;
        }
        if filled.iter().all(|(_, text)| cell::is_idle_formula(text)) {
            return true;
        }
        let (numbers, words): (Vec<_>, Vec<_>) =
            filled.iter().partition(|(_, text)| is_number(text));
        let is_prose = |text: &str| text.contains(' ') || !text.is_ascii();
        let is_title = matches!(filled[..], [(_, text)] if is_prose(text) && !is_number(text));
        // Beside an order's number, "Soap Total" is a product.
        let has_key = filled.iter().any(|(column, _)| Some(*column) == self.key);
        let is_label = |&(column, text): &(usize, &str)| match has_key && Some(column) != self.key {
            true => milepost_vocabulary::is_totals_label(text),
            false => is_total(text),
        };
        let is_labelled_total = words.len() <= 2 && words.iter().any(is_label);
        // Some exports explain each column in a sentence under its name.
        let sentences = words.iter().filter(|(_, text)| is_prose(text) && text.len() > 8).count();
        let is_description = numbers.is_empty()
            && sentences * 5 >= filled.len().max(4) * 4
            && sentences * 3 >= self.names.len()
            && words.iter().all(|(at, text)| Some(*at) != self.key || is_prose(text));
        // A row whose formulas all broke was data.
        if words.iter().any(|(_, text)| cell::is_error(text.as_bytes())) {
            return words.iter().any(|(_, text)| is_total(text));
        }
        // In a row that lacks both its product and its date, a number under the orders' counts them.
        let has_both = self.continuation.as_ref().is_some_and(|it| it.detail < self.names.len());
        let could_be_total = |&(column, _): &(usize, &str)| {
            !self.watched.contains(&column) || has_both && Some(column) == self.key
        };
        let is_bare_total = words.is_empty()
            && cells.len() == self.names.len()
            && numbers.iter().all(could_be_total);
        let is_unit = |&(column, text): &(usize, &str)| {
            !text.contains(|c: char| c.is_numeric())
                && (self.typed.contains(&column) || !text.starts_with(char::is_alphanumeric))
        };
        // A footer may count the rows under the order numbers, and say nothing else.
        let is_lone_key = has_key && filled.len() == 1 && self.names.len() >= 5;
        // The second row of a heading has words where the rows have figures.
        let is_subheading = !has_key
            && filled.iter().all(|(_, text)| !text.contains(char::is_numeric))
            && filled.iter().any(|(column, _)| self.typed.contains(column));
        let is_group = matches!(words[..], [(_, text)] if is_group_label(text));
        is_title
            || is_group
            || is_subheading
            || is_lone_key
            || is_description
            || is_labelled_total
            || is_bare_total
            || filled.iter().all(is_unit)
    }
}

/// `Total`, or a spreadsheet's subtotal such as `1001 Total`.
fn is_total(text: &str) -> bool {
    let mut words = text.split_whitespace();
    [Some(text), words.next(), words.next_back()]
        .into_iter()
        .flatten()
        .any(milepost_vocabulary::is_totals_label)
}

/// `March 2026 (13)`: a grouped list heads each group with its name, its count of rows and its sums.
fn is_group_label(text: &str) -> bool {
    let count = text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
    count.is_some_and(|(_, count)| count.parse::<u32>().is_ok())
}
