//! The Explain dialog: a change, split among the values of a dimension.

use std::sync::Arc;

use leptos::prelude::*;
use milepost_model::{
    Decimal,
    protocol::{Request, Response},
    query::{Dimension, Measure},
    report::{
        Member,
        explanation::{Change, Explanation, Figure, Part},
        period::Window,
    },
};
use milepost_words::{
    self as words,
    page::{explain as said, format},
};

use crate::{
    charts::{Cell, Table},
    controls::{Choices, Dialog, Select, button, div, live, nothing, paragraph, when},
    state::{Shown, app, subscribe},
};

/// Stands beside a change of the whole, rather than of one group.
pub fn link(figure: Figure, now: Window, before: Window) -> AnyView {
    let change = Change { figure, now, before, member: None };
    button("link explain", said::EXPLAIN, move || app().explained.set(Some(change.clone())))
}

pub fn dialog() -> AnyView {
    when(
        || app().explained.read().is_some(),
        || {
            let subject = app().shown.get_untracked().zip(app().explained.get_untracked());
            subject.map_or_else(nothing, |(shown, change)| opened(shown, change))
        },
    )
}

fn opened(shown: Arc<Shown>, change: Change) -> AnyView {
    let step = if let Figure::Lag(step) = change.figure { shown.step(step) } else { String::new() };
    let title = said::title(change.figure, &step, change.member.as_ref().map(Member::label));
    // Its periods are those of the report that it was opened from.
    let own = shown.clone();
    Effect::new(move || {
        if !app().shown.get().is_some_and(|now| Arc::ptr_eq(&now, &own)) {
            app().explained.set(None);
        }
    });
    let by = RwSignal::new(None::<Dimension>);
    let answer = RwSignal::new(None::<Arc<Explanation>>);
    let (query, asked) = (shown.query.clone(), change.clone());
    subscribe(
        move || {
            Some(Request::Explain { query: query.clone(), change: asked.clone(), by: by.get() })
        },
        move |response, _| match response {
            Response::Explanation(found) => {
                app().learn_names(&found.by, &mut found.members.iter().map(|it| &it.0));
                answer.set(Some(found.into()));
            }
            _ => app().explained.set(None),
        },
    );
    let split_by = when(move || answer.read().is_some(), move || split_by(answer, by));
    let content = live(move || match answer.get() {
        Some(explanation) => content(&shown, &change, &explanation),
        None => paragraph("muted", said::WORKING),
    });
    let close = |()| app().explained.set(None);
    let parts = div("stack explanation", vec![split_by, content]);
    view! { <Dialog title=title on_close=close>{parts}</Dialog> }.into_any()
}

fn split_by(
    answer: RwSignal<Option<Arc<Explanation>>>,
    by: RwSignal<Option<Dimension>>,
) -> AnyView {
    let dimensions = move || answer.get().map(|it| it.dimensions.clone()).unwrap_or_default();
    let choices = Signal::derive(move || Choices {
        labels: dimensions().iter().map(words::page::common::dimension).collect(),
        chosen: answer.get().and_then(|it| it.dimensions.iter().position(|own| *own == it.by)),
    });
    let on_pick = Callback::new(move |at: usize| by.set(untrack(dimensions).get(at).cloned()));
    view! { <Select label=said::SPLIT_BY choices=choices on_pick=on_pick /> }.into_any()
}

fn content(shown: &Shown, change: &Change, explanation: &Explanation) -> AnyView {
    let Some((before, now)) = explanation.total.before.zip(explanation.total.now) else {
        return paragraph("", said::NO_LINES);
    };
    let [earlier, later] = [change.before, change.now].map(|window| shown.earlier_name(window));
    let summary =
        said::summary(change.figure, shown.lag_unit(), [(&earlier, before), (&later, now)]);
    let table = table(shown, change, explanation, [&earlier, &later]);
    vec![
        paragraph("explanation-summary", &summary),
        div("scroll figures-table", vec![table.view(summary)]),
        paragraph("chart-note", &said::note(change.figure)),
    ]
    .into_any()
}

/// A column: its heading, and its figure in a row.
type Term = (&'static words::Text, fn(&Part) -> Decimal);

fn effects(figure: Figure) -> &'static [Term] {
    const CONTRIBUTION: Term = (said::CONTRIBUTION, Part::contribution);
    const MIX: Term = (said::MIX, |part| part.mix);
    match figure {
        Figure::Sales(Measure::Quantity) => &[CONTRIBUTION],
        Figure::Sales(_) | Figure::Booked => &[
            CONTRIBUTION,
            (said::PRICE, |part| part.rate),
            (said::VOLUME, |part| part.volume),
            MIX,
        ],
        _ => &[CONTRIBUTION, (said::RATE, |part| part.rate), MIX],
    }
}

fn table(shown: &Shown, change: &Change, explanation: &Explanation, periods: [&str; 2]) -> Table {
    let (figure, effects) = (change.figure, effects(change.figure));
    let by = words::page::common::dimension(&explanation.by);
    let mut headings = vec![by.as_str()];
    headings.extend(effects.iter().map(|effect| effect.0.as_str()).chain(periods));
    let mut table = Table { has_total: true, ..Table::new(&headings) };
    let mut add = |name: Cell, part: &Part| {
        let effects = effects.iter().map(|effect| said::effect(figure, effect.1(part)));
        let levels = [part.before, part.now]
            .map(|level| level.map_or(format::NONE.into(), |it| said::level(figure, it)));
        table
            .rows
            .push([name].into_iter().chain(effects.chain(levels).map(Cell::remark)).collect());
    };
    for (member, part) in &explanation.members {
        let mut lines = shown.query.clone();
        lines.filter_to(&explanation.by, &member.key);
        lines.open_lines(change.selection());
        let name = words::labels::member(&shown.inventory, &explanation.by, member);
        add(Cell::text(&name).opening_view(lines), part);
    }
    if let Some((count, part)) = &explanation.other {
        add(Cell::text(&words::page::balances::others(*count)), part);
    }
    add(Cell::text(words::page::balances::TOTAL), &explanation.total);
    table
}
