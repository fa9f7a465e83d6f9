//! The names of the things that Milepost knows.

use milepost_model::{
    Form, Kind, Need, Role, WeekPattern,
    inventory::Storage,
    plan::{AmountRule, AmountSource, DiscountUnit},
    query::Dimension,
    report::{
        Member,
        quality::{Cause, Oddity, Topic},
    },
};

use super::{grammar::count, reading};

pub fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Events => "Events",
        Kind::MilestoneColumns => "Milestone columns",
        Kind::OrderLines => "Order lines",
        Kind::Lookup => "Lookup",
        Kind::MonthlySales => "Monthly sales",
    }
}

pub fn role(role: &Role) -> String {
    let plain = match role {
        Role::Milestone(key) => return format!("{key} date"),
        Role::MilestoneQuantity(key) => return format!("{key} quantity"),
        Role::Ignore => "ignore",
        Role::Attribute => "attribute",
        Role::Measure => "measure",
        Role::OrderMeasure => "measure of the order",
        Role::Rate => "rate or figure per unit",
        Role::Budget => "budget",
        Role::Ledger => "sales in the ledger",
        Role::OpeningBalance => "opening balance",
        Role::Order => "order",
        Role::Line => "line number",
        Role::Product => "product",
        Role::ProductName => "product name",
        Role::Customer => "customer",
        Role::Status => "status",
        Role::StatusName => "status name",
        Role::ListKey => "list key",
        Role::IncludedTax => "included tax or freight",
        Role::Date => "date",
        Role::Month => "month",
        Role::Quantity => "quantity",
        Role::Amount => "amount",
        Role::GrossAmount => "gross amount",
        Role::UnitPrice => "unit price",
        Role::Discount => "discount",
        Role::DiscountPercent => "discount percent",
        Role::DiscountPerUnit => "discount per unit",
        Role::OrderDiscount => "order discount",
        Role::OrderTotal => "order total",
        Role::OrderAmount => "order amount, shared by its lines",
        Role::ReturnedQuantity => "returned quantity",
        Role::Refund => "refund",
        Role::RefundDate => "refund date",
        Role::Currency => "currency",
        Role::RequestedDate => "requested date",
        Role::CancelledQuantity => "cancelled quantity",
        Role::OpenQuantity => "quantity still to deliver",
        Role::CancelDate => "cancel date",
        Role::CancelFlag => "cancelled flag",
        Role::EventId => "row id",
        Role::EntryDate => "entry date",
        Role::LastModified => "last modified",
        Role::EffectiveDate => "effective date",
        Role::ExpiryDate => "expiry date",
    };
    plain.into()
}

/// A role, with the part of its value that a column gives.
pub fn role_in_form(of: &Role, form: Form) -> String {
    let role = role(of);
    match form {
        Form::Value => role,
        Form::Key => format!("{role} (key)"),
        Form::Year => format!("{role} (year)"),
        Form::Month => format!("{role} (month)"),
        Form::Day => format!("{role} (day)"),
        Form::Time => format!("{role} (time)"),
    }
}

pub fn need(need: Need) -> String {
    let plain = match need {
        Need::Order => "an order number",
        Need::Product => "a product",
        Need::Status => "a status",
        Need::FewerStatuses(most) => {
            return format!("a status with at most {} distinct values", count(most.into()));
        }
        Need::Date => "a date",
        Need::MilestoneDate => "a milestone date",
        Need::Key => "a key",
        Need::Month => "a month",
        Need::Amount => "an amount",
    };
    plain.into()
}

/// `4-4-5`
pub fn week_pattern(pattern: WeekPattern) -> String {
    let [first, second, third] = pattern.weeks();
    format!("{first}-{second}-{third}")
}

pub fn dimension(dimension: &Dimension) -> &str {
    match dimension {
        Dimension::Product => "Product",
        Dimension::Customer => "Customer",
        Dimension::Path => "Path",
        Dimension::CurrentStatus => "Current status",
        Dimension::Attribute(name) | Dimension::Status(name) => name,
    }
}

/// One value of a dimension, by its name if it has one.
pub fn member(member: &Member) -> &str {
    member.label()
}

/// What a milestone with this key is called, inside a sentence, until the user names it.
pub fn milestone(key: &str) -> &str {
    key
}

