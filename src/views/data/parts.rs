//! Pieces that the Data tab's cards share.

use leptos::prelude::*;
use milepost_words as words;

use crate::controls::{
    Choices, Icon, Select, button, div, heading, live, nothing, paragraph, span,
};

/// A card's title over a quiet line, with controls at the right.
pub fn card_top(title: &str, note: AnyView, controls: Vec<AnyView>) -> AnyView {
    div("data-top", vec![div("data-title", vec![heading(title), note]), div("row", controls)])
}

/// A card that asks something, and holds what answers it.
pub fn question_card(question: &str, cause: AnyView, answer: Vec<AnyView>) -> AnyView {
    let top =
        div("question-top", vec![Icon::Warning.view(), card_top(question, cause, Vec::new())]);
    div("card stack question", [top].into_iter().chain(answer).collect())
}

/// An answer, above a quiet line on what it means.
pub fn answer_button(label: &str, meaning: &str, choose: impl Fn() + 'static) -> AnyView {
    let face = vec![span("", label), span("muted", meaning)];
    view! { <button type="button" class="button answer" on:click=move |_| choose()>{face}</button> }
        .into_any()
}

pub fn note(text: &str) -> AnyView {
    paragraph("muted", text)
}

pub fn only_if(wanted: bool, draw: impl FnOnce() -> AnyView) -> AnyView {
    if wanted { draw() } else { nothing() }
}

/// Draws the first few of a list that may have thousands, and all of it on request. `draw` is told
/// how many to draw at most.
pub fn first_few(
    count: impl Fn() -> usize + Copy + Send + Sync + 'static,
    draw: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    const FEW: usize = 8;
    let most = RwSignal::new(FEW);
    let more = move || {
        let label = words::page::columns::show_all_files(count() as u64);
        only_if(count() > most.get(), || {
            div("row", vec![button("link", &label, move || most.set(usize::MAX))])
        })
    };
    vec![live(move || draw(most.get())), live(more)].into_any()
}

/// A drop-down list of values. `options` gives them with their labels, and then the chosen one.
pub fn menu<T: PartialEq + 'static>(
    label: &str,
    hide_label: bool,
    options: impl Fn() -> (Vec<(T, String)>, T) + Clone + Send + Sync + 'static,
    pick: impl Fn(T) + Send + Sync + 'static,
) -> AnyView {
    let listed = options.clone();
    let choices = Signal::derive(move || {
        let (options, chosen) = listed();
        let chosen = options.iter().position(|option| option.0 == chosen);
        Choices { labels: options.into_iter().map(|option| option.1).collect(), chosen }
    });
    let on_pick = Callback::new(move |index: usize| {
        untrack(&options).0.into_iter().nth(index).into_iter().for_each(|option| pick(option.0));
    });
    select(label.to_owned(), hide_label, choices, on_pick)
}

fn select(
    label: String,
    hide_label: bool,
    choices: Signal<Choices>,
    on_pick: Callback<usize>,
) -> AnyView {
    view! { <Select label hide_label choices on_pick /> }.into_any()
}
