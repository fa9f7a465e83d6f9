//! The ways to hand the work to someone else: a link, the month's pack, a workspace file or a whole site.

mod action;
mod error;
mod link;
mod pack;
mod publish;
mod workspace;

use leptos::prelude::*;
use milepost_words as words;

use crate::controls::{Dialog, Popover, PopoverHandle, div, nothing, span, switch};

/// An item of the menu: its name, what it gives, and the content of its dialog.
type MenuItem = (&'static words::Text, &'static words::Text, fn() -> Vec<AnyView>);

const ITEMS: [MenuItem; 4] = [
    (words::page::sharing::LINK, words::page::sharing::LINK_SUMMARY, link::dialog),
    (words::page::report::PACK, words::page::report::PACK_SUMMARY, pack::dialog),
    (words::page::sharing::WORKSPACE, words::page::sharing::WORKSPACE_SUMMARY, workspace::dialog),
    (words::page::sharing::PUBLISH, words::page::sharing::PUBLISH_SUMMARY, publish::dialog),
];

pub fn menu() -> AnyView {
    let open = RwSignal::new(ITEMS.len());
    let items = move || {
        let popover = expect_context::<PopoverHandle>();
        let item = |(index, &(name, gives, _)): (usize, &MenuItem)| {
            let choose = move |_| {
                popover.close();
                open.set(index);
            };
            let face = vec![span("export-name", name), span("muted", gives)];
            view! { <button type="button" on:click=choose>{face}</button> }.into_any()
        };
        div("menu exports", ITEMS.iter().enumerate().map(item).collect())
    };
    let dialog = move |index: usize| {
        let Some(&(title, _, content)) = ITEMS.get(index) else { return nothing() };
        let close = move |()| open.set(ITEMS.len());
        view! { <Dialog title=title on_close=close>{div("stack share", content())}</Dialog> }
            .into_any()
    };
    let popover =
        view! { <Popover label=words::page::sharing::SHARE>{items()}</Popover> }.into_any();
    vec![popover, switch(move || open.get(), dialog)].into_any()
}
