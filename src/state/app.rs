//! The signals that hold what the page knows.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use leptos::prelude::*;
use milepost_model::{
    Process, Query, Settings,
    deferred::Deferred,
    inventory::Inventory,
    link::{self, Link},
    query::{Dimension, Tab},
    report::{explanation::Change, lines::LineId},
};

use super::{
    confirmation::Confirmation,
    shown::{Findings, Shown},
};
use crate::browser::site;

/// The one state of the page. Views read its signals, and change them only through its methods.
pub struct App {
    pub query: RwSignal<Query>,
    /// The parts of the view that was asked for which `query` lacks, since the files do.
    pub deferred: RwSignal<Option<Deferred>>,
    /// The link that the address holds. While there is one, no choice is remembered.
    pub link: RwSignal<Option<Link>>,
    /// What is loaded. Its `settings` are the ones in force.
    pub inventory: RwSignal<Arc<Inventory>>,
    /// The last report, which stays up while the next is on its way.
    pub shown: RwSignal<Option<Arc<Shown>>>,
    /// Why the current query has no report.
    pub report_error: RwSignal<Option<String>>,
    /// Whether the screen has yet to catch up with the query.
    pub stale: RwSignal<bool>,
    pub progress: RwSignal<Option<Progress>>,
    pub notices: RwSignal<Vec<Notice>>,
    /// Earlier choices, newest first, which each load passes on to the engine.
    pub remembered: RwSignal<Vec<Settings>>,
    /// What was loaded when the user last made a choice that is theirs to remember.
    pub last_choice: RwSignal<Option<Arc<Inventory>>>,
    /// Whether changes to the files also change what is kept in the browser.
    pub is_kept: RwSignal<bool>,
    /// Whether the page is still opening a dashboard's data, which can take several loads.
    pub is_opening: RwSignal<bool>,
    pub confirmation: RwSignal<Option<Confirmation>>,
    /// The line whose timeline is open.
    pub open_line: RwSignal<Option<LineId>>,
    /// The last that were found, which may be of an earlier query.
    pub findings: RwSignal<Option<Arc<Findings>>>,
    /// The change whose explanation is open.
    pub explained: RwSignal<Option<Change>>,
    /// Whether charts of groups show their long list.
    pub many_groups: RwSignal<bool>,
    /// The settings that would be in force without the link, once there are files.
    pub(super) own_settings: RwSignal<Option<Settings>>,
    /// On a dashboard, the process that it came with.
    pub(super) published_process: StoredValue<Option<Process>>,
    /// The last tab that was open other than Data.
    pub(super) last_figures_tab: StoredValue<Tab>,
    pub(super) names: RwSignal<BTreeMap<Dimension, BTreeMap<String, String>>>,
    /// Loads, removals and changes of settings that the engine hasn't answered.
    pub(super) pending_changes: RwSignal<u32>,
    /// Whether no report has been drawn since the inventory last changed.
    pub(super) awaits_first_draw: RwSignal<bool>,
    pub(super) load_failed: RwSignal<bool>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Progress {
    pub label: String,
    pub done: f64,
    pub cancellable: bool,
}

/// Something that went wrong, shown until it is dismissed.
#[derive(Clone, PartialEq)]
pub struct Notice {
    pub title: String,
    pub text: String,
}

pub fn app() -> &'static App {
    static APP: OnceLock<App> = OnceLock::new();
    APP.get_or_init(|| at_address(link::parse(&site::fragment()).unwrap_or_default()))
}

fn at_address((view, link): (Query, Option<Link>)) -> App {
    App {
        query: RwSignal::new(view),
        deferred: RwSignal::default(),
        link: RwSignal::new(link),
        inventory: RwSignal::default(),
        shown: RwSignal::default(),
        report_error: RwSignal::default(),
        stale: RwSignal::default(),
        progress: RwSignal::default(),
        notices: RwSignal::default(),
        remembered: RwSignal::default(),
        last_choice: RwSignal::default(),
        is_kept: RwSignal::default(),
        is_opening: RwSignal::default(),
        confirmation: RwSignal::default(),
        open_line: RwSignal::default(),
        findings: RwSignal::default(),
        explained: RwSignal::default(),
        many_groups: RwSignal::default(),
        own_settings: RwSignal::default(),
        published_process: StoredValue::default(),
        last_figures_tab: StoredValue::default(),
        names: RwSignal::default(),
        pending_changes: RwSignal::default(),
        awaits_first_draw: RwSignal::default(),
        load_failed: RwSignal::default(),
    }
}

impl App {
    pub fn has_files(&self) -> bool {
        !self.inventory.read().files.is_empty()
    }

    pub fn has_questions(&self) -> bool {
        !self.inventory.read().questions.is_empty()
    }

    pub fn needs_currency(&self) -> bool {
        self.inventory.read().currencies.len() > 1 && self.query.read().currency.is_none()
    }

    pub fn can_report(&self) -> bool {
        self.has_files() && !self.has_questions() && !self.needs_currency()
    }

    /// Whether a load, a removal or a change of settings is under way.
    pub fn is_changing(&self) -> bool {
        self.pending_changes.get() > 0
    }

    /// The view for a settings file or a dashboard, neither of which should open on the Data tab.
    pub fn view_of_figures(&self) -> Query {
        Query { tab: self.last_figures_tab.get_value(), ..self.query.get_untracked() }
    }

    /// Whether the address asks for a view, which then comes before any that was stored.
    pub fn is_view_asked_for(&self) -> bool {
        self.link.read().is_some() || *self.query.read() != Query::default()
    }

    pub fn notify(&self, title: &str, text: &str) {
        let notice = Notice { title: title.to_owned(), text: text.to_owned() };
        if !self.notices.read_untracked().contains(&notice) {
            self.notices.write().push(notice);
        }
    }

    /// What `data-state` on the body says, for styles and tests.
    pub(super) fn phase(&self) -> &'static str {
        if self.is_changing() || self.is_opening.get() {
            "loading"
        } else if !self.has_files() {
            if self.load_failed.get() { "failed" } else { "empty" }
        } else if !self.can_report() {
            "asking"
        } else if self.awaits_first_draw.get() {
            "loading"
        } else {
            "ready"
        }
    }
}