pub fn topic(topic: Topic) -> String {
    match topic {
        Topic::Row(why) => format!("Row set aside: {}", cause(why)),
        Topic::Cell(why @ (Cause::StrayQuote | Cause::RowsInQuotes)) => {
            format!("Row kept: {}", cause(why))
        }
        Topic::Cell(why) => format!("Cell left empty: {}", cause(why)),
        Topic::Difference => "Extracts differ: the newer one counts".into(),
        Topic::Line(why) => format!("Line kept: {}", oddity(why)),
    }
}

pub fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::Empty => "a needed value is empty",
        Cause::NotADate => "not a date",
        Cause::NotANumber => "not a number",
        Cause::TooLarge => "the value is too large",
        Cause::TooManyFields => "more fields than the header, as from an unquoted separator",
        Cause::TooFewFields => "fewer fields than the header, as in a row that was cut off",
        Cause::RoundedKey => "a spreadsheet has rounded this key",
        Cause::UnknownStatus => "unknown status",
        Cause::UnknownDateKey => "the lookup has no such date key",
        Cause::NoSale => "not a sale (such as a fee, a payout, a tip or a quotation)",
        Cause::NoLines => "an order with no lines and no value",
        Cause::PartOfLine => "a part of another line, which holds its value",
        Cause::ActivityBegun => "the start of an activity, whose end counts",
        Cause::StrayDate => "a date decades before all the others",
        Cause::ErrorCell => "a spreadsheet's error value",
        Cause::StrayQuote => "a stray quote was read as text, so the rows after it count",
        Cause::RowsInQuotes => {
            "a quoted cell holds lines that look like rows, as from a stray quote"
        }
    }
}

pub fn oddity(oddity: Oddity) -> &'static str {
    match oddity {
        Oddity::NoOrderDate => "no order date",
        Oddity::SkippedMilestone => "skipped a milestone",
        Oddity::OutOfSequence => "milestones out of sequence",
        Oddity::MoreThanOrdered => "more moved than ordered",
        Oddity::AfterToday => "an event after today",
        Oddity::UndatedReversal => "cancelled or refunded with no date",
        Oddity::NoAmount => "no amount",
        Oddity::TotalDiffers => "the order's lines differ from its total",
        Oddity::NotInLookup => "key not in the lookup",
    }
}

/// `Text, semicolons, GBK, zip`
pub fn storage(storage: &Storage) -> String {
    let description = reading::description(&storage.description);
    let traits = [
        Some(description.as_str()),
        storage.sheet.as_ref().filter(|sheet| sheet.is_hidden).map(|_| "hidden"),
        storage.encoding.as_deref(),
        storage.lacks_header.then_some("no header"),
        storage.is_gzipped.then_some("gzip"),
        storage.is_zipped.then_some("zip"),
    ];
    traits.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// `unitPrice × quantity, less discount (a fraction)`
pub fn amount_rule(rule: &AmountRule) -> String {
    rule.0.iter().map(amount_source).collect::<Vec<_>>().join("; ")
}

fn amount_source(source: &AmountSource) -> String {
    let AmountSource {
        column,
        is_repeated,
        list,
        times_quantity,
        less_discount,
        less_order_discount,
        shared_total,
        less_tax,
    } = source;
    let mut formula =
        list.as_ref().map_or_else(|| column.clone(), |list| format!("{column} in {list}"));
    formula.extend(is_repeated.then_some(", once for each order"));
    formula.extend(times_quantity.iter().map(|quantity| format!(" × {quantity}")));
    formula.extend(less_discount.iter().map(|(discount, unit)| match unit {
        DiscountUnit::Money => format!(", less {discount}"),
        DiscountUnit::MoneyPerUnit => format!(", less {discount} per unit"),
        DiscountUnit::Percent => format!(", less {discount} (percent)"),
        DiscountUnit::SharePaid => format!(" × {discount} (the share paid)"),
        DiscountUnit::Fraction => format!(", less {discount} (a fraction)"),
    }));
    formula
        .extend(less_order_discount.iter().map(|discount| format!(", less a share of {discount}")));
    formula.extend(less_tax.iter().map(|tax| format!(", less the {tax} that it includes")));
    match shared_total {
        Some(total) if list.is_some() => format!("{total}, shared by {formula}"),
        Some(total) => format!("{total}, shared among the order's lines"),
        None => formula,
    }
}
