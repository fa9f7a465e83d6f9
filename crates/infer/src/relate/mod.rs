//! Settles what each table is beside the others. A table alone can look like orders and be a list of
//! customers, a bank statement or reviews, and only the keys that tables share tell them apart.
//!
//! The tables that share the orders' key are found first ([`orders`]), and each is kept to what it
//! can add ([`documents`]). Of the rest, those that something refers to are lists ([`lists`]). What
//! is left is unused, unless it is an export of orders in its own right.

mod documents;
mod lists;
mod orders;
pub mod references;
mod table;

use milepost_vocabulary::ideas::{ORDER, SALES};

pub use self::table::{Standing, Table};

/// Changes the mappings of the tables that aren't settled.
pub fn settle(tables: &mut [Table]) {
    if let [only] = tables {
        // Beside orders it would be a side file, but alone its date can only be that of its sales.
        only.propose_sales();
        return;
    }
    tables.iter_mut().for_each(Table::find_statement);
    tables.iter_mut().for_each(Table::read_received_as_placed);
    // Without an order number or money, a table of sales looks like a list until its name is heeded.
    let is_named_for_sales = |it: &&mut Table| {
        it.standing == Standing::Apart
            && it.title_ideas() & (SALES | ORDER) != 0
            && !it.has_order_rows()
    };
    tables.iter_mut().filter(is_named_for_sales).for_each(Table::propose_sales);
    if !orders::gather(tables) && !gather_around_likeliest(tables) {
        // The user will be asked about the columns, but only of tables that could be the orders.
        if tables.iter().any(|it| it.has_order_rows() && it.has_dates()) {
            let cannot_be = |table: &&mut Table| {
                table.has_order_rows() && !table.has_dates() && table.order().is_none()
            };
            tables.iter_mut().filter(cannot_be).for_each(Table::leave_unused);
        }
        return;
    }
    documents::restrict(tables);
    lists::join(tables);
    for table in tables.iter_mut().filter(|it| it.standing == Standing::Apart) {
        table.leave_unused();
    }
}

/// Where no table is plainly of orders, the dated one that is named for sales is, or else the longest.
fn gather_around_likeliest(tables: &mut [Table]) -> bool {
    let could_be = |it: &&mut Table| it.has_dates() && it.standing == Standing::Apart;
    let likeliest = (tables.iter_mut().filter(could_be))
        .max_by_key(|it| (it.title_ideas() & (SALES | ORDER) != 0, it.sample.rows.len()));
    likeliest.into_iter().for_each(Table::propose_sales);
    orders::gather(tables)
}
