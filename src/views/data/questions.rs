//! The questions that block a build, each answered where it is asked.

use leptos::prelude::*;
use milepost_model::{
    DateOrder, DecimalMark, Mapping,
    inventory::{Ambiguity, FileId, FileSummary, Question},
    query::Tab,
};

use super::{
    edits::chosen_mapping,
    file,
    parts::{note, only_if, question_card},
    process,
};
use crate::{
    controls::{button, div, keyed, live, nothing, span, when},
    state::app,
    views::intake::pick_files,
};

/// What a question is about. Its card, with any edits in it, lasts while this is asked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    DateOrder(FileId),
    DecimalMark(FileId),
    Columns(FileId),
    Process,
    Files(usize),
}

fn subjects() -> Vec<(Subject, Question)> {
    let subject = |(index, question): (usize, Question)| {
        let subject = match &question {
            Question::DateOrder(cell) => Subject::DateOrder(cell.file),
            Question::DecimalMark(cell) => Subject::DecimalMark(cell.file),
            Question::Columns { file, .. } => Subject::Columns(*file),
            Question::Process { .. } => Subject::Process,
            Question::Files { .. } => Subject::Files(index),
        };
        (subject, question)
    };
    app().inventory.read().questions.clone().into_iter().enumerate().map(subject).collect()
}

#[component]
pub fn Questions() -> AnyView {
    let keys = || subjects().into_iter().map(|asked| asked.0).collect();
    div("stack data questions", vec![keyed(keys, card)])
}

fn card(subject: Subject) -> AnyView {
    let question = Memo::new(move |_| subjects().into_iter().find(|asked| asked.0 == subject));
    let cause = live(move || question.get().map_or_else(nothing, |asked| note(&asked.1.cause())));
    let answers = live(move || match question.get() {
        Some((_, Question::DateOrder(cell))) => {
            let ways: [Way; 2] = [
                ("Day first", "04/03 is 4 March", |m| m.date_order = Some(DateOrder::Dmy)),
                ("Month first", "04/03 is 3 April", |m| m.date_order = Some(DateOrder::Mdy)),
            ];
            readings(&cell, ways)
        }
        Some((_, Question::DecimalMark(cell))) => {
            let ways: [Way; 2] = [
                ("Point", "1,234.50", |m| m.decimal_mark = Some(DecimalMark::Point)),
                ("Comma", "1.234,50", |m| m.decimal_mark = Some(DecimalMark::Comma)),
            ];
            readings(&cell, ways)
        }
        Some((_, Question::Files { .. })) => files(),
        _ => nothing(),
    });
    let asked = match subject {
        Subject::Columns(id) => return file::card(id, Some(cause)),
        Subject::Process => {
            let is_apart = || app().query.read().tab != Tab::Data;
            return div(
                "stack",
                vec![
                    process::card(Some(cause)),
                    when(is_apart, move || live(|| div("row", removals("link removal")))),
                ],
            );
        }
        Subject::DateOrder(_) => "Which comes first, the day or the month?",
        Subject::DecimalMark(_) => "Which mark comes before the decimals?",
        Subject::Files(_) => "Is a file missing, or one too many?",
    };
    question_card(asked, cause, vec![answers])
}

/// An answer's name, an example of it, and what it sets.
type Way = (&'static str, &'static str, fn(&mut Mapping));

fn readings(cell: &Ambiguity, ways: [Way; 2]) -> AnyView {
    let id = cell.file;
    let answer = |(name, example, set): Way| {
        let choose = move |_| {
            let inventory = app().inventory.get_untracked();
            let Some(file) = inventory.files.iter().find(|file| file.id == id) else { return };
            let mut mapping = chosen_mapping(file, &inventory.settings);
            set(&mut mapping);
            app().edit_settings(|settings| settings.set_mapping(mapping));
        };
        let face = vec![span("", name), span("muted", example)];
        view! { <button type="button" class="button answer" on:click=choose>{face}</button> }
            .into_any()
    };
    let loss = "Cells that don't fit your answer will be listed in the quality report.";
    let remove = button("link removal push", &format!("Remove {}", cell.name), move || {
        app().remove_file(id)
    });
    div(
        "stack",
        vec![
            div("row", ways.map(answer).into_iter().chain([remove]).collect()),
            only_if(cell.mixed, || note(loss)),
        ],
    )
}

fn files() -> AnyView {
    let add = button("button primary", "Add a file", pick_files);
    div("row", [add].into_iter().chain(removals("button removal")).collect())
}

fn removals(class: &'static str) -> Vec<AnyView> {
    let remove = |file: &FileSummary| {
        let id = file.id;
        button(class, &format!("Remove {}", file.name), move || app().remove_file(id))
    };
    app().inventory.read().files.iter().map(remove).collect()
}
