//! Remembers what each load was given, so that it can be repeated after the engine restarts.

use std::cell::{Cell, RefCell};

use leptos::prelude::*;
use milepost_model::{FileId, Settings, inventory::Inventory, protocol::Request};

use super::app;
use crate::browser::dropped::PickedFile;

/// What one load was given.
#[derive(Clone)]
pub enum Source {
    Files(Vec<PickedFile>),
    Sample,
}

impl Source {
    pub fn request(&self, remembered: Vec<Settings>) -> Request {
        match self {
            Source::Files(files) => {
                Request::Load { paths: files.iter().map(|f| f.path.clone()).collect(), remembered }
            }
            Source::Sample => {
                let names = milepost_words::page::sample::translations().iter();
                Request::LoadSample(names.map(|&(from, to)| (from.into(), to.into())).collect())
            }
        }
    }

    pub fn files(&self) -> Vec<web_sys::File> {
        match self {
            Source::Files(files) => files.iter().map(|picked| picked.file.clone()).collect(),
            Source::Sample => Vec::new(),
        }
    }
}

/// One load, and those of its files that haven't been removed since.
pub struct Load {
    pub source: Source,
    pub files: Vec<(FileId, String)>,
}

thread_local! {
    pub static LOADS: RefCell<Vec<Load>> = RefCell::default();
    /// How often the engine has been restarted since it last answered a query.
    pub static RESTARTS: Cell<u32> = const { Cell::new(0) };
    /// Whether the loads are being repeated. A new change would be mixed up with them.
    pub static RELOADING: Cell<bool> = const { Cell::new(false) };
}

/// Notes which files a change has added or removed.
pub fn remember(source: Option<&Source>, inventory: &Inventory) {
    LOADS.with_borrow_mut(|loads| {
        if let Some(source) = source {
            let files = added(&app().inventory.read_untracked(), inventory);
            loads.push(Load { source: source.clone(), files });
        }
        loads.retain_mut(|load| {
            load.files.retain(|(id, _)| inventory.files.iter().any(|file| file.id == *id));
            !load.files.is_empty()
        });
    });
}

/// The files that `after` has and `before` lacks.
pub fn added(before: &Inventory, after: &Inventory) -> Vec<(FileId, String)> {
    let new = after.files.iter().filter(|file| before.files.iter().all(|old| old.id != file.id));
    new.map(|file| (file.id, file.name.clone())).collect()
}
