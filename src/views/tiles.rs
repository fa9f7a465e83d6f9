//! Headline figures, and the other small parts that several tabs use.

use leptos::prelude::*;
use milepost_model::selection::Selection;
use milepost_words::{self as words, page::format};

use crate::{
    controls::{button, div, drill, live, nothing, paragraph, span},
    state::{Shown, app},
};

pub struct Tile {
    name: String,
    figure: AnyView,
    trend: Option<AnyView>,
    notes: Vec<AnyView>,
}

impl Tile {
    pub fn new(name: &str, figure: &str, lines: Selection) -> Tile {
        Tile::showing(name, sized(figure, drill(figure, lines)))
    }

    /// An estimate, which no set of lines adds up to.
    pub fn estimate(name: &str, figure: &str) -> Tile {
        Tile::showing(name, sized(figure, span("", figure)))
    }

    fn showing(name: &str, figure: AnyView) -> Tile {
        Tile { name: name.to_owned(), figure, trend: None, notes: Vec::new() }
    }

    /// Says why there is no figure.
    pub fn absent(name: &str, why: &str) -> Tile {
        Tile::showing(name, span("muted", format::NONE)).note(why)
    }

    pub fn note(self, text: &str) -> Tile {
        self.with(span("", text))
    }

    pub fn with(mut self, note: AnyView) -> Tile {
        self.notes.push(note);
        self
    }

    /// A sparkline and a change, which stand between the figure and its notes.
    pub fn over_time(mut self, sparkline: AnyView, change: Option<AnyView>) -> Tile {
        self.notes.splice(..0, change);
        Tile { trend: Some(sparkline), ..self }
    }

    fn view(self) -> AnyView {
        let Tile { name, figure, trend, notes } = self;
        let title = paragraph("tile-name", &name);
        view! {
            <div class="tile" role="group" aria-label=name>
                {vec![title, div("tile-figure", vec![figure]), trend.unwrap_or_else(nothing), div("tile-notes", notes)]}
            </div>
        }
        .into_any()
    }
}

/// The style sheet shrinks a long figure to fit, since a number must never wrap.
fn sized(figure: &str, shown: AnyView) -> AnyView {
    // A Chinese character is nearly as wide as two digits.
    let width = |letter: char| if letter.is_ascii() || !letter.is_alphabetic() { 1 } else { 2 };
    let letters = figure.chars().map(width).sum::<usize>().to_string();
    view! { <div style=("--letters", letters)>{shown}</div> }.into_any()
}

/// A row of figures in one card, with a footnote if there is any.
pub fn tiles(tiles: Vec<Tile>, footnote: Vec<AnyView>) -> AnyView {
    let tiles = div("tiles", tiles.into_iter().map(Tile::view).collect());
    div("card wide headline", vec![tiles, div("footnote", footnote)])
}

/// A view of the report on screen. `draw` returns `None` if the report is another tab's.
pub fn from_report(draw: fn(&Shown) -> Option<AnyView>) -> AnyView {
    live(move || app().shown.get().and_then(|shown| draw(&shown)).unwrap_or_else(nothing))
}

/// Lengthens a list of groups. `hides_some` says whether the report leaves any out.
pub fn more_groups(hides_some: fn(&Shown) -> Option<bool>) -> AnyView {
    live(move || {
        let hidden = app().shown.get().and_then(|shown| hides_some(&shown)) == Some(true);
        match app().many_groups.get() {
            false if !hidden => nothing(),
            many => button(
                "link",
                if many { words::page::common::SHOW_FEWER } else { words::page::common::SHOW_MORE },
                || app().toggle_many_groups(),
            ),
        }
    })
}
