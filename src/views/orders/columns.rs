//! Which of the snapshot's columns the grid shows, in what order, and how wide.

use milepost_model::{
    inventory::Inventory,
    query::Dimension,
    report::lines::{
        ARRIVAL_COLUMNS, COUNTED_AMOUNT, COUNTED_QUANTITY, Heading, LinesWindow, MISS_PROBABILITY,
        ValueKind, is_lag_column,
    },
};
use milepost_words::{
    labels,
    page::{forecast, format},
};

use crate::{charts::text_width, wording::product_name_columns};

const PADDING: f64 = 24.0;
const WIDEST: f64 = 280.0;

/// Puts first what tells a line and its progress, and drops columns that no file fills.
pub fn arrange(window: &mut LinesWindow, inventory: &Inventory) {
    let is_quantity = |name: &str| name.ends_with("_quantity");
    let first_quantity = window.headings.iter().position(|heading| is_quantity(&heading.name));
    let rank = |column: usize| {
        let Heading { name, kind } = &window.headings[column];
        Some(match name.as_str() {
            "order_number" | "product_code" => 0,
            name if product_name_columns(inventory).any(|column| column == name) => 1,
            name if is_lag_column(name) => 1,
            name if name == MISS_PROBABILITY || ARRIVAL_COLUMNS.contains(&name) => 3,
            "state" | "stage" | "idle_days" | COUNTED_AMOUNT | COUNTED_QUANTITY => 2,
            "order_amount" => inventory.amount_rule.as_ref().map(|_| 3)?,
            _ if Some(column) == first_quantity => 3,
            "customer_number" => {
                inventory.dimensions.contains(&Dimension::Customer).then_some(5)?
            }
            "request_delivery_date" => inventory.has_requested_dates.then_some(4)?,
            _ if matches!(kind, ValueKind::Date | ValueKind::DateTime) => 4,
            name if is_quantity(name) => 7,
            _ => 6,
        })
    };
    let ranks: Vec<_> = (0..window.headings.len()).map(rank).collect();
    let ranks = &ranks;
    let ranked = |rank| (0..ranks.len()).filter(move |&column| ranks[column] == Some(rank));
    let order: Vec<usize> = (0..=7).flat_map(ranked).collect();
    window.headings = order.iter().map(|&column| window.headings[column].clone()).collect();
    for (_, cells) in &mut window.rows {
        *cells = order.iter().map(|&column| std::mem::take(&mut cells[column])).collect();
    }
}

pub fn is_number(heading: &Heading) -> bool {
    matches!(heading.kind, ValueKind::Decimal | ValueKind::Integer)
}

/// A cell as the screen spells it.
pub fn formatted(inventory: &Inventory, heading: &Heading, plain: &str) -> String {
    match plain.parse().ok().filter(|_| is_number(heading)) {
        Some(amount) if heading.name.ends_with("_amount") => format::money(amount),
        Some(chance) if heading.name == MISS_PROBABILITY => forecast::chance(chance),
        Some(number) => format::exact(number),
        None => labels::cell(inventory, &heading.name, plain),
    }
}

pub fn widen(widths: &mut Vec<f64>, window: &LinesWindow, inventory: &Inventory) {
    widths.resize(window.headings.len(), 0.0);
    for (column, (width, heading)) in widths.iter_mut().zip(&window.headings).enumerate() {
        let cells =
            window.rows.iter().map(|(_, cells)| formatted(inventory, heading, &cells[column]));
        let longest = cells.max_by_key(String::len).unwrap_or_default();
        // Cells are set a size larger than they are measured; an arrow or a swatch needs room too.
        let needed = text_width(&longest) * 1.1 + 12.0;
        let needed = needed.max(text_width(&labels::heading(inventory, &heading.name)) + 14.0);
        *width = width.max(needed.min(WIDEST) + PADDING);
    }
}
