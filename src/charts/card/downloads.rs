//! A card's menu of downloads.

use leptos::{html, prelude::*, task::spawn_local};

use super::{
    drawn::{Drawn, Latest},
    picture::Picture,
};
use crate::{
    controls::{Icon, Popover, PopoverHandle, button, div},
    state::app,
    wording,
};

pub fn downloads(name: &'static str, latest: Latest, body: NodeRef<html::Div>) -> AnyView {
    let menu = move || {
        let popover = expect_context::<PopoverHandle>();
        let item = move |label: &'static str| {
            button("", label, move || {
                if let (Some(drawn), Some(body)) = (latest.now(), body.get_untracked()) {
                    download(&format!("{name}.{}", label.to_lowercase()), &drawn, &body);
                }
                popover.close();
            })
        };
        let formats = if untrack(|| latest.is(Drawn::is_chart)) { 3 } else { 1 };
        div("menu", ["CSV", "SVG", "PNG"].into_iter().take(formats).map(item).collect())
    };
    view! { <Popover label="Download" icon=Icon::Download class="button quiet">{menu()}</Popover> }
        .into_any()
}

fn download(file_name: &str, drawn: &Drawn, body: &web_sys::Element) {
    if file_name.ends_with("csv") {
        let csv = drawn.figure().map(|figure| (figure.table)().csv()).unwrap_or_default();
        return app().download(file_name, "text/csv", &csv);
    }
    let captions = [drawn.note.clone(), wording::scope(&drawn.shown)];
    let picture = Picture::of(body, &drawn.drawing, &drawn.title, &captions);
    if file_name.ends_with("svg") {
        return app().save(file_name, picture.and_then(|picture| picture.svg()));
    }
    let file_name = file_name.to_owned();
    spawn_local(async move { app().save(&file_name, async { picture?.png().await }.await) });
}
