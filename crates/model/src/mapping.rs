//! How the columns of a file are read.

use serde::{Deserialize, Serialize};

use crate::MilestoneKey;

/// What one row of a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Events,
    MilestoneColumns,
    OrderLines,
    Lookup,
    MonthlySales,
}

impl Kind {
    pub const ALL: [Kind; 5] =
        [Kind::Events, Kind::MilestoneColumns, Kind::OrderLines, Kind::Lookup, Kind::MonthlySales];
}

/// What a column means. Milestones are named by their key.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Ignore,
    Attribute,
    Order,
    Line,
    Product,
    /// An attribute that also labels the product, and stands in for a blank code.
    ProductName,
    Customer,
    /// The event's status in an event file, a code in a lookup, else the current status.
    Status,
    /// In a lookup, the words for a status code.
    StatusName,
    /// The key of a list of anything else, such as carriers. It joins the column that holds its keys.
    ListKey,
    /// The event's date in an event file; in a lookup, the date that a key stands for.
    Date,
    /// The month of monthly sales; in a lookup, the month that a key stands for.
    Month,
    Milestone(MilestoneKey),
    MilestoneQuantity(MilestoneKey),
    Quantity,
    /// The part of the quantity that was called off.
    CancelledQuantity,
    /// The part that came back. Its share of the amount is refunded, unless a refund is given.
    ReturnedQuantity,
    /// The part that is still to be delivered.
    OpenQuantity,
    /// The line's value, net of discount.
    Amount,
    GrossAmount,
    UnitPrice,
    /// A fraction if its values make sense as that, else money off the line.
    Discount,
    DiscountPercent,
    /// Money off each unit.
    DiscountPerUnit,
    /// Money off the whole order, shared among its lines by value.
    OrderDiscount,
    /// What the order's lines are checked against. It is their value only where they have none.
    OrderTotal,
    /// The order's value, whatever its lines come to. They share it in proportion to theirs.
    OrderAmount,
    /// Tax or freight that the prices include, and that comes off them.
    IncludedTax,
    Refund,
    RefundDate,
    Currency,
    RequestedDate,
    CancelDate,
    /// A yes or a reason, on lines that are cancelled.
    CancelFlag,
    EventId,
    EntryDate,
    LastModified,
    EffectiveDate,
    ExpiryDate,
    /// Any other number that adds up over lines, such as a cost or a profit.
    Measure,
    /// One that is given for the whole order, such as freight. Its lines share it by value.
    OrderMeasure,
    /// A number that doesn't add up, such as a cost per unit or a margin in percent.
    Rate,
    /// In a lookup by month, the sales that were planned.
    Budget,
    /// In a lookup by month, the sales that the accounts show.
    Ledger,
    /// In a lookup, what was sold before the files begin.
    OpeningBalance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueType {
    Text,
    Number,
    Time,
    /// Only ever compared with another.
    Identity,
}

impl Role {
    /// Every role that names no milestone, in the order of a menu.
    pub const PLAIN: [Role; 43] = [
        Role::Ignore,
        Role::Attribute,
        Role::Order,
        Role::Line,
        Role::Product,
        Role::ProductName,
        Role::Customer,
        Role::Status,
        Role::StatusName,
        Role::ListKey,
        Role::Date,
        Role::Month,
        Role::Quantity,
        Role::CancelledQuantity,
        Role::ReturnedQuantity,
        Role::OpenQuantity,
        Role::Amount,
        Role::GrossAmount,
        Role::UnitPrice,
        Role::Discount,
        Role::DiscountPercent,
        Role::DiscountPerUnit,
        Role::OrderDiscount,
        Role::OrderTotal,
        Role::OrderAmount,
        Role::IncludedTax,
        Role::Refund,
        Role::RefundDate,
        Role::Currency,
        Role::RequestedDate,
        Role::CancelDate,
        Role::CancelFlag,
        Role::Measure,
        Role::OrderMeasure,
        Role::Rate,
        Role::EventId,
        Role::EntryDate,
        Role::LastModified,
        Role::EffectiveDate,
        Role::ExpiryDate,
        Role::Budget,
        Role::Ledger,
        Role::OpeningBalance,
    ];

