//! Fills the slots that a file gives only indirectly: by a warehouse's key, or by a name.

use foldhash::HashMap;
use milepost_model::{Form, Kind, Role, ValueType, report::quality::Cause};
use milepost_store::{packed::NONE, segment::USED};

use super::{
    facts::{Facts, RowProblem, Sheet, slot},
    keys::KeySpace,
};
use crate::store::Field;

fn explains(sheet: &Sheet, role: &Role) -> bool {
    sheet.kind == Kind::Lookup && sheet.table.mapping.lookup_subject().as_ref() == Some(role)
}

/// What each key of the date or month lookups stands for.
fn dates_by_key(facts: &Facts, role: &Role) -> HashMap<String, i64> {
    let mut dates = HashMap::default();
    for row in facts.rows_where(|sheet| explains(sheet, role)) {
        let table = &row.sheet.table;
        let key = table.mapping.position(role, Form::Key);
        if let Some(key) = key.filter(|&key| row.sheet.columns[slot::DATE] != Some(key)) {
            let text = table.text(key, row.part().fields[key].get(row.index));
            dates.insert(text.to_owned(), row.get(slot::DATE));
        }
    }
    dates
}

pub fn resolve_dates(facts: &mut Facts) -> Result<(), String> {
    let (days, months) = (dates_by_key(facts, &Role::Date), dates_by_key(facts, &Role::Month));
    for run in &mut facts.runs {
        let sheet = &facts.sheets[run.sheet];
        for (at, &column) in sheet.columns.iter().enumerate() {
            let Some(described) = column.and_then(|column| sheet.table.mapping.columns.get(column))
            else {
                continue;
            };
            if described.form != Form::Key
                || described.role.value_type() != ValueType::Time
                || sheet.kind == Kind::Lookup
            {
                continue;
            }
            let by_month = days.is_empty() || described.role == Role::Month && !months.is_empty();
            let dates = if by_month { &months } else { &days };
            if dates.is_empty() {
                return Err(format!(
                    "{}: column {} holds keys, not dates. Add the date table that explains them.",
                    sheet.name, described.name
                ));
            }
            let is_needed = at == slot::DATE;
            let mut values = Vec::with_capacity(run.rows);
            for (row, code) in run.fields[at].values(run.rows).enumerate() {
                let key = sheet.table.text(column.unwrap_or_default(), code);
                let date = dates.get(key).copied();
                // Warehouses write 0 or -1 for a date that hasn't come.
                let is_unknown = date.is_none() && !matches!(key, "" | "0" | "-1");
                if (is_unknown || is_needed && date.unwrap_or(NONE) == NONE)
                    && run.states.get(row) == i64::from(USED)
                {
                    let row = run.first_id + row as u32;
                    facts.unknown_date_keys.push(RowProblem {
                        row,
                        slot: at,
                        cause: Cause::UnknownDateKey,
                        cost_row: is_needed,
                    });
                }
                values.push(date.unwrap_or(NONE));
            }
            run.fields[at] = Field::collect(values.into_iter());
        }
    }
    Ok(())
}

/// Fills empty cells of `target` with what `fill` makes of the code in `source`.
fn fill_from(
    facts: &mut Facts,
    target: usize,
    source: usize,
    mut fill: impl FnMut(&Sheet, u32) -> i64,
) {
    for run in &mut facts.runs {
        let sheet = &facts.sheets[run.sheet];
        if sheet.has(source) && run.fields[target].values(run.rows).any(|value| value == NONE) {
            let pairs =
                run.fields[target].values(run.rows).zip(run.fields[source].values(run.rows));
            let filled = pairs.map(|(own, other)| {
                if own == NONE && other != NONE { fill(sheet, other as u32) } else { own }
            });
            run.fields[target] = Field::collect(filled);
        }
    }
    for sheet in &mut facts.sheets {
        sheet.columns[target] = sheet.columns[target].or(sheet.columns[source]);
    }
}

pub fn name_blank_products(facts: &mut Facts, spaces: &mut [Option<KeySpace>]) {
    let Some(index) = facts.attributes.iter().position(|attribute| attribute.is_product_name)
    else {
        return;
    };
    let source = slot::ATTRIBUTES + index;
    let Ok([Some(products), Some(names)]) = spaces.get_disjoint_mut([slot::PRODUCT, source]) else {
        return;
    };
    let names = names.texts();
    fill_from(facts, slot::PRODUCT, source, |sheet, name| {
        // A key says more than a name, and is resolved next. Only versions have keys of their own.
        let has_versions =
            sheet.kind == Kind::Lookup && (sheet.has(slot::EFFECTIVE) || sheet.has(slot::EXPIRY));
        let has_key = sheet.has(slot::PRODUCT_KEY)
            && !has_versions
            && !(sheet.kind == Kind::Lookup && sheet.has(slot::PRODUCT));
        if has_key { NONE } else { products.dictionary().code(names.bytes(name as usize)).into() }
    });
}

/// Every version of a product has a key of its own, and they are all one product.
pub fn resolve_keys(facts: &mut Facts, spaces: &mut [Option<KeySpace>]) {
    for (role, target, source) in [
        (Role::Product, slot::PRODUCT, slot::PRODUCT_KEY),
        (Role::Customer, slot::CUSTOMER, slot::CUSTOMER_KEY),
    ] {
        let Ok([Some(codes), Some(keys)]) = spaces.get_disjoint_mut([target, source]) else {
            continue;
        };
        let rows = facts.rows_where(|sheet| explains(sheet, &role));
        let natural: HashMap<u32, i64> =
            rows.filter_map(|row| Some((row.value(source)? as u32, row.value(target)?))).collect();
        let keys = keys.texts();
        fill_from(facts, target, source, |_, key| {
            natural.get(&key).copied().unwrap_or_else(|| {
                let text = keys.get(key as usize);
                // A bare key could be mistaken for another product's code.
                let label =
                    if natural.is_empty() { text.to_owned() } else { format!("(key {text})") };
                codes.dictionary().code(label.as_bytes()).into()
            })
        });
    }
}
