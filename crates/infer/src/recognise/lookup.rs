//! Files that explain a key: products, customers, status codes, dates and months.

use milepost_model::{Form, Role};

use super::{draft::Draft, field::Field, money, times};
use milepost_vocabulary::{
    ideas::*,
    name::{self, Name},
};

const OF_STATUS: Ideas = STATUS | STATE | ORDER;

/// Gives a lookup's roles afresh. `found` is what the columns were taken for in an order file.
pub fn assign(draft: &mut Draft, found: &Draft, title: &str) {
    let titled = subject_in_title(found, title);
    if titled.is_none() && only_refers(found) {
        return;
    }
    let subject = subject(found).or(titled);
    let own = |field: &&Field| {
        field.role.as_ref().is_some_and(|(role, _)| {
            Some(role) == subject.as_ref()
                || *role == Role::ProductName && subject == Some(Role::Product)
        })
    };
    for field in found.fields.iter().filter(own) {
        draft.fields[field.index].role = field.role.clone();
    }
    match subject {
        Some(Role::Product) => {
            // Order files refer to the table's own id, unless the product's is named too.
            let named = draft
                .holder(&Role::Product)
                .is_some_and(|f| f.name.any(ID | KEY | CODE) && f.name.any(PRODUCT | ITEM));
            let id = draft.best(|field| (field.name.ideas == ID).then_some(0));
            if id.is_some() && !named {
                draft.recast(&Role::Product, None);
                draft.give(id, Role::Product, Form::Value);
            }
            draft.pick(Role::Product, |f| f.name.fit(&[(CODE, 0, 1), (ID, 0, 0)]));
            if draft.best(|f| f.name.is(NAME, 0).then_some(0)).is_some()
                && draft.holder(&Role::ProductName).is_some_and(|f| !f.name.any(NAME))
            {
                draft.recast(&Role::ProductName, None);
            }
            if !draft.has(&Role::Product)
                && draft.holder(&Role::ProductName).is_some_and(|it| it.values.is_unique())
            {
                draft.recast(&Role::ProductName, Some(Role::Product));
            }
        }
        Some(Role::Customer) => {
            let id = draft.best(|field| (field.name.ideas == ID).then_some(0));
            let named = draft.holder(&Role::Customer).is_some_and(|f| f.name.any(ID | KEY | CODE));
            if id.is_some() && !named {
                draft.recast(&Role::Customer, None);
                draft.give(id, Role::Customer, Form::Value);
            }
        }
        Some(Role::Status) => assign_status_code(draft),
        _ => return assign_calendar(draft),
    }
    subject.iter().for_each(|subject| describe(draft, subject));
}

/// Gives a list's other columns their roles, once it has its key.
pub fn describe(draft: &mut Draft, subject: &Role) {
    match subject {
        Role::Product => {
            let of_product = PRODUCT | ITEM;
            let names = [
                (NAME, 0, 4),
                (NAME, of_product, 3),
                (DESCRIPTION, 0, 2),
                (DESCRIPTION, of_product, 1),
            ];
            draft.pick(Role::ProductName, |field| field.name.fit(&names));
            money::assign_price(draft);
        }
        Role::Status => draft.pick(Role::StatusName, |field| {
            let by_name = field.name.fit(&[
                (NAME, OF_STATUS, 3),
                (DESCRIPTION, OF_STATUS, 2),
                (0, OF_STATUS, 1),
            ]);
            by_name.or((field.values.known_statuses() >= 0.5).then_some(0))
        }),
        _ => {}
    }
    for (role, idea) in [(Role::EffectiveDate, START), (Role::ExpiryDate, END)] {
        draft.pick(role, |field| {
            let fits =
                field.name.any(idea) && field.name.only(START | END | VALID | ROW | times::WHEN);
            let is_end = field.name.any(END);
            (fits && is_end == (idea == END) && (field.is_date() || field.values.is_empty()))
                .then_some(0)
        });
    }
}

/// A list of stores, regions or suppliers: a key, a name, and nothing that was sold.
pub fn is_of_something_else(found: &Draft) -> bool {
    let sells = found.has(&Role::Quantity) || money::has_amount(found);
    matches!(&found.fields[..], [key, rest @ ..] if key.values.is_unique() && rest.iter().any(|it| it.name.any(NAME)))
        && !sells
        || only_refers(found)
}

/// Whether these columns, like `id, name`, could be those of a list of anything.
pub fn could_list_anything(names: &[String]) -> bool {
    let read = || names.iter().map(|name| Name::read(name));
    !read().any(|name| name.any(PRODUCT | ITEM | SKU | PRICE | CUSTOMER | USER | STATUS))
        && read().any(|key| key.is(ID | CODE | KEY, 0))
}

