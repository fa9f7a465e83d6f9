//! The workspace of a published site: the same figures from as little as gives them.

use std::sync::Arc;

use milepost_model::{
    Day, FileId, Kind, Role, Settings, failure::RequestError, manifest::SavedFile, query::Dimension,
};
use milepost_store::file_rows::FileRows;

use super::{
    changes::{self, hash},
    prune::{self, Fate, Masks},
    saved_file::{self, Saved},
};
use crate::{
    block::CURRENCY,
    build::{BuildOptions, Lineage},
    dataset::Dataset,
    derive,
    line::Line,
    load::LoadedFile,
};

pub struct Published {
    pub files: Vec<Saved>,
    pub settings: Settings,
    /// The columns that had to stay, as numbers.
    pub masked: Vec<String>,
}

/// The files without the rows that no figure uses, and with no dimension but those that are `kept`.
pub fn published(
    data: &Dataset,
    files: &[Saved],
    settings: &Settings,
    kept: &[Dimension],
) -> Result<Published, RequestError> {
    let settings =
        Settings { mappings: Vec::new(), encodings: Default::default(), ..settings.clone() };
    let figures = fingerprint(data, kept);
    // A column can matter unseen, as when it alone tells two rows apart.
    for unused in [Fate::Removed, Fate::Masked] {
        let (files, masked) = without(data.lineage()?, files, kept, unused);
        let reopened: Vec<LoadedFile<()>> = saved_file::restored(files.clone(), FileId(0));
        let sources: Vec<_> = reopened.iter().filter_map(LoadedFile::as_source).collect();
        let derived = derive::derive(
            &sources,
            settings.process.as_ref(),
            data.today,
            BuildOptions::default(),
        );
        let dataset = derived.map_err(|_| RequestError::Overflow)?.dataset;
        if dataset.is_some_and(|dataset| fingerprint(&dataset, kept) == figures) {
            return Ok(Published { files, settings, masked });
        }
    }
    Err(RequestError::FiguresWouldChange)
}

fn is_customer_lookup(table: &FileRows) -> bool {
    table.mapping.kind == Kind::Lookup && table.mapping.lookup_subject() == Some(Role::Customer)
}

