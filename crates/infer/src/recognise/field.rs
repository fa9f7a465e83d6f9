//! One column: its name, its sampled values, and the role that it has been given.

use milepost_model::{Form, Role};
use milepost_vocabulary::{ideas::*, name::Name};

use super::values::Values;

pub struct Field<'a> {
    /// Its place in the draft, where the table's own key is first.
    pub index: usize,
    /// Its place in the file.
    pub column: usize,
    pub name: Name,
    pub values: Values<'a>,
    pub role: Option<(Role, Form)>,
}

const MONEY: Ideas = AMOUNT | TOTAL | SUBTOTAL | PRICE | COST | DISCOUNT | TAX | FREIGHT;
const MEASURES: Ideas = MONEY | QUANTITY | COUNT | MEASURE | PERCENT | RATE;

impl Field<'_> {
    /// A clear name is enough, since the sample may hold only blanks or words such as "pending".
    pub fn is_date(&self) -> bool {
        let (name, values) = (&self.name, &self.values);
        if values.are_spelled_dates() {
            return !name.any(ID | CODE | SKU) || name.any(DATE | TIME | TIMESTAMP);
        }
        if name.any(MEASURES | DESCRIPTOR | CODE | NAME)
            || name.all(TIME | KEY)
            || values.are_clocks()
        {
            return false;
        }
        if values.numbers >= 0.5 {
            let happening = CREATED | MODIFIED | SHIP | RECEIVE | CANCEL;
            // "On time" is a flag and "delivery time" a duration, though 1 and 12 are serial dates.
            let are_large =
                values.share(|text| text.len() > 3) > 0.0 || name.any(DATE) && values.distinct == 1;
            return name.any(DATE | TIME | TIMESTAMP) && values.dates >= 0.5 && are_large
                || name.is(happening, DAY) && values.are_long_number_dates();
        }
        // A sentence that mentions a date heads a column of notes.
        let is_heading = name.word_count() <= 6;
        let worded =
            is_heading && name.ideas != DATE && name.any(DATE | TIMESTAMP) && !name.any(ID | KEY);
        worded || name.any(DATE | TIME | TIMESTAMP) && (values.is_empty() || values.dates > 0.0)
    }

    pub fn is_measure(&self) -> bool {
        let (name, values) = (&self.name, &self.values);
        if name.any(ID | CODE | KEY | SKU) || name.any(DESCRIPTOR) && values.numbers < 0.5 {
            return false;
        }
        let fractions = values.numbers > 0.7 && values.share(|t| t.contains(['.', ','])) > 0.2;
        fractions
            || name.any(MEASURES | SALES | NET | GROSS)
                && (values.is_empty() || values.numbers > 0.2)
    }
}
