//! The tabs.

use leptos::prelude::*;
use milepost_model::query::Tab;
use milepost_words as words;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::state::app;

const TABS: [Tab; 9] = [
    Tab::Overview,
    Tab::Scorecard,
    Tab::Lags,
    Tab::Paths,
    Tab::Balances,
    Tab::OpenOrders,
    Tab::OnTime,
    Tab::Orders,
    Tab::Data,
];

fn open_index() -> usize {
    let open = app().query.read().tab;
    TABS.iter().position(|tab| *tab == open).unwrap_or(0)
}

fn tab_id(index: usize) -> String {
    format!("tab-{index}")
}

pub fn tab_list() -> AnyView {
    let tab = |(index, tab): (usize, Tab)| {
        view! {
            <button
                type="button"
                role="tab"
                id=tab_id(index)
                aria-controls="panel"
                aria-selected=move || (open_index() == index).to_string()
                tabindex=move || if open_index() == index { "0" } else { "-1" }
                on:click=move |_| app().open_tab(tab)
            >
                {words::page::common::tab(tab)}
            </button>
        }
    };
    let tabs = TABS.into_iter().enumerate().map(tab).collect_view();
    view! { <div class="tabs" role="tablist" aria-label=words::page::layout::TABS.as_str() on:keydown=step>{tabs}</div> }
        .into_any()
}

fn step(event: KeyboardEvent) {
    let index = match event.key().as_str() {
        _ if event.alt_key() => return,
        "ArrowRight" => (untrack(open_index) + 1) % TABS.len(),
        "ArrowLeft" => (untrack(open_index) + TABS.len() - 1) % TABS.len(),
        "Home" => 0,
        "End" => TABS.len() - 1,
        _ => return,
    };
    event.prevent_default();
    app().open_tab(TABS[index]);
    if let Some(tab) = document().get_element_by_id(&tab_id(index)) {
        drop(tab.unchecked_into::<HtmlElement>().focus());
    }
}

pub fn tab_panel(content: AnyView) -> AnyView {
    view! {
        <div id="panel" class="stack" role="tabpanel" aria-labelledby=move || tab_id(open_index())>
            {content}
        </div>
    }
    .into_any()
}
