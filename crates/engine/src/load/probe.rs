//! Finds what was handed over: the files in folders and zips, the sheets in workbooks, and workspaces.

use std::collections::{BTreeMap, BTreeSet};

use milepost_infer::{paths, sheets};
use milepost_ingest::{
    ReadError,
    task::{Found, Member, Probed},
};
use milepost_model::{
    FileId, LoadId,
    failure::{Failure, LakeFormat},
    manifest::MANIFEST,
    reading::{Sheet, Unsupported},
};

use milepost_stage::Place;

use super::{
    delta,
    file::{LoadedFile, lend_headers},
    glances,
    readers::{Handle, Input, Readers},
};

/// A zip, with the files in it.
pub type Archive<F> = (Input<F>, Vec<Member>);

/// What some files turned out to be.
pub struct ProbedFiles<F> {
    pub(crate) files: Vec<LoadedFile<F>>,
    pub(crate) workspaces: Vec<Archive<F>>,
    pub(crate) failures: Vec<Failure>,
    /// Above every id that was given out.
    pub(crate) next_id: FileId,
}

impl<F> ProbedFiles<F> {
    /// Counts new parts in with the loaded ones of their folder, unless they are those over again.
    pub(crate) fn continue_exports(&mut self, loaded: &[LoadedFile<F>]) {
        let mut exports: BTreeMap<FileId, (&str, BTreeSet<_>)> = BTreeMap::new();
        for Place { path, first_part, .. } in
            loaded.iter().chain(&self.files).map(|it| &it.place).filter(|it| it.is_part)
        {
            let export =
                exports.entry(*first_part).or_insert((paths::export_folder(path), BTreeSet::new()));
            export.1.insert(paths::part_position(path));
        }
        let continued = |first_part: &FileId| {
            let (folder, positions) = &exports[first_part];
            let (earlier, (_, taken)) =
                exports.range(..first_part).rfind(|(_, other)| other.0 == *folder)?;
            positions.is_disjoint(taken).then_some((*first_part, *earlier))
        };
        let continued: BTreeMap<FileId, FileId> = exports.keys().filter_map(continued).collect();
        for Place { first_part, .. } in self.files.iter_mut().map(|file| &mut file.place) {
            *first_part = continued.get(first_part).copied().unwrap_or(*first_part);
        }
    }
}

/// One load's search.
pub struct Probe<'r, R: Readers> {
    readers: &'r R,
    load: LoadId,
    found: ProbedFiles<R::File>,
    /// By the folder that an export was written to.
    first_parts: BTreeMap<String, FileId>,
}

type Listed<F> = Input<Handle<F>>;

impl<'r, R: Readers> Probe<'r, R> {
    /// The files are numbered from `first_id`, which also names the load.
    pub async fn run(
        readers: &'r R,
        inputs: Vec<Input<R::File>>,
        first_id: FileId,
    ) -> ProbedFiles<R::File> {
        let (files, workspaces, failures) = Default::default();
        let found = ProbedFiles { files, workspaces, failures, next_id: first_id };
        let mut probe =
            Probe { readers, load: LoadId(first_id.0), found, first_parts: BTreeMap::new() };
        let listed = |Input { path, bytes, file }| Input {
            path,
            bytes,
            file: Handle { file, member: None },
        };
        let members = probe.take_in(inputs.into_iter().map(listed).collect()).await;
        // A reader refuses a zip within a zip, so there is no third round.
        probe.take_in(members).await;
        probe.found
    }

    /// Returns the files in those that are zips.
    async fn take_in(&mut self, listed: Vec<Listed<R::File>>) -> Vec<Listed<R::File>> {
        let mut listed = self.without_replaced_files(listed).await;
        listed.retain(|input| !paths::is_clutter(&input.path));
        let all_paths: BTreeSet<String> = listed.iter().map(|input| input.path.clone()).collect();
        let handles: Vec<_> = listed.iter().map(|input| &input.file).collect();
        let results = glances::probe_all(self.readers, &handles).await;

        let mut members = Vec::new();
        for (input, result) in listed.into_iter().zip(results) {
            let is_part = paths::is_part(&input.path, |other| all_paths.contains(other));
            let error = match result {
                Ok(Probed::Tables { tables, unread }) => {
                    self.add_tables(&input, is_part, tables, unread).err()
                }
                Ok(Probed::Archive(inside)) => {
                    self.open_archive(&input, inside, &mut members).err()
                }
                Ok(Probed::Needs(_)) => Some(ReadError::Unsupported(Unsupported::NoReader)),
                // Warehouses write a part for each worker, whether or not it had rows.
                Err(ReadError::Empty) if is_part => None,
                Err(error) => Some(error),
            };
            let name = paths::base_name(&input.path).to_owned();
            self.found.failures.extend(error.map(|error| Failure::Unreadable { name, error }));
        }
        members
    }

