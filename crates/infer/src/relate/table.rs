//! A table's sample and the reading that it has so far.

use std::cell::OnceCell;

use foldhash::HashSet;
use milepost_ingest::{cell, sample::Sample};
use milepost_model::{Form, Kind, Mapping, Role, ValueType};
use milepost_vocabulary::{
    ideas::*,
    name::Name,
    rows::{ASIDE, PURCHASE, PURCHASE_NUMBER, SUPPLIER},
};

use crate::{
    pool::{column_key, have_like_columns},
    recognise::{self, Values},
};

pub const MONEY: [Role; 5] =
    [Role::Amount, Role::GrossAmount, Role::UnitPrice, Role::OrderTotal, Role::OrderAmount];

/// What a table is to the orders.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It shares the main orders' key.
    Orders,
    /// It has orders or monthly sales of its own, as a second shop's export does.
    Independent,
    List,
    /// A budget, a ledger or opening balances.
    Statement,
    Apart,
}

pub struct Table<'a> {
    pub sample: &'a Sample,
    pub title: &'a str,
    pub mapping: Mapping,
    /// Whether the user or a workspace gave the mapping.
    pub is_settled: bool,
    pub standing: Standing,
    /// The date under which [`Table::propose_sales`] read it, which any later reading keeps.
    sales_date: Option<usize>,
    columns: OnceCell<Vec<Column<'a>>>,
}

/// A column, as a possible key or reference.
pub struct Column<'a> {
    pub name: &'a str,
    pub distinct: HashSet<&'a str>,
    pub is_unique: bool,
    pub are_numbers: bool,
    /// Numbers of so few digits that any list may have them.
    pub match_by_chance: bool,
    pub are_dates: bool,
    /// Dates, fractions and blanks identify nothing.
    pub can_be_key: bool,
}

