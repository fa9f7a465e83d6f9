//! Decides the fate of the few rows that aren't plain data.

use milepost_model::{Form, Kind, Mapping, Role, ValueType};

use super::parts::anchor;
use crate::{cell, numbers};

pub struct Triage {
    names: Vec<String>,
    is_lookup: bool,
    /// The columns of numbers and dates.
    typed: Vec<usize>,
    /// A row without a value in one of these is set aside.
    pub needed: Vec<usize>,
    /// A row without a value in one of these might be a title or a total.
    pub watched: Vec<usize>,
    /// Set where a constant stands in for a watched column. A totals row may then lack nothing,
    /// so the last row of each run gets a second look.
    pub watches_last_row: bool,
    /// Set where a row with a product and no order or date goes on with the order above.
    pub continuation: Option<Continuation>,
    /// A row that stops before this column has lost something that matters.
    pub least_width: usize,
    /// In monthly sales a subtotal has its month, and differs from data only in this column.
    pub subtotals: Option<usize>,
}

pub struct Continuation {
    pub order: usize,
    pub product: usize,
    pub dates: Vec<usize>,
}

impl Triage {
    /// Only the first `file_width` columns tell what a row is, since the rest are constants.
    pub fn new(mapping: &Mapping, file_width: usize) -> Triage {
        let column =
            |role: &Role| anchor(mapping, role).or_else(|| mapping.position(role, Form::Key));
        let needed: Vec<usize> = match mapping.kind {
            Kind::Events => vec![column(&Role::Order), column(&Role::Date)],
            Kind::MilestoneColumns | Kind::OrderLines => vec![column(&Role::Order)],
            Kind::MonthlySales => vec![column(&Role::Month), column(&Role::Amount)],
            Kind::Lookup => vec![
                mapping
                    .lookup_subject()
                    .and_then(|role| mapping.position(&role, Form::Key).or_else(|| column(&role))),
            ],
        }
        .into_iter()
        .flatten()
        .collect();
        let product = column(&Role::Product).or_else(|| column(&Role::ProductName));
        let mut dates: Vec<usize> =
            mapping.milestones().filter_map(|key| column(&Role::Milestone(key.into()))).collect();
        let order_date = column(&Role::Milestone("order".into())).or(dates.first().copied());
        let mut watched: Vec<usize> =
            needed.iter().copied().chain(product).chain(order_date).collect();
        let watches_last_row = watched.iter().any(|&column| column >= file_width);
        if watches_last_row {
            watched.extend(column(&Role::Status));
        }
        if watched.iter().all(|&column| column >= file_width) {
            watched
                .extend(mapping.columns[..file_width].iter().position(|c| c.role != Role::Ignore));
        }
        dates.retain(|&column| column < file_width);
        let continuation = (column(&Role::Order).zip(product))
            .filter(|_| mapping.kind != Kind::Events && !dates.is_empty())
            .map(|(order, product)| Continuation { order, product, dates });
        let matters = |role: &Role| {
            role.value_type() == ValueType::Number && !matches!(role, Role::MilestoneQuantity(_))
                || matches!(
                    role,
                    Role::Order | Role::Product | Role::Status | Role::Date | Role::Currency
                )
        };
        let least_width = mapping.columns[..file_width]
            .iter()
            .rposition(|c| matters(&c.role))
            .map_or(0, |at| at + 1);
        let is_lookup = mapping.kind == Kind::Lookup;
        let subtotals = product.filter(|_| mapping.kind == Kind::MonthlySales);
        let is_typed =
            |column: &usize| mapping.columns[*column].role.value_type() != ValueType::Text;
        let typed = (0..file_width).filter(is_typed).collect();
        Triage {
            names: mapping.names()[..file_width].to_vec(),
            is_lookup,
            typed,
            needed,
            watched,
            watches_last_row,
            continuation,
            least_width,
            subtotals,
        }
    }

    pub fn is_header_cell(&self, column: usize, text: &str) -> bool {
        self.names.get(column).is_some_and(|name| name == text)
    }

    /// Whether these trimmed cells are a blank row, a ruled line, a title, a header, units or a total.
    pub fn is_furniture(&self, cells: &[String]) -> bool {
        let filled: Vec<(usize, &str)> = (cells.iter().map(String::as_str).enumerate())
            .filter(|(_, text)| !cell::is_null(text.as_bytes()))
            .collect();
        let is_rule = |text: &str| text.bytes().all(|byte| b"-=+|_` \x1a".contains(&byte));
        let is_number = |text: &str| numbers::parse(text.as_bytes()).is_some();
        let headers = filled.iter().filter(|(column, text)| self.is_header_cell(*column, text));
        if filled.iter().all(|(_, text)| is_rule(text)) || headers.count() * 2 > filled.len() {
            return true;
        }
        if self.is_lookup {
            return false;
        }
        let (numbers, words): (Vec<_>, Vec<_>) =
            filled.iter().partition(|(_, text)| is_number(text));
        let is_prose = |text: &str| text.contains(' ') || !text.is_ascii();
        let is_title = matches!(filled[..], [(_, text)] if is_prose(text) && !is_number(text));
        let is_labelled_total =
            words.len() <= 2 && words.iter().any(|(_, text): &(usize, &str)| is_total(text));
        // A row whose formulas all broke was data.
        if words.iter().any(|(_, text)| cell::is_error(text.as_bytes())) {
            return words.iter().any(|(_, text)| is_total(text));
        }
        let is_bare_total = words.is_empty()
            && cells.len() == self.names.len()
            && numbers.iter().all(|(column, _): &(usize, &str)| !self.watched.contains(column));
        let is_unit = |&(column, text): &(usize, &str)| {
            !text.contains(|c: char| c.is_numeric())
                && (self.typed.contains(&column) || !text.starts_with(char::is_alphanumeric))
        };
        is_title || is_labelled_total || is_bare_total || filled.iter().all(is_unit)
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
