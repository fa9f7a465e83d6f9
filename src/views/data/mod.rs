//! The Data tab, and the questions that block a build.

mod columns;
mod edits;
mod encoding;
mod file;
mod file_list;
mod how_read;
mod memory;
mod parts;
mod process;
mod quality;
mod questions;
mod rival_amounts;
mod settings_file;
mod time_zone;
mod unapplied;

use leptos::prelude::*;
use milepost_model::{
    inventory::{self, Inventory},
    question::Question,
};

pub use self::{how_read::pointer as how_read, memory::remember_choices, questions::Questions};
use crate::{
    controls::{div, keyed, when},
    state::app,
};

/// An open question shows the editor that answers it, so the tab doesn't show that editor twice.
#[component]
pub fn DataTab() -> AnyView {
    let app = app();
    let settled_files = move || {
        let Inventory { files, questions, .. } = &**app.inventory.read();
        let asked = |id| {
            questions.iter().any(|q| matches!(q, Question::Columns { file, .. } if *file == id))
        };
        let ids = |group: Vec<usize>| Vec::from_iter(group.into_iter().map(|at| files[at].id));
        // A question's card stands for the whole group.
        let groups = inventory::alike(files).into_iter().map(ids);
        groups.filter(|ids| !ids.iter().any(|&id| asked(id))).map(|ids| ids[0]).collect()
    };
    let has_process = move || {
        let Inventory { process, questions, .. } = &**app.inventory.read();
        let asked = questions.iter().any(|question| matches!(question, Question::Process { .. }));
        !asked && !process.milestones.is_empty()
    };
    div(
        "stack data",
        vec![
            when(|| app.has_questions(), || Questions().into_any()),
            how_read::card(),
            when(|| !app.has_questions(), quality::report),
            time_zone::card(),
            keyed(settled_files, |id| file::card(id, None)),
            when(has_process, || process::card(None)),
            settings_file::card(),
        ],
    )
}
