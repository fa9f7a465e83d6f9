//! What a view says about one chart.

use milepost_model::Query;

use super::{MarkId, Plot, Table};
use crate::controls::Icon;

pub struct Figure<'a> {
    pub title: String,
    /// How to read it, in a sentence or two.
    pub note: String,
    pub plot: Plot,
    /// Describes a mark for its tooltip. Called only for the marks that the plot drew.
    pub mark: Box<dyn Fn(MarkId) -> Mark + 'a>,
    pub table: Box<dyn Fn() -> Table + 'a>,
}

impl<'a> Figure<'a> {
    /// A card that holds only a table.
    pub fn tabular(title: String, note: String, table: impl Fn() -> Table + 'a) -> Figure<'a> {
        let mark = Box::new(|_| Mark::default());
        Figure { title, note, plot: Plot::Table, mark, table: Box::new(table) }
    }

    /// A card that says why it has nothing to show.
    pub fn absent(title: String, why: &str) -> Figure<'a> {
        let plot = Plot::Absent(why.to_owned());
        Figure { plot, ..Figure::tabular(title, String::new(), Table::default) }
    }
}

/// What a mark's tooltip says, and what a click on it offers.
#[derive(Default)]
pub struct Mark {
    pub title: String,
    pub subtitle: String,
    pub readings: Vec<(String, String)>,
    pub actions: Vec<Action>,
}

impl Mark {
    pub fn new(title: &str, subtitle: &str) -> Mark {
        Mark { title: title.to_owned(), subtitle: subtitle.to_owned(), ..Mark::default() }
    }

    pub fn read(&mut self, name: &str, value: String) {
        self.readings.push((name.to_owned(), value));
    }
}

/// An item in a mark's menu, with the query that it leads to.
pub struct Action {
    pub icon: Icon,
    pub label: String,
    pub query: Query,
}