    /// Keeps only the current files of a Delta table, and none of a table whose log can't be followed.
    async fn without_replaced_files(
        &mut self,
        mut listed: Vec<Listed<R::File>>,
    ) -> Vec<Listed<R::File>> {
        let logged = listed.iter().filter_map(|input| paths::lake_table(&input.path));
        let tables: BTreeSet<(LakeFormat, String)> =
            logged.map(|(format, folder)| (format, folder.to_owned())).collect();
        for (format, folder) in tables {
            let live = match format {
                LakeFormat::Delta => delta::live_files(self.readers, &folder, &listed).await,
                LakeFormat::Iceberg | LakeFormat::Hudi => None,
            };
            if live.is_none() {
                let name = paths::base_name(folder.trim_end_matches('/')).to_owned();
                self.found.failures.push(Failure::LakeTable { name, format });
            }
            let live = live.unwrap_or_default();
            listed.retain(|input| {
                input.path.strip_prefix(&folder).is_none_or(|inside| live.contains(inside))
            });
        }
        listed
    }

    fn open_archive(
        &mut self,
        zip: &Listed<R::File>,
        inside: Vec<Member>,
        members: &mut Vec<Listed<R::File>>,
    ) -> Result<(), ReadError> {
        let Input { path, bytes, file: Handle { file, .. } } = zip.clone();
        if inside.iter().any(|member| member.path == MANIFEST) {
            self.found.workspaces.push((Input { path, bytes, file }, inside));
            return Ok(());
        }
        let listed = inside.into_iter().map(|member| Input {
            path: format!("{path}/{}", member.path),
            bytes: member.size(),
            file: Handle { file: file.clone(), member: Some(member) },
        });
        let start = members.len();
        members.extend(listed);
        members[start..]
            .iter()
            .any(|it| !paths::is_clutter(&it.path))
            .then_some(())
            .ok_or(ReadError::Empty)
    }

    fn add_tables(
        &mut self,
        input: &Listed<R::File>,
        is_part: bool,
        tables: Vec<Found>,
        unread: Vec<(Sheet, ReadError)>,
    ) -> Result<(), ReadError> {
        if tables.is_empty() {
            let mut errors = unread.into_iter().map(|(_, error)| error);
            return Err(errors
                .find(|error| *error != ReadError::Empty)
                .unwrap_or(ReadError::Empty));
        }
        let (bytes, names_sheet) = (input.bytes / tables.len() as u64, tables.len() > 1);
        let mut files = Vec::new();
        for found in tables {
            let id = self.found.next_id;
            self.found.next_id.0 += 1;
            let folder = paths::export_folder(&input.path).to_owned();
            let first_part =
                if is_part { *self.first_parts.entry(folder).or_insert(id) } else { id };
            let sheet = found.layout.sheet.as_ref().filter(|_| names_sheet);
            let place = paths::place(&input.path, is_part, sheet, self.load, first_part);
            files.push(LoadedFile::new(id, place, bytes, input.file.clone(), found));
        }

        lend_headers(&mut files, |_| false);
        let chosen = sheets::choose(&files.iter().map(LoadedFile::as_sample).collect::<Vec<_>>());
        let (mut read, passed_over): (Vec<_>, Vec<_>) =
            files.into_iter().enumerate().partition(|(at, _)| chosen.contains(at));
        let passed_over = passed_over.into_iter().filter_map(|(_, file)| file.storage.sheet);
        read[0].1.unread_sheets =
            passed_over.chain(unread.into_iter().map(|(sheet, _)| sheet)).collect();
        self.found.files.extend(read.into_iter().map(|(_, file)| file));
        Ok(())
    }
}
