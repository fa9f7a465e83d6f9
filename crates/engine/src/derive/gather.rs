//! Lays the tables out as [`Facts`].

use std::sync::Arc;

use milepost_infer::recognise::is_raised;
use milepost_ingest::{
    header, numbers,
    sink::{FINE_PLACES, anchor},
};
use milepost_model::{Form, Kind, Role, Stamp};
use milepost_store::{packed::NONE, texts::Texts};

use super::{
    Source,
    facts::{Attribute, DiscountKind, Facts, PAGE_BITS, Run, Sheet, slot},
    heads, joins,
    keys::{self, KeySpace},
    prices, surrogates,
};
use crate::store::{Field, Table};

const PLAIN_SLOTS: [(Role, usize); 25] = [
    (Role::Order, slot::ORDER),
    (Role::Line, slot::LINE),
    (Role::Status, slot::STATUS),
    (Role::StatusName, slot::STATUS_NAME),
    (Role::Date, slot::DATE),
    (Role::EventId, slot::ID),
    (Role::EntryDate, slot::ENTRY),
    (Role::LastModified, slot::MODIFIED),
    (Role::Quantity, slot::QUANTITY),
    (Role::Amount, slot::AMOUNT),
    (Role::GrossAmount, slot::GROSS),
    (Role::UnitPrice, slot::PRICE),
    (Role::Discount, slot::DISCOUNT),
    (Role::DiscountPercent, slot::DISCOUNT),
    (Role::OrderDiscount, slot::ORDER_DISCOUNT),
    (Role::OrderTotal, slot::TOTAL),
    (Role::Refund, slot::REFUND),
    (Role::RefundDate, slot::REFUND_DATE),
    (Role::RequestedDate, slot::REQUESTED),
    (Role::CancelDate, slot::CANCEL),
    (Role::CancelFlag, slot::CANCEL_FLAG),
    (Role::EffectiveDate, slot::EFFECTIVE),
    (Role::ExpiryDate, slot::EXPIRY),
    (Role::Currency, slot::CURRENCY),
    (Role::Month, slot::DATE),
];

/// `sources` are in the order of their names. Fails with the reason if a needed lookup is missing.
pub fn gather(sources: &[Source]) -> Result<Facts, String> {
    let mut facts = Facts {
        sheets: Vec::new(),
        runs: Vec::new(),
        pages: Vec::new(),
        texts: Vec::new(),
        product_ranks: Vec::new(),
        attributes: Vec::new(),
        list_price: None,
        column_milestones: Vec::new(),
        unknown_date_keys: Vec::new(),
    };
    let attribute_columns: Vec<_> =
        sources.iter().map(|s| name_attributes(&s.table, &mut facts.attributes)).collect();
    for key in sources.iter().flat_map(|source| source.table.mapping.milestones()) {
        if facts.milestone_slot(key).is_none() {
            facts.column_milestones.push(key.to_owned());
        }
    }
    let dimensions = slot::PRODUCT..slot::ATTRIBUTES + facts.attributes.len();
    let is_text =
        |at: usize| at <= slot::STATUS_NAME || (slot::PRODUCT_KEY..dimensions.end).contains(&at);
    let slots = dimensions.end + 2 * facts.column_milestones.len();
    let mut spaces: Vec<Option<KeySpace>> =
        (0..slots).map(|at| is_text(at).then(KeySpace::default)).collect();

    for (index, (source, attributes)) in sources.iter().zip(&attribute_columns).enumerate() {
        let mut columns = slot_columns(source, &facts, slots);
        attributes
            .iter()
            .for_each(|&(at, column)| _ = columns[slot::ATTRIBUTES + at].get_or_insert(column));
        let product_slot = joins::product_slot(&source.table, sources, &attribute_columns);
        columns[product_slot] = columns[slot::PRODUCT].take();
        add_runs(&mut facts, index, source, &columns, &mut spaces);
        let before =
            index.checked_sub(1).map(|before| (&sources[before].whole, &facts.sheets[before]));
        let mapping = &source.table.mapping;
        facts.sheets.push(Sheet {
            name: source.name.clone(),
            table: source.table.clone(),
            kind: mapping.kind,
            whole: before
                .map_or(0, |(whole, sheet)| sheet.whole + u32::from(*whole != source.whole)),
            name_rank: before
                .map_or(0, |(whole, sheet)| sheet.name_rank + u32::from(whole.0 != source.whole.0)),
            columns,
            product_slot,
            names_lines: mapping.names_products() || mapping.has(&Role::Line),
            discount: DiscountKind::Money,
            repeats_order_fields: mapping.has(&Role::OrderTotal),
        });
    }
    set_discount_kinds(&mut facts);
    read_cancel_flags(&mut facts);
    surrogates::resolve_dates(&mut facts)?;
    surrogates::name_blank_products(&mut facts, &mut spaces);
    surrogates::resolve_keys(&mut facts, &mut spaces);
    facts.texts = spaces.into_iter().map(|space| space.map(KeySpace::finish)).collect();
    facts.product_ranks = keys::ranks(facts.texts_in(slot::PRODUCT));
    heads::spread_order_fields(&mut facts);
    prices::lend_list_prices(&mut facts);
    file_sales_under_months(&mut facts);
    Ok(facts)
}

