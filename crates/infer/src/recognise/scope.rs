//! Tells a figure for a whole order from one for a line.

use milepost_model::{Kind, Role};
use milepost_vocabulary::ideas::*;

use super::{approximate::near, draft::Draft, field::Field, figures::Figures};

/// How many orders of several lines are looked at.
const MOST_ORDERS: usize = 100;

pub struct Scope<'f> {
    pub has_lines: bool,
    figures: &'f Figures,
    /// For the orders that have several lines, each line's first row and its price × quantity.
    orders: Vec<Vec<(usize, Option<f64>)>>,
    /// Price × quantity in each tried row, where the file has both.
    priced: Option<Vec<f64>>,
    /// The file marks its line columns, as in "Lineitem price".
    marks_lines: bool,
}

/// How many orders give a figure in each way.
#[derive(Default)]
struct Layout {
    repeated: usize,
    varied: usize,
    on_first_row: usize,
    on_another_row: usize,
}

impl<'f> Scope<'f> {
    pub fn new(draft: &Draft, figures: &'f Figures, kind: Kind) -> Scope<'f> {
        let factors = draft.holder(&Role::UnitPrice).zip(draft.holder(&Role::Quantity));
        let has_lines = draft.names_products() || draft.has(&Role::Line) || factors.is_some();
        let first_rows = |lines: Vec<Vec<usize>>| -> Vec<usize> {
            match draft.names_products() || kind == Kind::Events {
                true => lines.iter().map(|rows| rows[0]).collect(),
                false => lines.concat(),
            }
        };
        let with_value = |row: usize| {
            let value =
                |(price, quantity)| Some(figures.cell(price, row)? * figures.cell(quantity, row)?);
            (row, factors.and_then(value))
        };
        let orders = (draft.orders().into_iter().map(first_rows))
            .filter(|rows| rows.len() > 1)
            .take(MOST_ORDERS)
            .map(|rows| rows.into_iter().map(with_value).collect());
        let priced = factors.and_then(|(price, quantity)| {
            let pairs =
                figures.at(price.index)?.values.iter().zip(&figures.at(quantity.index)?.values);
            Some(pairs.map(|(price, quantity)| price * quantity).collect())
        });
        let marks_lines = factors.is_some_and(|(p, q)| p.name.any(LINE) && q.name.any(LINE));
        Scope { has_lines, figures, orders: orders.collect(), priced, marks_lines }
    }

    fn layout(&self, field: &Field) -> Layout {
        let mut layout = Layout::default();
        for rows in &self.orders {
            let value = |row: usize| self.figures.cell(field, row);
            let given: Vec<_> = rows.iter().filter_map(|it| Some((it.0, value(it.0)?))).collect();
            let is_priced = |&(row, priced): &(usize, Option<f64>)| {
                priced.zip(value(row)).is_some_and(|(priced, value)| near(priced, value))
            };
            match given[..] {
                _ if given.iter().all(|it| it.1 == 0.0) => {}
                _ if rows.iter().all(is_priced) => layout.varied += 1,
                [(row, _)] if rows.iter().all(|it| it.0 >= row) => layout.on_first_row += 1,
                [_] => layout.on_another_row += 1,
                _ if given.iter().all(|it| it.1 == given[0].1) => layout.repeated += 1,
                _ => layout.varied += 1,
            }
        }
        layout
    }

    /// Whether orders of several lines have it on their first row, and leave the others blank.
    pub fn is_on_first_rows(&self, field: &Field) -> bool {
        let Layout { repeated, varied, on_first_row, on_another_row } = self.layout(field);
        on_first_row > 10 * (repeated + varied + on_another_row) && !field.name.any(LINE | ITEM)
    }

    /// Whether the lines of an order have values of their own.
    pub fn varies(&self, field: &Field) -> bool {
        let Layout { repeated, varied, on_first_row, on_another_row } = self.layout(field);
        varied * 10 > repeated + on_first_row + on_another_row
    }

    pub fn is_of_order(&self, field: &Field) -> bool {
        let name = &field.name;
        if self.varies(field) {
            return false;
        }
        if !self.has_lines || name.any(LINE | ITEM) && !name.any(SUBTOTAL | TOTAL) {
            return !self.has_lines;
        }
        let Layout { repeated, on_first_row, on_another_row, .. } = self.layout(field);
        let alike = repeated + on_first_row + on_another_row;
        if name.any(LINE | ITEM) {
            return self.priced.is_some() && alike >= 3;
        }
        // Two lines may cost the same by chance, so a line's usual names need more proof.
        let needed = if name.any(TOTAL | SUBTOTAL) || self.priced.is_some() { 1 } else { 3 };
        let figure = self.figures.at(field.index).map_or(&[][..], |it| &it.values);
        let pairs = self.priced.iter().flatten().zip(figure);
        let far_above = pairs.filter(|(priced, amount)| **amount > *priced * 1.5).count();
        alike >= needed
            || self.marks_lines && name.any(TOTAL | SUBTOTAL | NET | DISCOUNT | TAX)
            || name.any(GRAND)
            || name.any(ORDER) && far_above * 5 > figure.len()
            || name.all(ORDER | TOTAL) && self.priced.is_some()
            || name.all(ORDER | DISCOUNT)
    }
}
