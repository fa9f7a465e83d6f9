//! One line's events, each with the file and row that it came from.

use leptos::prelude::*;
use milepost_model::{
    Day,
    protocol::{Request, Response},
    report::lines::{Happening, Timeline, TimelineEvent},
};
use milepost_words::{self as words, labels, page::format};

use crate::{
    charts::{NEUTRAL, milestone_tone},
    controls::{Dialog, div, nothing, paragraph, span, switch},
    state::{app, subscribe},
};

pub fn timeline() -> AnyView {
    let found = RwSignal::new(None::<Timeline>);
    let request = move || {
        found.set(None);
        Some(Request::Timeline { line: app().open_line.get()?, query: app().query.get_untracked() })
    };
    subscribe(request, move |response, latest| match response {
        Response::Timeline(timeline) if latest => found.set(Some(*timeline)),
        _ => {}
    });
    let is_open = move || usize::from(found.read().is_some() && app().open_line.read().is_some());
    switch(is_open, move |open| found.get().filter(|_| open == 1).map_or_else(nothing, dialog))
}

fn dialog(Timeline { cells, events }: Timeline) -> AnyView {
    let inventory = app().inventory.get_untracked();
    let cell = |name: &str| {
        let found = cells.iter().find(|(column, _)| column == name);
        labels::cell(&inventory, name, found.map_or("", |(_, value)| value))
    };
    let title = words::page::orders::timeline_title(&cell("order_number"), &cell("product_code"));
    let mut previous = None;
    let mut steps = Vec::new();
    for event in &events {
        let day: Option<Day> = event.when.get(..10).and_then(|date| date.parse().ok());
        steps
            .push(step(event, day.zip(previous).map(|(day, before): (Day, Day)| day.0 - before.0)));
        previous = day.or(previous);
    }
    let fact = |(name, value): &(String, String)| {
        let heading = span("muted", &labels::heading(&inventory, name));
        div("fact", vec![heading, span("", &labels::cell(&inventory, name, value))])
    };
    let facts =
        div("facts", cells.iter().filter(|(_, value)| !value.is_empty()).map(fact).collect());
    let close = Callback::new(|()| app().open_line.set(None));
    view! {
        <Dialog title=title on_close=close>
            <ol class="timeline">{steps}</ol>
            {facts}
        </Dialog>
    }
    .into_any()
}

fn step(event: &TimelineEvent, days_after: Option<i32>) -> AnyView {
    let TimelineEvent { what, when, quantity, file, row } = event;
    let name = |at: usize| {
        let inventory = app().inventory.read_untracked();
        inventory.milestones.get(at).map(|it| labels::milestone(&inventory, it))
    };
    let (label, tone) = match *what {
        Happening::Milestone(at) => (name(at).unwrap_or_default(), milestone_tone(at)),
        Happening::Cancelled => (words::page::orders::CANCELLED_EVENT.into(), NEUTRAL),
        Happening::Closed => (words::page::orders::CLOSED_EVENT.into(), NEUTRAL),
        Happening::Side(ref status) => (status.clone(), "tone-neutral side"),
        Happening::Described => (words::page::orders::DESCRIBING_ROW.into(), NEUTRAL),
    };
    let wait = days_after.map(|days| words::page::orders::days_later(days.unsigned_abs()));
    let quantity = quantity.map(words::page::orders::quantity);
    let details = format::side_by_side(wait.into_iter().chain(quantity));
    let parts = vec![
        span("event-name", &label),
        span("", if when.is_empty() { words::page::orders::NO_DATE } else { when }),
        span("muted", &details),
        paragraph("muted event-source", &words::page::orders::source(file, *row)),
    ];
    view! { <li class=tone>{parts}</li> }.into_any()
}