/// Adds the file's attributes to those known, and pairs each with its column.
fn name_attributes(table: &Table, known: &mut Vec<Attribute>) -> Vec<(usize, usize)> {
    let mapping = &table.mapping;
    let subject = mapping.lookup_subject().filter(|_| mapping.kind == Kind::Lookup);
    if !matches!(subject, None | Some(Role::Product | Role::Customer)) {
        return Vec::new();
    }
    let mut pairs = Vec::new();
    for (index, column) in mapping.columns.iter().enumerate() {
        let is_product_name = column.role == Role::ProductName;
        // A margin or a trailing separator makes a column with no name and no values.
        let is_margin =
            table.dictionaries[index].len() == 1 && column.name == header::unnamed(index);
        if column.role != Role::Attribute && !is_product_name || is_margin {
            continue;
        }
        // A product's `name` and a customer's `name` are different things.
        let clashes = |other: &Attribute| {
            other.name == column.name && other.subject.is_some() && other.subject != subject
        };
        let name = match subject.as_ref().filter(|_| known.iter().any(clashes)) {
            Some(subject) => format!("{} {}", subject.label(), column.name),
            None => column.name.clone(),
        };
        let at = known
            .iter()
            .position(|other| other.name == name || is_product_name && other.is_product_name);
        let at = at.unwrap_or_else(|| {
            known.push(Attribute { name, is_product_name, subject: None });
            known.len() - 1
        });
        known[at].is_product_name |= is_product_name;
        known[at].subject = known[at].subject.take().or(subject.clone());
        pairs.push((at, index));
    }
    pairs
}

fn slot_columns(source: &Source, facts: &Facts, slots: usize) -> Vec<Option<usize>> {
    let (table, mapping) = (&source.table, &source.table.mapping);
    let column = |role: &Role| anchor(mapping, role).or_else(|| mapping.position(role, Form::Key));
    let mut columns = vec![None; slots];
    for (role, at) in &PLAIN_SLOTS {
        columns[*at] = columns[*at].or(column(role));
    }
    for (role, at, key_at) in [
        (Role::Product, slot::PRODUCT, slot::PRODUCT_KEY),
        (Role::Customer, slot::CUSTOMER, slot::CUSTOMER_KEY),
    ] {
        columns[at] = mapping.position(&role, Form::Value);
        columns[key_at] = mapping.position(&role, Form::Key);
    }
    for key in &facts.column_milestones {
        let at = facts.milestone_slot(key).expect("listed");
        columns[at] = column(&Role::Milestone(key.clone()));
        columns[at + 1] = column(&Role::MilestoneQuantity(key.clone()));
    }
    columns[slot::QUANTITY] =
        columns[slot::QUANTITY].or(column(&Role::MilestoneQuantity("order".into())));
    let signs = mapping.columns.len();
    columns[slot::CURRENCY] =
        columns[slot::CURRENCY].or((table.dictionaries[signs].len() > 1).then_some(signs));
    columns
}

