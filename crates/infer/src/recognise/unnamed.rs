//! Finds the order, the product and the status by their values, where no name gives them away.

use foldhash::{HashMap, HashSet};
use milepost_model::{Form, Role, ValueType};
use milepost_vocabulary::ideas::*;

use super::{draft::Draft, field::Field, values::Values};

const NUMBER: Ideas = ID | CODE | KEY;

/// More than a process has, and fewer than a shop has products.
const MOST_STATUSES: usize = 15;

/// The rows of each value that several rows have.
pub fn groups(values: &Values) -> Vec<Vec<usize>> {
    let mut rows: HashMap<&str, Vec<usize>> = HashMap::default();
    for (row, text) in values.cells.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        rows.entry(text).or_default().push(row);
    }
    rows.into_values().filter(|rows| rows.len() > 1).collect()
}

/// The share of the groups in which the number of distinct values passes, given the number of rows.
fn share_of(groups: &[Vec<usize>], cells: &[&str], test: fn(usize, usize) -> bool) -> f32 {
    let distinct =
        |rows: &[usize]| rows.iter().map(|&row| cells[row]).collect::<HashSet<_>>().len();
    groups.iter().filter(|rows| test(distinct(rows), rows.len())).count() as f32
        / groups.len().max(1) as f32
}

fn is_constant_in(groups: &[Vec<usize>], values: &Values) -> bool {
    share_of(groups, &values.cells, |distinct, _| distinct == 1) >= 0.9
}

/// The lines of one order can be entered minutes apart.
pub fn share_on_one_day(groups: &[Vec<usize>], dates: &Values) -> f32 {
    let days: Vec<&str> = dates.cells.iter().map(|text| without_clock(text)).collect();
    share_of(groups, &days, |distinct, _| distinct == 1)
}

fn is_one_day_in(groups: &[Vec<usize>], dates: &Values) -> bool {
    share_on_one_day(groups, dates) >= 0.9
}

fn without_clock(date: &str) -> &str {
    date.split_once(':').map_or(date, |(start, _)| start.trim_end_matches(char::is_numeric))
}

fn differs_throughout(groups: &[Vec<usize>], values: &Values) -> bool {
    share_of(groups, &values.cells, |distinct, rows| distinct * 4 > rows * 3) >= 0.7
}

fn is_label(field: &Field) -> bool {
    let Field { values, .. } = field;
    values.filled * 10 >= values.cells.len() * 9
        && !values.is_empty()
        && !field.is_date()
        && !field.is_measure()
        && !values.are_clocks()
        && !values.are_fractions()
        && !values.are_rounded_keys()
}

/// The fullest column of dates.
pub fn main_date<'d, 'a>(draft: &'d Draft<'a>) -> Option<&'d Field<'a>> {
    let is_dated = |field: &&Field| matches!(&field.role, Some((role, Form::Value)) if role.value_type() == ValueType::Time);
    let is_first =
        |field: &Field| matches!(&field.role, Some((Role::Milestone(key), _)) if key == "order");
    draft
        .fields
        .iter()
        .filter(is_dated)
        .rev()
        .max_by_key(|field| (is_first(field), field.values.filled))
}

/// Whether the rows that share a value share their day too, as an order's do.
pub fn holds_one_date(draft: &Draft, values: &Values) -> bool {
    let groups = groups(values);
    groups.is_empty() || main_date(draft).is_none_or(|date| is_one_day_in(&groups, &date.values))
}

/// Whether its name leaves open that it numbers orders.
fn may_number_orders(field: &Field) -> bool {
    let documents = ORDER | DOCUMENT | SALES | INVOICE | RECEIVE | CASE;
    is_label(field)
        && field.name.only(UNKNOWN | NUMBER | documents)
        && field
            .values
            .mostly(|text| text.contains(|c: char| c.is_ascii_digit()) && text.len() <= 40)
}

/// Some exports give an order's id on its first row only, and its number on every row.
pub fn prefer_fuller_order(draft: &mut Draft) {
    let sparse = |it: &&Field| {
        it.values.filled * 10 < it.values.cells.len() * 9
            && it.values.distinct > 1
            && !it.values.cells[0].is_empty()
    };
    let Some(order) =
        draft.holder(&Role::Order).filter(sparse).filter(|_| !draft.known.contains(&Role::Order))
    else {
        return;
    };
    let fuller = draft.best(|Field { values, name, .. }| {
        let changes_with_it = (1..values.cells.len()).all(|row| {
            order.values.cells[row].is_empty() == (values.cells[row] == values.cells[row - 1])
        });
        (values.filled == values.cells.len()
            && !values.are_spelled_dates()
            && !values.are_fractions()
            && changes_with_it)
            .then_some(i32::from(name.any(ORDER)) + i32::from(name.any(NAME | NUMBER)))
    });
    if fuller.is_some() {
        draft.recast(&Role::Order, None);
        draft.give(fuller, Role::Order, Form::Value);
    }
}

