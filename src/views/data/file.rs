//! The card of a file and of those that are read like it: what they were taken for, and how to correct that.

use leptos::prelude::*;
use milepost_model::{
    DateOrder, DecimalMark, FileId, Kind, Mapping, Settings,
    question::{AmountFault, Question},
};
use milepost_words as words;

use super::{
    columns,
    edits::Edits,
    encoding, file_list,
    parts::{menu, note, only_if, question_card},
    rival_amounts,
};
use crate::{
    controls::{button, div, focus_soon, live, nothing, span, when},
    state::app,
};

/// With a `question`, the card asks it.
pub fn card(id: FileId, question: Option<AnyView>) -> AnyView {
    let file = app().inventory.read_untracked().files.iter().find(|file| file.id == id).cloned();
    let Some(file) = file else { return nothing() };
    let name = file.name.clone();
    let (edits, is_asked) = (Edits::new(file), question.is_some());
    let alike = file_list::alike(edits.file);
    let is_alone = move || alike.read().len() <= 1;
    let dates = Spelling {
        label: words::page::columns::DATES,
        options: [DateOrder::Dmy, DateOrder::Mdy],
        option_label: words::page::columns::date_order,
        proven: words::page::columns::proven_date_order,
        in_mapping: |mapping| &mut mapping.date_order,
        for_any_file: |settings| settings.date_order,
    };
    let decimals = Spelling {
        label: words::page::columns::DECIMAL_MARK,
        options: [DecimalMark::Point, DecimalMark::Comma],
        option_label: words::page::columns::decimal_mark,
        proven: words::page::columns::proven_decimal_mark,
        in_mapping: |mapping| &mut mapping.decimal_mark,
        for_any_file: |settings| settings.decimal_mark,
    };
    let controls = vec![
        kind(edits),
        spelling(edits, dates),
        spelling(edits, decimals),
        encoding::choice(Signal::derive(move || is_alone().then(|| edits.file.get()))),
    ];
    let body = vec![
        live(move || file_list::top(&edits.file.read(), &alike.read())),
        when(move || !is_alone(), move || file_list::list(alike)),
        div("row file-reading", controls),
        columns::table(edits, is_asked),
        when(move || edits.mapping.read() != *edits.in_force.read(), move || pending(edits)),
        when(
            move || {
                is_asked
                    && edits.mapping.read() == *edits.in_force.read()
                    && amount_fault(id).is_some()
            },
            move || {
                div(
                    "pending",
                    vec![button("button", words::page::questions::KEEP_ROLES, move || {
                        edits.apply()
                    })],
                )
            },
        ),
    ];
    let class = if question.is_some() { "stack" } else { "card stack" };
    let card = view! {
        <section class=class id=format!("file-{id}") tabindex="-1" aria-label=name>{body}</section>
    };
    match question {
        Some(cause) => {
            let has_rivals = move || amount_fault(id).is_some_and(AmountFault::has_rivals);
            let title = match untrack(|| amount_fault(id)) {
                Some(AmountFault::AddedToOthers) => words::page::questions::ADD_UP,
                Some(fault) if fault.has_rivals() => words::page::questions::AMOUNT,
                _ => words::page::columns::QUESTION,
            };
            let readings = when(has_rivals, || live(amount_answers));
            question_card(title, cause, vec![readings, card.into_any()])
        }
        None => card.into_any(),
    }
}

fn amount_answers() -> AnyView {
    let answers =
        rival_amounts::readings().map_or_else(|meanwhile| meanwhile, rival_amounts::buttons);
    div("stack", vec![answers, note(words::page::questions::OR_BY_HAND)])
}

/// What is asked about the file's sales, if anything is.
fn amount_fault(id: FileId) -> Option<AmountFault> {
    app().inventory.read().questions.iter().find_map(|question| match question {
        Question::Columns { file, amount: Some(doubt), .. } if *file == id => Some(doubt.fault),
        _ => None,
    })
}

fn kind(edits: Edits) -> AnyView {
    let options = move || {
        (
            Kind::ALL.map(|kind| (kind, words::terms::kind(kind).to_owned())).to_vec(),
            edits.reading.read().kind,
        )
    };
    let one_row = move || {
        if edits.mapping.read().is_statement() {
            return span("muted", words::page::statements::WHAT_A_ROW_IS);
        }
        if edits.reading.read().is_unused() {
            return span("muted", words::page::columns::UNUSED);
        }
        span("muted", words::page::columns::what_a_row_is(edits.reading.read().kind))
    };
    let menu = menu(words::page::columns::KIND, false, options, move |kind| {
        edits.reading.write().kind = kind
    });
    div("row file-kind", vec![menu, live(one_row)])
}

/// One of the two things that files spell differently: the date order or the decimal mark.
struct Spelling<T> {
    label: &'static str,
    options: [T; 2],
    option_label: fn(T) -> &'static str,
    /// The statement for a file whose own rows prove one option.
    proven: fn(T) -> &'static str,
    in_mapping: fn(&mut Mapping) -> &mut Option<T>,
    for_any_file: fn(&Settings) -> Option<T>,
}

/// Shows nothing where the spelling makes no difference, a statement where the file's rows prove
/// it, and otherwise a choice.
fn spelling<T: Copy + PartialEq + Send + Sync + 'static>(
    edits: Edits,
    spelling: Spelling<T>,
) -> AnyView {
    let Spelling { label, options, option_label, proven, in_mapping: field, for_any_file } =
        spelling;
    let state = Memo::new(move |_| {
        let used = *field(&mut edits.file.get().mapping);
        let chosen =
            field(&mut edits.in_force.get()).or(for_any_file(&app().inventory.read().settings));
        used.map(|used| (used, chosen != Some(used)))
    });
    live(move || match state.get() {
        None => nothing(),
        Some((used, true)) => span("muted", proven(used)),
        Some((used, false)) => {
            let options = move || {
                let chosen = field(&mut edits.reading.get()).unwrap_or(used);
                // A rare spelling, such as the year first, is offered only where it is in use.
                let all = options.into_iter().chain((!options.contains(&used)).then_some(used));
                (all.map(|option| (option, option_label(option).to_owned())).collect(), chosen)
            };
            menu(label, false, options, move |way| *field(&mut edits.reading.write()) = Some(way))
        }
    })
}

fn pending(edits: Edits) -> AnyView {
    let keep_focus = move || focus_soon(format!("#file-{}", edits.file.read_untracked().id));
    let apply = move || {
        keep_focus();
        edits.apply();
    };
    let discard = move || {
        keep_focus();
        edits.discard();
    };
    let state = move || {
        let missing = edits.mapping.read().missing();
        let (class, text) = match missing.is_empty() {
            true => ("", words::page::columns::WILL_BE_READ_AGAIN.to_owned()),
            false => ("warn", words::page::columns::still_needs(&missing)),
        };
        let apply = only_if(missing.is_empty(), || {
            button("button primary", words::page::common::APPLY, apply)
        });
        div(
            "row",
            vec![
                apply,
                button("button", words::page::common::DISCARD, discard),
                span(class, &text),
            ],
        )
    };
    div("pending", vec![live(state)])
}
