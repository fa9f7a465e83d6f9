//! The languages that the browser asks for, and how its region writes numbers and dates.

use js_sys::{Array, Date, Function, Intl, Object, Reflect};
use leptos::prelude::window;
use milepost_model::DateOrder;
use milepost_words::{Language, locale::Locale};
use wasm_bindgen::JsValue;

/// The first of them that has a catalogue, or else English.
pub fn language() -> Language {
    let tags = window().navigator().languages();
    tags.iter().find_map(|tag| Language::of_locale(&tag.as_string()?)).unwrap_or_default()
}

/// Learnt from how the browser spells one number and one date.
pub fn region() -> Locale {
    let (own_locale, options) = (Array::new(), Object::new());
    for (option, value) in [("numberingSystem", "latn"), ("calendar", "gregory")] {
        drop(Reflect::set(&options, &option.into(), &value.into()));
    }
    let spell = |format: Function, value: JsValue| {
        format
            .call1(&JsValue::UNDEFINED, &value)
            .ok()
            .and_then(|it| it.as_string())
            .unwrap_or_default()
    };
    let number =
        spell(Intl::NumberFormat::new(&own_locale, &options).format(), Locale::EXAMPLE.into());
    // 22 November 2033, whose parts can be told apart. JavaScript counts months from 0.
    let day = Date::new_with_year_month_day(2033, 10, 22);
    let date = spell(Intl::DateTimeFormat::new(&own_locale, &options).format(), day.into());
    let [year, month, day] = ["33", "11", "22"].map(|part| date.find(part));
    let order = match (year < day, month < day) {
        (true, _) => DateOrder::Ymd,
        (_, true) => DateOrder::Mdy,
        _ => DateOrder::Dmy,
    };
    Locale::from_example(&number, order)
}
