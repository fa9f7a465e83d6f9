//! Which column of the orders a product list is keyed by. Shops give a line both a product id and
//! a SKU, and their price lists have only the SKU.

use milepost_model::{Form, Kind, Role, plan::Slot};
use milepost_stage::SourceFile;
use milepost_store::{
    dictionary::Dictionary,
    file_rows::FileRows,
    texts::{Texts, whole_number},
};

/// The slot in which a source's own product codes belong. `attributes` pairs, for each source, an
/// attribute's slot with its column.
pub fn product_slot(
    list: &FileRows,
    sources: &[SourceFile],
    attributes: &[Vec<(Slot, usize)>],
) -> Slot {
    let mapping = &list.mapping;
    let is_list = mapping.kind == Kind::Lookup
        && mapping.lookup_subject() == Some(Role::Product)
        && mapping.position(&Role::Product, Form::Key).is_none();
    let Some(key) = mapping.position(&Role::Product, Form::Value).filter(|_| is_list) else {
        return Slot::PRODUCT;
    };
    let listed = Dictionary::with_codes_of(&list.dictionaries[key]);
    let mut best = ((false, 0), Slot::PRODUCT);
    for (source, attributes) in sources.iter().zip(attributes) {
        let table = &source.rows;
        let product = table.mapping.position(&Role::Product, Form::Value);
        let columns = product
            .map(|column| (Slot::PRODUCT, column))
            .into_iter()
            .chain(attributes.iter().copied());
        for (at, column) in columns.filter(|_| table.mapping.kind != Kind::Lookup) {
            let (texts, name) = (&table.dictionaries[column], &table.mapping.columns[column].name);
            // Any table can have an `id` of its own.
            let is_namesake = name.eq_ignore_ascii_case(&mapping.columns[key].name)
                && !["id", "code", "key"].contains(&name.to_lowercase().as_str());
            // Numbers are in any list by chance.
            let found = count_listed(texts, &listed, is_namesake || at == Slot::PRODUCT);
            let is_candidate = found > 0 && (at == Slot::PRODUCT || found * 2 >= texts.len());
            if is_candidate && (is_namesake, found) > best.0 {
                best = ((is_namesake, found), at);
            }
        }
    }
    best.1
}

fn count_listed(texts: &Texts, listed: &Dictionary, with_numbers: bool) -> usize {
    let counts = |text: &&[u8]| with_numbers || whole_number(text).is_none();
    let texts = (1..texts.len()).map(|code| texts.bytes(code));
    texts.filter(counts).filter(|text| listed.find(text).is_some()).count()
}
