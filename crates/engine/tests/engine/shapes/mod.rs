//! Seeded orders, written out in each of the layouts that people have them in.
//!
//! A [`Book`] is what really happened. Its [`Shape`] says which tables and columns tell of it, and
//! [`rearrange`] spreads those tables over files. The tool's tests use this folder too, so it
//! depends on nothing but the model.

pub mod book;
pub mod dice;
pub mod rearrange;
pub mod render;
pub mod table;

pub use self::{book::Book, dice::Dice, table::Table};

/// Which tables there are, and what one row of each is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A row for each change of a line's status.
    Events,
    /// A row for each line, with a date column for each milestone.
    MilestoneColumns,
    /// A row for each order with its dates, and a table of lines.
    OrdersAndLines,
    /// A row for each change of an order's status, and a table of lines.
    HistoryAndLines,
}

/// The columns that a line's amount has to be worked out from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Money {
    Amounts,
    /// A unit price and a discount percent on each line, and the order's total.
    Prices,
    /// A unit price on each line, and the order's discount and total.
    OrderDiscount,
    /// Only the order's total, and prices in the product lookup.
    ListPrices,
}

#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    pub layout: Layout,
    pub money: Money,
    pub has_times: bool,
    pub has_ids: bool,
    pub has_line_numbers: bool,
    /// Whether rows have an entry date or a last-modified, and some an earlier version beside them.
    pub has_versions: bool,
    pub has_refunds: bool,
    pub has_lookups: bool,
}

impl Shape {
    const fn plain(name: &'static str, layout: Layout) -> Shape {
        Shape {
            name,
            layout,
            money: Money::Amounts,
            has_times: false,
            has_ids: false,
            has_line_numbers: false,
            has_versions: false,
            has_refunds: false,
            has_lookups: false,
        }
    }

    /// Whether each line has its own dates, rather than its order's.
    pub fn dates_lines(self) -> bool {
        matches!(self.layout, Layout::Events | Layout::MilestoneColumns)
    }
}

pub const SHAPES: [Shape; 10] = [
    Shape::plain("events by day", Layout::Events),
    Shape {
        has_times: true,
        has_ids: true,
        has_versions: true,
        ..Shape::plain("events with ids", Layout::Events)
    },
    Shape {
        has_times: true,
        has_line_numbers: true,
        has_versions: true,
        ..Shape::plain("events with entry dates", Layout::Events)
    },
    Shape {
        has_times: true,
        has_lookups: true,
        ..Shape::plain("events and lookups", Layout::Events)
    },
    Shape { has_refunds: true, ..Shape::plain("milestone columns", Layout::MilestoneColumns) },
    Shape {
        money: Money::Prices,
        has_times: true,
        has_line_numbers: true,
        has_versions: true,
        ..Shape::plain("milestone columns with prices and totals", Layout::MilestoneColumns)
    },
    Shape {
        money: Money::OrderDiscount,
        has_times: true,
        has_line_numbers: true,
        has_refunds: true,
        ..Shape::plain("orders with discounts and refunds", Layout::OrdersAndLines)
    },
    Shape {
        money: Money::ListPrices,
        has_lookups: true,
        ..Shape::plain("orders with totals and list prices", Layout::OrdersAndLines)
    },
    Shape {
        money: Money::Prices,
        has_versions: true,
        has_lookups: true,
        ..Shape::plain("orders with prices and lookups", Layout::OrdersAndLines)
    },
    Shape {
        has_times: true,
        has_ids: true,
        ..Shape::plain("a status history and lines", Layout::HistoryAndLines)
    },
];

/// A small book in each shape, with the dice to rearrange it by. The seeds are always the same;
/// `MILEPOST_SEEDS=50` tries more of them.
pub fn books() -> impl Iterator<Item = (Book, Dice)> {
    let seeds = std::env::var("MILEPOST_SEEDS").map_or(1, |count| count.parse().unwrap());
    (0..seeds).flat_map(|round: u64| {
        SHAPES
            .into_iter()
            .zip(round * 100..)
            .map(|(shape, seed)| (Book::new(shape, seed, 24), Dice::new(!seed)))
    })
}

/// Where two sets of exports first differ, short enough to read in a failure.
pub fn first_difference(expected: &[String; 3], found: &[String; 3]) -> Option<String> {
    let at = (0..3).find(|&at| expected[at] != found[at])?;
    let [expected, found] = [expected, found].map(|exports| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).from_reader(exports[at].as_bytes());
        reader.into_deserialize().map(Result::unwrap).collect::<Vec<Vec<String>>>()
    });
    let (export, header) = (["snapshot", "balances", "lags"][at], &expected[0]);
    let Some((wanted, got)) = expected.iter().zip(&found).find(|(a, b)| a != b) else {
        return Some(format!("the {export} has {} rows, not {}", found.len(), expected.len()));
    };
    let column = wanted.iter().zip(got).take_while(|(a, b)| a == b).count();
    let [name, wanted_cell, got_cell] =
        [header, wanted, got].map(|row| row.get(column).map_or("(no column)", String::as_str));
    Some(format!("{export} row {:?} has {name} {got_cell:?}, not {wanted_cell:?}", &wanted[..2]))
}
