//! The columns that say which order, line, product, customer and status a row is about.

use milepost_ingest::numbers::is_currency_code;
use milepost_model::{Form, Role};

use super::{draft::Draft, field::Field, values::Values};
use milepost_vocabulary::{ideas::*, name::Pattern};

const NUMBER: Ideas = ID | CODE;

// An id beats a number or a code, since other files refer to the id.
const ORDERS: &[Pattern] = &[
    (ORDER | ID, SALES | DOCUMENT | CODE | PARENT, 90),
    (ORDER | CODE, SALES | DOCUMENT | PARENT, 85),
    // Beside an ERP's own sales document, an order number is the customer's.
    (SALES | DOCUMENT, NUMBER, 87),
    (ORDER, SALES | DOCUMENT | PARENT | KEY | NAME, 75),
    (CASE, NUMBER | KEY, 70),
    (ORDER | ID, SALES | UNKNOWN | VENDOR | CUSTOMER, 60),
    (ORDER | CODE, SALES | UNKNOWN | VENDOR | CUSTOMER, 55),
    (INVOICE, NUMBER | SALES | DOCUMENT, 50),
    (DOCUMENT, NUMBER, 45),
    (SALES | ID, 0, 45),
    (SALES | CODE, 0, 45),
    (RECEIVE | ID, 0, 30),
    (RECEIVE | CODE, 0, 30),
];
const PRODUCTS: &[Pattern] = &[
    (PRODUCT | ID, LINE | ITEM | ORDER, 90),
    (PRODUCT | CODE, LINE | ITEM | ORDER, 85),
    (SKU, PRODUCT | LINE | ITEM | NUMBER | VARIANT | VENDOR, 80),
    (ITEM | CODE, 0, 70),
    (ITEM | ID, 0, 65),
    (PRODUCT, LINE | ITEM | ORDER | VARIANT, 60),
    (PRODUCT | ID, UNKNOWN | VARIANT, 50),
    (VARIANT | ID, LINE, 45),
    (ITEM, ORDER, 40),
];
const PRODUCT_NAMES: &[Pattern] = &[
    (PRODUCT | NAME, LINE | ITEM | ORDER | VARIANT, 90),
    (ITEM | NAME, ORDER, 85),
    (LINE | NAME, 0, 80),
    (SKU | NAME, 0, 75),
    (PRODUCT | DESCRIPTION, LINE | ITEM, 70),
    (ITEM | DESCRIPTION, 0, 70),
    (PRODUCT | NAME, UNKNOWN, 60),
    (LINE | DESCRIPTION, SALES, 50),
];
const LINES: &[Pattern] = &[
    (LINE | CODE, ORDER | SALES | DOCUMENT | ITEM | INVOICE, 90),
    (LINE, ORDER | SALES | DOCUMENT | ITEM | INVOICE | ID | KEY, 80),
    (ITEM | DOCUMENT, SALES | ORDER | NUMBER, 70),
];
const CUSTOMERS: &[Pattern] = &[
    (CUSTOMER | ID, ORDER | USER, 90),
    (CUSTOMER | CODE, USER, 85),
    (CUSTOMER, USER, 70),
    (USER | ID, 0, 65),
    (CUSTOMER | ID, UNKNOWN, 62),
    (CUSTOMER | NAME, USER, 60),
    (USER | CODE, 0, 55),
    (CUSTOMER | EMAIL, 0, 40),
    (EMAIL, INVOICE, 30),
];
const STATUSES: &[Pattern] = &[
    (STATUS | ORDER, SALES | CURRENT | NUMBER | KEY | NAME | DESCRIPTION | STATE, 80),
    (STATUS, CURRENT | NUMBER | KEY | NAME | DESCRIPTION | LINE | ITEM | DOCUMENT | EVENT, 70),
    (STATE | ORDER, CURRENT | NUMBER | NAME, 65),
    (STATE | CURRENT, NUMBER, 65),
    (EVENT, NAME | DESCRIPTOR | CODE, 60),
    (STATUS, SHIP | DELIVERY | ORDER, 45),
];