/// Also gives the names of the columns that are masked.
fn without(
    lineage: &Lineage,
    files: &[Saved],
    kept: &[Dimension],
    unused: Fate,
) -> (Vec<Saved>, Vec<String>) {
    let attribute = |file, column| {
        let name = lineage.attribute_in(file, column)?;
        kept.iter().any(|it| matches!(it, Dimension::Attribute(own) if own == name)).then_some(name)
    };
    let tables = || files.iter().map(|saved| &saved.rows).enumerate();
    let is_list = |file: usize| files[file].rows.mapping.has(&Role::ListKey);
    // A list is needed for an attribute that is kept, or for another list that is needed.
    let mut is_needed = vec![false; files.len()];
    let gives = |is_needed: &[bool], file: usize| {
        let columns = files[file].rows.mapping.columns.iter().enumerate();
        columns.filter(|(_, it)| it.role == Role::Attribute).any(|(column, _)| {
            attribute(file, column).is_some()
                || lineage.lists_joined_by(file, column).any(|list| is_needed[list])
        })
    };
    while let Some(list) =
        (0..files.len()).find(|&at| is_list(at) && !is_needed[at] && gives(&is_needed, at))
    {
        is_needed[list] = true;
    }
    let joins_customers =
        tables().any(|(file, table)| is_customer_lookup(table) && gives(&is_needed, file));
    let fate = |file: usize, column: usize| match files[file].rows.mapping.columns[column].role {
        Role::Customer if kept.contains(&Dimension::Customer) => Fate::Kept,
        Role::Customer if joins_customers => Fate::Masked,
        Role::Customer => unused,
        Role::Attribute if attribute(file, column).is_some() => Fate::Kept,
        Role::Attribute if lineage.lists_joined_by(file, column).any(|list| !is_list(list)) => {
            Fate::Kept
        }
        Role::Attribute if lineage.lists_joined_by(file, column).any(|list| is_needed[list]) => {
            Fate::Masked
        }
        Role::ListKey if !is_needed[file] => Fate::Removed,
        Role::ListKey if attribute(file, column).is_none() => Fate::Masked,
        Role::Attribute if lineage.attribute_in(file, column).is_some() => unused,
        Role::Attribute | Role::Ignore => Fate::Removed,
        Role::UnitPrice
            if files[file].rows.mapping.kind == Kind::Lookup && !lineage.uses_list_prices() =>
        {
            Fate::Removed
        }
        _ => Fate::Kept,
    };
    let (mut masked_texts, mut masked_names, mut fates) = (Vec::new(), Vec::new(), Vec::new());
    for (file, table) in tables() {
        let own: Vec<_> = (0..table.mapping.columns.len()).map(|at| fate(file, at)).collect();
        for column in (0..own.len()).filter(|&column| own[column] == Fate::Masked) {
            let name = &table.mapping.columns[column].name;
            masked_texts.push(&table.dictionaries[column]);
            masked_names.extend((!masked_names.contains(name)).then(|| name.clone()));
        }
        fates.push(own);
    }
    let masks = Masks::new(masked_texts.into_iter());

    let (mut pruned, rows) = (Vec::new(), lineage.rows_in_use());
    for (file, (Saved { file: saved, rows: table }, fates)) in files.iter().zip(&fates).enumerate()
    {
        let mut table = prune::pruned(table, &rows[file], fates, &masks);
        // An attribute's name can depend on a namesake in another lookup, which may be gone.
        for (column, described) in table.mapping.columns.iter_mut().enumerate() {
            if let Some(name) =
                attribute(file, column).filter(|_| described.role == Role::Attribute)
            {
                name.clone_into(&mut described.name);
            }
        }
        let has_lost_its_key = is_customer_lookup(&files[file].rows) && !is_customer_lookup(&table);
        if !has_lost_its_key && (is_needed[file] || !is_list(file)) {
            pruned.push(Saved { file: described(saved, &table), rows: Arc::new(table) });
        }
    }
    (pruned, masked_names)
}

fn described(file: &SavedFile, table: &FileRows) -> SavedFile {
    let mut mapping = table.mapping.clone();
    (mapping.date_order, mapping.decimal_mark) = file.spelling();
    SavedFile {
        unread_sheets: Vec::new(),
        mapping,
        first_rows: Vec::new(),
        crowded_columns: Vec::new(),
        rows_skipped: 0,
        rows_set_aside: 0,
        segments: table.segments.len(),
        ..file.clone()
    }
}

/// Equal for datasets that give the same figures by these dimensions.
fn fingerprint(data: &Dataset, dimensions: &[Dimension]) -> u64 {
    let indexes = dimensions.iter().map(|dimension| data.dimension_index(dimension));
    let indexes: Vec<_> = indexes.chain([Some(CURRENCY)]).collect();
    let of_line = |(index, line): (usize, Line)| {
        let key = if index < data.line_count() { changes::key(data, line) } else { 0 };
        let members = indexes.iter().fold(key, |print, dimension| {
            hash((print, dimension.map(|at| data.key(at, line.code(at)))))
        });
        let steps = (0..line.block.days.len()).fold(members, |print, step| {
            hash((print, line.stamp(step), line.last_stamp(step), line.moved(step)))
        });
        let refund = line.refund().map(|refund| (refund.day, refund.amount));
        let ends = (line.cancelled(), line.block.done[line.index], line.requested(), line.stage());
        hash((steps, line.amount(), line.quantity(), refund, ends))
    };
    let lines = changes::lines(data, Day(Day::NEVER.0 - 1)).enumerate();
    let names: Vec<_> = data.milestones.iter().map(|milestone| &milestone.name).collect();
    lines.map(of_line).fold(hash((names, data.default_as_of)), u64::wrapping_add)
}
