//! Adds workspaces to what is loaded.

use milepost_infer::paths;
use milepost_ingest::{ReadError, evidence::Verdict};
use milepost_model::{Day, FileId, Mapping, Query, Role, Settings, failure::Failure};

use super::{
    copies::look_alike,
    lines,
    open::{Workspace, described, open},
    saved_file,
};
use crate::{
    derive::Derived,
    load::{Archive, LoadedFile, Meter, Readers},
};

/// What the workspaces of one load add.
pub struct Restored<F> {
    pub files: Vec<LoadedFile<F>>,
    pub settings: Settings,
    pub view: Option<Query>,
    pub next_id: FileId,
}

impl<F: Clone> Restored<F> {
    pub fn under(settings: &Settings, next_id: FileId) -> Restored<F> {
        Restored { files: Vec::new(), settings: settings.clone(), view: None, next_id }
    }

    /// A workspace comes whole or not at all.
    pub async fn open<R: Readers<File = F>>(
        &mut self,
        readers: &R,
        archive: &Archive<F>,
        loaded: &[LoadedFile<F>],
        meter: &Meter<'_>,
    ) -> Result<(), Failure> {
        let added =
            open(readers, archive, meter).await.and_then(|workspace| self.add(workspace, loaded));
        added.map_err(|error| Failure::Unreadable {
            name: paths::base_name(&archive.0.path).into(),
            error,
        })
    }

    /// What an empty session would make of a workspace, from its stored lines. The files get no
    /// rows. `None` unless the rows are sure to give the same.
    pub async fn open_lines<R: Readers<File = F>>(
        &mut self,
        readers: &R,
        archive: &Archive<F>,
        today: Day,
        meter: &Meter<'_>,
    ) -> Option<Derived> {
        lines::are_sealed(&archive.1).then_some(())?;
        let workspace = described(readers, archive).await.ok()?;
        let process = workspace.settings.process.clone();
        self.add(workspace, &[]).ok()?;
        // Only its rows can tell whether a file is there twice, and then one copy is dropped.
        let files = &self.files;
        let may_repeat =
            (1..files.len()).any(|at| files[..at].iter().any(|it| look_alike(it, &files[at])));
        (self.settings.process == process && !may_repeat).then_some(())?;
        lines::read(readers, archive, today, meter).await
    }

    fn add(
        &mut self,
        Workspace { settings: saved, view, files }: Workspace,
        loaded: &[LoadedFile<F>],
    ) -> Result<(), ReadError> {
        // Choices that are in force stand, and the workspace's fill the gaps.
        let mut settings = self.settings.clone();
        settings.fill_from(&saved);
        settings.date_order = settings.date_order.or(saved.date_order);
        settings.decimal_mark = settings.decimal_mark.or(saved.decimal_mark);
        settings.encoding = settings.encoding.or(saved.encoding);
        settings.encodings = saved.encodings.into_iter().chain(settings.encodings).collect();
        for mapping in saved.mappings {
            let names = mapping.names();
            let is_read_by = |it: &LoadedFile<F>| {
                it.has_columns(&names)
                    && mapping.file.as_ref().is_none_or(|file| *file == it.place.title)
            };
            let is_in_use = loaded.iter().chain(&self.files).any(is_read_by);
            let file = mapping.file.as_deref().unwrap_or_default();
            if !is_in_use
                && self.settings.mapping_for(&names, file).is_none()
                && !settings.has_rival_of(&mapping)
            {
                settings.mappings.push(mapping);
            }
        }

        let files = saved_file::restored(files, self.next_id);
        let in_other_zone = |file: &&LoadedFile<F>| !file.is_in_time_zone(&settings);
        let contradicted = files.iter().find(|file| is_contradicted(file, &files, &settings));
        if let Some(file) =
            contradicted.or(files.iter().chain(loaded).chain(&self.files).find(in_other_zone))
        {
            return Err(ReadError::WorkspaceChoicesDiffer { file: file.place.name.clone() });
        }
        self.next_id.0 += files.len() as u32;
        self.files.extend(files);
        (self.settings, self.view) = (settings, self.view.take().or(Some(view)));
        Ok(())
    }
}

/// Whether these settings ask for another reading. Where they say nothing, the saved one stands.
fn is_contradicted<F>(file: &LoadedFile<F>, all: &[LoadedFile<F>], settings: &Settings) -> bool {
    let Some(rows) = file.rows() else { return false };
    let mut chosen = settings.mapping_for(&file.sample.names, &file.place.title);
    if let Some(mapping) = &mut chosen {
        file.sample
            .unusable
            .iter()
            .for_each(|(column, _)| mapping.columns[*column].role = Role::Ignore);
    }
    let used = file.mapping();
    let has_other_roles = |it: &Mapping| (it.kind, &it.columns) != (used.kind, &used.columns);
    // What another part of its folder proved was no choice.
    let parts = || {
        all.iter()
            .filter(|it| it.place.first_part == file.place.first_part)
            .filter_map(LoadedFile::rows)
    };
    let order = chosen.as_ref().and_then(|it| it.date_order).or(settings.date_order);
    let mark = chosen.as_ref().and_then(|it| it.decimal_mark).or(settings.decimal_mark);
    let has_other_order = matches!(rows.dates, Verdict::Open { .. })
        && order.is_some_and(|order| order != file.plan.date_order)
        && !parts().any(|part| matches!(part.dates, Verdict::Proved(_)));
    let has_other_mark = matches!(rows.numbers, Verdict::Open { .. })
        && mark.is_some_and(|mark| mark != file.plan.decimal_mark)
        && !parts().any(|part| matches!(part.numbers, Verdict::Proved(_)));
    chosen.as_ref().is_some_and(has_other_roles) || has_other_order || has_other_mark
}
