//! Adds workspaces to what is loaded.

use milepost_ingest::{ReadError, task::Member};
use milepost_model::{
    Day, Query, Settings,
    inventory::{Failure, FileId},
};

use super::{
    lines,
    open::{Workspace, described, open},
};
use crate::{
    Input, Readers,
    derive::Derived,
    load::{Entry, Meter, failure},
};

/// A zip that has a manifest, with the files in it.
pub type Located<F> = (Input<F>, Vec<Member>);

/// What the workspaces of one load add.
pub struct Restored<F> {
    pub entries: Vec<Entry<F>>,
    pub settings: Settings,
    pub view: Option<Query>,
    pub failures: Vec<Failure>,
}

/// Each workspace comes whole or not at all. Its entries are numbered from `first_id`.
pub async fn restore<R: Readers>(
    readers: &R,
    workspaces: &[Located<R::File>],
    (loaded, settings): (&[Entry<R::File>], &Settings),
    first_id: FileId,
    meter: &Meter<'_>,
) -> Restored<R::File> {
    let mut restored = Restored::under(settings);
    for workspace @ (input, _) in workspaces {
        let opened = open(readers, workspace, meter).await;
        let added = opened.and_then(|opened| restored.add(opened, &input.file, loaded, first_id));
        restored.failures.extend(added.err().map(|error| failure(&input.path, &error)));
    }
    restored
}

/// What an empty session would make of a workspace, from its stored lines. The entries have no rows.
/// `None` unless the rows are sure to give the same.
pub async fn restore_lines<R: Readers>(
    readers: &R,
    workspace: &Located<R::File>,
    (settings, today): (&Settings, Day),
    first_id: FileId,
    meter: &Meter<'_>,
) -> Option<(Restored<R::File>, Derived)> {
    lines::are_sealed(&workspace.1).then_some(())?;
    let (saved, mut restored) =
        (described(readers, workspace).await.ok()?, Restored::under(settings));
    let process = saved.settings.process.clone();
    restored.add(saved, &workspace.0.file, &[], first_id).ok()?;
    // Only its rows can tell whether a file is there twice, and then one copy is dropped.
    let entries = &restored.entries;
    let may_repeat =
        (1..entries.len()).any(|at| entries[..at].iter().any(|it| it.is_like(&entries[at])));
    (restored.settings.process == process && !may_repeat).then_some(())?;
    Some((restored, lines::read(readers, workspace, today, meter).await?))
}

impl<F: Clone> Restored<F> {
    fn under(settings: &Settings) -> Restored<F> {
        let (entries, view, failures) = Default::default();
        Restored { entries, settings: settings.clone(), view, failures }
    }

    fn add(
        &mut self,
        Workspace { settings: saved, view, files }: Workspace,
        origin: &F,
        loaded: &[Entry<F>],
        first_id: FileId,
    ) -> Result<(), ReadError> {
        // Choices that are in force stand, and the workspace's fill the gaps.
        let mut settings = self.settings.clone();
        settings.fill_from(&saved);
        (settings.date_order, settings.decimal_mark) = (
            settings.date_order.or(saved.date_order),
            settings.decimal_mark.or(saved.decimal_mark),
        );
        for mapping in saved.mappings {
            let names = mapping.names();
            let is_read_by = |it: &Entry<F>| {
                it.has_columns(&names)
                    && mapping.file.as_ref().is_none_or(|file| file == it.title())
            };
            let is_in_use = loaded.iter().chain(&self.entries).any(is_read_by);
            let file = mapping.file.as_deref().unwrap_or_default();
            if !is_in_use
                && self.settings.mapping_for(&names, file).is_none()
                && !settings.has_rival_of(&mapping)
            {
                settings.mappings.push(mapping);
            }
        }

        let mut entries: Vec<Entry<F>> = Vec::new();
        let mut group = (None, 0);
        for ((file, table), id) in files.into_iter().zip(first_id + self.entries.len() as FileId..)
        {
            if group.0 != Some(file.group) {
                group = (Some(file.group), id);
            }
            entries.push(Entry::restored(file, table, origin.clone(), id, group.1));
        }
        let is_outdated = |it: &&Entry<F>| it.is_outdated(&it.with_proofs_of(&entries, &settings));
        if let Some(entry) = entries.iter().find(is_outdated) {
            return Err(ReadError::Limit(format!(
                "{} in it was read under other choices than those in force, and can't be read again; open the workspace by itself",
                entry.name()
            )));
        }
        self.entries.extend(entries);
        (self.settings, self.view) = (settings, self.view.take().or(Some(view)));
        Ok(())
    }
}
