//! The editor of the working calendar.

use std::collections::BTreeSet;

use leptos::prelude::*;
use milepost_model::{Calendar, query::LagUnit};
use milepost_words as words;

use super::day_lists::{CalendarError, parse_lists};
use crate::{
    controls::{Dialog, button, checkbox, div, focus_soon, live, paragraph, span, when},
    state::app,
};

/// What has been typed. It outlives the dialog, which a stray click outside closes.
#[derive(Clone, Copy)]
struct Draft {
    weekend: RwSignal<BTreeSet<u8>>,
    holidays: RwSignal<String>,
    make_up_days: RwSignal<String>,
}

pub fn calendar_button() -> AnyView {
    let open = RwSignal::new(false);
    let (weekend, holidays, make_up_days) = Default::default();
    let draft = Draft { weekend, holidays, make_up_days };
    let in_force = Memo::new(|_| app().inventory.read().settings.calendar.clone());
    Effect::new(move || {
        let calendar = in_force.get();
        let listed = |days: BTreeSet<_>| days.iter().map(|day| format!("{day}\n")).collect();
        draft.weekend.set(calendar.weekend);
        draft.holidays.set(listed(calendar.holidays));
        draft.make_up_days.set(listed(calendar.make_up_days));
    });
    let dialog = move || {
        let close = Callback::new(move |()| open.set(false));
        view! { <Dialog title=words::page::calendar::TITLE on_close=close>{editor(open, draft)}</Dialog> }
            .into_any()
    };
    vec![
        button("button opens-calendar", words::page::calendar::OPEN, move || open.set(true)),
        when(move || open.get(), dialog),
    ]
    .into_any()
}

fn editor(open: RwSignal<bool>, Draft { weekend, holidays, make_up_days }: Draft) -> AnyView {
    let problem = RwSignal::new(String::new());

    let weekday = move |(number, name): (u8, &words::Text)| {
        checkbox(
            name,
            move || weekend.read().contains(&number),
            move |off| {
                weekend.update(|weekend| {
                    weekend.remove(&number);
                    weekend.extend(off.then_some(number));
                });
            },
        )
    };
    let read = move || -> Result<Calendar, CalendarError> {
        let weekend = weekend.get_untracked();
        if weekend.len() == words::page::calendar::WEEKDAYS.len() {
            return Err(CalendarError::NoWorkingDay);
        }
        let lists = [holidays, make_up_days].map(|text| text.get_untracked());
        let [holidays, make_up_days] = parse_lists([&lists[0], &lists[1]])?;
        Ok(Calendar { weekend, holidays, make_up_days })
    };
    let save = move || match read() {
        Ok(calendar) => {
            app().edit_settings(|settings| settings.calendar = calendar);
            app().edit_query(|query| query.lag.unit = LagUnit::WorkingDays);
            open.set(false);
            focus_soon(".opens-calendar".to_owned());
        }
        Err(error) => problem.set(error.message()),
    };
    let days = [span("muted", words::page::calendar::WEEKEND)]
        .into_iter()
        .chain((1..).zip(words::page::calendar::WEEKDAYS).map(weekday));
    vec![
        div("row weekend", days.collect()),
        div(
            "day-lists",
            vec![
                day_list(
                    words::page::calendar::HOLIDAYS,
                    words::page::calendar::HOLIDAYS_EXAMPLE,
                    holidays,
                ),
                day_list(
                    words::page::calendar::MAKE_UP_DAYS,
                    words::page::calendar::MAKE_UP_DAYS_EXAMPLE,
                    make_up_days,
                ),
            ],
        ),
        paragraph("muted", words::page::calendar::HELP),
        live(move || view! { <p class="bad" role="alert">{problem.get()}</p> }.into_any()),
        div("row", vec![button("button primary push", words::page::calendar::SAVE, save)]),
    ]
    .into_any()
}

fn day_list(label: &'static str, example: &'static str, text: RwSignal<String>) -> AnyView {
    let input = move |event| text.set(event_target_value(&event));
    view! {
        <label class="stack">
            {span("muted", label)}
            <textarea rows="8" spellcheck="false" placeholder=example prop:value=text.get_untracked() on:input=input />
        </label>
    }
    .into_any()
}
