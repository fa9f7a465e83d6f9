//! The lines that a query is about.

use std::rc::Rc;

use foldhash::HashSet;
use milepost_model::{Day, Query, Settings, query::Filter, report::Member, sort};

use super::{QueryError, Selected, Viewer, picks::Picks};
use crate::{
    block::{CURRENCY, PRODUCT},
    dataset::Dataset,
};

pub struct Scope<'a> {
    pub data: &'a Dataset,
    pub settings: &'a Settings,
    pub selected: &'a Selected,
    pub query: &'a Query,
    pub as_of: Day,
    /// The dimension to group by.
    pub group: usize,
    pub currency: Option<u32>,
    /// Under every filter.
    pub lines: Picks<'a>,
    /// Under every filter but the dates, for the figures that accumulate over time.
    pub history: Picks<'a>,
    pub monthly: Picks<'a>,
    /// Filtered as `history` is.
    pub unallocated: Picks<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(viewer: Viewer<'a>, query: &'a Query) -> Result<Scope<'a>, QueryError> {
        let data = viewer.data;
        let as_of = query.as_of.unwrap_or(data.default_as_of);
        let currency = chosen_currency(data, query.currency.as_deref())?;
        let each = [&data.blocks, &data.monthly, &data.unallocated];
        let picks = |chosen: &[_; 3]| {
            [0, 1, 2].map(|at| Picks::of(each[at], as_of, Rc::clone(&chosen[at])))
        };
        let filtered =
            viewer.selected.filtered.get((as_of, currency, query.filters.clone()), || {
                let existing = || each.map(|blocks| Picks::all(blocks, as_of).chosen);
                let mut kept = picks(&viewer.selected.existing.get(as_of, existing));
                let filters = query.filters.iter().filter(|filter| !filter.values.is_empty());
                let of_currency = currency.map(|chosen| {
                    (
                        CURRENCY,
                        (0..data.texts(CURRENCY).len() as u32).map(|code| code == chosen).collect(),
                    )
                });
                for (dimension, codes) in
                    filters.map(|filter| allowed(data, filter)).chain(of_currency)
                {
                    kept = kept.map(|picks| picks.having(dimension, &codes));
                }
                kept.map(|picks| picks.chosen)
            });
        let [history, monthly, unallocated] = picks(&filtered);
        let group = data.dimension_index(&query.group).unwrap_or(PRODUCT);
        let lines = history.ordered_in(query.dates);
        Ok(Scope {
            data,
            settings: viewer.settings,
            selected: viewer.selected,
            query,
            as_of,
            group,
            currency,
            lines,
            history,
            monthly,
            unallocated,
        })
    }

    pub fn year_start(&self) -> u8 {
        self.query.year_start.clamp(1, 12)
    }

    pub fn milestone(&self, key: Option<&str>) -> Option<usize> {
        self.data.milestones.iter().position(|milestone| Some(milestone.key.as_str()) == key)
    }

    /// One more than the highest code of a group.
    pub fn group_count(&self) -> usize {
        self.data.texts(self.group).len()
    }

    pub fn member(&self, code: u32) -> Member {
        self.data.member(self.group, code)
    }

    pub fn group_code(&self, key: &str) -> Option<u32> {
        (0..self.group_count() as u32)
            .find(|&code| self.data.key_bytes(self.group, code) == key.as_bytes())
    }

    /// By code, whether a value's key or name holds the text, whatever its case.
    pub fn matching(&self, dimension: usize, search: &str) -> Vec<bool> {
        let search = Search::new(search);
        let holds = |code| {
            search.is_in(self.data.key(dimension, code))
                || self.data.name(dimension, code).is_some_and(|name| search.is_in(name))
        };
        (0..self.data.texts(dimension).len() as u32)
            .map(|code| search.is_empty() || holds(code))
            .collect()
    }

    /// Up to `limit` of these groups, lowest key first, and otherwise in the order of their texts.
    pub fn first_groups(
        &self,
        codes: Vec<u32>,
        limit: usize,
        key: impl Fn(u32) -> i128,
    ) -> Vec<u32> {
        let ranks = self.data.ranks(self.group);
        let mut keyed: Vec<_> =
            codes.into_iter().map(|code| (key(code), ranks[code as usize], code)).collect();
        if keyed.len() > limit {
            keyed.select_nth_unstable(limit);
            keyed.truncate(limit);
        }
        sort::rising(&mut keyed);
        keyed.into_iter().map(|(.., code)| code).collect()
    }

    /// By code, each group's place among `shown`, or one past the last for the rest.
    pub fn slots(&self, shown: &[u32]) -> Vec<u32> {
        let mut slots = vec![shown.len() as u32; self.group_count()];
        shown.iter().zip(0..).for_each(|(&code, slot)| slots[code as usize] = slot);
        slots
    }
}

/// The filter's dimension, and by code whether a value passes.
fn allowed(data: &Dataset, filter: &Filter) -> (usize, Vec<bool>) {
    // No line has a value of a dimension that isn't there.
    let Some(dimension) = data.dimension_index(&filter.dimension) else {
        return (PRODUCT, vec![false; data.texts(PRODUCT).len()]);
    };
    let values: HashSet<&[u8]> = filter.values.iter().map(String::as_bytes).collect();
    let codes = 0..data.texts(dimension).len() as u32;
    (dimension, codes.map(|code| values.contains(data.key_bytes(dimension, code))).collect())
}

/// `None` where all lines are in one currency.
fn chosen_currency(data: &Dataset, wanted: Option<&str>) -> Result<Option<u32>, QueryError> {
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

/// Text to find, whatever its case.
pub struct Search(String);

impl Search {
    pub fn new(text: &str) -> Search {
        Search(text.trim().to_lowercase())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_in(&self, text: &str) -> bool {
        let wanted = self.0.as_bytes();
        match wanted.first() {
            None => true,
            Some(first) if text.is_ascii() => (text.as_bytes().windows(wanted.len())).any(|part| {
                part[0].to_ascii_lowercase() == *first && part.eq_ignore_ascii_case(wanted)
            }),
            _ => text.to_lowercase().contains(&self.0),
        }
    }
}
