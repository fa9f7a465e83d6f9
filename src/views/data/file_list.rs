//! The files that share a card.

use leptos::prelude::*;
use milepost_model::inventory::{self, FileSummary};
use milepost_words as words;

use super::{
    encoding,
    parts::{card_top, first_few, note},
};
use crate::{
    controls::{Icon, div, icon_button, span},
    state::app,
};

/// All the files of its group, itself included.
pub fn alike(file: Memo<FileSummary>) -> Memo<Vec<FileSummary>> {
    Memo::new(move |_| {
        let (id, files) = (file.read().id, &app().inventory.read().files);
        let mut groups = inventory::alike(files).into_iter();
        let group = groups.find(|group| group.iter().any(|&at| files[at].id == id));
        group.into_iter().flatten().map(|at| files[at].clone()).collect()
    })
}

pub fn top(file: &FileSummary, alike: &[FileSummary]) -> AnyView {
    match alike {
        [] | [_] => {
            card_top(&file.name, note(&facts(std::slice::from_ref(file))), vec![remove(file)])
        }
        all => {
            let title = words::page::columns::several_files(&file.name, all.len() as u64 - 1);
            card_top(&title, note(&facts(all)), Vec::new())
        }
    }
}

pub fn list(alike: Memo<Vec<FileSummary>>) -> AnyView {
    let entry = |file: &FileSummary| {
        let size = words::page::columns::listed_file(file.bytes, file.rows.map(|rows| rows.read));
        let encoding = encoding::choice(Signal::stored(Some(file.clone())));
        div(
            "row",
            vec![span("file-name", &file.name), span("muted", &size), encoding, remove(file)],
        )
    };
    first_few(
        move || alike.read().len(),
        move |count| div("file-list", alike.read().iter().take(count).map(entry).collect()),
    )
}

fn remove(file: &FileSummary) -> AnyView {
    let id = file.id;
    icon_button(Icon::Close, &words::page::common::remove(&file.name), move || {
        app().remove_file(id)
    })
}

/// Of one or more files, taken together.
fn facts(files: &[FileSummary]) -> String {
    words::page::columns::file_facts(
        &words::terms::storage(&files[0].format),
        files.iter().map(|file| file.bytes).sum(),
        files.iter().map(|file| Some(file.rows?.read)).sum(),
        files[0].mapping.columns.len() as u64,
    )
}
