//! The first screen, before any file.

use leptos::prelude::*;
use milepost_words as words;

use super::intake::pick_files;
use crate::{
    controls::{Icon, button, div, heading, paragraph, span},
    state::app,
};

pub fn welcome() -> AnyView {
    let actions = vec![
        button("button primary", words::page::welcome::CHOOSE_FILES, pick_files),
        button("button", words::page::welcome::TRY_SAMPLE, || app().load_sample()),
    ];
    let zone = vec![
        view! { <strong>{words::page::welcome::DROP_HERE.as_str()}</strong> }.into_any(),
        paragraph("muted", words::page::welcome::FORMATS),
        div("row", actions),
        div("row muted", vec![Icon::Lock.view(), span("", words::page::welcome::PRIVACY)]),
    ];
    let [names, rows @ ..] = words::page::welcome::EXAMPLE_ROWS;
    let names = names.map(|name| view! { <th>{name.as_str()}</th> }).to_vec();
    let row = |row: [&words::Text; 6]| view! { <tr>{row.map(|c| view! { <td>{c.as_str()}</td> }).to_vec()}</tr> };
    let example = view! {
        <div class="scroll" tabindex="0" role="group" aria-label=words::page::welcome::EXAMPLE.as_str()>
            <table class="table"><thead><tr>{names}</tr></thead><tbody>{rows.map(row).to_vec()}</tbody></table>
        </div>
    };
    let expected = vec![
        heading(words::page::welcome::EXPECTED_COLUMNS),
        paragraph("muted", words::page::welcome::EXPECTED_COLUMNS_NOTE),
        example.into_any(),
    ];
    let sentence = words::page::welcome::PURPOSE;
    div(
        "stack welcome",
        vec![heading(sentence), div("drop-zone", zone), div("card stack", expected)],
    )
}