/// An `item_id` that never repeats, beside names that do, numbers the lines and not the products.
pub fn tell_lines_from_products(draft: &mut Draft) {
    let Some((code, name)) = draft.holder(&Role::Product).zip(draft.holder(&Role::ProductName))
    else {
        return;
    };
    let is_of_row = code.name.is(ITEM, NUMBER | ORDER)
        && code.values.is_unique()
        && name.values.distinct * 2 < code.values.distinct;
    if is_of_row && draft.has(&Role::Order) {
        draft.recast(&Role::Product, Some(Role::Line).filter(|line| !draft.has(line)));
    }
}

/// An order's lines share its date and its customer. A column that only restates the date, such as
/// the week, shares them too, but then no two of its values share a date.
pub fn assign_order(draft: &mut Draft) {
    let Some(date) = main_date(draft).filter(|_| !draft.has(&Role::Order)) else { return };
    let customer = draft.holder(&Role::Customer);
    let order = draft.best(|field| {
        may_number_orders(field).then_some(())?;
        let is_numbered = field.name.any(NUMBER);
        if field.values.is_unique() {
            let is_code = field.values.numbers < 0.5 && field.column == 0;
            return (is_code || is_numbered && field.column == 0).then_some(0);
        }
        let groups = groups(&field.values);
        let holds_one_sale = is_constant_in(&groups, &date.values)
            && customer.is_none_or(|it| is_constant_in(&groups, &it.values));
        let is_fine_enough = field.values.distinct > date.values.distinct
            || is_numbered && field.values.distinct == date.values.distinct;
        // Any column with few repeats passes by chance, where the file has few dates.
        let is_proved = is_numbered
            || groups.len() >= 5 && date.values.distinct >= 5
            || field.values.numbers < 0.5 && groups.len() >= 2;
        (holds_one_sale && is_fine_enough && is_proved).then_some(1 + i32::from(is_numbered))
    });
    draft.give(order, Role::Order, Form::Value);
}

/// A history has a key whose rows differ in their date and in one code, and start with the same code.
pub fn assign_history(draft: &mut Draft) {
    let Some(date) = main_date(draft).filter(|_| !draft.has(&Role::Status)) else { return };
    let named = draft.holder(&Role::Order);
    let keys =
        named.into_iter().chain(draft.free().filter(|it| named.is_none() && may_number_orders(it)));
    let found = keys.filter_map(|key| {
        let groups = groups(&key.values);
        let moves = groups.len() >= 3
            && share_of(&groups, &date.values.cells, |distinct, _| distinct > 1) >= 0.7;
        moves.then_some(())?;
        let starts_alike = |field: &Field| {
            let mut starts: HashMap<&str, usize> = HashMap::default();
            groups
                .iter()
                .for_each(|rows| *starts.entry(field.values.cells[rows[0]]).or_default() += 1);
            starts.values().any(|&count| count * 10 >= groups.len() * 8)
        };
        let status = draft.best(|field| {
            let is_code = is_label(field)
                && field.name.only(UNKNOWN | CODE | DESCRIPTOR)
                && (3..=MOST_STATUSES).contains(&field.values.distinct);
            // Lines are numbered from 1, and they too start alike.
            let counts_up = field.values.cells.contains(&"1")
                && field.values.cells.contains(&"2")
                && !draft.has(&Role::Line)
                && named.is_some();
            (is_code
                && !counts_up
                && differs_throughout(&groups, &field.values)
                && starts_alike(field))
            .then_some(0)
        })?;
        // Lines numbered 10, 20 and 30 differ in their product and figures. A line's events don't.
        let others = draft.fields.iter().filter(|it| {
            ![key.index, status, date.index].contains(&it.index) && !it.values.is_unique()
        });
        others
            .into_iter()
            .all(|it| it.role.is_none() && !it.is_measure() || is_constant_in(&groups, &it.values))
            .then_some((
                draft.fields[status].values.distinct as i64 - key.values.distinct as i64,
                key.index,
                status,
            ))
    });
    // There are more orders than statuses.
    let Some((_, key, status)) = found.min() else { return };
    let dated = date.role.clone().map(|it| it.0);
    draft.give(Some(key), Role::Order, Form::Value);
    draft.give(Some(status), Role::Status, Form::Value);
    if let Some(role) = dated.filter(|_| !draft.has(&Role::Date)) {
        draft.recast(&role, Some(Role::Date));
    }
}

