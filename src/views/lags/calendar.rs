//! The editor of the working calendar.

use std::collections::BTreeSet;

use leptos::prelude::*;
use milepost_model::{Calendar, Day, ParseError, query::LagUnit};
use milepost_words as words;

use crate::{
    controls::{Dialog, button, checkbox, div, live, paragraph, span, when},
    state::app,
};

const LONGEST_RANGE: i32 = 366;

/// Why what was typed makes no calendar. `entry` is the offending date or range.
#[derive(Debug, PartialEq)]
enum CalendarError {
    NoWorkingDay,
    NotADate { entry: String, error: ParseError },
    BadRange { entry: String },
}

impl CalendarError {
    fn message(&self) -> String {
        match self {
            CalendarError::NoWorkingDay => words::page::calendar::NO_WORKING_DAY.to_owned(),
            CalendarError::NotADate { entry, error } => {
                words::page::calendar::not_a_date(entry, error)
            }
            CalendarError::BadRange { entry } => words::page::calendar::bad_range(entry),
        }
    }
}

pub fn calendar_button() -> AnyView {
    let open = RwSignal::new(false);
    let dialog = move || {
        let close = Callback::new(move |()| open.set(false));
        view! { <Dialog title=words::page::calendar::TITLE on_close=close>{editor(open)}</Dialog> }
            .into_any()
    };
    vec![
        button("button", words::page::calendar::OPEN, move || open.set(true)),
        when(move || open.get(), dialog),
    ]
    .into_any()
}

fn editor(open: RwSignal<bool>) -> AnyView {
    let calendar = app().inventory.get_untracked().settings.calendar.clone();
    let weekend = RwSignal::new(calendar.weekend);
    let [holidays, make_up_days] = [calendar.holidays, calendar.make_up_days]
        .map(|days| RwSignal::new(days.iter().map(|day| format!("{day}\n")).collect::<String>()));
    let problem = RwSignal::new(String::new());

    let weekday = move |(number, name): (u8, &str)| {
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
        let [holidays, make_up_days] =
            [holidays, make_up_days].map(|text| parse_days(&text.get_untracked()));
        Ok(Calendar { weekend, holidays: holidays?, make_up_days: make_up_days? })
    };
    let save = move || match read() {
        Ok(calendar) => {
            app().edit_settings(|settings| settings.calendar = calendar);
            app().edit_query(|query| query.lag.unit = LagUnit::WorkingDays);
            open.set(false);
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

fn parse_days(text: &str) -> Result<BTreeSet<Day>, CalendarError> {
    let mut days = BTreeSet::new();
    for entry in text.split(['\n', '\t', ',', ';']).map(str::trim).filter(|entry| !entry.is_empty())
    {
        let (first, last) = entry.split_once("..").unwrap_or((entry, entry));
        let day = |text: &str| {
            text.trim()
                .parse::<Day>()
                .map_err(|error| CalendarError::NotADate { entry: entry.to_owned(), error })
        };
        let (first, last) = (day(first)?, day(last)?);
        if !(0..LONGEST_RANGE).contains(&(last.0 - first.0)) {
            return Err(CalendarError::BadRange { entry: entry.to_owned() });
        }
        days.extend((first.0..=last.0).map(Day));
    }
    Ok(days)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_come_singly_and_in_ranges() {
        let days = parse_days("2024-12-25, 2024-02-28 .. 2024-03-01\r\n\n").unwrap();
        let days: Vec<_> = days.iter().map(Day::to_string).collect();
        assert_eq!(days, ["2024-02-28", "2024-02-29", "2024-03-01", "2024-12-25"]);
    }

    #[test]
    fn an_entry_that_is_no_date_is_quoted() {
        let message = |text| parse_days(text).unwrap_err().message();
        assert!(message("2024-01-01\n03/04/2024").starts_with("\"03/04/2024\""));
        assert!(message("2024-03-01..2024-02-01").contains("forwards"));
    }
}
