//! A drawing on the page, as SVG with its highlight and tooltip.

use leptos::prelude::*;
use milepost_words as words;

use super::{
    drawn::LatestDrawing,
    surface::{Interaction, Surface},
    tooltip,
};
use crate::{
    charts::marks::{Drawing, Label, Shape, number},
    controls::live,
};

pub fn canvas(latest: LatestDrawing, hidden: RwSignal<bool>) -> AnyView {
    let surface = Surface { latest, interaction: RwSignal::default(), canvas: NodeRef::new() };
    Effect::new(move || {
        latest.0.track();
        surface.set_interaction(Interaction::default());
    });
    let title = latest.text(|drawn| &drawn.title);
    view! {
        <div
            class="plot"
            hidden=move || hidden.get()
            on:keydown=move |event| surface.key(&event)
            on:focusout=move |event| surface.blur(&event)
        >
            <div
                class="canvas"
                node_ref=surface.canvas
                tabindex="0"
                role="application"
                aria-roledescription=words::page::charts::ROLE_DESCRIPTION.as_str()
                aria-label=title
                aria-description=words::page::charts::KEYBOARD_HELP.as_str()
                on:pointerdown=move |event| surface.press(&event)
                on:pointermove=move |event| surface.point(&event)
                on:pointerup=move |event| surface.release(&event)
                on:pointerleave=move |_| surface.leave()
                on:pointercancel=move |_| surface.set_interaction(Interaction::default())
            >
                {live(move || latest.get().map(|drawn| svg(&drawn.drawing)).into_any())}
            </div>
            {live(move || surface.highlight())}
            <div aria-live="polite">{live(move || tooltip::tooltip(surface))}</div>
        </div>
    }
    .into_any()
}

fn svg(drawing: &Drawing) -> AnyView {
    let shape = |shape: &Shape| view! { <path class=shape.class.clone() d=shape.path.clone() /> };
    let label = |Label { class, x, y, text }: &Label| {
        view! { <text class=*class x=number(*x) y=number(*y)>{text.clone()}</text> }
    };
    let frame = format!("0 0 {} {}", number(drawing.width), number(drawing.height));
    view! {
        <svg viewBox=frame aria-hidden="true">
            {drawing.shapes.iter().map(shape).collect_view()}
            {drawing.labels.iter().map(label).collect_view()}
        </svg>
    }
    .into_any()
}