/// Scores a key by its name, and a little by how seldom it is blank.
fn key(patterns: &'static [Pattern]) -> impl Fn(&Field) -> Option<i32> {
    move |Field { name, values, .. }| {
        let usable =
            !values.are_spelled_dates() && !values.are_fractions() || name.any(NUMBER | SKU);
        let blank = if values.is_empty() { 45 } else { 0 };
        let filled = 8 * values.filled / values.cells.len().max(1);
        name.fit(patterns)
            .filter(|_| usable && !values.are_rounded_keys())
            .map(|score| score + filled as i32 - blank + i32::from(name.has_word("sku")))
    }
}

/// An order's number may be left off its further rows, but not off the first row of all.
fn is_mostly_blank(values: &Values) -> bool {
    let is_sparse = values.cells.len() >= 20 && values.filled * 2 < values.cells.len();
    values.cells.first().is_some_and(|first| first.is_empty() && (is_sparse || values.is_empty()))
}

fn is_fraction(text: &str) -> bool {
    text.contains(['.', ',']) && !text.ends_with(".0")
}

fn are_words(field: &Field) -> bool {
    field.values.numbers < 0.5 && !field.values.are_spelled_dates()
}

pub fn assign(draft: &mut Draft) {
    // "Ordered" may be a count. An "order id" that never repeats, beside a number that does, is the row's.
    draft.pick(Role::Order, |field| {
        let counts = field.values.mostly(|text| text.len() < 3) && field.values.filled > 200;
        let score = key(ORDERS)(field).filter(|_| !counts || field.name.any(NUMBER | KEY))?;
        (!is_mostly_blank(&field.values)).then_some(())?;
        Some(score - 7 * i32::from(field.values.is_unique()))
    });
    for (role, idea) in [(Role::Product, PRODUCT | ITEM), (Role::Customer, CUSTOMER)] {
        let surrogate =
            |f: &Field| (f.name.any(idea) && f.name.is(KEY, idea | INVOICE)).then_some(0);
        draft.give(draft.best(surrogate), role, Form::Key);
    }
    let orders = draft.orders();
    draft.pick(Role::Line, |field| {
        let is_item = field.name.any(ITEM) && field.name.only(ITEM | NUMBER | ORDER | SALES);
        let is_first =
            |&row: &usize| matches!(field.values.cells[row].trim_start_matches('0'), "1" | "10");
        let with_first =
            || orders.iter().filter(|lines| lines.iter().flatten().any(is_first)).count();
        // No product is in nearly every order, but a first item is.
        (is_item && orders.len() >= 5 && with_first() * 10 >= orders.len() * 9).then_some(0)
    });
    // An `order_product_id` that never repeats is the row's.
    draft.pick(Role::Product, |field| {
        Some(
            key(PRODUCTS)(field)?
                - 30 * i32::from(field.name.any(ORDER) && field.values.is_unique()),
        )
    });
    // Beside an empty code, a "name" that is a part number is the code.
    let has_no_code = draft.holder(&Role::Product).is_some_and(|it| it.values.is_empty());
    let code = draft.best(|it| it.name.fit(PRODUCT_NAMES).filter(|_| it.values.numbers >= 0.5));
    if has_no_code && code.is_some() {
        draft.recast(&Role::Product, None);
        draft.give(code, Role::Product, Form::Value);
    }
    draft.pick(Role::ProductName, |field| key(PRODUCT_NAMES)(field).filter(|_| are_words(field)));
    draft.pick(Role::Customer, key(CUSTOMERS));
    draft.pick(Role::Line, |field| {
        // Where each order has one row, its "lines" are how many it has.
        let counts = field.name.has_word("lines")
            && orders.iter().flatten().flatten().count() * 9 < orders.len() * 10;
        key(LINES)(field)
            .filter(|_| !counts && (field.name.any(NUMBER) || field.values.are_integers()))
    });
    if draft.has(&Role::Product) {
        // Beside a product's code, an "item" is the line's number or the product's name.
        draft.pick(Role::Line, |f| {
            (f.name.any(ITEM) && f.name.only(ITEM | NUMBER) && f.values.are_integers()).then_some(0)
        });
        draft.pick(Role::ProductName, |field| {
            let patterns = [(PRODUCT, LINE, 2), (ITEM, 0, 1), (DESCRIPTION, 0, 0)];
            field.name.fit(&patterns).filter(|_| are_words(field))
        });
    }
    draft.pick(Role::Status, status);
    draft.pick(Role::Currency, |field| {
        let patterns =
            [(CURRENCY, ORDER | DOCUMENT | SALES | CODE, 2), (CURRENCY, ID | KEY | NAME, 1)];
        let by_values = || {
            let is_clear = field.name.any(CURRENCY)
                || field.values.distinct > 1 && field.name.only(UNKNOWN | UNIT | CODE);
            (is_clear
                && !field.name.any(PAY | CUSTOMER | VENDOR)
                && field.values.mostly(is_currency_code))
            .then_some(0)
        };
        field
            .name
            .fit(&patterns)
            .filter(|_| field.values.share(is_fraction) < 0.5)
            .or_else(by_values)
    });
}

