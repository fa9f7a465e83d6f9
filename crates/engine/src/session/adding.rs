//! Adds files in three steps: see what they are, read them, and build the lines.

use futures::{StreamExt, stream};
use milepost_model::{
    Query, Settings,
    inventory::{Failure, FileId},
    keeping::Arrival,
};

use super::{Progress, Session, split};
use crate::{
    load::{self, Content, Entry, Input, Readers, restored},
    workspace::{self, Baseline, Located, Restored, lines},
};

/// What some files turned out to be.
pub struct Handed<F> {
    tables: Vec<Entry<F>>,
    workspaces: Vec<Located<F>>,
    failures: Vec<Failure>,
}

/// Files that are read, for the session that read them to add next.
pub struct Additions<F> {
    entries: Vec<Entry<F>>,
    settings: Settings,
    view: Option<Query>,
    next_id: FileId,
    failures: Vec<Failure>,
}

impl<F> Handed<F> {
    pub(super) fn lone_workspace(&self) -> Option<&Located<F>> {
        let others = self.tables.len() + self.failures.len();
        self.workspaces.first().filter(|_| self.workspaces.len() + others == 1)
    }
}

impl<F: Clone> Session<F> {
    /// Adds the files that can be read, and returns what is wrong with the others.
    pub async fn load<R: Readers<File = F>>(
        &mut self,
        readers: &R,
        inputs: Vec<Input<F>>,
        remembered: &[Settings],
        progress: Progress<'_>,
    ) -> Vec<Failure> {
        let handed = self.probe(readers, inputs).await;
        self.add(self.read_new(readers, handed, remembered, progress).await)
    }

    pub async fn probe<R: Readers<File = F>>(
        &self,
        readers: &R,
        mut inputs: Vec<Input<F>>,
    ) -> Handed<F> {
        inputs.retain(|input| !load::is_clutter(&input.path));
        let probes = stream::iter(inputs).map(|input| load::probe(readers, input, self.next_id));
        let (contents, failures) = split(probes.buffered(readers.width()).concat().await);
        let mut handed = Handed { tables: Vec::new(), workspaces: Vec::new(), failures };
        for content in contents {
            match content {
                Content::Table(entry) => handed.tables.push(*entry),
                Content::Workspace(located) => handed.workspaces.push(located),
            }
        }
        handed
    }

    pub async fn read_new<R: Readers<File = F>>(
        &self,
        readers: &R,
        Handed { mut tables, workspaces, mut failures }: Handed<F>,
        remembered: &[Settings],
        progress: Progress<'_>,
    ) -> Additions<F> {
        let without_lines =
            |(input, members): &Located<F>| input.bytes.saturating_sub(lines::size_in(members));
        let sizes =
            tables.iter().map(|it| it.input.bytes).chain(workspaces.iter().map(without_lines));
        let meter = self.meter(sizes.sum(), progress);
        let (loaded, first_id) =
            ((&self.entries[..], &self.settings), self.next_id + tables.len() as FileId);
        let Restored { mut entries, mut settings, view, failures: unopened } =
            workspace::restore(readers, &workspaces, loaded, first_id, &meter).await;
        let next_id = first_id + entries.len() as FileId;
        for (entry, id) in tables.iter_mut().zip(self.next_id..) {
            entry.id = id;
            let names = entry.column_names();
            if !self
                .entries
                .iter()
                .chain(&entries)
                .any(|it| it.is_restored && it.has_columns(names))
            {
                settings.adopt(remembered, names, entry.title());
            }
        }
        let (read, unread) = self.read(readers, tables, &self.entries, &settings, &meter).await;
        readers.dismiss();
        entries.extend(read);
        failures.extend(unopened.into_iter().chain(unread));
        Additions { entries, settings, view, next_id, failures }
    }

    /// Returns what is wrong with the files that weren't added.
    pub fn add(&mut self, additions: Additions<F>) -> Vec<Failure> {
        let Additions { entries: added, settings, view, next_id, mut failures } = additions;
        self.arrival = Arrival::default();
        if !added.is_empty() {
            let name = added.iter().map(Entry::name).collect::<Vec<_>>().join(", ");
            let entries = self.entries.iter().cloned().chain(added).collect();
            self.baseline =
                self.baseline.take().or_else(|| Some(Baseline::of(self.viewer().ok()?.data)));
            match self.commit(restored::without_copies(entries), settings) {
                Ok(()) => self.arrival.view = view,
                Err(error) => failures.push(Failure { name, cause: error.to_string() }),
            }
            self.next_id = next_id;
        }
        failures
    }
}