    /// The figures of statements, which sales are set beside and never added to.
    pub const OF_STATEMENTS: [Role; 3] = [Role::Budget, Role::Ledger, Role::OpeningBalance];

    /// Whether it is a number that lines keep, and that no other figure depends on.
    pub fn is_measure(&self) -> bool {
        matches!(self, Role::Measure | Role::OrderMeasure | Role::Rate)
    }

    /// Whether several columns may have it, and then add up, as a state's tax and a country's do.
    pub fn adds_up(&self) -> bool {
        matches!(self, Role::Discount | Role::OrderDiscount | Role::IncludedTax)
    }

    pub fn value_type(&self) -> ValueType {
        use Role::*;
        match self {
            Ignore | Attribute | Order | Line | Product | ProductName | Customer | Status
            | StatusName | ListKey | Currency | CancelFlag => ValueType::Text,
            MilestoneQuantity(_) | Quantity | Amount | GrossAmount | UnitPrice | Discount
            | DiscountPercent | DiscountPerUnit | OrderDiscount | OrderTotal | OrderAmount
            | IncludedTax | Refund => ValueType::Number,
            Date | Month | Milestone(_) | RefundDate | RequestedDate | CancelDate | EntryDate
            | LastModified | EffectiveDate | ExpiryDate => ValueType::Time,
            CancelledQuantity | ReturnedQuantity | OpenQuantity | Measure | OrderMeasure | Rate => {
                ValueType::Number
            }
            Budget | Ledger | OpeningBalance => ValueType::Number,
            EventId => ValueType::Identity,
        }
    }
}

/// How a column gives its role's value. Columns of different forms can share one role.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    #[default]
    Value,
    /// A warehouse's surrogate key for a product, customer, date or month, explained by a lookup.
    /// For the order, the number of another document, such as an invoice, that names the order.
    Key,
    Year,
    Month,
    Day,
    /// The time of day, where the date is in another column.
    Time,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    pub name: String,
    pub role: Role,
    #[serde(default)]
    pub form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    Dmy,
    Mdy,
    /// With a year of two digits, as in `24/03/15`. One of four needs no telling.
    Ymd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub fn other(self) -> DecimalMark {
        if self == DecimalMark::Point { DecimalMark::Comma } else { DecimalMark::Point }
    }
}

/// A column that some kind of file can't do without.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    Order,
    Product,
    Status,
    /// The status column has more distinct values than this, so it is no status.
    FewerStatuses(u32),
    Date,
    MilestoneDate,
    Key,
    Month,
    Amount,
}

/// How to read files that have these columns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mapping {
    pub kind: Kind,
    pub columns: Vec<Column>,
    /// Used where a file's own dates can't settle it.
    #[serde(default)]
    pub date_order: Option<DateOrder>,
    /// Used where a file's own numbers can't settle it.
    #[serde(default)]
    pub decimal_mark: Option<DecimalMark>,
    /// The only file that it is for, where columns such as `id, name` could list anything.
    #[serde(default)]
    pub file: Option<String>,
    /// Whether it was kept only for another choice, such as the date order. Its roles are then
    /// still Milepost's guess, and an amount in doubt is still asked about.
    #[serde(default)]
    pub roles_are_proposed: bool,
}

impl Mapping {
    pub fn new(kind: Kind, columns: Vec<Column>) -> Mapping {
        Mapping {
            kind,
            columns,
            date_order: None,
            decimal_mark: None,
            file: None,
            roles_are_proposed: false,
        }
    }

    pub fn has(&self, role: &Role) -> bool {
        self.columns.iter().any(|column| column.role == *role)
    }

    pub fn position(&self, role: &Role, form: Form) -> Option<usize> {
        self.columns.iter().position(|column| column.role == *role && column.form == form)
    }

    /// The columns that add up to the value of the one at `index`, itself included.
    pub fn addends(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let role = &self.columns[index].role;
        (0..self.columns.len())
            .filter(move |&at| at == index || role.adds_up() && self.columns[at].role == *role)
    }

    /// The column that holds a role's value once a date's parts are joined.
    pub fn anchor(&self, role: &Role) -> Option<usize> {
        self.position(role, Form::Value).or_else(|| self.position(role, Form::Year))
    }

    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    /// The keys of the milestones that have a date column.
    pub fn milestones(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter_map(|column| match &column.role {
            Role::Milestone(key) => Some(key.as_str()),
            _ => None,
        })
    }