fn add_runs(
    facts: &mut Facts,
    sheet: usize,
    source: &Source,
    columns: &[Option<usize>],
    spaces: &mut [Option<KeySpace>],
) {
    let table = &source.table;
    let map_of = |(at, (column, space)): (usize, (&Option<usize>, &mut Option<KeySpace>))| {
        let (texts, space) = (&table.dictionaries[(*column)?], space.as_mut()?);
        if at == slot::CURRENCY { Some(currency_codes(texts, space)) } else { space.add(texts) }
    };
    let maps: Vec<Option<Vec<u32>>> = columns.iter().zip(spaces).enumerate().map(map_of).collect();
    let blank = Field::blank();
    for (index, part) in table.parts.iter().enumerate() {
        let field = |(column, map): (&Option<usize>, &Option<Vec<u32>>)| match (column, map) {
            (Some(column), Some(map)) => part.fields[*column].recoded(part.rows, map),
            (Some(column), None) => part.fields[*column].clone(),
            (None, _) => blank.clone(),
        };
        let first_id =
            u32::try_from(facts.pages.len() << PAGE_BITS).expect("under four billion rows");
        facts.pages.extend(std::iter::repeat_n(
            facts.runs.len() as u32,
            part.rows.div_ceil(1 << PAGE_BITS),
        ));
        let fields = columns.iter().zip(&maps).map(field).collect();
        facts.runs.push(Run {
            sheet,
            part: index,
            first_id,
            rows: part.rows,
            states: part.states.clone(),
            fields,
        });
    }
}

/// `eur`, `EUR` and `€` are one currency.
fn currency_codes(texts: &Arc<Texts>, space: &mut KeySpace) -> Vec<u32> {
    let code = |text: &str| {
        let upper = text.to_uppercase();
        let name = numbers::currency_named(text).unwrap_or(&upper);
        space.dictionary().code(name.as_bytes())
    };
    texts.iter().map(code).collect()
}

fn set_discount_kinds(facts: &mut Facts) {
    let one = 10_i64.pow(FINE_PLACES as u32);
    for index in 0..facts.sheets.len() {
        let sheet = &facts.sheets[index];
        let Some(column) = sheet.columns[slot::DISCOUNT] else { continue };
        let parts = facts.rows_where(|other| other.whole == sheet.whole);
        let kind = if parts
            .filter_map(|row| row.value(slot::DISCOUNT))
            .all(|value| (0..=one).contains(&value))
        {
            DiscountKind::Fraction
        } else if sheet.table.mapping.columns[column].role == Role::DiscountPercent {
            DiscountKind::Percent
        } else {
            DiscountKind::Money
        };
        facts.sheets[index].discount = kind;
    }
}

fn read_cancel_flags(facts: &mut Facts) {
    for run in &mut facts.runs {
        let (sheet, field) = (&facts.sheets[run.sheet], &mut run.fields[slot::CANCEL_FLAG]);
        if let Some(column) = sheet.columns[slot::CANCEL_FLAG] {
            let raised: Vec<u32> = sheet.table.dictionaries[column]
                .iter()
                .map(|text| is_raised(text).into())
                .collect();
            *field = field.recoded(run.rows, &raised);
        }
    }
}

/// A month of sales is treated as an order with a line for each product, dated on its first day.
fn file_sales_under_months(facts: &mut Facts) {
    for run in
        facts.runs.iter_mut().filter(|run| facts.sheets[run.sheet].kind == Kind::MonthlySales)
    {
        let months: Vec<_> = (run.fields[slot::DATE].values(run.rows))
            .map(|date| (date != NONE).then(|| Stamp(date).day().month()))
            .collect();
        run.fields[slot::ORDER] =
            Field::collect(months.iter().map(|month| month.map_or(NONE, |m| m.0.into())));
        run.fields[slot::DATE] = Field::collect(
            months.iter().map(|month| month.map_or(NONE, |m| Stamp::date(m.first_day()).0)),
        );
    }
}