/// "State" may be a province and "payment status" a side matter, so their values must agree.
fn status(field: &Field) -> Option<i32> {
    let Field { name, values, .. } = field;
    if values.are_spelled_dates() || name.any(EVENT) && values.is_unique() && !are_words(field) {
        return None;
    }
    // A column such as `is_event` answers yes or no.
    if name.any(EVENT) && name.has_word("is") {
        return None;
    }
    let known = values.known_statuses();
    let by_values = if name.any(STATUS | STATE) {
        (known >= 0.5 && !name.any(DESCRIPTOR | CUSTOMER | PRODUCT))
            .then_some(if name.only(STATE | NAME) { 60 } else { 10 })
    } else {
        let fewest = if name.only(UNKNOWN) { 2 } else { 3 };
        (known > 0.8 && values.distinct >= fewest && name.only(UNKNOWN | DESCRIPTOR)).then_some(0)
    };
    let blank = if values.filled * 20 <= values.cells.len() { 40 } else { 0 };
    name.fit(STATUSES).or(by_values).map(|score| score + (known * 15.0) as i32 - blank)
}

/// Whether it is blank in many rows, and those are the rows that have no date.
fn heads_its_rows(draft: &Draft, number: &Field) -> bool {
    let Values { cells, filled, .. } = &number.values;
    super::unnamed::main_date(draft).is_some_and(|date| {
        let rows = cells.iter().zip(&date.values.cells);
        let differing = rows.filter(|(number, date)| number.is_empty() != date.is_empty());
        filled * 10 < cells.len() * 9 && differing.count() * 10 < *filled
    })
}

/// A table of orders may call its key just `id`, `number` or, as in `#1001`, `name`. That beats
/// the customer's own order number, and a receipt or invoice number that only some rows have.
pub fn assign_unnamed_order(draft: &mut Draft) {
    let is_history = draft.has(&Role::Status);
    let to_beat = match draft.holder(&Role::Order) {
        _ if draft.known.contains(&Role::Order) => return,
        None => 0,
        Some(held) if held.name.all(CUSTOMER | CODE) => 0,
        Some(held) if held.name.any(ORDER | CASE | SALES) => return,
        // A document's number and date may both stand on its first row only.
        Some(held) if heads_its_rows(draft, held) => return,
        // A number that a few unrelated rows happen to share is no key.
        Some(Field { values, .. })
            if values.distinct * 10 > values.filled * 8
                && !super::unnamed::holds_one_date(draft, values)
                && !draft.names_products() =>
        {
            0
        }
        Some(held) => held.values.filled + 1,
    };
    let unnamed = draft.best(|field| {
        let Field { name, values, .. } = field;
        let numbered = values.mostly(|t| t.contains(|c: char| c.is_ascii_digit()));
        let patterns: &[Pattern] =
            &[(PARENT | ID, 0, 60), (ID, ROW, 50), (CODE, 0, 49), (NAME, 0, 51)];
        let holds_one_sale = || is_history || super::unnamed::holds_one_date(draft, values);
        // An initial, as in `c_id`, may stand for anything.
        let is_plain = name.word_count() == 1 && !name.any(NAME) || name.any(PARENT | ROW);
        let usable = values.filled >= to_beat
            && !is_mostly_blank(values)
            && !values.are_rounded_keys()
            && (numbered || !name.any(NAME))
            && (values.distinct * 20 > values.filled && is_plain || holds_one_sale())
            && (!name.any(PARENT) || is_history && values.filled == values.cells.len());
        name.fit(patterns).filter(|_| usable).map(|score| score + 20 * values.filled as i32)
    });
    if unnamed.is_some() {
        draft.recast(&Role::Order, None);
        draft.give(unnamed, Role::Order, Form::Value);
    }
}