/// Reviews, supplies and the like: rows with an id of their own, several to a product or customer.
fn only_refers(found: &Draft) -> bool {
    let key =
        subject(found).filter(|role| *role != Role::Status).and_then(|role| found.holder(&role));
    let has_versions = found.fields.iter().any(|field| field.name.any(START | END | VALID | KEY));
    let is_reference = |key: &Field| key.name.any(ID | CODE | SKU) && !key.values.is_unique();
    found.fields.iter().any(|own| own.name.ideas == ID)
        && key.is_some_and(is_reference)
        && !has_versions
}

/// Whether a file's name says that it holds quotations or abandoned carts, which shops export in
/// the layout of orders. "Basket" and "cart" alone are as often the names of sales.
pub fn is_titled_no_sale(title: &str) -> bool {
    let words = name::split_words(title);
    let is_sold = |word: &String| Name::read(word).any(ORDER | SALES | INVOICE);
    let is_unsold = |word: &String| {
        word.len() > 6 && milepost_vocabulary::is_quotation(word.trim_end_matches('s'))
            || word == "quotes"
    };
    let pairs: Vec<String> = words.windows(2).map(|pair| pair.join(" ")).collect();
    words.iter().chain(&pairs).any(is_unsold) && !words.iter().any(is_sold)
}

/// A sheet's name, without its workbook's.
pub fn own_title(title: &str) -> &str {
    title.rsplit(" (").next().unwrap_or(title)
}

/// Whether a file or a sheet is named for returns alone. They may have the layout of the sales.
pub fn is_titled_returns(title: &str) -> bool {
    let own = Name::read(own_title(title));
    own.any(REFUND) && !own.any(ORDER | SALES | INVOICE)
}

pub fn is_titled_purchases(title: &str) -> bool {
    milepost_vocabulary::rows::PURCHASE.is_in(title) && !Name::read(title).any(SALES)
}

/// What a file of this name lists. In `product_categories` it is the last word that says so.
pub fn listed_noun(title: &str) -> Option<String> {
    const PACKAGING: &str = "csv tsv txt gz xlsx xls ods arrow feather parquet list table data dataset export master dim all copy";
    let is_noun = |word: &String| {
        !word.starts_with(char::is_numeric) && !PACKAGING.split(' ').any(|known| known == word)
    };
    name::split_words(title).into_iter().rfind(is_noun)
}

/// `customers.csv` lists customers, even if its key is just `id`.
fn subject_in_title(found: &Draft, title: &str) -> Option<Role> {
    found.fields.first().filter(|first| first.name.ideas == ID && first.values.is_unique())?;
    let ideas = Name::read(&listed_noun(title)?).ideas;
    [(CUSTOMER, Role::Customer), (USER, Role::Customer), (PRODUCT, Role::Product)]
        .into_iter()
        .find(|pair| pair.0 == ideas)
        .map(|pair| pair.1)
}

/// Of the things that the file names, the one that comes first and with a key.
fn subject(found: &Draft) -> Option<Role> {
    let keyed = [Role::Product, Role::Customer].into_iter().filter_map(|role| {
        let field = found.holder(&role)?;
        Some((!field.name.any(ID | CODE | KEY | SKU), field.index, role))
    });
    let has = |ideas: Ideas| found.fields.iter().any(|field| field.name.any(ideas));
    let has_id = found.fields.iter().any(|field| field.name.is(ID | CODE, 0));
    let names_statuses = found.fields.iter().any(|field| field.values.known_statuses() >= 0.5);
    let is_product = found.has(&Role::ProductName) || has_id && has(PRICE);
    let is_status = found.has(&Role::Status) || has_id && names_statuses;
    let unkeyed = is_product.then_some(Role::Product).or(is_status.then_some(Role::Status));
    keyed.min().map(|key| key.2).or(unkeyed)
}

fn assign_status_code(draft: &mut Draft) {
    draft.recast(&Role::Status, None);
    let codes =
        [(ID, OF_STATUS, 3), (CODE, OF_STATUS, 2), (KEY, OF_STATUS, 2), (STATUS, OF_STATUS, 1)];
    draft.pick(Role::Status, |field| field.name.fit(&codes));
}

/// A date or month dimension. Its quarters and weekdays say nothing that the date doesn't.
fn assign_calendar(draft: &mut Draft) {
    let key = draft.best(|f| (f.name.any(DATE | DAY) && f.name.any(KEY | ID)).then_some(0));
    if key.is_some() {
        draft.give(key, Role::Date, Form::Key);
        draft.pick(Role::Date, |f| f.values.are_spelled_dates().then_some(0));
    } else {
        let key = draft.best(|f| (f.name.any(MONTH) && f.name.any(KEY)).then_some(0));
        if key.is_none() {
            return;
        }
        draft.give(key, Role::Month, Form::Key);
        times::assign_month(draft);
    }
    for field in &mut draft.fields {
        field.role.get_or_insert((Role::Ignore, Form::Value));
    }
}
