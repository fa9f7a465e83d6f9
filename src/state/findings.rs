//! The Overview's findings, which are asked for only once its charts are drawn.

use std::{sync::Arc, time::Duration};

use leptos::prelude::*;
use milepost_model::{
    protocol::{Request, Response},
    report::{View, causes::Causes},
};

use super::{
    App, app,
    shown::{Findings, Subject},
    subscription::subscribe,
};

/// A search that began sooner would only be dropped at the next step of a dragged slider.
const PAUSE: Duration = Duration::from_millis(200);

impl App {
    /// What the Overview on screen has yet to get findings for.
    pub fn awaited_findings(&self) -> Option<Subject> {
        let shown = self.shown.get().filter(|it| it.inventory.milestones.len() > 1)?;
        let subject =
            Subject { query: Causes::subject(&shown.query), inventory: shown.inventory.clone() };
        let is_known = self.findings.get().is_some_and(|it| it.subject == subject);
        (matches!(shown.report.view, View::Overview(_)) && !is_known).then_some(subject)
    }
}

pub(super) fn follow() {
    let (app, asked) = (app(), RwSignal::new(None::<Subject>));
    let due = move || app.awaited_findings().filter(|_| !app.stale.get() && !app.is_changing());
    Effect::new(move || {
        let Some(subject) = due() else { return };
        let ask = move || {
            if untrack(due).as_ref() == Some(&subject) {
                asked.set(Some(subject));
            }
        };
        set_timeout(ask, PAUSE);
    });
    let request = move || {
        let is_loaded = |it: &Subject| Arc::ptr_eq(&it.inventory, &app.inventory.read());
        let is_due = |it: &Subject| is_loaded(it) && due().as_ref() == Some(it);
        asked.get().filter(is_due).map(|subject| Request::Causes(subject.query))
    };
    subscribe(request, move |response, is_latest| {
        let Some(subject) = asked.get_untracked().filter(|_| is_latest) else { return };
        let causes =
            if let Response::Causes(causes) = response { causes } else { Causes::default() };
        for (dimension, member) in causes.found.iter().flat_map(|cause| &cause.segment) {
            app.learn_names(dimension, &mut [member].into_iter());
        }
        app.findings.set(Some(Arc::new(Findings { subject, causes })));
    });
}
