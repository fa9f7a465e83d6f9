//! Turns a query's filters and currency into the codes that pass them.

use foldhash::HashSet;
use milepost_model::{query::Filter, report::QueryError};

use crate::{
    block::{CURRENCY, PRODUCT},
    dataset::Dataset,
};

pub struct CodeFilter {
    pub dimension: usize,
    /// By code, whether a line with that value passes.
    pub allowed: Vec<bool>,
}

impl CodeFilter {
    pub fn new(data: &Dataset, filter: &Filter) -> CodeFilter {
        let Some(dimension) = data.dimension_index(&filter.dimension) else {
            // No line has a value in a dimension that the files lack.
            return CodeFilter::passing(data, PRODUCT, |_| false);
        };
        let values: HashSet<&[u8]> = filter.values.iter().map(String::as_bytes).collect();
        CodeFilter::passing(data, dimension, |code| {
            values.contains(data.key_bytes(dimension, code))
        })
    }

    pub fn of_currency(data: &Dataset, currency: u32) -> CodeFilter {
        CodeFilter::passing(data, CURRENCY, |code| code == currency)
    }

    fn passing(data: &Dataset, dimension: usize, passes: impl Fn(u32) -> bool) -> CodeFilter {
        let codes = 0..data.texts(dimension).len() as u32;
        CodeFilter { dimension, allowed: codes.map(passes).collect() }
    }
}

/// The code of the currency to keep, or `None` where all lines are in one.
pub fn chosen_currency(data: &Dataset, wanted: Option<&str>) -> Result<Option<u32>, QueryError> {
    let found = data.currencies.iter().find(|(_, known)| {
        wanted.is_some_and(|wanted| wanted.eq_ignore_ascii_case(&known.currency))
    });
    match (data.currencies.len(), found, wanted) {
        (0, ..) | (1, Some(_), _) | (1, _, None) => Ok(None),
        (_, Some((code, _)), _) => Ok(Some(*code)),
        (1, None, Some(wanted)) => Err(QueryError::NoSuchCurrency(wanted.into())),
        _ => Err(QueryError::Currency(
            data.currencies.iter().map(|(_, known)| known.currency.clone()).collect(),
        )),
    }
}
