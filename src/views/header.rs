//! The top bar: what is loaded, the as-of date, and the ways in and out.

use leptos::prelude::*;
use milepost_model::{Day, query::Tab};
use milepost_words::{self as words, page::format};

use super::{export_menu::export_menu, intake::pick_files};
use crate::{
    controls::{Icon, button, div, focus_soon, live, nothing, query, span, when},
    keep, share,
    state::app,
};

pub fn top_bar() -> AnyView {
    let brand =
        view! { <h1 class="brand">{Icon::Milepost.view()}{words::page::layout::BRAND.as_str()}</h1> }
            .into_any();
    let buttons = || {
        let share = when(|| app().can_report(), share::menu);
        let export = when(|| app().can_report(), export_menu);
        div(
            "row top-buttons",
            vec![button("button", words::page::layout::ADD_FILES, pick_files), share, export],
        )
    };
    div(
        "row topbar",
        vec![
            brand,
            when(
                || app().has_files(),
                || {
                    div(
                        "row loaded",
                        vec![live(sample), live(summary), live(set_aside), keep::status_line()],
                    )
                },
            ),
            when(|| app().can_report() && span_of_events().is_some(), as_of),
            when(|| app().has_files(), buttons),
        ],
    )
}

/// The header stays in sight, as the sample's banner doesn't.
fn sample() -> AnyView {
    let is_sample = app().inventory.read().has_sample();
    if is_sample { span("sample-mark", words::page::sample::LABEL) } else { nothing() }
}

fn summary() -> AnyView {
    let inventory = app().inventory.get();
    let lines = (inventory.lines > 0).then(|| words::page::common::lines(inventory.lines));
    let files = words::page::common::files(inventory.files.len() as u64);
    span("muted", &format::side_by_side([files].into_iter().chain(lines)))
}

fn set_aside() -> AnyView {
    let rows = app().inventory.read().rows_set_aside;
    if rows == 0 {
        return nothing();
    }
    view! {
        <button type="button" class="set-aside" on:click=|_| app().open_tab(Tab::Data)>
            {Icon::Warning.view()}
            {words::page::layout::rows_set_aside(rows)}
        </button>
    }
    .into_any()
}

fn span_of_events() -> Option<(Day, Day)> {
    app().inventory.read().span
}

fn as_of_day() -> Option<Day> {
    app().query.read().as_of.or(span_of_events().map(|(_, latest)| latest))
}

/// The latest date is kept as "latest", so that it moves on when files are added.
fn set_as_of(query: &mut milepost_model::Query, day: Option<Day>) {
    let latest = untrack(span_of_events).map(|(_, latest)| latest);
    query.as_of = day.filter(|day| Some(*day) != latest);
}

fn as_of() -> AnyView {
    let (first, latest) = (|| span_of_events().map(|s| s.0.0), || span_of_events().map(|s| s.1.0));
    let sliding = StoredValue::new(false);
    let slide = move |event| {
        let day = event_target_value(&event).parse().ok().map(Day);
        app().continue_query(!sliding.get_value(), |query| set_as_of(query, day));
        sliding.set_value(true);
    };
    let slider = view! {
        <input
            type="range"
            aria-label=words::page::layout::AS_OF_SLIDER.as_str()
            aria-valuetext=|| as_of_day().map(format::day)
            disabled=move || first() == latest()
            min=first
            max=latest
            prop:value=|| as_of_day().map_or(0, |day| day.0)
            on:input=slide
            on:change=move |_| sliding.set_value(false)
        />
    };
    let go_to_latest = || {
        app().edit_query(|query| query.as_of = None);
        // The button is disabled now, and can't keep the focus.
        focus_soon(".as-of input[type=date]".to_owned());
    };
    let reset = view! {
        <button
            type="button"
            class="link"
            disabled=|| app().query.read().as_of.is_none()
            on:click=move |_| go_to_latest()
        >
                {words::page::layout::LATEST.as_str()}
        </button>
    };
    div(
        "row as-of",
        vec![
            query::date(words::page::layout::AS_OF, as_of_day, set_as_of),
            slider.into_any(),
            reset.into_any(),
        ],
    )
}
