//! The ways to hand the work to someone else: a link, a report, a workspace file or a whole site.

mod action;
mod definitions;
mod extract;
pub mod link;
mod publish;
mod report;
mod workspace;

use leptos::prelude::*;

use crate::controls::{Dialog, Popover, PopoverHandle, div, nothing, span, switch};

/// A name, what it gives, and its dialog.
type Way = (&'static str, &'static str, fn() -> Vec<AnyView>);

const WAYS: [Way; 4] = [
    ("Link to this view", "The filters and settings, and no rows", link::dialog),
    ("Report", "The charts and tables as one HTML file", report::dialog),
    ("Workspace file", "All the data, to open again or pass on", workspace::dialog),
    ("Publish a dashboard", "This site with its data, for any web server", publish::dialog),
];

pub fn menu() -> AnyView {
    let open = RwSignal::new(WAYS.len());
    let items = move || {
        let popover = expect_context::<PopoverHandle>();
        let item = |(index, &(name, gives, _)): (usize, &Way)| {
            let choose = move |_| {
                popover.close();
                open.set(index);
            };
            let face = vec![span("export-name", name), span("muted", gives)];
            view! { <button type="button" on:click=choose>{face}</button> }.into_any()
        };
        div("menu exports", WAYS.iter().enumerate().map(item).collect())
    };
    let dialog = move |index: usize| {
        let Some(&(title, _, content)) = WAYS.get(index) else { return nothing() };
        let close = move |()| open.set(WAYS.len());
        view! { <Dialog title=title on_close=close>{div("stack share", content())}</Dialog> }
            .into_any()
    };
    let popover = view! { <Popover label="Share">{items()}</Popover> }.into_any();
    vec![popover, switch(move || open.get(), dialog)].into_any()
}
