//! Proposes what a file is, from the words in its column names together with its values.
//!
//! Names become sets of ideas ([`milepost_vocabulary::ideas`]). Each role then takes the free column that fits it
//! best: keys first, then dates, which together decide the kind, and money last.

mod agreement;
mod approximate;
mod arrange;
mod base_currency;
mod by_product;
mod cancellations;
mod date_order;
mod date_values;
mod decimal_mark;
mod discounted_total;
mod discounts;
mod draft;
mod factors;
mod false_keys;
mod field;
mod figures;
mod goods_value;
mod identities;
mod included_tax;
mod keys;
mod kind;
mod line_price;
mod lookup;
mod measures;
mod money;
mod money_columns;
mod money_names;
mod pack_size;
mod refunds;
mod rows;
mod scope;
mod statement;
mod times;
mod unnamed;
mod values;
mod weak_amount;

use milepost_model::{Form, Kind, Mapping, Role};

pub use self::agreement::agreement;
use self::draft::Draft;
pub use self::lookup::could_list_anything;
pub use self::{
    base_currency::currency_left_blank_if_local,
    date_order::{date_order, is_short_year_first},
    decimal_mark::decimal_mark,
    money_columns::{MoneyColumn, has_prices, money_columns, nested_money},
};
pub(crate) use self::{
    lookup::{is_titled_no_sale, is_titled_purchases, is_titled_returns, listed_noun},
    money_columns::is_of_order,
    statement::statement,
    values::{Values, is_whole_table},
    weak_amount::has_equal_rival,
};
use milepost_ingest::sample::Sample;

/// The columns of the textbook `sales_order` table, as Sqoop writes them without a header.
const SQOOP_COLUMNS: [&str; 13] = [
    "order_number",
    "customer_number",
    "product_code",
    "status_date",
    "entry_date",
    "order_amount",
    "quantity",
    "request_delivery_date",
    "verification_ind",
    "credit_check_flag",
    "new_customer_ind",
    "web_order_flag",
    "order_status",
];

/// The best reading of a sample from a file or sheet of this name. What it lacks,
/// [`Mapping::missing`] names.
pub fn propose(sample: &Sample, title: &str) -> Mapping {
    propose_knowing(sample, title, &[])
}

/// The best reading as a list of `subject`, keyed by this column.
pub(crate) fn propose_list(sample: &Sample, key: usize, subject: Role) -> Mapping {
    let mut draft = Draft::new(sample);
    draft.know(key, subject.clone(), Form::Value);
    lookup::describe(&mut draft, &subject);
    draft.finish(Kind::Lookup)
}

/// The milestone that a name such as `shipments` is about.
pub(crate) fn step_named(ideas: milepost_vocabulary::ideas::Ideas) -> Option<Role> {
    times::MILESTONES.iter().find(|step| ideas & step.0 != 0).map(|step| times::milestone(step.1))
}

/// The best reading, where other tables have shown the roles of these columns.
pub(crate) fn propose_knowing(
    sample: &Sample,
    title: &str,
    known: &[(usize, Role, Form)],
) -> Mapping {
    let mut draft = Draft::new(sample);
    known.iter().for_each(|(column, role, form)| draft.know(*column, role.clone(), *form));
    keys::assign(&mut draft);
    times::assign(&mut draft);
    money::assign_quantity_and_price(&mut draft);
    let kind = kind::settle(&mut draft);
    if kind == Kind::Lookup {
        let mut explained = Draft::new(sample);
        lookup::assign(&mut explained, &draft, title);
        let mut mapping = explained.finish(kind);
        if mapping.lookup_subject().is_none() {
            if !lookup::is_of_something_else(&draft) {
                // With no key either, it is more likely orders under unknown names.
                return draft.finish(Kind::MilestoneColumns);
            }
            mapping
                .columns
                .iter_mut()
                .for_each(|column| (column.role, column.form) = (Role::Ignore, Form::Value));
        }
        return mapping;
    }
    money::assign(&mut draft, kind);
    if kind == Kind::MonthlySales {
        draft.recast(&Role::Status, None);
    } else {
        keys::assign_row_id(&mut draft);
        cancellations::assign(&mut draft);
        rows::assign(&mut draft, kind);
        measures::assign(&mut draft, kind);
    }
    draft.finish(kind)
}

/// Gives a sample with no header the names of [`SQOOP_COLUMNS`], if it has their shape.
pub fn name_textbook_columns(sample: &mut Sample) {
    if !sample.has_header && fits_sqoop(&sample.rows) {
        sample.names = SQOOP_COLUMNS.map(String::from).into();
    }
}

/// Whether rows without a header have the shape of [`SQOOP_COLUMNS`].
fn fits_sqoop(rows: &[Vec<String>]) -> bool {
    let column = |index| Values::of(rows, index);
    let whole = rows.iter().filter(|row| row.len() == SQOOP_COLUMNS.len()).count();
    whole * 2 > rows.len()
        && column(3).dates >= 0.5
        && [4, 7].into_iter().map(column).all(|dates| dates.is_empty() || dates.dates >= 0.5)
        && [5, 6].into_iter().all(|index| column(index).may_be_numbers())
}

#[cfg(test)]
mod tests;
