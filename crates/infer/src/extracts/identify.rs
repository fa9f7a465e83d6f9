//! Sorts files into extracts, and extracts into tables and families.

use std::hash::Hash;

use foldhash::HashMap;
use milepost_model::{
    Kind, Role,
    plan::{Extract, ExtractId, FileSchema, Plan, Schema, Slot},
};
use milepost_stage::SourceFile;

use crate::pool::is_date_partition;

/// Fills in each file's extract, and each extract's table and family.
pub fn identify(sources: &[SourceFile], plan: &mut Plan) {
    let (mut extracts, mut tables, mut families) =
        (HashMap::default(), HashMap::default(), HashMap::default());
    let mut family_of_table = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let file = &plan.schema.files[index];
        let table = number_of(&mut tables, (source.table, file.kind));
        if table == family_of_table.len() {
            family_of_table.push(number_of(&mut families, family_key(file, &plan.schema)));
        }
        let extract =
            number_of(&mut extracts, (table, source.place.first_part, export_date(source)));
        if extract == plan.extracts.all.len() {
            plan.extracts.all.push(Extract {
                table,
                family: family_of_table[table],
                ..Extract::default()
            });
        }
        plan.schema.files[index].extract = ExtractId(extract as u32);
    }
}

/// Numbers keys from 0, as they are first met.
fn number_of<K: Hash + Eq>(known: &mut HashMap<K, usize>, key: K) -> usize {
    let next = known.len();
    *known.entry(key).or_insert(next)
}

/// Equal for tables that say the same things of the same rows, whatever their columns are called.
fn family_key(file: &FileSchema, schema: &Schema) -> (Kind, bool, Vec<Slot>) {
    let has = |slot: &Slot| file.columns[*slot].is_some();
    let lists_sales = schema.milestone_slot("order").iter().any(has)
        && [Slot::AMOUNT, Slot::GROSS, Slot::PRICE, Slot::TOTAL].iter().any(has);
    let slots = match file.kind {
        Kind::Events => return (file.kind, true, Vec::new()),
        _ if lists_sales => Vec::new(),
        _ => (0..Slot::FIXED).map(Slot::at).chain(schema.milestone_slots()).filter(has).collect(),
    };
    (file.kind, file.names_lines, slots)
}

/// The partition values that are dates but no date of the rows, as in `snapshot_date=2025-03-01`.
/// They say when the parts under them were exported, so each such folder is an extract of its own.
fn export_date(source: &SourceFile) -> Vec<&str> {
    let says_when = |(key, value): &&(String, String)| {
        let column = source.rows.mapping.columns.iter().find(|column| column.name == *key);
        let is_of_rows = column
            .is_some_and(|it| matches!(it.role, Role::Date | Role::Month | Role::Milestone(_)));
        is_date_partition(key, value) && !is_of_rows
    };
    source.place.partition.iter().filter(says_when).map(|(_, value)| value.as_str()).collect()
}
