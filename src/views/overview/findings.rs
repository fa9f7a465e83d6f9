//! The row of findings, each of which opens its chart.

use std::sync::Arc;

use leptos::prelude::*;
use milepost_model::report::causes::CauseKind;
use milepost_words::{
    labels,
    page::{causes as said, common, format},
};

use super::cause_chart;
use crate::{
    controls::{div, keyed, span, when},
    state::{Findings, app},
};

const MOST_CARDS: usize = 3;

pub fn row() -> AnyView {
    when(
        || app().inventory.read().milestones.len() > 1,
        || {
            // Earlier findings stay up until the next arrive, unless they are of other files.
            let current = || {
                let inventory = app().shown.get()?.inventory.clone();
                app().findings.get().filter(|it| Arc::ptr_eq(&it.subject.inventory, &inventory))
            };
            let cards = keyed(
                move || vec![current().map(|it| Arc::as_ptr(&it) as usize)],
                move |_| current().map_or_else(searching, cards),
            );
            let is_busy = || app().awaited_findings().is_some().to_string();
            view! { <div class="wide findings" aria-busy=is_busy>{cards}</div> }.into_any()
        },
    )
}

fn searching() -> AnyView {
    div("card finding muted", vec![span("", said::SEARCHING)])
}

fn cards(findings: Arc<Findings>) -> AnyView {
    let causes = &findings.causes;
    let has_change = causes.found.iter().any(|cause| cause.kind != CauseKind::Standing);
    let calm = (!has_change).then(|| {
        let (title, text) = match causes.searched {
            Some((first, last)) => (said::NOTHING_SLOWER, said::nothing_slower(first, last)),
            None => (said::TOO_FEW, said::TOO_FEW_WHY.to_owned()),
        };
        div("card finding", vec![span("finding-title", title), span("", &text)])
    });
    let opened = RwSignal::new(None);
    let found = (0..causes.found.len()).map(|at| card(findings.clone(), at, opened));
    let cards: Vec<_> = calm.into_iter().chain(found).take(MOST_CARDS).collect();
    cards.into_any()
}

fn card(findings: Arc<Findings>, at: usize, opened: RwSignal<Option<usize>>) -> AnyView {
    let (cause, subject) = (&findings.causes.found[at], &findings.subject);
    let name = |at| labels::milestone_name(&subject.inventory, &subject.inventory.milestones[at]);
    let [from, to] = [cause.step.from, cause.step.to].map(name);
    let step = common::step(&format::title(from), &format::title(to));
    let parts = vec![
        span("finding-title", &said::title(cause.kind, &step)),
        span("", &said::finding(cause, from, to, subject.query.lag.unit)),
    ];
    let is_open = move || opened.try_get().flatten() == Some(at);
    let toggle = move |_| opened.set((!untrack(is_open)).then_some(at));
    view! {
        <button type="button" class="card finding" aria-expanded=move || is_open().to_string() on:click=toggle>
            {parts}
        </button>
        {when(is_open, move || cause_chart::card(findings.clone(), at))}
    }
    .into_any()
}
