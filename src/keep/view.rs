//! Says what is kept, and offers to keep or erase it.

use leptos::prelude::*;

use super::{
    autosave::{SEEN, Status, begin, erase, status, take_over},
    opening,
};
use crate::{
    browser::site,
    controls::{Icon, button, div, live, nothing, paragraph, span},
    state::app,
};

fn can_keep() -> bool {
    app().has_files() && !app().has_questions() && site::published_workspace().is_none()
}

/// For the header.
pub fn status_line() -> AnyView {
    live(|| {
        let words = match status().get() {
            Status::Off if can_keep() => return button("link", "Keep in this browser", begin),
            Status::Writing if app().has_questions() => "Kept until before the open question",
            Status::Writing => "Keeping…",
            Status::Kept => "Kept in this browser",
            _ => return nothing(),
        };
        div("kept", vec![Icon::Lock.view(), span("", words), button("link", "Erase", erase)])
    })
}

/// Shown where this tab and the store have parted.
pub fn banner() -> AnyView {
    live(|| {
        let mut actions = Vec::new();
        let (text, last) = match status().get() {
            Status::Failed(cause) => {
                actions.push(button("button", "Try again", begin));
                let (earlier, last) = match SEEN.get() {
                    Some(_) => (" What was kept before is still there.", "Erase"),
                    None => ("", "Don't keep"),
                };
                (format!("This couldn't be kept in the browser: {cause}.{earlier}"), last)
            }
            Status::Apart(reason) => {
                if site::published_workspace().is_none() {
                    actions.push(button("button", "Open the kept one", opening::restart));
                }
                if !can_keep() {
                    (reason.to_owned(), "Erase")
                } else {
                    actions.push(button("button", "Keep this instead", take_over));
                    (format!("{reason} What you see here isn't being kept."), "Erase")
                }
            }
            _ => return nothing(),
        };
        actions.push(button("button", last, erase));
        let parts = vec![Icon::Info.view(), paragraph("", &text), div("row", actions)];
        view! { <div class="row keep-banner" role="status">{parts}</div> }.into_any()
    })
}

pub fn missing_features() -> AnyView {
    if window().is_secure_context() {
        return nothing();
    }
    let text = "This site is on plain HTTP, where browsers allow no offline use and no copy button, \
                and may clear a kept workspace when space is short. Everything else works.";
    paragraph("muted small insecure", text)
}