/// Finds by their values the product or its name, where no column's name gives it away.
pub fn assign_unnamed_product(draft: &mut Draft) {
    let words = |field: &Field| are_words(field) && !field.values.is_empty();
    if let Some(product) = draft.holder(&Role::Product) {
        let name = draft.best(|field| {
            let fits = field.name.ideas == NAME && words(field);
            (fits && product.values.decide(&field.values)).then_some(0)
        });
        return draft.give(name, Role::ProductName, Form::Value);
    }
    // In a log of events, a variant is a path through the process.
    if !draft.names_products() && draft.holder(&Role::Status).is_none_or(|it| !it.name.any(EVENT)) {
        draft.pick(Role::Product, |it| {
            (it.name.ideas == VARIANT && !it.values.is_empty()).then_some(0)
        });
    }
    if draft.names_products() || !draft.has(&Role::Quantity) {
        return;
    }
    // Whatever is sold, such as a `pizza_name` or a `TrackId`, has one price.
    let price = draft.holder(&Role::UnitPrice);
    let is_priced = |f: &Field| price.is_none_or(|price| f.values.decide(&price.values));
    let name =
        draft.best(|f| (f.name.ideas == UNKNOWN | NAME && words(f) && is_priced(f)).then_some(0));
    let has_lines = draft.has(&Role::Line);
    let code = draft.best(|f| {
        let is_code = f.name.any(UNKNOWN) && f.name.is(NUMBER, UNKNOWN);
        (has_lines && is_code && is_priced(f)).then_some(0)
    });
    let group = draft.best(|f| {
        (f.name.any(PRODUCT | ITEM) && f.name.is(DESCRIPTOR, PRODUCT | ITEM) && words(f))
            .then_some(0)
    });
    let description = draft.best(|f| {
        let recurs = f.values.distinct > 1 && f.values.distinct * 2 <= f.values.filled;
        (f.name.ideas == DESCRIPTION && words(f) && recurs).then_some(0)
    });
    match name {
        Some(index) => {
            let named = &draft.fields[index];
            let is_its_code = |f: &Field| {
                f.name.is(NUMBER, UNKNOWN)
                    && !f.values.is_unique()
                    && f.name.any(UNKNOWN)
                    && f.name.words_without(NUMBER) == named.name.words_without(NAME)
            };
            draft.give(draft.best(|f| is_its_code(f).then_some(0)), Role::Product, Form::Value);
            draft.give(name, Role::ProductName, Form::Value);
        }
        None => draft.give(code.or(group).or(description), Role::Product, Form::Value),
    }
}

pub fn assign_row_id(draft: &mut Draft) {
    draft.pick(Role::EventId, |field| {
        let patterns =
            [(ID, ROW | EVENT, 2), (ID | ROW, ORDER | STATUS | STATE, 1), (ROW, CODE, 0)];
        // Overlapping extracts in one file repeat some ids, but a foreign key repeats most.
        let Values { distinct, filled, cells, .. } = &field.values;
        let distinct = distinct * 2 > cells.len() && filled * 10 >= cells.len() * 9;
        field.name.fit(&patterns).filter(|_| {
            distinct
                && field.name.any(ID)
                && (field.name.word_count() == 1
                    || field.name.ideas != ID
                    || field.values.is_unique())
        })
    });
}