/// Where an order has several rows, something tells them apart. What also recurs among orders is
/// the product, best of all if it has a name beside it. What doesn't is the line's number.
pub fn assign_lines(draft: &mut Draft) {
    let Some(order) = draft.holder(&Role::Order).filter(|_| !draft.names_products()) else {
        return;
    };
    let groups = groups(&order.values);
    let is_one_sale = main_date(draft).is_none_or(|date| is_one_day_in(&groups, &date.values));
    let has_figures =
        draft.fields.iter().any(|it| it.is_measure() && !is_constant_in(&groups, &it.values));
    let is_document = draft.fields.iter().any(|it| {
        it.name.any(PAY | REVIEW)
            && it.name.any(NUMBER | ROW | AMOUNT | DESCRIPTOR)
            && !is_constant_in(&groups, &it.values)
    });
    if groups.len() * 20 < order.values.distinct
        || groups.is_empty()
        || !is_one_sale
        || !has_figures
        || is_document
    {
        return;
    }
    let varying: Vec<&Field> = draft
        .free()
        .filter(|it| {
            is_label(it)
                && !it.name.any(EVENT | STATUS | STATE | SHIP | CARRIER)
                && !is_constant_in(&groups, &it.values)
        })
        .collect();
    let is_word = |field: &Field| field.values.numbers < 0.5;
    let counts_lines = |field: &Field| {
        let first = field.values.cells[groups[0][0]];
        !is_word(field)
            && groups.iter().filter(|rows| field.values.cells[rows[0]] == first).count() * 10
                > groups.len() * 9
            && matches!(first.trim_start_matches('0'), "" | "1" | "10")
    };
    let name_of = |code: &Field| {
        let names = varying.iter().filter(|it| {
            it.index != code.index
                && is_word(it)
                && it.values.distinct * 10 >= code.values.distinct * 9
                && code.values.decide(&it.values)
                && !it.values.is_unique()
        });
        names
            .max_by_key(|it| {
                (it.name.any(NAME), it.name.any(DESCRIPTION), std::cmp::Reverse(it.index))
            })
            .map(|it| it.index)
    };
    let products = varying.iter().filter(|it| {
        !counts_lines(it)
            && (is_word(it) || it.name.any(NUMBER))
            && (!it.values.is_unique() || it.name.any(NAME | DESCRIPTION))
    });
    let product = products.max_by_key(|it| {
        (
            differs_throughout(&groups, &it.values),
            it.name.any(NUMBER) && name_of(it).is_some(),
            !it.name.any(DESCRIPTOR),
            it.name.any(NAME),
            it.values.distinct,
            std::cmp::Reverse(it.index),
        )
    });
    let name = product.filter(|it| !it.name.any(NAME | DESCRIPTION)).and_then(|it| name_of(it));
    let line = varying.iter().find(|it| counts_lines(it)).or(varying
        .iter()
        .find(|it| product.is_none() && it.values.is_unique() && it.name.any(NUMBER | ROW)));
    let (product, line) = (product.map(|it| it.index), line.map(|it| it.index));
    draft.give(product, Role::Product, Form::Value);
    draft.give(name, Role::ProductName, Form::Value);
    draft.give(line, Role::Line, Form::Value);
}

/// Whatever is sold has one price, or nearly always the same one.
pub fn assign_priced_product(draft: &mut Draft) {
    let Some(price) = draft
        .holder(&Role::UnitPrice)
        .filter(|it| !draft.names_products() && it.values.distinct > 2)
    else {
        return;
    };
    let product = draft.best(|field| {
        let Field { name, values, .. } = field;
        let recurs =
            values.distinct * 2 <= values.filled && (values.numbers < 0.5 || name.any(NUMBER));
        (is_label(field) && name.any(UNKNOWN) && recurs && values.decide(&price.values))
            .then_some(values.distinct as i32)
    });
    draft.give(product, Role::Product, Form::Value);
}
