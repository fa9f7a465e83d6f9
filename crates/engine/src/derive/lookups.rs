//! Products' and customers' attributes, as they stood on a day.

use foldhash::HashMap;
use milepost_model::{Day, Kind, Role, Stamp, sort};

use super::facts::{Facts, Row, slot};

pub struct Lookup<'a> {
    /// The slots of the subject's code and of its surrogate key.
    pub code_slot: usize,
    pub key_slot: usize,
    /// The attributes that it gives.
    pub slots: Vec<usize>,
    /// By code, the newest version first.
    versions: Vec<Vec<Row<'a>>>,
    by_key: HashMap<u32, Row<'a>>,
}

impl<'a> Lookup<'a> {
    pub fn all_in(facts: &'a Facts) -> Vec<Lookup<'a>> {
        let products = (slot::PRODUCT..slot::ATTRIBUTES + facts.attributes.len())
            .map(|at| (Role::Product, at, slot::PRODUCT_KEY));
        let subjects = products.chain([(Role::Customer, slot::CUSTOMER, slot::CUSTOMER_KEY)]);
        subjects.filter_map(|(role, code, key)| Lookup::new(facts, &role, code, key)).collect()
    }

    fn new(facts: &'a Facts, role: &Role, code_slot: usize, key_slot: usize) -> Option<Lookup<'a>> {
        let explains = |sheet: &super::facts::Sheet| {
            sheet.kind == Kind::Lookup
                && sheet.table.mapping.lookup_subject().as_ref() == Some(role)
                && (*role != Role::Product || sheet.product_slot == code_slot)
        };
        let mut rows: Vec<Row> = facts.rows_where(explains).collect();
        rows.first()?;
        let age = |row: &Row| (row.get(slot::EFFECTIVE), row.get(slot::MODIFIED));
        sort::by(&mut rows, |a, b| age(b).cmp(&age(a)).then_with(|| facts.compare_rows(*b, *a)));
        let mut versions = vec![Vec::new(); facts.texts_in(code_slot).len()];
        rows.iter().for_each(|&row| versions[row.code(code_slot) as usize].push(row));
        let by_key =
            rows.iter().rev().filter_map(|&row| Some((row.value(key_slot)? as u32, row))).collect();
        let given = |at: &usize| facts.sheets.iter().any(|sheet| explains(sheet) && sheet.has(*at));
        let slots =
            (slot::ATTRIBUTES..slot::ATTRIBUTES + facts.attributes.len()).filter(given).collect();
        Some(Lookup { code_slot, key_slot, slots, versions, by_key })
    }

    /// The rows that apply, best first. With no day, the newest version does.
    pub fn matches(
        &self,
        code: u32,
        key: Option<i64>,
        day: Day,
    ) -> impl Iterator<Item = Row<'a>> + Clone {
        let bound = |row: &Row, at: usize| row.value(at).map(|stamp| Stamp(stamp).day());
        let is_current = move |row: &&Row| {
            day == Day::NEVER
                || bound(row, slot::EFFECTIVE).is_none_or(|from| from <= day)
                    && bound(row, slot::EXPIRY).is_none_or(|until| day < until)
        };
        let keyed = key.and_then(|key| self.by_key.get(&(key as u32)));
        keyed.into_iter().chain(self.versions[code as usize].iter().filter(is_current)).copied()
    }
}
