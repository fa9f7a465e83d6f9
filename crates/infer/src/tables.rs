//! Finds the tables among files: those that have one layout, give or take a column.

use std::{cmp::Reverse, collections::BTreeSet};

use foldhash::HashMap;
use milepost_model::{Arrange, Kind, Role, TableId};

use crate::{
    pool::{self, FileSample, column_keys},
    recognise::{
        could_list_anything, is_titled_no_sale, is_titled_purchases, is_titled_returns, propose,
    },
};

/// Files with the very same columns, in any order.
struct Layout {
    columns: BTreeSet<String>,
    /// Indexes of the files.
    files: Vec<usize>,
}

/// The indexes of each table's files, rising.
pub fn group(files: &[FileSample]) -> Vec<Vec<usize>> {
    let mut layouts = layouts(files);
    layouts.arrange_by(|a, b| {
        (Reverse(a.columns.len()), &a.columns).cmp(&(Reverse(b.columns.len()), &b.columns))
    });
    let mut tables: Vec<Layout> = Vec::new();
    for layout in layouts {
        match tables.iter_mut().find(|table| are_one_table(files, table, &layout)) {
            Some(table) => table.files.extend(layout.files),
            None => tables.push(layout),
        }
    }
    tables.iter_mut().for_each(|table| table.files.arrange());
    tables.into_iter().map(|table| table.files).collect()
}

fn layouts(files: &[FileSample]) -> Vec<Layout> {
    let (mut layouts, mut known) = (Vec::<Layout>::new(), HashMap::default());
    let mut is_list: HashMap<BTreeSet<String>, bool> = HashMap::default();
    for (index, file) in files.iter().enumerate() {
        let columns: BTreeSet<String> = column_keys(&file.sample.names).into_iter().collect();
        // Lists of different things can all be `id, name`, and only their names tell them apart.
        let is_list = *is_list.entry(columns.clone()).or_insert_with(|| {
            let kind = || {
                file.stored.map_or_else(
                    || propose(file.sample, &file.place.title).kind,
                    |it| it.mapping.kind,
                )
            };
            could_list_anything(&file.sample.names) && kind() == Kind::Lookup
        });
        let title = &file.place.title[..];
        let subject = (is_list || is_set_apart(title)).then_some(title);
        // Purchases may have the layout of the sales, and several files of them are one table.
        let subject = subject.or(is_titled_purchases(title).then_some(""));
        let at = *known.entry((columns.clone(), subject)).or_insert(layouts.len());
        if at == layouts.len() {
            layouts.push(Layout { columns, files: Vec::new() });
        }
        layouts[at].files.push(index);
    }
    layouts
}

/// Whether `narrower` is the same export with a column or two less, or renamed.
fn are_one_table(files: &[FileSample], wider: &Layout, narrower: &Layout) -> bool {
    let stored_tables = |layout: &Layout| -> Vec<Option<TableId>> {
        layout.files.iter().map(|&index| files[index].stored.map(|it| it.table)).collect()
    };
    let (own, other) = (stored_tables(wider), stored_tables(narrower));
    // A workspace has too few sample rows to judge by, and was grouped when it had them all.
    if own.iter().flatten().any(|table| other.contains(&Some(*table))) {
        return true;
    }
    let shared = wider.columns.intersection(&narrower.columns).count();
    let extra = wider.columns.len() + narrower.columns.len() - 2 * shared;
    let most_extra = if shared == narrower.columns.len() { shared / 2 } else { shared / 4 };
    let members: Vec<&FileSample> =
        wider.files.iter().chain(&narrower.files).map(|&index| &files[index]).collect();
    if extra == 0
        || extra > most_extra
        || members.iter().all(|file| file.stored.is_some())
        || members.iter().any(|file| !file.sample.has_header || is_set_apart(&file.place.title))
    {
        return false;
    }

    // The extra columns must not make it another kind of table, as a ship date does a file of lines.
    let (all, title) = (pool::pooled(&members), &members[0].place.title);
    let common = pool::only_columns(&all, |key| {
        wider.columns.contains(key) && narrower.columns.contains(key)
    });
    let (whole, core) = (propose(&all, title), propose(&common, title));
    let is_same_list =
        || whole.lookup_subject() == core.lookup_subject() && !could_list_anything(&common.names);
    // Tables that are alike but for the name of their key, as `sale_id` and `purchase_id`, are two.
    let is_bought = |layout: &Layout| is_titled_purchases(&files[layout.files[0]].place.title);
    let keeps_key =
        core.has(&Role::Order) || !whole.has(&Role::Order) || shared == narrower.columns.len();
    core.missing().is_empty()
        && keeps_key
        && is_bought(wider) == is_bought(narrower)
        && (whole.kind, whole.names_lines()) == (core.kind, core.names_lines())
        && (whole.kind != Kind::Lookup || is_same_list())
}

/// Whether its name says that it is no extract of the sales, even if it has their layout.
fn is_set_apart(title: &str) -> bool {
    is_titled_no_sale(title) || is_titled_returns(title)
}