    pub fn names_products(&self) -> bool {
        self.has(&Role::Product) || self.has(&Role::ProductName)
    }

    /// Whether a row is about one line, rather than a whole order.
    pub fn names_lines(&self) -> bool {
        self.names_products() || self.has(&Role::Line) || self.kind == Kind::OrderLines
    }

    /// Whether it is a list of something that no order refers to in a way that Milepost follows.
    pub fn is_unused(&self) -> bool {
        self.kind == Kind::Lookup && self.columns.iter().all(|column| column.role == Role::Ignore)
    }

    /// Whether it is a budget, a ledger or opening balances.
    pub fn is_statement(&self) -> bool {
        self.kind == Kind::Lookup && Role::OF_STATEMENTS.iter().any(|role| self.has(role))
    }

    /// What a lookup explains: the role of its key.
    pub fn lookup_subject(&self) -> Option<Role> {
        (!self.is_statement()).then_some(())?;
        let keyed = self.columns.iter().find(|column| column.form == Form::Key);
        let natural = [Role::ListKey, Role::Product, Role::Customer, Role::Status];
        keyed.map(|key| key.role.clone()).or_else(|| natural.into_iter().find(|r| self.has(r)))
    }

    /// This mapping for a file with the same column names in any order.
    pub fn arranged_for(&self, names: &[String]) -> Option<Mapping> {
        let find = |name: &String| self.columns.iter().find(|c| c.name == *name).cloned();
        let columns: Vec<Column> = names.iter().map(find).collect::<Option<_>>()?;
        (columns.len() == self.columns.len()).then_some(Mapping {
            columns,
            file: self.file.clone(),
            ..*self
        })
    }

    /// Gives a column a role, which the column that had it loses.
    pub fn assign(&mut self, index: usize, role: Role, form: Form) {
        let shared =
            matches!(role, Role::Ignore | Role::Attribute) || role.is_measure() || role.adds_up();
        if let Some(holder) = self.position(&role, form).filter(|_| !shared) {
            let text = role.value_type() == ValueType::Text;
            self.columns[holder].role = if text { Role::Attribute } else { Role::Ignore };
            self.columns[holder].form = Form::Value;
        }
        self.columns[index].role = role;
        self.columns[index].form = form;
    }

    /// What this kind of file needs and no column gives.
    pub fn missing(&self) -> Vec<Need> {
        let order = (self.has(&Role::Order), Need::Order);
        let product = (self.names_products(), Need::Product);
        let needs = match self.kind {
            Kind::Events => {
                vec![
                    order,
                    (self.has(&Role::Status), Need::Status),
                    (self.has(&Role::Date), Need::Date),
                ]
            }
            Kind::MilestoneColumns => {
                // Without an order number, each row is an order.
                let refunds = [Role::Refund, Role::ReturnedQuantity, Role::RefundDate];
                let lists_refunds = order.0
                    && refunds.iter().any(|role| self.has(role))
                    && !self.has(&Role::Amount)
                    && !self.has(&Role::OrderTotal);
                vec![(self.milestones().next().is_some() || lists_refunds, Need::MilestoneDate)]
            }
            Kind::OrderLines => {
                let tells_lines = [Role::Line, Role::Amount, Role::GrossAmount, Role::UnitPrice]
                    .iter()
                    .any(|role| self.has(role));
                vec![order, (self.names_products() || tells_lines, Need::Product)]
            }
            Kind::Lookup if self.is_statement() => {
                let is_by_month = self.has(&Role::Budget) || self.has(&Role::Ledger);
                vec![(self.anchor(&Role::Month).is_some() || !is_by_month, Need::Month)]
            }
            Kind::Lookup => vec![(self.lookup_subject().is_some() || self.is_unused(), Need::Key)],
            Kind::MonthlySales => vec![
                (self.has(&Role::Month), Need::Month),
                product,
                (self.has(&Role::Amount), Need::Amount),
            ],
        };
        needs.into_iter().filter(|(present, _)| !present).map(|(_, need)| need).collect()
    }
}
