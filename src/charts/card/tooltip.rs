//! What a mark says, and once it is clicked, what it offers.

use std::time::Duration;

use leptos::{html, prelude::*};
use milepost_words as words;

use super::surface::{Surface, focus, pixels};
use crate::{
    charts::{
        Action, Mark,
        marks::{Drawing, Target},
    },
    controls::{div, nothing, paragraph, span},
    state::app,
};

/// Must match the tooltip's width in `charts.css`.
const WIDTH: f64 = 260.0;
const GAP: f64 = 12.0;

pub fn tooltip(surface: Surface) -> AnyView {
    let interaction = surface.interaction.get();
    let (Some(drawn), Some(mark_id)) = (surface.latest.get(), interaction.mark_id) else {
        return nothing();
    };
    let (Some(target), Some(figure)) = (drawn.drawing.target_of(mark_id), drawn.figure()) else {
        return nothing();
    };
    let Mark { title, subtitle, readings, actions } = (figure.mark)(mark_id);
    let reading = |(name, value): &(String, String)| {
        div("reading", vec![span("muted clip", name), span("", value)])
    };
    let mut parts = vec![paragraph("tooltip-title", &title), paragraph("muted", &subtitle)];
    parts.push(div("readings", readings.iter().map(reading).collect()));
    if !actions.is_empty() {
        parts.push(match (interaction.pinned, &drawn.drawing.brush) {
            (true, _) => menu(surface, actions),
            (false, Some(_)) => paragraph("hint", words::page::charts::CLICK_OR_DRAG_HINT),
            (false, None) => paragraph("hint", words::page::charts::CLICK_HINT),
        });
    }
    let (left, top, above) = place(&drawn.drawing, &target, surface.middle_of_window());
    let class = format!(
        "tooltip{}{}",
        if interaction.pinned { " pinned" } else { "" },
        if above { " above" } else { "" }
    );
    view! { <div class=class tabindex="-1" style:left=pixels(left) style:top=pixels(top)>{parts}</div> }
        .into_any()
}

/// Beside the mark where there is room, and towards the middle of the window.
fn place(drawing: &Drawing, target: &Target, middle: f64) -> (f64, f64, bool) {
    let (area, (x, y)) = (target.area, target.point.unwrap_or(target.area.middle()));
    let above = y > middle;
    let beside = [area.right() + GAP, area.x - GAP - WIDTH]
        .into_iter()
        .find(|left| (0.0..=drawing.width - WIDTH).contains(left));
    match beside.filter(|_| !drawing.items_run_down) {
        Some(left) => {
            (left, if above { y + 60.0 } else { y - 60.0 }.clamp(0.0, drawing.height), above)
        }
        None => {
            let left = (x - WIDTH / 2.0).min(drawing.width - WIDTH).max(0.0);
            (left, if above { y - GAP } else { y + GAP }, above)
        }
    }
}

fn menu(surface: Surface, actions: Vec<Action>) -> AnyView {
    let item = |Action { icon, label, query }| {
        let run = move |_| {
            surface.dismiss();
            app().edit_query(|current| *current = query.clone());
        };
        view! { <button type="button" on:click=run>{icon.view()}{span("clip", &label)}</button> }
    };
    let menu = NodeRef::<html::Div>::new();
    // Deferred, since the remaining events of the same tap would give the focus back to the chart.
    let focus_first = |menu: web_sys::HtmlDivElement| {
        set_timeout(move || focus(menu.first_element_child()), Duration::ZERO);
    };
    menu.on_load(focus_first);
    view! { <div class="menu" node_ref=menu>{actions.into_iter().map(item).collect_view()}</div> }
        .into_any()
}
