//! The choice of a text file's encoding.

use leptos::prelude::*;
use milepost_model::inventory::FileSummary;
use milepost_words as words;

use super::parts::menu;
use crate::{
    controls::{div, span, when},
    state::app,
};

/// By their WHATWG names, the commonest first.
const OFFERED: [&str; 16] = [
    "windows-1252",
    "UTF-8",
    "windows-1250",
    "windows-1251",
    "windows-1253",
    "windows-1254",
    "windows-1255",
    "windows-1256",
    "windows-1257",
    "windows-1258",
    "windows-874",
    "macintosh",
    "GBK",
    "Big5",
    "Shift_JIS",
    "EUC-KR",
];

/// What Excel saves in western Europe and the Americas.
const LIKELIEST: &str = OFFERED[0];

fn choose(file_name: &str, encoding: &str) {
    app().edit_settings(|settings| {
        drop(settings.encodings.insert(file_name.into(), encoding.into()))
    });
}

/// The usual encodings and the one in use, each with its label.
fn listed(used: &str) -> impl Iterator<Item = (String, String)> {
    let unlisted = (!OFFERED.contains(&used)).then_some(used);
    let labelled = |name: &str| (name.to_owned(), words::page::reading::encoding(name));
    OFFERED.into_iter().chain(unlisted).map(labelled)
}

/// The menu starts on no encoding, so that the guess too can be picked.
pub fn answers(file_name: String, guessed: String) -> Vec<AnyView> {
    let face = vec![
        span("", words::page::reading::LIKELIEST_ENCODING),
        span("muted", words::page::reading::LIKELIEST_ENCODING_EXAMPLE),
    ];
    let name = file_name.clone();
    let choose_likeliest = move |_| choose(&name, LIKELIEST);
    let likeliest = view! {
        <button type="button" class="button answer" on:click=choose_likeliest>{face}</button>
    };
    let options = move || {
        let named = listed(&guessed).map(|(name, label)| (Some(name), label));
        ([(None, words::page::reading::CHOOSE.to_owned())].into_iter().chain(named).collect(), None)
    };
    let pick = move |encoding: Option<String>| {
        encoding.into_iter().for_each(|encoding| choose(&file_name, &encoding))
    };
    let other = menu(words::page::reading::OTHER_ENCODING, false, options, pick);
    vec![likeliest.into_any(), div("row wide-menu", vec![other])]
}

/// Nothing is offered for a file whose bytes settle it.
pub fn choice(file: Signal<Option<FileSummary>>) -> AnyView {
    let in_use = move || {
        let file = file.get().filter(|file| file.can_be_read_again)?;
        let is_chosen = app().inventory.read().settings.encoding_for(&file.name).is_some();
        file.format.encoding.filter(|name| is_chosen || !name.starts_with("UTF"))
    };
    let options = move || {
        let used = in_use().unwrap_or_default();
        (listed(&used).collect(), used.clone())
    };
    let pick = move |encoding: String| {
        file.get_untracked().into_iter().for_each(|file| choose(&file.name, &encoding))
    };
    when(
        move || in_use().is_some(),
        move || {
            div("row wide-menu", vec![menu(words::page::reading::ENCODING, false, options, pick)])
        },
    )
}
