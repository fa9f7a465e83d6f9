//! Changes of the query, each of which is an entry in the browser's history.

use std::{cell::Cell, time::Duration};

use gloo_events::EventListener;
use leptos::prelude::*;
use milepost_model::{
    Query, fragment,
    query::Tab,
    selection::{LinesQuery, Selection},
};
use wasm_bindgen::JsValue;

use super::{App, app, queries};
use crate::browser::{site, timing::Span};

/// Browsers limit how often the address may change, and a dragged slider would exceed that.
const ADDRESS_DELAY: Duration = Duration::from_millis(350);

thread_local! {
    static ADDRESS_IS_BEHIND: Cell<bool> = const { Cell::new(false) };
}

fn flush_address() {
    if ADDRESS_IS_BEHIND.take() {
        drop(write_address(&app().query.read_untracked(), false));
    }
}

pub(super) fn follow_history() {
    EventListener::new(&window(), "popstate", |_| {
        let app = app();
        app.open_line.set(None);
        Span::Query.begin();
        let hash = site::fragment();
        let written = fragment::parse(&hash);
        let mut query = written.clone().unwrap_or_else(|| app.query.get_untracked());
        queries::drop_unknown(&mut query, &app.inventory.read_untracked());
        // Rewriting the address is slow, so it is left alone if it already matches the query.
        if written.as_ref() == Some(&query) && !fragment::has_settings(&hash) {
            app.query.set(query);
        } else {
            app.replace_query(query);
        }
        app.refresh();
    })
    .forget();
}

fn write_address(query: &Query, new_entry: bool) -> Result<(), JsValue> {
    let (history, location) = (window().history()?, window().location());
    let address = match fragment::write(query) {
        fragment if fragment.is_empty() => location.pathname()? + &location.search()?,
        fragment => format!("#{fragment}"),
    };
    if new_entry {
        history.push_state_with_url(&JsValue::NULL, "", Some(&address))
    } else {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address))
    }
}

impl App {
    /// Changes the query, as a step that Back undoes.
    pub fn edit_query(&'static self, edit: impl FnOnce(&mut Query)) {
        self.continue_query(true, edit);
    }

    /// Changes the query as one of a run, such as the keystrokes of a search. Back undoes the run.
    pub fn continue_query(&'static self, first: bool, edit: impl FnOnce(&mut Query)) {
        let mut query = self.query.get_untracked();
        edit(&mut query);
        self.go_to(query, first);
    }

    pub fn open_tab(&'static self, tab: Tab) {
        self.edit_query(|query| query.tab = tab);
    }

    /// Shows these lines in the Orders tab.
    pub fn open_lines(&'static self, selection: Selection) {
        self.edit_query(|query| {
            query.tab = Tab::Orders;
            query.lines = LinesQuery { selection, ..LinesQuery::default() };
        });
    }

    fn go_to(&'static self, mut query: Query, new_entry: bool) {
        queries::drop_stale_selection(&self.query.read_untracked(), &mut query);
        queries::drop_unknown(&mut query, &self.inventory.read_untracked());
        if query == *self.query.read_untracked() {
            return;
        }
        Span::Query.begin();
        if new_entry {
            flush_address();
            drop(write_address(&query, true));
        } else if !ADDRESS_IS_BEHIND.replace(true) {
            set_timeout(flush_address, ADDRESS_DELAY);
        }
        self.query.set(query);
        self.refresh();
    }

    pub(super) fn replace_query(&self, mut query: Query) {
        queries::drop_unknown(&mut query, &self.inventory.read_untracked());
        drop(write_address(&query, false));
        self.query.set(query);
    }
}
