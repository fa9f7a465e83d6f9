//! The card that every chart sits in: its title, its table view and its downloads.

mod canvas;
mod downloads;
mod drawn;
mod picture;
mod surface;
mod tooltip;

use std::sync::Arc;

use leptos::{ev, html, prelude::*};
use milepost_words as words;

use self::{
    downloads::downloads,
    drawn::{Describe, Drawn, LatestDrawing},
};
use super::{Figure, Plot};
use crate::{
    controls::{Icon, div, live, paragraph, switch, when},
    state::{Shown, app},
};

pub struct Card {
    name: &'static str,
    describe: Arc<Describe>,
    wide: bool,
    csv: Option<Callback<()>>,
    controls: Vec<AnyView>,
    footer: Vec<AnyView>,
}

impl Card {
    /// `name` names its downloads. `describe` gives `None` for another tab's report.
    pub fn new(
        name: &'static str,
        describe: impl for<'a> Fn(&'a Shown) -> Option<Figure<'a>> + Send + Sync + 'static,
    ) -> Card {
        let describe = Arc::new(describe);
        Card { name, describe, wide: false, csv: None, controls: Vec::new(), footer: Vec::new() }
    }

    pub fn wide(self) -> Card {
        Card { wide: true, ..self }
    }

    /// Downloads the CSV in place of the table, for a card that shows only its first rows.
    pub fn csv(self, download: Callback<()>) -> Card {
        Card { csv: Some(download), ..self }
    }

    pub fn control(mut self, control: AnyView) -> Card {
        self.controls.push(control);
        self
    }

    pub fn footer(mut self, footer: AnyView) -> Card {
        self.footer.push(footer);
        self
    }

    pub fn view(self) -> AnyView {
        let Card { name, describe, wide, csv, mut controls, footer } = self;
        let body = NodeRef::<html::Div>::new();
        let width = track_width(body);
        let latest = LatestDrawing(Memo::new_owning(move |last: Option<Option<Arc<Drawn>>>| {
            match draw(&describe, width.get()) {
                Some(drawn) => (Some(Arc::new(drawn)), true),
                None => (last.flatten(), false),
            }
        }));
        let as_table = RwSignal::new(false);
        controls.push(when(move || latest.is(Drawn::is_chart), move || table_toggle(as_table)));
        let has_content = move || latest.is(|drawn| !matches!(drawn.plot, Plot::Absent(_)));
        controls.push(when(has_content, move || downloads(name, latest, body, csv)));

        let case = move || match latest.get().as_ref().map(|drawn| &drawn.plot) {
            None | Some(Plot::Absent(_)) => 0,
            Some(Plot::Table) => 1,
            Some(_) => 2,
        };
        let content = switch(case, move |case| match case {
            0 => live(move || paragraph("absent", &latest.text(absence)())),
            1 => table(latest),
            _ => {
                let table = when(move || as_table.get(), move || table(latest));
                vec![canvas::canvas(latest, as_table), table].into_any()
            }
        });
        let (title, note) = (latest.text(|d| &d.title), latest.text(|d| &d.note));
        view! {
            <section class=if wide { "card chart wide" } else { "card chart" } data-chart=name aria-label=title>
                <div class="chart-top"><h2>{title}</h2>{div("row", controls)}</div>
                <p class="chart-note">{note}</p>
                <div class="chart-body" node_ref=body>{content}</div>
                {footer}
            </section>
        }
        .into_any()
    }
}

fn draw(describe: &Arc<Describe>, width: f64) -> Option<Drawn> {
    let shown = app().shown.get().filter(|_| width > 0.0)?;
    let (title, note, plot) = describe(&shown).map(|f| (f.title, f.note, f.plot))?;
    let drawing = plot.draw(width);
    Some(Drawn { shown, describe: describe.clone(), title, note, plot, drawing })
}

fn absence(drawn: &Drawn) -> &str {
    if let Plot::Absent(why) = &drawn.plot { why } else { "" }
}

/// A card's width changes only with the window's, so no resize observer is needed.
fn track_width(body: NodeRef<html::Div>) -> RwSignal<f64> {
    let width = RwSignal::new(0.0);
    let measure = move || {
        let now = body.get_untracked().map_or(0.0, |body| body.client_width().into());
        if now != width.get_untracked() {
            width.set(now);
        }
    };
    body.on_load(move |_| measure());
    let listener = window_event_listener(ev::resize, move |_| measure());
    on_cleanup(move || listener.remove());
    width
}

fn table(latest: LatestDrawing) -> AnyView {
    let content = live(move || {
        let drawn = latest.get();
        let figure = drawn.as_ref().and_then(|drawn| drawn.figure());
        figure.map(|figure| (figure.table)().view(figure.title)).into_any()
    });
    let scroller = NodeRef::<html::Div>::new();
    let cover = move || _ = scroller.try_get_untracked().flatten().map(|it| cover_cut_column(&it));
    // A table can be drawn already scrolled, and its columns change with its figures.
    Effect::new(move || {
        latest.get();
        request_animation_frame(cover);
    });
    view! { <div class="scroll figures-table" node_ref=scroller on:scroll=move |_| cover()>{content}</div> }.into_any()
}

/// Hides the column that is partly under the fixed first one, where 935,220 would read as 35,220.
fn cover_cut_column(scroller: &web_sys::HtmlElement) -> Option<()> {
    /// A cell's padding, which may be hidden without harm.
    const PADDING: f64 = 10.0;
    let first = scroller.query_selector("th").ok()??;
    let edge = first.get_bounding_client_rect().right();
    let others =
        std::iter::successors(first.next_element_sibling(), |it| it.next_element_sibling());
    let next = others.map(|it| it.get_bounding_client_rect()).find(|it| it.right() > edge)?;
    let width = if next.left() + PADDING < edge { next.right() - edge } else { 0.0 };
    scroller.style().set_property("--cut", &format!("{width}px")).ok()
}

fn table_toggle(as_table: RwSignal<bool>) -> AnyView {
    view! {
        <button
            type="button"
            class="button quiet"
            aria-label=words::page::charts::TABLE_VIEW.as_str()
            title=words::page::charts::TABLE_VIEW.as_str()
            aria-pressed=move || as_table.get().to_string()
            on:click=move |_| as_table.set(!as_table.get_untracked())
        >
            {Icon::Table.view()}
        </button>
    }
    .into_any()
}
