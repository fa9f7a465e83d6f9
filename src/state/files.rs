//! Loading and removing files, and changing what they mean.

use std::sync::Arc;

use leptos::prelude::*;
use milepost_model::{
    FileId, Query, Settings,
    failure::Failure,
    inventory::Inventory,
    protocol::{Request, Response},
};
use milepost_words as words;

use super::{
    App, Progress, app,
    loads::{self, RELOADING, Source},
};
use crate::browser::{dropped::PickedFile, timing::Span, worker};

impl App {
    pub(super) fn load_extracts(&'static self, files: Vec<PickedFile>) {
        if !files.is_empty() {
            self.load(Source::Files(files));
        }
    }

    pub fn load_sample(&'static self) {
        self.load(Source::Sample);
    }

    pub fn cancel_load(&self) {
        worker::cancel_load();
    }

    pub fn remove_file(&'static self, file: FileId) {
        self.change(Request::Remove(file), None);
    }

    /// Once the engine has answered, `inventory.settings` says what is in force.
    pub fn apply(&'static self, settings: Settings) {
        Span::Query.begin();
        self.change(Request::Apply(settings), None);
    }

    /// Applies an edited copy of the settings in force.
    pub fn edit_settings(&'static self, edit: impl FnOnce(&mut Settings)) {
        let mut settings = self.inventory.read_untracked().settings.clone();
        edit(&mut settings);
        self.apply(settings);
    }

    fn load(&'static self, source: Source) {
        Span::Load.begin();
        self.notices.write().clear();
        self.load_failed.set(false);
        let label = words::page::loading::READING.to_owned();
        self.progress.set(Some(Progress { label, done: 0.0, cancellable: true }));
        self.change(source.request(self.remembered.get_untracked()), Some(source));
    }

    fn change(&'static self, request: Request, source: Option<Source>) {
        if RELOADING.get() {
            return self.notify(words::page::loading::BUSY, words::page::loading::BUSY_ADVICE);
        }
        *self.pending_changes.write() += 1;
        let files = source.as_ref().map(Source::files).unwrap_or_default();
        worker::send(request, &files, move |response, _| {
            match response {
                Response::Progress { label, done } => {
                    let cancellable = source.is_some();
                    return self.progress.set(Some(Progress { label, done, cancellable }));
                }
                Response::Changed { inventory, failures } => {
                    let title = match source {
                        Some(_) => words::page::loading::file_not_loaded,
                        None => words::page::loading::file_not_changed,
                    };
                    self.accept_change(source.as_ref(), *inventory, &failures, title);
                }
                Response::Failed(cause) => {
                    Span::Load.abandon();
                    self.load_failed.set(source.is_some());
                    self.notify(
                        words::page::loading::CHANGE_FAILED,
                        &words::messages::request_error(&cause),
                    );
                }
                _ => Span::Load.abandon(),
            }
            self.progress.set(None);
            *self.pending_changes.write() -= 1;
            self.refresh();
        });
    }

    fn accept_change(
        &'static self,
        source: Option<&Source>,
        inventory: Inventory,
        failures: &[Failure],
        failure_title: fn(&str) -> String,
    ) {
        for failure in failures {
            self.notify(
                &failure_title(&words::messages::failure_subject(failure)),
                &words::messages::failure_cause(failure),
            );
        }
        self.load_failed.set(!failures.is_empty());
        loads::remember(source, &inventory);
        self.accept_inventory(inventory);
    }

    pub(super) fn accept_inventory(&'static self, inventory: Inventory) {
        let emptied = inventory.files.is_empty() && untrack(|| self.has_files());
        let mut query = if emptied { Query::default() } else { self.query.get_untracked() };
        if query == Query::default() && !untrack(|| self.has_files()) {
            query = inventory.arrival.view.clone().unwrap_or(query);
        }
        self.inventory.set(Arc::new(inventory));
        self.open_line.set(None);
        self.names.write().clear();
        self.awaits_first_draw.set(true);
        self.replace_query(query);
    }
}

/// A large workspace is shown before its rows are read. If they turn out to be unreadable, the
/// engine says so unasked, and this takes the workspace off the screen.
pub(super) fn revert_workspace(response: Response) {
    if let Response::Changed { inventory, failures } = response {
        app().accept_change(None, *inventory, &failures, words::page::loading::file_not_loaded);
        app().refresh();
    }
}