impl<'a> Table<'a> {
    pub fn new(sample: &'a Sample, title: &'a str, given: Option<Mapping>) -> Table<'a> {
        let is_settled = given.is_some();
        let mapping = given.unwrap_or_else(|| recognise::propose(sample, title));
        Table {
            sample,
            title,
            mapping,
            is_settled,
            standing: Standing::Apart,
            sales_date: None,
            columns: OnceCell::new(),
        }
    }

    pub fn columns(&self) -> &[Column<'a>] {
        let column = |(index, name): (usize, &'a String)| {
            let values = Values::of(&self.sample.rows, index);
            let filled = values.cells.iter().filter(|text| !cell::is_blank_value(text.as_bytes()));
            let distinct: HashSet<&str> =
                filled.map(|text| text.strip_suffix(".0").unwrap_or(text)).collect();
            let (are_numbers, are_dates) = (values.numbers > 0.9, values.are_spelled_dates());
            let is_usable = self.sample.unusable.iter().all(|it| it.0 != index);
            Column {
                name,
                // One repeated row is a slip, however short the table.
                is_unique: !values.is_empty()
                    && (values.is_unique()
                        || values.distinct >= 20 && values.distinct + 1 == values.cells.len()),
                can_be_key: is_usable
                    && !distinct.is_empty()
                    && !are_dates
                    && !values.are_fractions(),
                match_by_chance: are_numbers
                    && !values.are_serial_numbers()
                    && !values.mostly(|text| text.starts_with(char::is_alphabetic)),
                distinct,
                are_numbers,
                are_dates,
            }
        };
        self.columns.get_or_init(|| self.sample.names.iter().enumerate().map(column).collect())
    }

    /// The columns that tell its rows apart.
    pub fn keys(&self) -> impl Iterator<Item = usize> {
        (0..self.columns().len())
            .filter(|&at| self.columns()[at].is_unique && self.columns()[at].can_be_key)
    }

    /// Whether the sample has all its rows. A workspace keeps only a few.
    pub fn is_whole(&self) -> bool {
        !self.is_settled && recognise::is_whole_table(self.sample.rows.len())
    }

    pub fn ideas_of(&self, column: usize) -> Ideas {
        Name::read_qualified(&self.sample.names[column]).ideas
    }

    pub fn title_ideas(&self) -> Ideas {
        Name::read(self.title).ideas
    }

    /// Reviews, budgets and quotations are never orders, though they may name them or look like them.
    pub fn is_titled_no_orders(&self) -> bool {
        self.title_ideas() & (REVIEW | BUDGET) != 0 || recognise::is_titled_no_sale(self.title)
    }

    /// A list of customers may give each one's first day and total, and so look like orders.
    pub fn is_titled_customers(&self) -> bool {
        self.title_ideas() & (CUSTOMER | ORDER | SALES | INVOICE | DOCUMENT) == CUSTOMER
    }

    /// The step whose documents its name says that it lists. Completed orders are still orders.
    pub fn step(&self) -> Option<Role> {
        let ideas = self.title_ideas();
        recognise::step_named(if ideas & ORDER == 0 {
            ideas
        } else {
            ideas & !(COMPLETE | CONFIRM)
        })
    }

    /// Whether its file or its sheet is named for payouts or stock.
    pub fn is_titled_aside(&self) -> bool {
        let is_sold = |part: &str| Name::read(part).any(ORDER | SALES | INVOICE);
        self.title.split(" (").any(|part| ASIDE.is_in(part) && !is_sold(part))
    }

    /// Whether its name says so or, with no customer in it, that of its number or a supplier's column.
    pub fn is_of_purchases(&self) -> bool {
        let has_supplier = || self.sample.names.iter().any(|name| SUPPLIER.is_in(name));
        recognise::is_titled_purchases(self.title)
            || self.title_ideas() & SALES == 0
                && !self.has_buyers()
                && (self.has_purchase_numbers() || self.dates_orders() && has_supplier())
    }

    fn has_purchase_numbers(&self) -> bool {
        self.order()
            .map(|at| &self.sample.names[at])
            .is_some_and(|name| PURCHASE.is_in(name) || PURCHASE_NUMBER.is_in(name))
    }

    fn has_buyers(&self) -> bool {
        let is_filled = |at: usize| !self.columns()[at].distinct.is_empty();
        (0..self.columns().len())
            .any(|at| is_filled(at) && self.ideas_of(at) & (CUSTOMER | USER) != 0)
    }

    /// Whether it surely has orders that were sold, and not bought.
    pub fn is_of_sales(&self) -> bool {
        let has_buyers =
            self.names_its_orders() && self.mapping.has(&Role::Customer) && self.has_buyers();
        !self.is_of_purchases()
            && self.has_order_rows()
            && (self.title_ideas() & SALES != 0 && self.has_dates()
                || has_buyers && self.dates_orders())
    }

    /// Whether it is about something else than the main table, whatever keys the two share.
    pub fn is_beside_the_point(&self, main: &Table) -> bool {
        self.is_titled_aside() && !main.is_titled_aside()
            || recognise::is_titled_purchases(self.title) && main.title_ideas() & SALES != 0
            // Sales may go by the customer's purchase order, and then so do their lines.
            || self.is_of_purchases() && main.is_of_sales() && !main.has_purchase_numbers()
    }

    /// Whether two thirds of their columns are the same.
    pub fn has_layout_of(&self, other: &Table) -> bool {
        have_like_columns(&self.sample.names, &other.sample.names)
    }

    /// Whether it has other sales under most of the same headings, though no number shows whether
    /// they are other ones. A copy has the same sums on the same days.
    pub fn has_other_sales_than(&self, main: &Table) -> bool {
        let (own, other) = (self.filled_columns(), main.filled_columns());
        let shared = own.intersection(&other).count();
        if shared < 4 || shared * 3 < own.len().min(other.len()) * 2 {
            return false;
        }
        let Some((own, other)) = self.dated_sums().zip(main.dated_sums()) else { return false };
        // Of two long tables only a part is in sight, and then their days must differ too.
        let days: HashSet<&str> = other.iter().map(|(day, _)| *day).collect();
        own.len() >= 10
            && own.intersection(&other).count() * 20 < own.len().min(other.len())
            && (self.is_whole() || main.is_whole() || {
                own.iter().filter(|(day, _)| days.contains(day)).count() * 20 < own.len()
            })
    }

    fn filled_columns(&self) -> HashSet<String> {
        let filled = self.columns().iter().filter(|it| !it.distinct.is_empty());
        filled.map(|it| column_key(it.name)).collect()
    }

    /// `None` for a summary too, which has each day once.
    fn dated_sums(&self) -> Option<HashSet<(&'a str, &'a str)>> {
        let date = self.mapping.anchor(&Role::Milestone("order".into()))?;
        (!self.columns()[date].is_unique || self.order().is_some()).then_some(())?;
        let sum = MONEY.iter().find_map(|role| self.mapping.anchor(role))?;
        let pairs = self.sample.rows.iter().map(|row| (&row[date][..], &row[sum][..]));
        Some(pairs.filter(|(date, sum)| !date.is_empty() && !sum.is_empty()).collect())
    }

    /// Whether it has other orders in much the same columns, as a sheet for each branch or month does.
    pub fn continues(&self, main: &Table) -> bool {
        let Some((own, other)) = self.order().zip(main.order()) else {
            return self.has_other_sales_than(main);
        };
        let (own, other) = (&self.columns()[own].distinct, &main.columns()[other].distinct);
        self.dates_orders()
            && (self.has_layout_of(main) || self.has_other_sales_than(main))
            && own.intersection(other).count() * 10 < own.len()
    }

    /// Whether it has neither the products nor the buyers that these orders have, as a log of a
    /// wallet's payments hasn't, whatever it calls its numbers.
    pub fn is_barer_than(&self, orders: &Table) -> bool {
        orders.mapping.names_products()
            && orders.dates_orders()
            && orders.has_money()
            && self.mapping.kind == Kind::MilestoneColumns
            && !self.mapping.names_products()
            && !self.has_buyers()
            && self.title_ideas() & (ORDER | SALES) == 0
    }

    pub fn order(&self) -> Option<usize> {
        self.mapping.position(&Role::Order, Form::Value).filter(|_| self.has_order_rows())
    }

    /// Whether its order number's name says that it is one, as a bare `id` or `reference` doesn't.
    pub fn names_its_orders(&self) -> bool {
        self.order().is_some_and(|order| self.ideas_of(order) & (ORDER | CASE | SALES) != 0)
    }

    /// Whether its name says that it has the orders, and it has all that they need, whatever it
    /// calls their number.
    pub fn is_titled_priced_orders(&self) -> bool {
        self.title_ideas() & ORDER != 0
            && self.order().is_some()
            && self.dates_orders()
            && self.has_money()
            && self.mapping.names_products()
    }

    /// Whether a list that it refers to is of use.
    pub fn can_refer(&self) -> bool {
        !matches!(self.standing, Standing::Apart | Standing::Statement)
    }

    pub fn has_order_rows(&self) -> bool {
        matches!(self.mapping.kind, Kind::Events | Kind::MilestoneColumns | Kind::OrderLines)
    }

    pub fn dates_orders(&self) -> bool {
        self.mapping.kind == Kind::Events || self.mapping.has(&Role::Milestone("order".into()))
    }

    pub fn has_dates(&self) -> bool {
        self.columns().iter().any(|column| column.are_dates)
            || self.mapping.columns.iter().any(|it| it.role.value_type() == ValueType::Time)
    }

    pub fn has_money(&self) -> bool {
        MONEY.iter().any(|role| self.mapping.has(role))
    }

    /// Reads it afresh, now that a column's role is known.
    pub fn propose_with(&mut self, column: usize, role: Role) {
        if self.is_settled {
            return;
        }
        let order =
            self.mapping.columns.iter().enumerate().filter(|(_, it)| it.role == Role::Order);
        let mut known: Vec<_> = order
            .filter(|_| role != Role::Order)
            .map(|(at, it)| (at, Role::Order, it.form))
            .collect();
        let dimensions = self.mapping.columns.iter().enumerate();
        let dimensions = dimensions.filter(|(at, it)| {
            *at != column
                && it.role != role
                && role != Role::Order
                && matches!(it.role, Role::Product | Role::Customer)
        });
        known.extend(dimensions.map(|(at, it)| (at, it.role.clone(), it.form)));
        known.extend(self.sales_date.map(|at| (at, Role::Milestone("order".into()), Form::Value)));
        known.push((column, role, Form::Value));
        self.mapping = recognise::propose_knowing(self.sample, self.title, &known);
    }

    /// Reads a table that was taken for no orders afresh as sales, if it has one date, and either
    /// something that could be money or quantities of products that recur.
    pub fn propose_sales(&mut self) {
        let is_no_orders = self.mapping.kind == Kind::Lookup
            || self.mapping.has(&Role::Date) && self.mapping.kind == Kind::MilestoneColumns;
        if self.is_settled || !is_no_orders {
            return;
        }
        let mut dates = (0..self.columns().len()).filter(|&at| self.columns()[at].are_dates);
        let (Some(date), None) = (dates.next(), dates.next()) else { return };
        let known = [(date, Role::Milestone("order".into()), Form::Value)];
        let mapping = recognise::propose_knowing(self.sample, self.title, &known);
        let recurs = mapping.anchor(&Role::Product).is_some_and(|at| !self.columns()[at].is_unique);
        let is_priced = self.mapping.kind != Kind::Lookup
            && !recognise::money_columns(self.sample, &mapping).is_empty();
        let counts_sales = mapping.anchor(&Role::Quantity).is_some_and(|at| {
            (self.ideas_of(at) | self.title_ideas()) & (SALES | ORDER) != 0
                || recurs && self.title_ideas() & MEASURE == 0
        });
        if is_priced || counts_sales {
            (self.mapping, self.sales_date) = (mapping, Some(date));
        }
    }

    /// In a table of orders with no other date, the day on which every order was "received" is the
    /// day it came in.
    pub fn read_received_as_placed(&mut self) {
        let received = Role::Milestone("receive".into());
        let Some(date) = self.mapping.anchor(&received) else { return };
        if !self.is_settled
            && self.title_ideas() & (ORDER | RECEIVE | DELIVERY | LINE | ITEM) == ORDER
            && self.ideas_of(date) & DELIVERY == 0
            && !self.is_of_purchases()
            && self.mapping.milestones().count() == 1
            && Values::of(&self.sample.rows, date).filled == self.sample.rows.len()
        {
            self.recast(&received, Role::Milestone("order".into()));
        }
    }

    /// Sets it apart as a budget, a ledger or opening balances, if it is one.
    pub fn find_statement(&mut self) {
        if !self.is_settled
            && !self.names_its_orders()
            && let Some(mapping) = recognise::statement(self.sample, self.title)
        {
            self.mapping = mapping;
        }
        if self.mapping.is_statement() {
            self.standing = Standing::Statement;
        }
    }

    /// Takes a role from the columns that have it.
    pub fn recast(&mut self, from: &Role, to: Role) {
        for column in self.mapping.columns.iter_mut().filter(|it| it.role == *from) {
            column.form =
                if to.value_type() == ValueType::Time { column.form } else { Form::Value };
            column.role = to.clone();
        }
    }

    pub fn leave_unused(&mut self) {
        if !self.is_settled {
            self.mapping.kind = Kind::Lookup;
            self.mapping
                .columns
                .iter_mut()
                .for_each(|it| (it.role, it.form) = (Role::Ignore, Form::Value));
            self.standing = Standing::Apart;
        }
    }
}
