//! Changes to a file's mapping that haven't been applied yet.

use leptos::prelude::*;
use milepost_model::{Form, Mapping, Role, Settings, inventory::FileSummary};

use super::unapplied::resumed;
use crate::state::app;

/// A file's mapping, with a date order and decimal mark only if the user chose them. Those that
/// were detected from its rows are left out, since they may not hold for the next file.
pub fn chosen_mapping(file: &FileSummary, settings: &Settings) -> Mapping {
    let (names, own) = (file.mapping.names(), file.mapping.file.clone());
    match settings.mapping_for(&names, own.as_ref().unwrap_or(&file.name)) {
        Some(chosen) => Mapping { file: own.or(chosen.file), ..chosen },
        None => Mapping {
            date_order: None,
            decimal_mark: None,
            roles_are_proposed: true,
            ..file.mapping.clone()
        },
    }
}

/// Changes that wait for "Apply", since each one would read the file again.
#[derive(Clone, Copy)]
pub struct Edits {
    pub file: Memo<FileSummary>,
    pub in_force: Memo<Mapping>,
    /// The kind, date order and decimal mark.
    pub reading: RwSignal<Mapping>,
    /// The role edits, replayed over `reading`. Assigning a role takes it from another column, and
    /// replaying gives it back if the user changes their mind.
    roles: RwSignal<Vec<(usize, Role, Form)>>,
    pub mapping: Memo<Mapping>,
}

impl Edits {
    pub fn new(first: FileSummary) -> Edits {
        let id = first.id;
        let file = Memo::new(move |last: Option<&FileSummary>| {
            let inventory = app().inventory.read();
            inventory
                .files
                .iter()
                .find(|file| file.id == first.id)
                .or(last)
                .unwrap_or(&first)
                .clone()
        });
        let in_force =
            Memo::new(move |_| chosen_mapping(&file.read(), &app().inventory.read().settings));
        let reading = resumed(format!("reading {id}"), in_force, in_force.get_untracked());
        let roles = resumed(format!("roles {id}"), in_force, Vec::<(usize, Role, Form)>::new());
        let mapping = Memo::new(move |_| {
            let mut mapping = reading.get();
            roles
                .get()
                .into_iter()
                .for_each(|(index, role, form)| mapping.assign(index, role, form));
            mapping
        });
        let edits = Edits { file, in_force, reading, roles, mapping };
        Effect::watch(move || in_force.track(), move |_, _, _| edits.discard(), false);
        edits
    }

    pub fn assign(self, index: usize, role: Role, form: Form) {
        let mut roles = self.roles.write();
        roles.retain(|edit| edit.0 != index);
        roles.push((index, role, form));
    }

    /// Puts the edits in force. With none, it confirms the roles as they are.
    pub fn apply(self) {
        let mapping = Mapping { roles_are_proposed: false, ..self.mapping.get_untracked() };
        app().edit_settings(|settings| settings.set_mapping(mapping));
    }

    pub fn discard(self) {
        self.reading.set(self.in_force.get_untracked());
        self.roles.set(Vec::new());
    }
}
