//! The workspace of a published site: the same figures from as little as gives them.

use std::sync::Arc;

use milepost_model::{Day, Kind, Query, Role, Settings, query::Dimension};
use milepost_words::reports::query_error;

use super::{
    Output,
    changes::{self, hash},
    manifest::SavedFile,
    prune::{self, Fate, Masks},
    save::{self, Saved},
};
use crate::{
    Session,
    block::CURRENCY,
    dataset::Dataset,
    derive::{self, Origins, Source},
    line::Line,
    load::paths,
    store::Table,
};

impl<F: Clone> Session<F> {
    /// Writes a workspace without the rows that no figure uses, and without any dimension that is
    /// neither in `view` nor in `chosen`. Returns the names of those that had to stay as numbers.
    pub fn publish(
        &self,
        view: &Query,
        chosen: &[Dimension],
        output: Output,
    ) -> Result<Vec<String>, String> {
        let viewer = self.viewer().map_err(|error| query_error(&error))?;
        let (data, files) = (viewer.data, self.saved_files());
        let origins = data.origins().map_err(|error| query_error(&error))?;
        let mut kept = data.dimensions();
        let needed = data.label_dimensions();
        kept.retain(|it| view.uses(it) || chosen.contains(it) || needed.contains(it));
        let settings = Settings { mappings: Vec::new(), ..viewer.settings.clone() };
        let figures = fingerprint(data, &kept);
        // A column can matter unseen, as when it alone tells two rows apart.
        for unused in [Fate::Removed, Fate::Masked] {
            let (files, masked) = without(origins, &files, &kept, unused);
            let sources: Vec<_> = files.iter().map(source).collect();
            let derived =
                derive::derive(&sources, settings.process.as_ref(), data.today, Default::default());
            let dataset = derived.map_err(|error| error.to_string())?.dataset;
            if dataset.is_some_and(|dataset| fingerprint(&dataset, &kept) == figures) {
                return save::write(&files, settings, view, output)?.finish().map(|()| masked);
            }
        }
        Err("its figures would change without the rows that were set aside; correct those first"
            .into())
    }
}

fn source((file, table): &Saved) -> Source {
    let name = paths::base_name(&file.path).to_owned();
    let whole = paths::whole_of(&file.path).unwrap_or_else(|| name.clone());
    Source { name, whole: (whole, file.group, 0), table: table.clone() }
}

fn is_customer_lookup(table: &Table) -> bool {
    table.mapping.kind == Kind::Lookup && table.mapping.lookup_subject() == Some(Role::Customer)
}

/// Also gives the names of the columns that are masked.
fn without(
    origins: &Origins,
    files: &[Saved],
    kept: &[Dimension],
    unused: Fate,
) -> (Vec<Saved>, Vec<String>) {
    let attribute = |sheet, column| {
        let name = origins.attribute_in(sheet, column)?;
        kept.iter().any(|it| matches!(it, Dimension::Attribute(own) if own == name)).then_some(name)
    };
    let tables = || files.iter().map(|(_, table)| table).enumerate();
    let joins_customers = tables().any(|(sheet, table)| {
        let mut columns = 0..table.mapping.columns.len();
        is_customer_lookup(table) && columns.any(|column| attribute(sheet, column).is_some())
    });
    let fate = |sheet: usize, column: usize| match files[sheet].1.mapping.columns[column].role {
        Role::Customer if kept.contains(&Dimension::Customer) => Fate::Kept,
        Role::Customer if joins_customers => Fate::Masked,
        Role::Customer => unused,
        Role::Attribute if attribute(sheet, column).is_some() => Fate::Kept,
        Role::Attribute if origins.is_join_key(sheet, column) => Fate::Kept,
        Role::Attribute if origins.attribute_in(sheet, column).is_some() => unused,
        Role::Attribute | Role::Ignore => Fate::Removed,
        Role::UnitPrice
            if files[sheet].1.mapping.kind == Kind::Lookup && !origins.uses_list_prices() =>
        {
            Fate::Removed
        }
        _ => Fate::Kept,
    };
    let (mut masked_texts, mut masked_names, mut fates) = (Vec::new(), Vec::new(), Vec::new());
    for (sheet, table) in tables() {
        let own: Vec<_> = (0..table.mapping.columns.len()).map(|at| fate(sheet, at)).collect();
        for column in (0..own.len()).filter(|&column| own[column] == Fate::Masked) {
            let name = &table.mapping.columns[column].name;
            masked_texts.push(&table.dictionaries[column]);
            masked_names.extend((!masked_names.contains(name)).then(|| name.clone()));
        }
        fates.push(own);
    }
    let masks = Masks::new(masked_texts.into_iter());

    let (mut pruned, rows) = (Vec::new(), origins.rows_in_use());
    for (sheet, ((file, table), fates)) in files.iter().zip(&fates).enumerate() {
        let mut table = prune::pruned(table, &rows[sheet], fates, &masks);
        // An attribute's name can depend on a namesake in another lookup, which may be gone.
        for (column, described) in table.mapping.columns.iter_mut().enumerate() {
            if let Some(name) =
                attribute(sheet, column).filter(|_| described.role == Role::Attribute)
            {
                name.clone_into(&mut described.name);
            }
        }
        let has_lost_its_key = is_customer_lookup(&files[sheet].1) && !is_customer_lookup(&table);
        if !has_lost_its_key {
            pruned.push((described(file, &table), Arc::new(table)));
        }
    }
    (pruned, masked_names)
}

fn described(file: &SavedFile, table: &Table) -> SavedFile {
    let mut mapping = table.mapping.clone();
    (mapping.date_order, mapping.decimal_mark) = file.spelling();
    SavedFile {
        path: paths::without_home(&file.path).to_owned(),
        mapping,
        first_rows: Vec::new(),
        crowded_columns: Vec::new(),
        rows_skipped: 0,
        rows_set_aside: 0,
        segments: table.parts.len(),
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
