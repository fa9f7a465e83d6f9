//! Remembers choices in the browser, for later files with the same columns.

use std::sync::Arc;

use gloo_storage::{LocalStorage, Storage};
use leptos::prelude::*;
use milepost_model::{Mapping, Settings, inventory::Inventory};

use super::edits::chosen_mapping;
use crate::{browser::site, state::app};

const MOST_KEPT: usize = 30;

/// `LocalStorage` panics where the browser forbids storage. Choices then last until the page is
/// closed.
fn has_storage() -> bool {
    matches!(window().local_storage(), Ok(Some(_)))
}

fn key() -> String {
    site::storage_name("choices:1")
}

fn stored() -> Option<Vec<Settings>> {
    let mut kept: Vec<Settings> = has_storage().then(|| LocalStorage::get(key()))?.ok()?;
    kept.retain(|settings| settings.check().is_ok());
    Some(kept)
}

/// The settings in force, with a mapping added for every loaded file. Stored settings are later
/// matched to new files by those mappings' column names.
pub fn settings_for_these_files(inventory: &Inventory) -> Settings {
    let mut settings = inventory.settings.clone();
    for file in &inventory.files {
        settings.set_mapping(chosen_mapping(file, &inventory.settings));
    }
    settings
}

/// Recalls earlier choices, and from now on keeps each new one. Must run under the page's root.
pub fn remember_choices() {
    app().remembered.set(stored().unwrap_or_default());
    Effect::new(|before: Option<Arc<Inventory>>| {
        let now = app().inventory.get();
        // Loads and removals change the files. Only a choice changes the settings alone.
        let ids = |inventory: &Inventory| inventory.files.iter().map(|f| f.id).collect::<Vec<_>>();
        let is_choice =
            |before: Arc<Inventory>| ids(&before) == ids(&now) && before.settings != now.settings;
        if !now.files.is_empty() && before.is_some_and(is_choice) {
            keep(&now);
        }
        now
    });
}

fn keep(inventory: &Inventory) {
    // Another tab may have stored choices since this one started.
    let mut kept = stored().unwrap_or_else(|| app().remembered.get_untracked());
    let settings = settings_for_these_files(inventory);
    let is_replaced = |old: &Mapping| match &old.file {
        Some(file) => settings.mapping_for(&old.names(), file).is_some(),
        None => settings.mappings.iter().any(|new| new.arranged_for(&old.names()).is_some()),
    };
    for old in &mut kept {
        old.mappings.retain(|mapping| !is_replaced(mapping));
    }
    kept.retain(|old| !old.mappings.is_empty());
    if inventory.settings != Settings::default() {
        kept.insert(0, settings);
    }
    kept.truncate(MOST_KEPT);
    // If storage is full, stale choices must not come back in place of these.
    if has_storage() && LocalStorage::set(key(), &kept).is_err() {
        LocalStorage::delete(key());
    }
    app().remembered.set(kept);
}

pub fn forget() {
    if has_storage() {
        LocalStorage::delete(key());
    }
    app().remembered.set(Vec::new());
}
